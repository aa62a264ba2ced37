import os
import subprocess
import sys
import tempfile

from tallymark.archive.temporary import temporary_folder

KILLED = """
import os
from tallymark.archive.temporary import temporary_folder
with temporary_folder() as folder:
    (folder / "half").touch()
    os._exit(9)
"""


def test_what_a_killed_run_left_is_cleared_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    own = tmp_path / "tallymark-scratch-notes"
    own.mkdir()
    with temporary_folder() as in_use:
        subprocess.run([sys.executable, "-c", KILLED], env=os.environ | {"TMPDIR": str(tmp_path)})
        assert list(tmp_path.glob("*/half"))
        with temporary_folder():
            assert in_use.is_dir()
    assert list(tmp_path.iterdir()) == [own]
