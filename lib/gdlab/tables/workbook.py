"""Read one sheet of a workbook into a grid."""

import io
import warnings

import pandas as pd
from python_calamine import SheetVisibleEnum

from gdlab.tables.cells import is_number
from gdlab.tables.errors import Remedy, TableError, quote
from gdlab.tables.layout import SAMPLE_ROWS, Layout
from gdlab.tables.records import Grid, Options, Row
from gdlab.tables.workbook_limits import check_workbook_limits


def read_workbook(data: bytes, sheet: str | int | None, options: Options) -> Grid:
    """Read `sheet`, or by default the first visible sheet with a table. Line numbers are row numbers."""
    try:
        check_workbook_limits(data)
        with pd.ExcelFile(io.BytesIO(data), engine="calamine") as book:
            name, notes = _choose_sheet(book, sheet)
            cells = _read_cells(book, name)
    except TableError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own types
        problem = f"The file is not a readable .xlsx, .xls or .ods workbook ({error})."
        raise TableError(f"{problem} If it is damaged or has a password, save it again as CSV.") from error
    layout = Layout(_sample_rows(cells), options)
    names = layout.header.cells if layout.header else None
    return Grid(cells.loc[layout.data[0].line - 1 :], names, lambda index: index + 1, notes + layout.notes)


def _choose_sheet(book: pd.ExcelFile, sheet: str | int | None) -> tuple[str, list[str]]:
    def count_numbers(name: str) -> int:
        rows = _sample_rows(_read_cells(book, name, SAMPLE_ROWS))
        return min(sum(is_number(cell) for row in rows for cell in row.cells), 10)  # 10 numbers make a table

    names, listing = book.sheet_names, ", ".join(map(quote, book.sheet_names))
    if sheet is None:
        hidden = {each.name for each in book.book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
        visible = [name for name in names if name not in hidden] or names
        sheet = max(visible, key=count_numbers) if len(visible) > 1 else visible[0]
    name = names[sheet] if isinstance(sheet, int) and 0 <= sheet < len(names) else str(sheet)
    if name not in names:
        remedy = Remedy("sheet", None, "Set {} to one of them.")
        raise TableError(f"The workbook has no sheet {quote(sheet)}, only {listing}.", remedy)
    return name, [f"Read the sheet {quote(name)}, of {listing}."] if len(names) > 1 else []


def _read_cells(book: pd.ExcelFile, name: str, row_count: int | None = None) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # in pandas' call to calamine
        cells = pd.read_excel(book, name, header=None, dtype=object, na_filter=False, nrows=row_count)
    return cells.mask(cells == "").dropna(how="all")


def _sample_rows(cells: pd.DataFrame) -> list[Row]:
    sample = cells.iloc[:SAMPLE_ROWS].fillna("").itertuples(name=None)
    rows = (Row(index + 1, [str(value).strip() for value in values]) for index, *values in sample)
    return [row for row in rows if any(row.cells)]
