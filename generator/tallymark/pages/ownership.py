"""Tells the archive's pages from a site's own files, which are never overwritten or removed."""

from pathlib import Path

from tallymark.archive.files import ignore_folder, write_if_changed, writing
from tallymark.archive.store import Archive
from tallymark.core import layout
from tallymark.core.errors import ArchiveError

_MADE_HERE = "Made by Tallymark from the records. Edits are lost."


def marked(folder: Path, pages: dict[str, str]) -> dict[str, str]:
    for name in pages:
        if _is_foreign(folder, name):
            raise ArchiveError(
                "the archive needs this name, and Tallymark did not write the file",
                path=folder / name,
                remedy="Move the file, or name another folder with the setting `section`.",
            )
    return {name: f"{text.rstrip()}\n\n<!-- {_MADE_HERE} -->\n" for name, text in pages.items()}


def _is_foreign(folder: Path, name: str) -> bool:
    path = folder / name
    if path.is_symlink():
        return True
    if folder.parent.name == layout.OWN_FOLDER or not path.is_file():
        return False
    with writing(path):
        text = path.read_bytes()
    # A report's page carries no mark, but lies beside its record's folder, or links into it.
    if layout.REPORT_ID.fullmatch(path.stem) and (
        path.with_suffix("").is_dir() or f"{path.stem}/".encode() in text
    ):
        return False
    # A crash of the machine can leave a new file empty.
    return bool(text.strip(b"\0")) and _MADE_HERE.encode() not in text


def home_name(archive: Archive) -> str:
    taken = any(_is_foreign(archive.file(name).parent, name) for name in ("index.md", "README.md"))
    return "overview.md" if taken else "index.md"


def tests_name(archive: Archive) -> str:
    same_address = ("tests", "tests.md", "tests/README.md", layout.TESTS)
    taken = archive.file("tests").is_file() or any(
        _is_foreign(archive.folder, name) for name in same_address
    )
    return layout.TESTS_ASIDE if taken else layout.TESTS


def hide_from_git(folder: Path, pages: list[str]) -> None:
    """Even where reports are committed, the indexes are not: every run would conflict on them."""
    ignore_folder(folder / layout.ASSETS)
    if not _is_foreign(folder, ".gitignore"):
        indexes = [
            f"{f}/{name}.md" for f in layout.FOLDERS.values() for name in ("index", "latest")
        ]
        names = [".gitignore", *pages, layout.FEED, layout.BUILD_NOTES, layout.FORGOTTEN]
        names += layout.DERIVED_FOLDERS
        lines = [f"# {_MADE_HERE}", *(f"/{name}" for name in [*names, *indexes]), ".unfinished-*"]
        write_if_changed(folder / ".gitignore", "\n".join([*lines, ""]).encode())


def remove_orphans(folder: Path, made: set[str]) -> None:
    """Our pages whose records were taken away would only hold broken links."""
    for name in ("tickets", *layout.FOLDERS.values()):
        for path in (folder / name).glob("*.md"):
            page = f"{name}/{path.name}"
            if page not in made and not _is_foreign(folder, page):
                with writing(path):
                    path.unlink()
