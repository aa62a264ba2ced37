"""Where the published site is."""

from tallymark.archive.published import read_published
from tallymark.core.errors import UsageError
from tallymark.core.redaction.scrubber import scrub
from tallymark.project.session import Session


def site_url(session: Session, *, subdir: str | None = None) -> str | None:
    """The setting, else that of `mkdocs.yml`, else where Pages serves the remote last used."""
    if given := session.workspace.site_url:
        if not given.lower().startswith(("https://", "http://")):
            raise UsageError("`site_url` must begin with https:// or http://")
        return f"{scrub(given).rstrip('/')}/"
    last = read_published(session.archive)
    remote = session.remotes.get(last.remote or "") or next(iter(session.remotes.values()), None)
    if not (remote and remote.forge and remote.host == "github.com"):
        return None
    owner, _, name = remote.path.partition("/")
    host = f"{owner.lower()}.github.io"
    if subdir is None:
        subdir = session.settings.pages_subdir or last.subdir
    parts = [host, None if name.lower() == host else name, subdir]
    return f"https://{'/'.join(filter(None, parts))}/"
