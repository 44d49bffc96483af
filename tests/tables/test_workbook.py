import io
import zipfile
from datetime import date

import openpyxl
import pandas as pd
import pytest
import xlwt

from gdlab.tables.errors import MAX_UNPACKED_BYTES
from gdlab.tables.reading import read_table

TABLE = [["x", "y"], [1.234, 10], [2, 20.5], [3, 7]]
XY = {"x": [1.234, 2, 3], "y": [10, 20.5, 7]}


def build_xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def build_xls(data):
    book, stream = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for row_index, row in enumerate(data):
        for column_index, value in enumerate(row):
            sheet.write(row_index, column_index, value)
    book.save(stream)
    return stream.getvalue()


def build_ods(data):
    stream = io.BytesIO()
    pd.DataFrame([dict(enumerate(row)) for row in data], dtype=object).to_excel(
        stream, engine="odf", header=False, index=False
    )
    return stream.getvalue()


def build_strict_xlsx(data):
    namespaces = {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(build_xlsx(data=data))) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for transitional, strict in namespaces.items():
                content = content.replace(transitional, strict)
            target.writestr(name, content)
    return stream.getvalue()


def build_formatted_xlsx(values, number_format):
    book, stream = (
        openpyxl.load_workbook(io.BytesIO(build_xlsx(data=[["x", "y"], *enumerate(values)]))),
        io.BytesIO(),
    )
    book["data"]["B2"].number_format = number_format
    book.save(stream)
    return stream.getvalue()


BUILDERS = [build_xlsx, build_xls, build_ods, build_strict_xlsx]


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        [["Report"], [], *TABLE[:2], [], *TABLE[2:], ["Total", 37.5], ["Source: us"]],
        [[], [None, "Report"], *([None, *row] for row in TABLE)],
        [[" x ", "y"], [1.234, "10"], ["2", "20,5"], [3, " 7 "]],
        [[None, "x", "y"], *([n, *row] for n, row in enumerate(TABLE[1:]))],
    ],
)
def test_formatting_variants_give_the_same_table(build, rows):
    assert read_table(build(data=rows)).to_dict("list") == XY


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize("missing", ["-999", "-999.0", -999])
def test_missing_option_applies_to_number_cells(build, missing):
    frame = read_table(build(data=[["x", "y"], [-999, 1.5], [2, -999.0], [3, "-999"]]), missing=[missing])
    assert frame.fillna(0).to_dict("list") == {"x": [0, 2, 3], "y": [1.5, 0, 0]}


def test_percentage_is_the_same_as_in_csv():
    from_workbook = read_table(build_formatted_xlsx([0.05, 0.073], "0%"))
    assert from_workbook.y.tolist() == read_table(b"x,y\n0,5%\n1,7.3%\n").y.tolist() == [0.05, 0.073]


def test_number_formatted_as_a_date_is_kept_or_reported():
    assert read_table(build_formatted_xlsx([12345678, 5, 6], "yyyy-mm-dd")).y.tolist() == [12345678, 5, 6]
    with pytest.raises(ValueError, match='Line 2 has "2023-03-15'):
        read_table(build_formatted_xlsx([45000, 5, 6], "yyyy-mm-dd"))


def test_booleans_are_text_and_errors_are_missing():
    frame = read_table(build_xlsx(data=[["a", "y"], [True, 1], [False, "#DIV/0!"], [None, 3]]))
    assert frame.fillna({"a": "", "y": 0}).to_dict("list") == {"a": ["True", "False", ""], "y": [1, 0, 3]}


def test_workbook_is_detected_by_content(tmp_path):
    path = tmp_path / "DATA.CSV"
    path.write_bytes(build_xlsx(data=TABLE[1:]))
    assert read_table(path).to_dict("list") == {"x1": XY["x"], "x2": XY["y"]}


def test_dates_are_text_and_gaps_are_nan():
    frame = read_table(build_xlsx(data=[["day", "y"], [date(2024, 1, 5), "?"], [date(2024, 1, 6), 2]]))
    assert [day[:10] for day in frame.day] == ["2024-01-05", "2024-01-06"]
    assert frame.y.fillna(-1).tolist() == [-1, 2]


def test_sheet_is_inferred_or_selected():
    data = build_xlsx(notes=[["Read me"], ["Version", 2]], data=TABLE, more=[["z"], [5]])
    frame = read_table(data)
    assert frame.to_dict("list") == XY
    assert 'the sheet "data"' in frame.attrs["notes"][0]
    assert read_table(data, sheet="more").z.tolist() == read_table(data, sheet=2).z.tolist() == [5]
    with pytest.raises(ValueError, match='"notes", "data", "more"'):
        read_table(data, sheet="absent")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        ([*TABLE, [], [4, "about 5"]], 'Line 6 has "about 5"'),
        ([*TABLE, {"XFD": 1}], "16,384 columns"),
    ],
)
def test_error_names_the_cause(rows, message):
    with pytest.raises(ValueError, match=message):
        read_table(build_xlsx(data=rows))


def build_ods_with_distant_cell(cell_xml):
    """Return a small table, with `cell_xml` at row 1,000,000 and column 81, as LibreOffice compresses it."""
    rows = (
        f'<table:table-row table:number-rows-repeated="{999_999 - len(TABLE)}">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="80"/>{cell_xml}</table:table-row>'
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(build_ods(TABLE))) as source, zipfile.ZipFile(stream, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"</table:table>", f"{rows}</table:table>".encode())
            )
    return stream.getvalue()


def test_distant_value_is_refused_with_its_position():
    book, stream = openpyxl.load_workbook(io.BytesIO(build_xlsx(data=TABLE))), io.BytesIO()
    book["data"].cell(1_000_000, 81, 7)
    book.save(stream)
    ods = build_ods_with_distant_cell('<table:table-cell office:value-type="float" office:value="7"/>')
    for data in (stream.getvalue(), ods):
        with pytest.raises(ValueError, match="row 1,000,000 and column 81"):
            read_table(data)


def test_distant_empty_cells_in_ods_are_ignored():
    assert read_table(build_ods_with_distant_cell("<table:table-cell/>")).equals(read_table(build_ods(TABLE)))


def test_unpacked_size_is_limited():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(MAX_UNPACKED_BYTES + 1))
    with pytest.raises(ValueError, match=r"100 MB.*CSV"):
        read_table(stream.getvalue())
