import re

import pytest
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from tests.fixtures.people import PASSWORD

NEW = {"new_password1": "a new pass phrase", "new_password2": "a new pass phrase"}


def sign_in(client, password=PASSWORD, name="owner", address="/sign-in/", **request):
    return client.post(address, {"username": name, "password": password}, **request)


def set_password(client, link):
    form = client.get(link, follow=True)
    return client.post(form.wsgi_request.path, NEW)


def test_guessing_locks_one_name_at_one_address(client, owner, stranger):
    for _ in range(5):
        sign_in(client, "wrong")
    locked = sign_in(client)
    assert locked.status_code == 429
    assert "15 minutes" in locked.text
    assert sign_in(client, name="stranger").status_code == 302
    assert sign_in(client, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_admin_has_no_form_of_its_own(client, owner):
    sign_in(client, address="/admin/login/")
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/sign-in/?next=/admin/"
    sign_in(client)
    refused = client.get("/admin/", follow=True)
    assert refused.status_code == 403 and "Only admins" in refused.text


@pytest.mark.parametrize("name", ["x" * 1000, "nul\x00", ""], ids=["long", "nul", "empty"])
def test_odd_names_just_fail_to_sign_in(client, db, name):
    assert sign_in(client, name=name).status_code == 200


def test_a_stale_form_is_explained(owner):
    response = sign_in(Client(enforce_csrf_checks=True))
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_sign_in_goes_on_only_to_this_site(client, owner):
    assert sign_in(client, address="/sign-in/?next=/account/").url == "/account/"
    assert sign_in(client, address="/sign-in/?next=https://other.example/").url == "/"


def test_changing_the_password_signs_out_other_browsers(owner_client, api):
    assert owner_client.post("/account/password/", {"old_password": "x", **NEW}).status_code == 200
    owner_client.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert owner_client.get("/account/").status_code == 200
    assert api.get("/account/").status_code == 302


def test_a_reset_mail_is_sent_once_works_once_and_ends_a_lockout(
    client, owner, settings, mailoutbox
):
    settings.EMAIL_CONFIGURED, settings.SITE_URL = True, "http://papers.example"
    cache.clear()
    for _ in range(5):
        sign_in(client, "wrong")
    for email in ("Owner@example.org", "owner@example.org", "nobody@example.org"):
        assert client.post("/password/", {"email": email}).url == "/password/sent/"
    [mail] = mailoutbox
    link = re.search(r"http://papers\.example(\S+)", mail.body)[1]
    assert set_password(client, link).url == "/sign-in/"
    assert "has been used" in client.get(link, follow=True).text
    assert sign_in(client, NEW["new_password1"]).status_code == 302


def test_without_mail_the_admin_gives_the_link(client, admin_client, owner, stranger, mailoutbox):
    assert "not set up to send" in client.post("/password/", {"email": owner.email}).text
    assert not mailoutbox
    User.objects.filter(pk=stranger.pk).update(is_participant=True)
    action = {"action": "give_reset_links", "_selected_action": [owner.pk, stranger.pk]}
    page = admin_client.post("/admin/accounts/user/", action, follow=True).text
    [link] = re.findall(r'value="(http[^"]+)"', page)
    set_password(client, link)
    assert sign_in(client, NEW["new_password1"]).status_code == 302
