"""Fuzzes one parser with Atheris: `python tests/fuzz/run.py AREA TARGET [SECONDS]`.

An area is a module in this folder. Its `TARGETS` maps a name to a function of `(data, folder)` and
a list of seed inputs. The function may raise `InputError`; anything else, or a hang, is a find.
"""

import os
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris


def main(area, name, seconds="600"):
    sys.path.insert(0, str(Path(__file__).parents[1]))
    with atheris.instrument_imports(include=["tallymark"]):
        from tallymark.core.errors import InputError

        parse, seeds = import_module(f"fuzz.{area}").TARGETS[name]
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for part in ("corpus", "scratch"):
        (folder / part).mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_bytes(seed)

    def one_input(data):
        with suppress(InputError):
            parse(data, folder / "scratch")

    limits = [f"-max_total_time={seconds}", "-timeout=25", "-max_len=8192", "-print_final_stats=1"]
    finds = f"-artifact_prefix={folder}{os.sep}"
    atheris.Setup([sys.argv[0], str(folder / "corpus"), finds, *limits], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
