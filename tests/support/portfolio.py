"""Projects that publish their reports, and the folder of a lead who reads them all."""

from support.project import CASES, FILES, junit
from support.remote import Forge
from support.repo import Repo
from tallymark.portfolio.run import make_portfolio, open_portfolio
from tallymark.project.workspace import Workspace

TODAY = "2026-05-20"  # A Wednesday.
# With no tests in the source, a run's results are all that a reckoning knows of.
_FILES = {name: text for name, text in FILES.items() if not name.startswith(("tests/", "docs/"))}


class Service:
    def __init__(self, top, name, files=None, options=()):
        self.repo = Repo.create(top / "work" / name / name, *options)
        self.repo.commit("Begin", _FILES | (files or {}), date="2026-01-02")
        self.forge = Forge(self.repo, *options)
        self.source = {"source": self.forge.url, "name": name}

    def reckon(self, on=TODAY, cases=CASES):
        self.repo.write({"junit.xml": junit(cases)})
        return self.repo.run("reckon", "--json", on=on).json

    def publish(self):
        """Puts the stored records on the archive branch as `publish` does, with no site built."""
        records = self.repo.archive.glob("*s/2*/*.json")
        files = {p.relative_to(self.repo.archive).as_posix(): p.read_bytes() for p in records}
        self.forge.put("tallymark-archive", files)
        return self


class Lead:
    def __init__(self, top):
        self.repo = Repo(top / "lead")
        self.repo.path.mkdir()
        self.pages = self.repo.path / ".tallymark" / "portfolio" / "pages"

    def read(self, *sources):
        """Writes the pages and builds no site. Gives each project as `--json` does, by name."""
        listed = [each.source if isinstance(each, Service) else each for each in sources]
        workspace = Workspace.open(self.repo.path).with_flags(portfolio=listed)
        self.portfolio = make_portfolio(open_portfolio(workspace))
        return {project.name: project.as_json() for project in self.portfolio.projects}

    def page(self, name="index.md"):
        return (self.pages / name).read_text("utf-8")

    def everything(self):
        files = (path for path in self.pages.rglob("*") if path.is_file())
        return b"\n".join(path.read_bytes() for path in files if "plotly" not in path.name)
