"""What some tests need from outside. Without it they skip and say why, but in CI they fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def lacking(reason):
    """For what `.ci/run` installs."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip this test: {reason}")
    pytest.skip(reason)


def lacking_rights(reason):
    """For what only root may do. The project's own CI, which has the corpus, runs as root."""
    (lacking if SHARED.is_dir() else pytest.skip)(reason)


def corpus(name):
    """A file or folder of the corpus of real inputs. Where `../shared` exists, it must be there."""
    if not SHARED.is_dir():
        pytest.skip("needs the corpus in ../shared/corpus")
    path = SHARED / "corpus" / name
    assert path.exists(), f"the corpus lacks {name}"
    return path


def program(name):
    """A program that `.ci/run` installs in `.tools`, or else one on the PATH."""
    folders = [ROOT / ".tools" / "conda" / "bin", ROOT / ".tools" / "node_modules" / ".bin"]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders))) or shutil.which(name)
    if not found:
        lacking(f"needs the program {name}")
    return found


def node_package(name):
    """The folder of an npm package that `.ci/run` installs in `.tools`."""
    path = ROOT / ".tools" / "node_modules" / name
    if not path.is_dir():
        lacking(f"needs the npm package {name} in .tools")
    return path
