import csv
import io
import shutil

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from conferences import demo, tasks
from conferences.atlas import home_of, is_stale
from conferences.invitations import invite
from conferences.models import Affiliation, Conference
from conferences.organising import organise
from conferences.reading.attendee_lists import Invitee
from papers.models import Paper
from papers.records import Record
from tests.fixtures.conferences import PROGRAMME, Visitor, import_programme


@pytest.fixture
def run(db, tmp_path):
    def run(text, *options):
        (tmp_path / "programme.csv").write_text(text)
        arguments = [str(tmp_path / "programme.csv"), "--slug=x", *map(str, options)]
        return call_command("import_conference", *arguments, stdout=io.StringIO())

    return run


def test_the_command_imports_invites_and_stays_private(run, tmp_path):
    (tmp_path / "people.csv").write_text(
        "name,email\nAda Lee,ada@example.org\n=New Comer,n@example.org"
    )
    for newly in (2, 0):
        said = run(
            PROGRAMME, "--attendees", tmp_path / "people.csv", "--links", tmp_path / "links.csv"
        )
        assert "5 talks by 6 authors" in said and f"{newly} newly invited" in said
    conference = Conference.objects.get()
    assert not conference.is_public and not Paper.objects.exists()
    assert [each.person.is_author for each in conference.attendees.order_by("id")] == [True, False]
    links = list(csv.DictReader((tmp_path / "links.csv").read_text().splitlines()))
    assert [each["name"] for each in links] == ["Ada Lee", "'=New Comer"]


@pytest.mark.parametrize(
    ("text", "option", "cause"),
    [
        ("name\nAda", "--public", "column named “title”"),
        ("title\n", "--public", "no talks"),
        (PROGRAMME, "--time-zone=Mars", "not a time zone"),
        (PROGRAMME, "--slug=a b", "valid “slug”"),
        (PROGRAMME, "--attendees=missing.csv", "Cannot read"),
    ],
)
def test_a_refusal_leaves_nothing(run, text, option, cause):
    with pytest.raises(CommandError, match=cause):
        run(text, option)
    assert not Conference.objects.exists()


@pytest.mark.parametrize("text", ["title\nX", "title,authors\nThe,Ada Lee\n量子,李明"])
def test_the_barest_programmes_can_be_used(run, owner, text):
    run(text, "--public")
    visitor = Visitor(Conference.objects.get(), owner)
    talks = visitor.get("papers/")["results"]
    assert (
        len(talks) == text.count("\n") and len(visitor.get(f"papers/{talks[0]['id']}/")["why"]) == 6
    )
    assert visitor.get("people/")["count"] == text.count(",") // 3 * 2


def test_a_corrected_programme_keeps_bookmarks(conference, visitor):
    visitor.bookmark(1, 2, 3, 4)
    before = [visitor.talk_id(uid) for uid in (1, 2, 3, 4)]
    # One is reworded, one renamed and moved, one gone, and the ids have shifted.
    corrected = """id,title,abstract,authors,room
1,Tactile Sensors for Very Soft Grippers,,Bo Chen; Cy Diaz,Attic
2,ROBOT GRASPING WITH TACTILE SENSORS.,,Ada Lee,Attic
3,A New Talk,,Gus Hill,Attic
4,Designing Yeast,,Ed Fox,Attic
"""
    import_programme(conference, corrected)
    schedule = {each["id"]: each for each in visitor.get("schedule/")["results"]}
    assert [schedule[key]["room"] for key in before] == ["Attic", "Attic", "Annex", "Attic"]
    assert [schedule[key]["withdrawn"] for key in before] == [False, False, True, False]
    assert schedule[before[1]]["title"] == "Tactile Sensors for Very Soft Grippers"
    assert visitor.get("papers/")["count"] == 4
    assert "Di Evans" not in visitor.people_parts("topics")

    import_programme(conference, PROGRAMME)
    bookmarked = {each["id"] for each in visitor.get("papers/")["results"] if each["bookmarked"]}
    assert bookmarked == set(before)


def test_middle_initials_tell_namesakes_apart(conference):
    import_programme(conference, "title,authors\nOne,Al B. Cox; Jo K. Ray\nTwo,Al D. Cox; Jo Ray")
    names = conference.people.visible().values_list("name", flat=True)
    assert sorted(names) == ["Al B. Cox", "Al D. Cox", "Jo K. Ray"]


def test_times_keep_the_conference_s_zone(conference, visitor):
    def start():
        return visitor.get("papers/")["results"][0]["start"]

    assert start() == "2027-06-07T09:00:00+01:00"
    conference.time_zone = "Asia/Tokyo"
    organise(conference)
    assert start() == "2027-06-07T09:00:00+09:00"
    import_programme(conference, "title,start\nA Talk,2027-06-07T09:00Z")
    assert start() == "2027-06-07T18:00:00+09:00"
    conference.time_zone = ""
    import_programme(conference, "title,start\nA Talk,2027-06-07T09:00-04:00")
    assert start() == "2027-06-07T09:00:00-04:00"


def test_admin_imports_and_corrects_a_place(admin_client, owner):
    def add(text):
        file = SimpleUploadedFile("programme.csv", text.encode())
        values = {"name": "X", "slug": "x", "is_public": "on", "programme": file}
        return admin_client.post("/admin/conferences/conference/add/", values, follow=True).text

    assert "column named “title”" in add("a,b\n1,2")
    assert "5 talks by 6 authors" in add(PROGRAMME)
    visitor = Visitor(Conference.objects.get(), owner)
    visitor.become("Ada Lee")
    assert visitor.people_parts("distance")["Di Evans"] == 0
    address = f"/admin/conferences/affiliation/{Affiliation.objects.get(name='Acme').pk}/change/"
    assert "No one town" in admin_client.post(address, {"move_to": "Atlantis Minor"}).text
    admin_client.post(address, {"move_to": "London, UK"})
    assert visitor.people_parts("distance")["Di Evans"] == 1
    import_programme(visitor.conference, PROGRAMME)
    assert visitor.people_parts("distance")["Di Evans"] == 1


def test_openalex_places_what_it_knows_by_name(services, conference):
    geo = {"city": "Reykjavik", "country_code": "IS", "latitude": 64.1, "longitude": -21.9}
    services.openalex.add_entity("I1", "Acme", geo=geo)
    services.openalex.add_entity("I2", "Acme Holdings", geo=geo | {"latitude": 1})
    services.openalex.add_entity("I3", "Lab A", geo=geo)  # not the one in London
    assert tasks.place_affiliations.call().endswith(": 1.")
    acme = Affiliation.objects.get(name="Acme")
    assert (acme.place_name, acme.latitude, acme.source) == ("Reykjavik, Iceland", 64.1, "openalex")
    asked = len(services.openalex.requests)
    tasks.place_affiliations.call()
    assert len(services.openalex.requests) == asked


def test_a_corrected_attendee_list(conference):
    def codes():
        return dict(conference.attendees.values_list("email", "code"))

    invite(conference, [Invitee("Ada Le", "ada@example.org"), Invitee("Bo Chen", "x@example.org")])
    before = codes()
    corrected = [Invitee("Ada Lee", "ada@example.org"), Invitee("Bo Chen", "bo@example.org")]
    invite(conference, corrected)
    assert codes().keys() == {"ada@example.org", "bo@example.org"}
    assert codes()["ada@example.org"] == before["ada@example.org"]
    assert before["x@example.org"] not in codes().values()  # that link went to someone else
    assert conference.people.count() == 6
    assert invite(conference, [*corrected, Invitee("Bo Chen", "namesake@example.org")]) == 1
    assert not conference.attendees.get(email="namesake@example.org").person.is_author


def test_invitations_go_by_mail(conference):
    invite(conference, [Invitee("Ada Lee", "ada@example.org"), Invitee("No Address")])
    tasks.send_invitations.call(conference.pk)
    (message,) = mail.outbox
    assert message.to == ["ada@example.org"]
    assert conference.attendees.get(email="ada@example.org").link in message.body


def test_a_refused_address_stops_no_other_invitation(conference, smtp):
    invite(conference, [Invitee(name, f"{name}@example.org") for name in ("ada", "gone", "last")])
    smtp.refused.add("gone@example.org")
    outcome = tasks.send_invitations.call(conference.pk)
    assert outcome == "Invitations sent: 2. The mail server refused 1: gone@example.org."
    assert [each["To"] for each in smtp.messages] == ["ada@example.org", "last@example.org"]


def test_earlier_papers_arrive_with_the_corpus(conference, visitor, add_papers):
    def publications():
        person = visitor.get(f"people/{visitor.person_id('Ed Fox')}/")
        return [each["title"] for each in person["publications"]]

    assert publications() == []
    titles = ("Yeast Enzymes Revisited", "Enzymes and Protein Folding")  # the second is the talk
    add_papers([Record(title, authors=("Ed Fox",)) for title in titles])
    assert is_stale(conference)
    tasks.update_conferences.call()
    assert publications() == ["Yeast Enzymes Revisited"]
    assert not is_stale(Conference.objects.get())


def test_derived_files_come_back_and_go_with_the_conference(
    conference, visitor, django_capture_on_commit_callbacks
):
    visitor.bookmark(1)
    before, home = visitor.get("papers/"), home_of(conference)
    shutil.rmtree(home)
    conference.renew("atlas_token")
    assert visitor.get("papers/") == before
    with django_capture_on_commit_callbacks(execute=True):
        conference.delete()
    assert not home.exists()


def test_in_the_demo_every_source_has_something_to_say(feed, owner):
    demo.populate(owner)
    visitor = Visitor(Conference.objects.get(is_sample=True), owner)
    assert visitor.get("papers/")["gaps"] == visitor.get("people/")["gaps"] == {}
