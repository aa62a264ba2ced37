"""Counts the boxes of the task lists that a commit holds, and dates their folders."""

import os
from collections.abc import Collection

from tallymark.evidence.file_kinds import base_name, folder_of
from tallymark.git.log import RAW, read_log, seconds_of
from tallymark.git.tree import Tree
from tallymark.readers.source.blobs import Blobs
from tallymark.readers.specs.boxes import count_boxes
from tallymark.readers.specs.layouts import TASK_LIST, discover, place_of
from tallymark.reports.reflection.sections.evidence import TaskFile, TaskFiles


def read_task_files(tree: Tree, within: Collection[str]) -> TaskFiles:
    """With folders `within`, no others are looked in."""
    named = [p for p in tree.files if base_name(p) == TASK_LIST] if tree.commit else []
    folders = tuple("" if folder == "." else f"{folder}/" for folder in within)
    paths = [path for path in discover(named) if not folders or path.startswith(folders)]
    if not paths:
        return TaskFiles([], [])
    # Fails where an object is missing, which `Blobs` would pass over.
    names = b"".join(os.fsencode(f"{tree.commit}:{path}\n") for path in paths if "\n" not in path)
    tree.git.run("rev-list", "--objects", "--stdin", stdin=names)
    texts, touched = dict(Blobs(tree).texts(paths)), _last_commits(tree, paths)
    files = []
    for path, text in texts.items():
        place, last = place_of(path), touched.get(folder_of(path), 0)
        archived = place.state == "archived"
        files.append(TaskFile(path, place.layout, archived, *count_boxes(text), last))
    return TaskFiles(files, [path for path in named if path not in texts])


def _last_commits(tree: Tree, paths: list[str]) -> dict[str, int]:
    """When each folder under the plans' places last changed."""
    places = {f":(literal){folder_of(folder_of(path))}" for path in paths}
    options = (*RAW, "--no-renames", "--no-merges", "--full-history")
    latest: dict[str, int] = {}
    for entry in read_log(tree.git, *options, str(tree.commit), "--", *places):
        seconds = seconds_of(entry.committed)
        for folder in {folder_of(change.path) for change in entry.changes}:
            while folder and latest.get(folder, -1) < seconds:
                latest[folder], folder = seconds, folder_of(folder)
    return latest
