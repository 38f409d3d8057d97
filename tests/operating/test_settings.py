"""Settings and requests that are wrong, as an operator's slips make them."""

import runpy

import pytest
from django.core.mail import send_mail

from tests.operating.sites import Site
from whypaper import __version__, environment
from whypaper.environment import BadSetting


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "postgres://ada:Sekr1t/x@127.0.0.1:1/site"),
        ("DATABASE_URL", "postgres://ada:12/Sekr1t@127.0.0.1:1/site"),
        ("DATABASE_URL", "Sekr1t"),
        ("DATABASE_URL", "mysql://ada:Sekr1t@127.0.0.1/site"),
        ("WHYPAPER_EMAIL_URL", "smtp://ada:Sekr1t/x@127.0.0.1:1"),
        ("WHYPAPER_EMAIL_URL", "Sekr1t"),
        ("WHYPAPER_EMAIL_URL", "smtp://"),
        ("WHYPAPER_EMAIL_FROM", "The Library"),
        ("WHYPAPER_EMAIL_FROM", "Library <bib@>"),
        ("WHYPAPER_EMAIL_FROM", "Library <>"),
        ("WHYPAPER_EMAIL_FROM", "a@example.org, b@example.org"),
        ("WHYPAPER_OFFLINE", "ture"),
        ("WHYPAPER_SITE_URL", "papers.example.org"),
        ("WHYPAPER_SITE_URL", "https://example.org/papers"),
        ("WHYPAPER_VOCABULARY_SIZE", "0"),
        ("WHYPAPER_VOCABULARY_SIZE", "15k"),
        ("WHYPAPER_LOCAL_GAMMA", "nan"),
        ("WHYPAPER_LOG_LEVEL", "loud"),
        ("WHYPAPER_TIME_ZONE", "Mars"),
        ("WHYPAPER_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(monkeypatch, recwarn, variable, value):
    monkeypatch.setenv("WHYPAPER_OFFLINE", "No")
    monkeypatch.setenv(variable, value)
    with pytest.raises(BadSetting, match=f"^{variable} must be") as refusal:
        runpy.run_module("whypaper.settings")
    assert "Sekr1t" not in f"{refusal.value} {[str(each.message) for each in recwarn]}"


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("bib@example.org", ""),
        ("Univ. of Leeds <bib@example.org>", "Univ. of Leeds"),
        ('"Univ. of Leeds" <bib@example.org>', "Univ. of Leeds"),
        ("Dr. Zoë Li, Library: Papers<bib@example.org>", "Dr. Zoë Li, Library: Papers"),
    ],
)
def test_the_sender_is_written_as_people_write_it(monkeypatch, smtp, written, name):
    monkeypatch.setenv("WHYPAPER_EMAIL_FROM", written)
    sender = environment.sender("EMAIL_FROM", "")
    send_mail("Subject", "Text", sender, ["ada@example.org"])
    [address] = smtp.messages[0]["From"].addresses
    assert (address.display_name, address.addr_spec) == (name, "bib@example.org")


@pytest.fixture
def site(whypaper, tmp_path):
    return Site(whypaper, tmp_path / "site", "")


def test_the_command_says_what_it_is_and_what_is_wrong(site):
    assert site.does("--version").strip() == f"Whypaper {__version__}"
    assert not site.folder.exists()
    listed = site.does("help")
    assert "import_papers" in listed and "flush" not in listed
    refusal = site.does("token", "ada", code=1, WHYPAPER_OFFLINE="ture")
    assert refusal.strip() == "WHYPAPER_OFFLINE must be true or false."


def test_a_data_folder_refuses_another_database(site, tmp_path):
    other, backup = f"sqlite:///{tmp_path}/other.sqlite3", tmp_path / "site.backup"
    site.does("token", "ada", "--create")
    site.does("backup", str(backup))
    good = backup.read_bytes()
    for command in (["update_index"], ["backup", backup], ["migrate"], ["changepassword", "ada"]):
        assert "another database" in site.does(*command, code=1, DATABASE_URL=other)
    assert not (tmp_path / "other.sqlite3").exists()
    site.does("update_index", DATABASE_URL=other, WHYPAPER_DATA_DIR=tmp_path / "another site")
    assert "another database" in site.does("backup", str(backup), code=1, DATABASE_URL=other)
    assert backup.read_bytes() == good

    (site.folder / "whypaper.sqlite3").rename(moved := tmp_path / "moved.sqlite3")
    site.does("token", "ada", DATABASE_URL=f"sqlite:///{moved}")


def test_a_program_gets_json_for_a_wrong_address_or_a_chunked_body(api):
    assert api.get("/api/v1/nope/").json() == {"detail": "There is nothing at this address."}
    chunked = api.post("/api/v1/feeds/", {}, headers={"Transfer-Encoding": "chunked"})
    assert chunked.status_code == 411 and "Content-Length" in chunked.json()["detail"]
