"""Files that an admin uploads for the shared corpus."""

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from common.errors import Refusal
from common.outages import outage
from harvests.intake import FAULT, IndexKeeper, tally
from harvests.models import Status, Upload
from papers.formats import read_upload
from papers.formats.limits import TooLarge
from papers.importing import import_file
from papers.indexing import update_index
from papers.records import Record, Skipped
from papers.text import one_line

LARGER_FILES = "“whypaper import_papers FILE” takes files of any size."


def keep(file: UploadedFile) -> Upload:
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        limit = settings.MAX_UPLOAD_BYTES // 2**20
        raise Refusal(f"An upload can be at most {limit} MB. {LARGER_FILES}")
    upload = Upload(name=one_line(file.name or ""))
    upload.file.save("upload", file)  # the storage makes the name unique
    return upload


def import_upload(upload: Upload) -> None:
    """Safe to run again after a kill: the file stays until the end."""
    if upload.finished:
        return
    upload.added = upload.updated = upload.matched = upload.skipped = 0
    upload.status, upload.skips = Status.RUNNING, []
    upload.save()
    try:
        _check(upload)
        _store(upload)
    except Refusal as refusal:
        _finish(upload, Status.FAILED, str(refusal))
    except Exception as error:
        if not outage(error):  # after one of those the job runs again, and needs the file
            _finish(upload, Status.FAILED, FAULT)
        raise
    else:
        _finish(upload, Status.DONE)


def _check(upload: Upload) -> None:
    """In a pass of its own, so that a refused file leaves nothing behind."""
    with upload.file.storage.open(upload.file.name) as file:
        try:
            records = [r for r in read_upload(file, upload.name) if isinstance(r, Record)]
        except TooLarge as refusal:
            raise Refusal(f"{refusal} {LARGER_FILES}") from None
    # Any stray text reads as a list of titles, and every reader would see them.
    if records and all(record.is_bare_title for record in records):
        raise Refusal("Nothing was added: the file has only titles, with no authors or abstracts.")


def _store(upload: Upload) -> None:
    def report(skipped: Skipped) -> None:
        upload.skips.append([skipped.position, skipped.reason])

    index = IndexKeeper()
    with upload.file.storage.open(upload.file.name) as file:
        for counts in import_file(file, upload.name, report):
            tally(upload, counts)
            index.batch_stored(counts)
    update_index()


def _finish(upload: Upload, status: Status, message: str = "") -> None:
    storage, name = upload.file.storage, upload.file.name
    upload.file = ""
    upload.finish(status, message)
    storage.delete(name)
