from datetime import UTC, date, datetime

import icalendar
import pytest

from accounts.archive import export_account, load_account
from conferences import tasks
from conferences.invitations import accept, invite
from conferences.models import Attendee, Person
from conferences.organising import organise
from conferences.reading.attendee_lists import Invitee
from papers.records import Record
from tests.fixtures.conferences import Visitor, import_programme


def invitation_for(conference, name, **details):
    invite(conference, [Invitee(name, "invited@example.org", **details)])
    return conference.attendees.get(email="invited@example.org")


def all_that_is_shown(visitor):
    """Every answer of the API and every page about the conference's talks and people."""
    base, shown = visitor.conference.get_absolute_url(), []
    for api, pages in (("papers/", "talks/"), ("people/", "people/")):
        shown.append(listing := visitor.get(api))
        for each in listing["results"]:
            shown.append(visitor.get(f"{api}{each['id']}/"))
            shown.append(visitor.client.get(f"{base}{pages}{each['id']}/").text)
    return str(shown + [visitor.client.get(base + page).text for page in ("", "people/", "you/")])


def test_a_private_conference_is_only_for_those_invited(conference, visitor, stranger):
    outsider, talk, person = (
        Visitor(conference, stranger),
        visitor.talk_id(1),
        visitor.person_id("Ed Fox"),
    )
    outsider.post(
        "me/", name="Out Sider", listed=True
    )  # having come while it was public gives no right
    conference.is_public = False
    organise(conference)
    accept(invitation_for(conference, "New Comer"), visitor.user)
    api = ["papers/", "people/", "me/", "schedule/", f"papers/{talk}/", f"people/{person}/"]
    pages = ["", "people/", "you/", f"talks/{talk}/", f"talks/{talk}/why/", f"people/{person}/"]
    for address in [visitor.base + each for each in api] + [
        f"/conferences/made-up/{p}" for p in pages
    ]:
        assert [each.client.get(address).status_code for each in (visitor, outsider)] == [200, 404]
    outsider.post(f"papers/{talk}/bookmark/", 404)
    assert "Out Sider" not in visitor.people_parts("topics")
    assert outsider.client.get("/api/v1/conferences/").json()["count"] == 0
    assert "Made Up" not in outsider.client.get("/conferences/").text
    assert visitor.client.get("/api/v1/papers/", {"q": "tactile"}).json()["count"] == 0


def test_an_unlisted_attendee_appears_nowhere(visitor, new_visitor, add_papers):
    # Una links Ada to Flo by papers of the corpus, and shares a bookmark and a connection.
    pairs = {"Gripper Notes": "Ada Lee", "Vaccine Rumours": "Flo Gray"}
    papers = add_papers(
        [Record(title, authors=("Una Seen", name)) for title, name in pairs.items()]
    )
    visitor.become("Ada Lee")
    visitor.post("me/", name="Me Myself", listed=True)
    una, hal = new_visitor("Una Seen"), new_visitor("Hal Ives")
    una.post("me/publications/", mine=[paper.pk for paper in papers])
    key = una.attendee.person_id
    visitor.post(f"people/{key}/follow/")
    for each in (visitor, hal):
        each.post(f"people/{key}/connect/")
        una.post(f"people/{each.attendee.person_id}/connect/")
    for each in (visitor, una):
        each.bookmark(1)
    tasks.update_conferences.call()
    assert visitor.why("Flo Gray", "coauthors")["facts"]["path"] == ["You", "Una Seen", "Flo Gray"]
    assert visitor.get(f"papers/{visitor.talk_id(1)}/")["attending"][1]["name"] == "Una Seen"
    assert visitor.people_parts("interests")["Hal Ives"] == 1

    una.post("me/", listed=False)
    shown = all_that_is_shown(visitor)
    assert "Una" not in shown and "@example.org" not in shown
    assert {"following"} <= visitor.get("papers/")["gaps"].keys()
    assert visitor.people_parts("interests")["Hal Ives"] == 0
    visitor.get(f"people/{key}/", 404)
    visitor.post(f"people/{key}/follow/", 404)


def test_an_unlisted_author_looks_as_the_programme_has_them(
    conference, visitor, stranger, add_papers
):
    def seen():
        return visitor.get("people/"), visitor.get(f"people/{visitor.person_id('Bo Chen')}/")

    visitor.become("Ada Lee")
    before = seen()
    accept(invitation_for(conference, "Bo Chen", position="Dean", town="Lima, Peru"), stranger)
    bo = Visitor(conference, stranger)
    (paper,) = add_papers(
        [Record("Secret Protein Folding", authors=("Bo Chen", "Ed Fox"))], owner=stranger
    )
    bo.post("me/publications/", mine=[paper.pk])
    assert seen() == before
    bo.post("me/", listed=True)
    tasks.update_conferences.call()
    person = seen()[1]
    assert (person["position"], person["country"], person["attendee"]) == ("Dean", "Peru", True)
    assert person["publications"][0]["title"] == paper.title
    assert visitor.people_parts("coauthors")["Ed Fox"] > 0
    bo.post("me/", listed=False)
    assert visitor.people_parts("coauthors")["Ed Fox"] == 0 and seen()[1]["publications"] == []


def test_an_invitation_works_once_and_keeps_what_a_reader_had(conference, visitor, stranger):
    visitor.bookmark(3)
    link = invitation_for(conference, "Ada Lee").link
    assert visitor.client.post(link).status_code == 302
    assert visitor.get("me/")["author"] == visitor.person_id("Ada Lee")
    assert visitor.get("schedule/")["count"] == 1 and conference.people.count() == 6
    assert Visitor(conference, stranger).client.post(link).status_code == 400


@pytest.mark.parametrize("name", ["", "me@example.org"])
def test_listing_takes_a_name_and_connecting_takes_listing(visitor, new_visitor, name):
    assert "give the name" in visitor.post("me/", 400, name=name, listed=True)["detail"]
    hal = new_visitor("Hal Ives").attendee.person_id
    assert "listed first" in visitor.post(f"people/{hal}/connect/", 400)["detail"]


def test_a_deleted_account_leaves_nothing(visitor, new_visitor):
    hal = new_visitor("Hal Ives")
    hal.post("me/", affiliation="Hal's Shed")
    hal.bookmark(1)
    assert "Hal Ives" in visitor.people_parts("topics")
    hal.user.delete()
    assert "Hal Ives" not in visitor.people_parts("topics")
    assert not Person.objects.filter(name="Hal Ives").exists() and Attendee.objects.count() == 1
    assert not visitor.conference.affiliations.filter(name="Hal's Shed").exists()
    assert visitor.get(f"papers/{visitor.talk_id(1)}/")["bookmarks"] == 0


def test_the_schedule_shows_clashes(visitor):
    visitor.bookmark(5, 4, 3, 2, 1)
    one, two, three, four, five = map(visitor.talk_id, range(1, 6))
    clashes = [(each["id"], each["clashes"]) for each in visitor.get("schedule/")["results"]]
    assert clashes == [(one, [three]), (three, [one, two]), (two, [three]), (four, []), (five, [])]


def events(visitor):
    return icalendar.Calendar.from_ical(
        visitor.client.get(f"{visitor.base}schedule.ics").content
    ).events


def test_the_calendar(conference, visitor):
    assert "no calendar" in visitor.get("schedule.ics", 400)["detail"]
    visitor.bookmark(1)
    (event,) = events(visitor)
    assert (event.start, event["location"]) == (datetime(2027, 6, 7, 8, tzinfo=UTC), "Hall")
    assert event.end == datetime(2027, 6, 7, 8, 30, tzinfo=UTC)

    conference.first_day = date(2027, 6, 7)
    import_programme(conference, 'id,title,day\n9,"A; B, C\nEND:VEVENT",3')
    visitor.bookmark(9)
    new, withdrawn = events(visitor)
    assert (new.start, new["summary"]) == (date(2027, 6, 9), "A; B, C END:VEVENT")
    assert (withdrawn["uid"], withdrawn["status"]) == (event["uid"], "CANCELLED")


def test_an_account_s_download_loads_again_unlisted(conference, visitor, stranger, add_papers):
    (paper,) = add_papers([Record("Notes on Yeast", "Enzymes.", ("O. Wner",))], owner=visitor.user)
    visitor.post("me/publications/", mine=[paper.pk])
    visitor.post("me/", name="Me Myself", town="Leeds, UK", listed=True)
    visitor.become("Ada Lee")
    visitor.bookmark(2)
    visitor.post(f"people/{visitor.person_id('Ed Fox')}/follow/")
    for _ in range(2):
        load_account(stranger, export_account(visitor.user))
    copy = Visitor(conference, stranger)
    assert copy.get("me/") == visitor.get("me/") | {"listed": False}
    assert copy.get("papers/") == visitor.get("papers/")
    assert [each["abstract"] for each in copy.get("me/publications/")["results"]] == ["Enzymes."]
