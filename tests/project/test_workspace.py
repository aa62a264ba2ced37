import pytest

from tallymark.core.errors import InputError
from tallymark.project.workspace import Workspace


def test_a_subfolder_gives_the_same_archive(repo):
    repo.write({"src/a.py": ""})
    assert Workspace.open(repo.path / "src").archive_dir == repo.archive.resolve()


def test_a_home_that_does_not_exist_is_an_ordinary_name(repo):
    repo.write({"mkdocs.yml": "plugins: [tallymark: {archive: ~nobody-at-all}]"})
    assert Workspace.open(repo.path).archive_dir.name == "~nobody-at-all"


def test_a_site_without_the_plugin_is_left_alone(repo):
    repo.write({"mkdocs.yml": "site_name: [not even closed"})
    assert Workspace.open(repo.path).site is None


@pytest.mark.covers("REQ-008")
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("{colect: false}", "no setting `colect`; the nearest is `collect`"),
        ("{limits: {dept: 3}}", "no setting `dept`; the nearest is `depth`"),
        ("{track: maybe}", "`track`: Input should be a valid boolean"),
        ('{archive: "a\\0"}', "`archive` holds a null character"),
        ("{section: ../up}", "`section`: must be a folder inside the site"),
    ],
)
def test_a_wrong_setting_is_named(repo, options, words):
    repo.write({"mkdocs.yml": f"plugins:\n  - tallymark: {options}\n"})
    with pytest.raises(InputError, match=rf"mkdocs\.yml: .*{words}"):
        Workspace.open(repo.path)


def test_settings_are_read_without_running_the_file(repo, monkeypatch):
    monkeypatch.setenv("KEEP_REPORTS", "true")
    made = repo.path / "made"
    repo.write(
        {
            "base.yml": "docs_dir: manual\nplugins:\n  search:\n  tallymark:\n    section: a\n",
            "mkdocs.yml": f"""
INHERIT: base.yml
hooks: [hook.py]
extra:
  run: !!python/object/apply:os.mkdir ['{made}']
plugins:
  tallymark:
    track: !ENV [KEEP_REPORTS, false]
""",
        }
    )
    workspace = Workspace.open(repo.path)
    assert workspace.settings.track is True
    assert workspace.archive_dir == repo.path.resolve() / "manual" / "a"
    assert not made.exists()
