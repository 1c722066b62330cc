"""The smallest xlsx and ods files that hold some rows."""

import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

from app.exchange.sheets.grid import column_letter

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _relations(*targets):
    links = (f'<Relationship Id="r{n}" Type="{OFFICE}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets))
    return f"<Relationships>{''.join(links)}</Relationships>"


def written(write):
    """A workbook as a real program lays it out. `write` is given the book and its first sheet."""
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        write(book, book.add_worksheet())
    return data.getvalue()


def xlsx(stray="", merged="", parts=None, **sheets):
    def cell(at, value):
        if isinstance(value, str) and value.startswith("="):
            return f'<c r="{at}"><f>{value[1:]}</f><v/></c>'
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{at}"><v>{value}</v></c>'

    def sheet(rows):
        lines = (
            f'<row r="{n}">{"".join(cell(f"{column_letter(c)}{n}", value) for c, value in enumerate(row))}</row>'
            for n, row in enumerate(rows, 1)
        )
        extra = f"<row>{cell(stray, 1)}</row>" if stray else ""
        merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
        return f"<worksheet><sheetData>{''.join(lines)}{extra}</sheetData>{merges}</worksheet>"

    names = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    return zipped(
        {
            "_rels/.rels": _relations(("officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _relations(*(("worksheet", f"worksheets/{name}.xml") for name in sheets)),
            **{f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()},
            **(parts or {}),
        }
    )


def ods(rows, repeated=1, hidden_row=None, hidden_column=None):
    """A pair is a number, and how it is shown."""

    def cell(value):
        value, shown = value if isinstance(value, tuple) else (value, value)
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(shown))}</text:p></table:table-cell>"

    # LibreOffice pads a formatted sheet out to its last row and column like this.
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    lines = [row(repeated, "".join(map(cell, cells)) + padding) for cells in rows]
    if hidden_row:
        lines[hidden_row] = lines[hidden_row].replace("table-row ", 'table-row table:visibility="collapse" ', 1)
    columns = (
        "<table:table-column/>" * hidden_column + '<table:table-column table:visibility="collapse"/>'
        if hidden_column
        else ""
    )
    body = columns + "".join(lines) + row(1_040_000, padding)
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text", "number"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><number:text/><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
