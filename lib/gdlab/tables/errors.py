"""The reader's error type, which carries its remedies as data, and its size limits."""

import json
from collections.abc import Callable
from typing import NamedTuple

MAX_BYTES = 600_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_LINE_BYTES = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000  # short rows are padded to the widest, so a small file can describe a huge table
MAX_SHEET_CELLS = 20_000_000  # more than MAX_UNPACKED_BYTES can fill, so only a stray value reaches it
NO_DATA = "The file has no rows of data. Check that it is the right file, and that it was saved in full."


class Remedy(NamedTuple):
    """A `read_table` option that resolves an error. `template` has `{}` where the setting goes."""

    option: str
    value: str | int | list[str] | None  # None where the user must choose the value
    template: str


def _format_keyword(remedy: Remedy) -> str:
    value = remedy.value if isinstance(remedy.value, bool) else json.dumps(remedy.value, ensure_ascii=False)
    return f"the option {remedy.option}" if remedy.value is None else f"{remedy.option}={value}"


class TableError(ValueError):
    """A file that is unreadable or ambiguous. `problem` names the cause, and `remedies` the options."""

    def __init__(self, problem: str, *remedies: Remedy) -> None:
        self.problem, self.remedies = problem, remedies

    def __str__(self) -> str:
        return self.format_message(_format_keyword)

    def format_message(self, format_setting: Callable[[Remedy], str]) -> str:
        """Return the problem and the remedies, with each setting written by `format_setting`."""
        return " ".join([self.problem, *(r.template.format(format_setting(r)) for r in self.remedies)])


def quote(cell: object) -> str:
    """Return `cell` in quote marks, on one line, truncated to 60 characters."""
    text = " ".join(str(cell).split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def check_shape(row_count: int, column_count: int) -> None:
    """Raise `TableError` if the shape exceeds `MAX_COLUMNS` or `MAX_CELLS`."""
    if column_count > MAX_COLUMNS or row_count * column_count > MAX_CELLS:
        raise TableError(
            f"The table spans {row_count:,} rows by {column_count:,} columns, and the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Keep fewer rows or columns."
        )
