import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from accounts.models import ApiToken, User
from accounts.tokens import create_token
from common.errors import Refusal
from tests.fixtures.people import PASSWORD

ACCOUNT = "/api/v1/account/"
TOKENS = f"{ACCOUNT}tokens/"


def bearer(secret):
    return APIClient(headers={"Authorization": f"Token {secret}"}, enforce_csrf_checks=True)


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(api, stranger_api):
    made = api.post(TOKENS, {"name": "script"}).json()
    secret, address = made.pop("token"), f"{TOKENS}{made['id']}/"
    assert api.get(TOKENS).json() == {"count": 1, "results": [made]}
    for kept in (ApiToken.objects.values().get(), api.get(f"{ACCOUNT}archive/").text):
        assert secret[8:] not in str(kept)
    assert stranger_api.get(TOKENS).json()["count"] == 0
    assert stranger_api.delete(address).status_code == 404
    assert stranger_api.post(f"/account/tokens/{made['id']}/revoke/").status_code == 404
    assert bearer(secret).delete(address).status_code == 204
    assert bearer(secret).get(ACCOUNT).status_code == 401


def test_authentication_is_one_query_and_seldom_a_write(owner, django_assert_num_queries):
    client = bearer(create_token(owner, "script")[1])
    client.get(ACCOUNT)
    assert ApiToken.objects.get().last_used_at
    with django_assert_num_queries(1):
        assert client.get(ACCOUNT).json()["username"] == "owner"


@pytest.mark.parametrize("change", [{"is_participant": True}, {"is_active": False}])
def test_participants_and_closed_accounts_have_no_api(owner, change):
    client = bearer(create_token(owner, "script")[1])
    User.objects.update(**change)
    assert client.get(ACCOUNT).status_code == 401
    with pytest.raises(CommandError):
        call_command("token", "owner")


def test_a_participant_has_no_account_to_manage(owner, api):
    owner.is_participant = True
    owner.save()
    with pytest.raises(Refusal):
        create_token(owner, "script")
    for address in ("/account/", "/account/download/", "/account/delete/", ACCOUNT, TOKENS):
        assert api.get(address).status_code == 403
    assert api.post(TOKENS, {"name": "script"}).status_code == 403


def test_only_preferences_can_be_changed(api, owner):
    changes = {"shares_saves": True, "username": "root", "is_superuser": True}
    assert api.patch(ACCOUNT, changes).status_code == 200
    assert api.patch(ACCOUNT, {"email": "nonsense"}).status_code == 400
    owner.refresh_from_db()
    assert (owner.shares_saves, owner.username, owner.is_superuser) == (True, "owner", False)


def test_the_command_makes_a_reader_only_when_asked(db, capsys):
    with pytest.raises(CommandError, match="Add --create"):
        call_command("token", "ada")
    with pytest.raises(CommandError, match="cannot be a user name"):
        call_command("token", "a b", "--create")
    for _ in range(2):
        call_command("token", "ada", "--create")
        secret = capsys.readouterr().out.splitlines()[-1]
        assert bearer(secret).get(ACCOUNT).json()["username"] == "ada"
    assert not User.objects.get().has_usable_password()


def test_a_stolen_token_cannot_take_the_account_over(owner, api):
    User.objects.update(email="")
    thief = bearer(create_token(owner, "stolen")[1])
    refusal = thief.patch(ACCOUNT, {"email": "thief@example.org", "shares_saves": True})
    assert refusal.status_code == 403
    assert "cannot change the e-mail address" in refusal.json()["detail"]
    assert thief.post(TOKENS, {"name": "spare"}).status_code == 403
    download = thief.get(f"{ACCOUNT}archive/").json()
    download["parts"]["account"]["email"] = "thief@example.org"
    file = SimpleUploadedFile("account.json", json.dumps(download).encode())
    assert thief.post(f"{ACCOUNT}archive/", {"file": file}, format="multipart").status_code == 200
    assert User.objects.values_list("email", "shares_saves").get() == ("", None)
    assert ApiToken.objects.count() == 1

    assert thief.patch(ACCOUNT, {"email": "", "unified_explanations": True}).status_code == 200
    assert api.patch(ACCOUNT, {"email": "owner@example.org"}).status_code == 200


def test_a_stolen_token_cannot_search_for_the_password(owner):
    thief = bearer(create_token(owner, "stolen")[1])
    answers = [
        thief.post(f"{ACCOUNT}delete/", {"confirmation": guess}).json()["detail"]
        for guess in [*"12345", PASSWORD]
    ]
    assert all("not your password" in answer for answer in answers[:5])
    assert "too many attempts" in answers[5]
    assert User.objects.exists()
