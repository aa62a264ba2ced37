import os
import subprocess
import sys
import sysconfig

import pytest

from support.needs import ROOT
from support.project import stored


@pytest.mark.slow
@pytest.mark.covers("REQ-012")
def test_the_installed_wheel_builds_a_site(project, tmp_path):
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", target, ROOT], check=True)
    # Without `site`, the editable install of this checkout is out of sight.
    folders = [str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    done = subprocess.run(
        [sys.executable, "-S", "-m", "tallymark", "build"],
        cwd=project.path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert len(stored(project.archive)) == 3
    assert (project.path / ".tallymark" / "site" / "assets" / "theme.css").is_file()
