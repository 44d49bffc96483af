"""The size checks that a workbook must pass before calamine, which allocates each sheet's whole rectangle."""

import io
import re
import zipfile
from functools import reduce

from gdlab.tables.errors import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, TableError, check_shape

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^>]*|/?)>")
_ODS_REPEAT_COUNT = re.compile(rb'number-(?:rows|columns)-repeated="(\d+)"')

# The last row and the last column that hold a value, counted from 1.
type Extent = tuple[int, int]


def _measure_xlsx_sheet(xml: bytes) -> Extent:
    last_rows = {match[1]: match[2] for match in _XLSX_CELL.finditer(xml)}
    columns = [reduce(lambda n, code: 26 * n + code - ord("A") + 1, letters, 0) for letters in last_rows]
    return max(map(int, last_rows.values()), default=0), max(columns, default=0)


def _measure_ods_sheets(xml: bytes) -> list[Extent]:
    """Cells have no addresses here, and a run of equal rows or cells is one element with a repeat count."""
    extents, row, column = [(0, 0)], 0, 0
    for match in _ODS_TAG.finditer(xml):
        tag, attributes = match.groups()
        count = int(repeat[1]) if (repeat := _ODS_REPEAT_COUNT.search(attributes)) else 1
        if tag == b"table":
            extents.append((0, 0))
            row = 0
        elif tag == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type=" in attributes:
                extents[-1] = (row, max(column, extents[-1][1]))
    return extents


def _measure_sheets(archive: zipfile.ZipFile) -> list[Extent]:
    names = archive.namelist()
    if "content.xml" in names:
        return _measure_ods_sheets(archive.read("content.xml"))
    return [_measure_xlsx_sheet(archive.read(name)) for name in names if "worksheets/" in name]


def check_workbook_limits(data: bytes) -> None:
    """Raise `TableError` if the workbook, or the rectangle of any sheet, is too large."""
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if (sum(each.file_size for each in archive.filelist) if archive else len(data)) > MAX_UNPACKED_BYTES:
        raise TableError("Unpacked, the workbook is over the limit of 100 MB. Save the sheet as CSV.")
    # An .xls sheet has at most 65,536 × 256 cells, which is under the limit.
    for row_count, column_count in _measure_sheets(archive) if archive else ():
        if row_count * column_count > MAX_SHEET_CELLS:
            raise TableError(
                f"A sheet has values as far as row {row_count:,} and column {column_count:,}, and the limit is "
                f"{MAX_SHEET_CELLS:,} cells. Delete any stray value outside the table: Ctrl+End goes to the corner."
            )
        check_shape(row_count, column_count)
