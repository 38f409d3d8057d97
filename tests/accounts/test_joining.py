from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.guest import guest_address
from accounts.joining import first_admin_link, join, usable_invitation
from accounts.models import Invitation, User
from common.errors import Refusal
from tests.fixtures.people import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, address, name="ada", password=PASSWORD):
    return client.post(address, {"username": name, "password1": password, "password2": password})


def test_the_first_admins_link_lasts_until_it_is_used(client):
    assert "no admin yet" in client.get("/sign-in/").text
    link = first_admin_link()
    Invitation.objects.update(expires_at=timezone.now())
    assert first_admin_link() == link
    assert sign_up(client, link).url == reverse("harvests:setup")
    assert client.get("/admin/").status_code == 200
    assert first_admin_link() is None
    assert "no admin yet" not in client.get("/sign-in/").text
    User.objects.all().delete()
    assert sign_up(client, link, "eve").status_code == 400


def test_the_link_dies_when_an_admin_is_made_another_way(client):
    link = first_admin_link()
    User.objects.create_superuser("root")
    assert sign_up(client, link).status_code == 400


def test_an_invitation_makes_one_ordinary_account_and_survives_a_mistake(client):
    link = Invitation.objects.create().link
    assert "too common" in sign_up(client, link, password="password").text
    assert sign_up(client, link).url == "/"
    assert "has been used" in sign_up(client, link, "eve").text
    assert list(User.objects.values_list("username", "is_staff", "is_superuser")) == [
        ("ada", False, False)
    ]


def test_two_requests_that_both_found_the_invitation_make_one_account():
    code = Invitation.objects.create().code
    first, second = usable_invitation(code), usable_invitation(code)
    join(User(username="ada"), first)
    with pytest.raises(Refusal):
        join(User(username="eve"), second)


def test_a_name_taken_meanwhile_does_not_spend_the_invitation(owner):
    with pytest.raises(Refusal, match="taken"):
        join(User(username="owner"), Invitation.objects.create())
    assert Invitation.objects.usable().exists()


def test_expired_and_unknown_invitations_are_refused(client):
    expired = Invitation.objects.create(expires_at=timezone.now() - timedelta(seconds=1))
    for link in (expired.link, "/sign-up/unknown/"):
        assert sign_up(client, link).status_code == 400
    assert not User.objects.exists()


def test_sign_up_is_closed_until_the_admin_opens_it(client, admin_client):
    admin_client.get("/admin/accounts/signuppolicy/")
    assert sign_up(client, "/sign-up/").status_code == 403
    admin_client.post("/admin/accounts/signuppolicy/1/change/", {"is_open": "on"})
    assert sign_up(client, "/sign-up/").url == "/"
    assert "already exists" in sign_up(client, "/sign-up/", "ADA").text


@pytest.fixture
def demo(settings):
    settings.DEMO = True
    return User.objects.create_user("demo")


def who(client, **request):
    return client.get("/account/", follow=True, **request).wsgi_request.user.username


def test_a_local_demo_lets_visitors_in_and_lets_them_leave(client, demo):
    assert who(client) == "demo"
    assert "stays" in client.post("/account/delete/", {"confirmation": "demo"}).text
    assert not client.post("/sign-out/", follow=True).wsgi_request.user.is_authenticated
    assert sign_up(client, "/sign-up/").url == "/"
    assert who(client) == "ada"


def test_any_other_demo_asks_for_its_key(client, demo, settings):
    assert not who(client, REMOTE_ADDR="192.0.2.1")
    assert not who(client, headers={"X-Forwarded-For": "192.0.2.1"})
    settings.SITE_URL = "http://demo.example"
    assert not who(client)
    assert client.get("/demo/wrong/").status_code == 404
    client.get(guest_address())
    assert who(client) == "demo"


def test_no_one_is_let_in_as_an_admin_or_outside_the_demo(client, demo, settings):
    User.objects.update(is_staff=True)
    assert not who(client)
    User.objects.update(is_staff=False)
    settings.DEMO, settings.SITE_URL = False, "http://demo.example"
    assert client.get(guest_address()).status_code == 404
    settings.SITE_URL = "http://127.0.0.1"
    assert not who(client)
