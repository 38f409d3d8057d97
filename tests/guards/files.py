"""Files to upload, as people's own programs write them: nothing in them is made safe."""

import csv
import io

from PIL import Image

from tests.guards.visitors import File


def table(name, rows):
    """CSV from a list of dicts."""
    output = io.StringIO()
    writer = csv.DictWriter(output, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return File(name, output.getvalue().encode())


def photo():
    output = io.BytesIO()
    Image.new("RGB", (8, 8)).save(output, "PNG")
    return File("photo.png", output.getvalue())
