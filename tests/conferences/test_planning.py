"""Finding talks, and what a reader is told on the way."""

import io

from conferences.reading.attendee_lists import read_attendee_list
from tests.fixtures.conferences import PROGRAMME, import_programme


def titles(visitor, **query):
    return [each["title"] for each in visitor.get("papers/", **query)["results"]]


def shown(visitor, path=""):
    return visitor.client.get(visitor.conference.get_absolute_url() + path).text


def test_a_session_is_found_as_the_list_names_it(conference, visitor):
    import_programme(conference, "title,session\nBeats,1\nChords,12\nTop 1 Hits,2")
    assert titles(visitor, q="Session  1") == titles(visitor, q="session 1 beat") == ["Beats"]
    assert titles(visitor, q="session 12") == ["Chords"]


def test_bookmarks_can_be_left_out_of_the_list(visitor):
    visitor.bookmark(1)
    first, *others = titles(visitor)
    assert titles(visitor, show="unbookmarked") == others
    assert first in shown(visitor) and first not in shown(visitor, "?show=unbookmarked")


def test_a_talk_warns_of_a_clash_before_it_is_bookmarked(conference, visitor):
    def clashes(uid):
        return shown(visitor, f"talks/{visitor.talk_id(uid)}/").count("with your bookmark <a")

    visitor.bookmark(3)
    assert [clashes(uid) for uid in range(1, 6)] == [1, 1, 0, 0, 0]
    import_programme(conference, "\n".join(r for r in PROGRAMME.split("\n") if r[:1] != "3"))
    assert clashes(1) == 0
    assert "1 of them withdrawn" in shown(visitor, "schedule/")


def test_a_request_to_connect_shows_on_every_page(new_visitor):
    asker, asked = new_visitor("Al Asker"), new_visitor("Bea Asked")
    asker.post(f"people/{asker.person_id('Bea Asked')}/connect/")
    assert "waiting to connect" in shown(asked) and "waiting to connect" not in shown(asker)
    asked.post(f"people/{asked.person_id('Al Asker')}/connect/")
    assert "waiting to connect" not in shown(asked)


def test_a_second_person_at_one_address_is_reported():
    text = b"name,email\nAda Lee,lab@example.org\nBo Chen,LAB@example.org\nCy Diaz,\nDi Evans,"
    invitees, (skipped,) = read_attendee_list(io.BytesIO(text))
    assert [each.name for each in invitees] == ["Ada Lee", "Cy Diaz", "Di Evans"]
    assert skipped.reason == "Bo Chen has the e-mail address of line 2."
