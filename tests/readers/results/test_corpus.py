import json
from collections import Counter

import pytest

from support import needs
from support.inputs import gathered
from tallymark.core.errors import InputError

pytestmark = pytest.mark.covers("REQ-040")

CLASSES = {"pass": "verified-done", "fail": "broken", "known-fail": "broken", "waived": "waived"}


@pytest.mark.parametrize("form", ["junit", "trx", "tap", "cucumber", "ctrf", "gotest"])
def test_each_real_file_gives_what_is_wanted(form, tmp_path):
    folder = needs.corpus("results")
    listed = json.loads((folder / "expected.json").read_text("utf-8"))
    samples = [sample for sample in listed if sample["format"] == form]
    assert samples
    for sample in samples:
        # No name or ending tells the format.
        files = {"sample": (folder / sample["path"]).read_bytes()}
        if sample["want"] is None:
            with pytest.raises(InputError, match="cut off"):
                gathered(tmp_path, files, results=["sample"])
            continue
        inputs = gathered(tmp_path, files, results=["sample"])
        counts = Counter(CLASSES.get(case.status, "unmeasured") for case in inputs.cases)
        assert inputs.files[0].format == form
        assert sample["want"].pop("clean") == (not counts["broken"] + counts["unmeasured"])
        for name, wanted in sample["want"].items():
            least, most = wanted if isinstance(wanted, list) else (wanted, wanted)
            assert least <= counts[name] <= most, (sample["path"], name, counts)
