"""Keeps out of a site the files that symbolic links would bring in from elsewhere."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mkdocs.structure.files import File, Files

from tallymark.project.session import Session


def linked_from_outside(files: Files, docs_dir: Path, session: Session) -> list[File]:
    """No link leads out of the archive, nor out of the `docs_dir` of a public or untrusted site.

    Among a site's own pages, a link to a tracked file is the usual way to show a changelog.
    """
    archive, root = session.workspace.archive_dir, session.workspace.root
    wary = session.public or not session.workspace.trusted

    @cache
    def tracked() -> set[Path]:
        names = session.git.paths("ls-files", "-z") if (root / ".git").exists() else []
        return {root / name for name in names}

    def escapes(source: Path, target: Path) -> bool:
        if source.is_relative_to(archive) and archive != docs_dir:
            return not target.is_relative_to(archive)
        guarded = source.is_relative_to(docs_dir) and (wary or archive == docs_dir)
        return guarded and not target.is_relative_to(docs_dir) and target not in tracked()

    return [file for file, source, target in _links(files) if escapes(source, target)]


def _links(files: Files) -> Iterator[tuple[File, Path, Path]]:
    real = cache(os.path.realpath)
    for file in files:
        if path := file.abs_src_path:
            # `docs_dir` may itself be named through a link.
            is_found = file.src_dir and not file.generated_by
            source = (
                os.path.normpath(f"{real(str(file.src_dir))}/{file.src_uri}") if is_found else path
            )
            if (target := real(path)) != source:
                yield file, Path(source), Path(target)
