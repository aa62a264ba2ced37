import pytest

from tallymark.git.run import Git
from tallymark.git.tree import Tree
from tallymark.project.settings import Settings
from tallymark.readers.manifests import read_dependencies

pytestmark = pytest.mark.covers("REQ-068")


def test_each_kind_of_manifest_gives_its_packages_and_their_lines(repo):
    repo.write(
        {
            "Cargo.toml": '[dependencies]\nclap = "4"\n',
            "Gemfile": "gem 'rails'\n",
            "go.mod": "require (\n\tx.org/cobra v1.0.0\n\tx.org/b v1.0.0 // indirect\n)\n",
            "pom.xml": "<dependency>\n<artifactId>gson</artifactId>\n",
            "pyproject.toml": '[project]\ndependencies = [\n  "tenacity>=8",\n]\n',
            "requirements.txt": "# comment\n-r other.txt\nclick==8\n",
            "web/package.json": '{\n"dependencies": {\n"zod": "3"}}',
            "broken/package.json": "{",
            "examples/requirements.txt": "flask\n",
        }
    )
    found = read_dependencies(Tree(Git(repo.path)), Settings())
    assert [(package.name, package.manifest, package.line) for package in found] == [
        ("clap", "Cargo.toml", 2),
        ("rails", "Gemfile", 1),
        ("x.org/cobra", "go.mod", 2),
        ("gson", "pom.xml", 2),
        ("tenacity", "pyproject.toml", 3),
        ("click", "requirements.txt", 3),
        ("zod", "web/package.json", 3),
    ]
