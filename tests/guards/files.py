"""Files to upload, as people's own programs write them: nothing in them is made safe."""

import csv
import io
import zipfile

import openpyxl
from PIL import Image

from tests.guards.visitors import File

CELL = b'<c t="inlineStr"><is><t>A title</t></is></c>'
SHEET = b'<sheet xmlns:r="%s" name="Again" sheetId="2" r:id="rId1"/>' % (
    b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)


def table(name, rows):
    """CSV from a list of dicts."""
    output = io.StringIO()
    writer = csv.DictWriter(output, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return File(name, output.getvalue().encode())


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def workbook_parts(rows):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(output)
    archive = zipfile.ZipFile(output)
    return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def workbook(additions):
    """A table of titles, with XML added in front of some of its tags."""
    parts = workbook_parts([["title"]])
    for tag, xml in additions.items():
        parts = {name: content.replace(tag, xml + tag) for name, content in parts.items()}
    return zipped(parts)


def photo():
    output = io.BytesIO()
    Image.new("RGB", (8, 8)).save(output, "PNG")
    return File("photo.png", output.getvalue())
