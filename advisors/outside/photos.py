"""Photos are kept here, so that no reader's browser tells another site whom they look at."""

import io
from datetime import timedelta
from urllib.parse import urlsplit

import requests

from advisors.models import Member
from common.errors import Refusal
from harvests.sources import http

SIDE = 192  # pixels
LARGEST_PIXELS, LARGEST_BYTES = 50_000_000, 20_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
GAP = timedelta(seconds=0.5)


def thumbnail(content: bytes) -> bytes:
    """A small square JPEG, with none of the original's metadata."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > LARGEST_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(f"A photo can have at most {LARGEST_PIXELS:,} pixels.") from None
    except OSError, ValueError, SyntaxError:  # the last is Pillow's for a damaged PNG
        raise Refusal("The photo is not a JPEG, PNG, WebP or GIF picture.") from None
    face = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.3))
    square, output = Image.new("RGB", face.size, "white"), io.BytesIO()
    square.paste(face, mask=face)
    square.save(output, "JPEG", quality=85)
    return output.getvalue()


def fetch_photos() -> int:
    """Returns how many came. Why one did not is kept for an admin to see."""
    count = 0
    for member in Member.objects.filter(photo=b"").exclude(photo_url=""):
        row = Member.objects.filter(pk=member.pk, photo_url=member.photo_url)
        try:
            count += row.update(photo=_fetch(member.photo_url), photo_problem="")
        except Refusal as refusal:
            row.update(photo_problem=str(refusal))
    return count


def _fetch(url: str) -> bytes:
    site = http.Service(f"{urlsplit(url).hostname}"[:40], GAP, most_bytes=LARGEST_BYTES)

    def read(reply: requests.Response) -> bytes:
        if not reply.ok:
            raise http.refused(site, reply)
        return thumbnail(reply.content)

    return http.fetch(site, url, {}, read)
