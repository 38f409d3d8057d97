"""Text that would be a formula in a spreadsheet, and an element or an attribute in a page."""

from datetime import date

from harvests.models import Upload
from harvests.uploads import import_upload
from tests.fixtures.library import on_topic
from tests.guards import files

FORMULA = "=1+1"
BAD_LINK = "javascript:planted"
QUERY = "zebra"  # finds the planted papers


def planted(label):
    return f"""{FORMULA} {word_for(label)} " planted="a" ' planted='a' ><planted>"""


def word_for(label):
    return "zz" + label.replace(" ", "")


def plant_shared_papers(admin):
    """Enough by one author for them to enter the advisors' graph."""
    rows = [
        {
            "title": f"{planted('title')} {QUERY} {record.title}",
            "abstract": f"{planted('abstract')} {record.abstract}",
            "authors": planted("author"),
            "venue": planted("venue"),
            "date": date(2026, 12, 1),
            "url": BAD_LINK,
        }
        for record in on_topic("health misinformation", 12)
    ]
    admin.post("/sources/upload/", file=files.table(planted("upload") + ".csv", rows))
    import_upload(Upload.objects.get())
