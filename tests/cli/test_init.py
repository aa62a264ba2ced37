from support.project import stored


def test_init_gives_a_site_whose_reports_stay_out_of_git(project):
    assert project.run("init").code == 0
    project.git("add", "-A")
    project.commit("Add a site")
    assert project.run("build").code == 0
    assert len(stored(project.path / "content")) == 3
    assert project.git("status", "--porcelain", "-uall") == ""


def test_init_overwrites_nothing_and_says_what_to_add(repo):
    repo.write({"mkdocs.yml": "site_name: Mine\n"})
    done = repo.run("init")
    assert (repo.path / "mkdocs.yml").read_text("utf-8") == "site_name: Mine\n"
    assert "add `- tallymark` under `plugins:`" in done.out


def test_init_keeps_clear_of_another_generators_content(repo):
    repo.write({"content/post.md": "# Mine\n"})
    repo.run("init")
    assert "docs_dir: health" in (repo.path / "mkdocs.yml").read_text("utf-8")
    assert [path.name for path in (repo.path / "content").iterdir()] == ["post.md"]
