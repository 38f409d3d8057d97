import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from common.errors import Refusal
from harvests import uploads
from harvests.models import Upload
from papers.corpus import current_corpus
from tests.harvests.helpers import SAMPLES, snapshot, stored_titles, titles

pytestmark = pytest.mark.django_db


def imported(content, name="papers.jsonl"):
    uploads.import_upload(uploads.keep(SimpleUploadedFile(name, content)))
    return Upload.objects.first()


def kept_files(settings):
    return [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_the_report_accounts_for_every_record_and_the_file_goes(settings):
    imported(snapshot(SAMPLES[:2]))
    upload = imported(gzip.compress(snapshot(SAMPLES[:5]) + b'\n{"id": "2502.99999"}'))
    assert upload.outcome == "done, 3 added, 2 unchanged, 1 skipped."
    assert upload.skips == [["line 6", "It has no title."]]
    assert len(current_corpus().index) == 5
    assert not kept_files(settings)


def test_a_file_of_another_kind_is_told_what_it_is(settings):
    upload = imported(b"%PDF-1.7\n\x00\x01", "thesis.pdf")
    assert upload.status == "failed"
    assert "is a PDF" in upload.message
    assert not kept_files(settings)


def test_too_many_records_leave_nothing_behind(settings):
    settings.MAX_UPLOAD_RECORDS = 4
    assert "at most 4 records" in imported(snapshot(SAMPLES[:5])).message
    assert not stored_titles()
    assert imported(snapshot(SAMPLES[:4])).added == 4


def test_the_size_limit_holds_before_and_after_unpacking(settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    large = snapshot(SAMPLES[:1]) + b"\n" * 2**20
    with pytest.raises(Refusal, match=r"at most 1 MB.*import_papers"):
        imported(large)
    assert imported(gzip.compress(large)).status == "failed"
    assert not stored_titles()


def test_an_import_that_was_killed_runs_again(monkeypatch):
    def die():
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(uploads, "update_index", die)
        imported(snapshot(SAMPLES[:3]) + b"\n{")
    for _ in range(2):
        uploads.import_upload(Upload.objects.get())
    upload = Upload.objects.get()
    assert (upload.status, upload.read, len(upload.skips)) == ("done", 4, 1)
    assert stored_titles() == titles(SAMPLES[:3])


def test_stray_text_does_not_become_papers():
    upload = imported(b"hello world\n", "note.txt")
    assert upload.status == "failed" and "only titles" in upload.message
    assert not stored_titles()
