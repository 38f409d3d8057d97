import json
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from rest_framework import serializers

from accounts import archive
from accounts.models import User
from common.errors import Refusal
from tests.fixtures.people import PASSWORD

ARCHIVE = "/api/v1/account/archive/"
DELETE = "/api/v1/account/delete/"


def document(**parts):
    return json.dumps({"format": "whypaper-account", "version": 1, "parts": parts}).encode()


def upload(api, content):
    return api.post(ARCHIVE, {"file": SimpleUploadedFile("a.json", content)}, format="multipart")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_download_loads_elsewhere_without_carrying_consent(api, stranger_api, stranger, encoding):
    api.patch("/api/v1/account/", {"unified_explanations": True, "shares_saves": True})
    download = api.get(ARCHIVE)
    assert download["Content-Disposition"].startswith('attachment; filename="whypaper-owner-')
    assert "password" not in download.text
    assert upload(stranger_api, download.text.encode(encoding)).json()["parts"][0] == "account"
    stranger.refresh_from_db()
    assert stranger.unified_explanations
    assert (stranger.email, stranger.shares_saves) == ("stranger@example.org", None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (document()[:30], "cut off (line 1, column 31)"),
        (b"\x89PNG\xff\xfe", "JSON text"),
        (b"[" * 100_000, "JSON text"),
        (b'[{"title": "A paper"}]', "not a Whypaper account"),
        (document().replace(b"1", b"2"), "version 1"),
        (document().replace(b"{}", b"[]"), "parts"),
        (document(recipes=[]), "'recipes'"),
        (document(account={"email": "x"}), "email: Enter a valid"),
        (document(account=None), "“account” part"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_told_its_fault(api, content, cause):
    response = upload(api, content)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


class Note(serializers.Serializer):
    text = serializers.CharField()


class Notes(serializers.Serializer):
    notes = archive.Many(Note())


@pytest.mark.parametrize(
    ("shape", "load", "cause"),
    [
        (Notes(), None, r"notes\[1\].text: This field is required"),
        (serializers.JSONField(), lambda user, data: data["missing"], "'missing' is missing"),
        (serializers.JSONField(), lambda user, data: data + 1, "damaged"),
    ],
)
def test_a_fault_in_a_later_part_undoes_the_earlier_ones(owner, monkeypatch, shape, load, cause):
    parts = archive._parts() | {"later": SimpleNamespace(PART="later", SHAPE=shape, load=load)}
    monkeypatch.setattr(archive, "_parts", lambda: parts)
    content = document(later={"notes": [{"text": "a"}, {}]}, account={"unified_explanations": True})
    with pytest.raises(Refusal, match=cause):
        archive.load_account(owner, content)
    assert not User.objects.get().unified_explanations


def test_the_command_loads_a_file(owner, tmp_path):
    (tmp_path / "a.json").write_bytes(document(account={"unified_explanations": True}))
    call_command("load_account", "owner", str(tmp_path / "a.json"))
    assert User.objects.get().unified_explanations


def test_deleting_takes_the_password(api, stranger):
    assert api.post(DELETE, {"confirmation": "owner"}).status_code == 400
    assert api.post(DELETE, {"confirmation": PASSWORD}).status_code == 204
    assert User.objects.get() == stranger


def test_the_only_admin_stays(api, owner, stranger):
    User.objects.filter(pk=owner.pk).update(is_superuser=True, is_staff=True)
    assert "only admin" in api.post(DELETE, {"confirmation": PASSWORD}).json()["detail"]
    User.objects.update(is_superuser=True, is_staff=True)
    assert api.post(DELETE, {"confirmation": PASSWORD}).status_code == 204
