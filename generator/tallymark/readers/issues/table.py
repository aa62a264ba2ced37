"""CSV as spreadsheets save it: any separator, a title above the header, columns that repeat."""

import csv
import io
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from tallymark.core.errors import InputError

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 30


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    columns: dict[str, list[int]]

    def all(self, *names: str) -> list[str]:
        """What stands in every column of those names, which are in lower case."""
        places = (place for name in names for place in self.columns.get(name, ()))
        cells = (self.cells[place] for place in places if place < len(self.cells))
        return list(filter(None, (cell.replace("\xa0", " ").strip() for cell in cells)))

    def first(self, *names: str) -> str:
        return next(iter(self.all(*names)), "")


@dataclass(frozen=True)
class Table:
    text: str
    """From the header on."""
    line: int
    separator: str
    header: list[str]

    def rows(self, path: str) -> Iterator[Row]:
        columns = defaultdict(list)
        for place, name in enumerate(self.header):
            columns[name].append(place)
        csv.field_size_limit(max(csv.field_size_limit(), len(self.text)))
        reader = csv.reader(
            io.StringIO(self.text), delimiter=self.separator, strict=True, skipinitialspace=True
        )
        line = self.line
        try:
            for cells in reader:
                if any(map(str.strip, cells[len(self.header) :])):
                    raise InputError(
                        "this row has more cells than the header", path=path, line=line
                    )
                if any(map(str.strip, cells)) and _names(cells) != self.header:
                    yield Row(line, cells, columns)
                line = self.line + reader.line_num
        except csv.Error as error:
            cut = "unexpected end" in str(error)
            cause = "the CSV is cut off inside quotes" if cut else f"not valid CSV: {error}"
            raise InputError(cause, path=path, line=line) from None


def find_table(text: str, wanted: Collection[str]) -> Table | None:
    """The table whose header has those columns."""
    start = 0
    for number, line in enumerate(islice(io.StringIO(text[:1_000_000]), _MOST_TITLE_LINES), 1):
        for separator in _SEPARATORS:
            cells = csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True)
            header = _names(next(cells, []))
            if all(name in header for name in wanted):
                return Table(text[start:], number, separator, header)
        start += len(line)
    return None


def _names(cells: list[str]) -> list[str]:
    return [" ".join(cell.replace("_", " ").lower().split()) for cell in cells]
