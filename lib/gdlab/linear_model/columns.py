"""A user's X or y as columns of numbers, validated but not copied."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from gdlab.typing import Array
from gdlab.validation import MAX_MAGNITUDE, MIN_MAGNITUDE

# An array-like, a Series or a DataFrame. pandas is recognised by its attributes, since it may be absent.
type Table = Any

# The second template of each pair is for a column with further invalid values.
_MISSING_VALUE = (
    "{} has a missing value (NaN) at {}.",
    "{} has a missing value (NaN) at {}, and {} more in that column.",
)
_INFINITE_VALUE = (
    "{} has an infinite value at {}.",
    "{} has an infinite value at {}, and {} more in that column.",
)
_TEXT_VALUE = "{} has text, {!r:.60}, at {}."
_NON_REAL_VALUE = "{} has something that is not a real number, {!r:.60}, at {}."

MAX_COLUMNS = 5_000


@dataclass(frozen=True, kw_only=True)
class Columns:
    """The columns of one argument, each in its original dtype."""

    argument: str  # "X" or "y", for messages
    values: np.ndarray | list[np.ndarray]  # one entry per column
    names: list[Hashable] | None

    @property
    def row_count(self) -> int:
        """The length of each column."""
        return len(self.values[0])

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return len(self.values)

    @cached_property
    def labels(self) -> list[str]:
        """The names as text, or x1, x2 and so on."""
        if self.names is not None:
            return [str(name) for name in self.names]
        letter = self.argument.lower()
        return [letter] if self.column_count == 1 else [f"{letter}{j + 1}" for j in range(self.column_count)]

    @property
    def machine_epsilons(self) -> Array:
        """The relative rounding error of each column's dtype, which is 0 for integers."""
        return np.array(
            [np.finfo(column.dtype).eps if column.dtype.kind == "f" else 0 for column in self.values], float
        )

    def select(self, indices: Sequence[int]) -> Columns:
        """Return the columns at `indices`, with their labels."""
        return replace(
            self, values=[self.values[j] for j in indices], names=[self.labels[j] for j in indices]
        )

    def take(self, rows: slice | np.ndarray) -> Array:
        """Return the chosen rows as floats, shaped (columns, rows)."""
        if isinstance(self.values, np.ndarray):
            return self.values[:, rows].astype(float, copy=False)
        return np.array([column[rows] for column in self.values], dtype=float)

    def to_matrix(self) -> Array:
        """Return every row, shaped (rows, columns), after checking that all are finite."""
        matrix = self.take(slice(None)).T
        if not np.isfinite(matrix).all():
            self.validate_values()
        return matrix

    def to_row_major(self) -> np.ndarray:
        """Return every row, shaped (rows, columns) and C-contiguous, with no copy if it is stored so."""
        if isinstance(self.values, np.ndarray):
            return np.ascontiguousarray(self.values.T)
        return np.column_stack(self.values)

    def validate_values(self) -> None:
        """Raise at the first value that is not finite or is out of range. This reads every value."""
        for j, column in enumerate(self.values):
            invalid_rows = np.flatnonzero(~np.isfinite(column))
            if len(invalid_rows):
                first_row, other_count = int(invalid_rows[0]), len(invalid_rows) - 1
                templates = _MISSING_VALUE if np.isnan(column[first_row]) else _INFINITE_VALUE
                position = _format_position(first_row, j, self.names)
                problem = templates[other_count > 0].format(self.argument, position, other_count)
                raise ValueError(f"{problem} Drop those rows (pandas has dropna) or fill them in.")
            magnitude = float(np.abs(column.astype(float)).max())
            if magnitude > MAX_MAGNITUDE or 0 < magnitude < MIN_MAGNITUDE:
                raise ValueError(
                    f"The values of {self.labels[j]!r} reach {magnitude:.3g}, outside the {MIN_MAGNITUDE:g} to "
                    f"{MAX_MAGNITUDE:g} that can be squared safely. Express the column in other units."
                )


def _format_position(row: int, column: int, names: Sequence[Hashable] | None) -> str:
    return f"row {row}, column {column if names is None else repr(names[column])} (counting from 0)"


def _is_numeric_text(cell: object) -> bool:
    try:
        float(str(cell))
    except ValueError:
        return False
    return True


def _to_numeric(argument: str, column: np.ndarray, j: int, names: Sequence[Hashable] | None) -> np.ndarray:
    if column.dtype.kind in "fiub":
        return column
    if column.dtype.kind in "mM":
        raise ValueError(
            f"{argument} has dates or times at {_format_position(0, j, names)}. "
            "Turn them into numbers first, such as days since the first date."
        )
    # pandas marks a missing value with its own NA, which this layer cannot import.
    cells = [np.nan if cell is None or type(cell).__name__ == "NAType" else cell for cell in column.tolist()]
    invalid_rows = [i for i, cell in enumerate(cells) if not isinstance(cell, Real | Decimal | np.bool_)]
    if not invalid_rows:
        return np.array(cells, dtype=float)
    row = next((i for i in invalid_rows if not _is_numeric_text(cells[i])), invalid_rows[0])
    template = _TEXT_VALUE if isinstance(cells[row], str | bytes) else _NON_REAL_VALUE
    problem = template.format(argument, cells[row], _format_position(row, j, names))
    raise ValueError(f"{problem} Convert that column to numbers, or leave it out.")


def _to_array(argument: str, data: Table) -> np.ndarray:
    if isinstance(data, np.ma.MaskedArray):
        return np.ma.filled(data if data.dtype.kind == "f" else data.astype(float), np.nan)
    try:
        array = np.asarray(data)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in data]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise ValueError(
            f"{argument} has ragged rows: row 0 has {lengths[0]} value(s) and row {row} has {lengths[row]}. "
            "Give every row the same length, with one number in each cell."
        ) from None
    # numpy turns every number into text when one cell is text, which would hide the invalid cell.
    return np.asarray(data, dtype=object) if array.dtype.kind in "US" else array


def as_columns(argument: str, data: Table) -> Columns:
    """Validate the shape and types of `data`. `argument` is its name in an error."""
    values: np.ndarray | list[np.ndarray]
    names: list[Hashable] | None
    if hasattr(data, "columns") and hasattr(data, "items"):
        names, shape = list(data.columns), data.shape
        values = [np.asarray(column) for _, column in data.items()] if shape[1] <= MAX_COLUMNS else []
    else:
        names = None if getattr(data, "name", None) is None else [data.name]
        array = _to_array(argument, data)
        if array.ndim not in (1, 2):
            problem = (
                f"{argument} is a single {type(data).__name__}."
                if array.ndim == 0
                else f"{argument} is {array.ndim}-dimensional."
            )
            raise ValueError(f"{problem} Give a list, array, Series or DataFrame, one row per case.")
        values = array[None] if array.ndim == 1 else array.T
        shape = values.shape[::-1]
    if shape[0] == 0:
        raise ValueError(f"{argument} is empty: it has no rows. Give it some data.")
    if shape[1] == 0:
        raise ValueError(f"{argument} is empty: it has no columns. Give it some data.")
    if shape[1] > MAX_COLUMNS:
        raise ValueError(
            f"{argument} has {shape[1]:,} columns, past the limit of {MAX_COLUMNS:,}. "
            "If rows and columns are swapped, transpose it."
        )
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "fiub"):
        values = [_to_numeric(argument, column, j, names) for j, column in enumerate(values)]
    return Columns(argument=argument, values=values, names=names)
