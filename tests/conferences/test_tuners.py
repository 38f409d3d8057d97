import pytest
from pytest import approx

from papers.records import Record
from tests.fixtures.conferences import Visitor


def test_a_newcomer_gets_the_programme_and_is_told_what_each_source_lacks(visitor):
    talks, people = visitor.get("papers/"), visitor.get("people/")
    assert [each["id"] for each in talks["results"]] == [
        visitor.talk_id(n) for n in (1, 3, 2, 4, 5)
    ]
    assert talks["gaps"].keys() == talks["sliders"].keys() and len(talks["gaps"]) == 6
    assert (
        people["count"] == 6
        and people["gaps"]["distance"] == "Your place is not known. Give your town."
    )


def by_uid(visitor, source, **query):
    parts = {
        e["id"]: e["parts"][source]
        for e in visitor.get("papers/", **{source: 10}, **query)["results"]
    }
    return [parts[visitor.talk_id(uid)] for uid in range(1, 6)]


def test_the_three_similarities(visitor):
    visitor.become("Ada Lee")
    visitor.bookmark(4)
    visitor.post(f"people/{visitor.person_id('Flo Gray')}/follow/")
    assert by_uid(visitor, "publications") == approx([1, 1, 0, 0, 0])
    assert by_uid(visitor, "bookmarks") == approx([0, 0, 1, 1, 0])
    assert by_uid(visitor, "following") == approx([0, 0, 0, 0, 1])
    why = visitor.get(f"papers/{visitor.talk_id(2)}/")["why"][0]
    assert "tactile sensors" in [bar["label"].lower() for bar in why["facts"]["bars"]]


def test_the_two_popularities(visitor, new_visitor):
    visitor.bookmark(1, 1, 2, 5)
    visitor.bookmark(5, on=False)
    new_visitor("Hal Ives", listed=False).bookmark(1)
    assert by_uid(visitor, "popularity") == approx([1, 0.5, 0, 0, 0])
    # Ada has 2 a talk, Bo 1.5, Cy 0.5 and Di 0.
    assert by_uid(visitor, "author_popularity") == approx([1, 1 / 1.75, 0.25 / 1.75, 0, 0])


def test_a_feed_ranks_for_someone_with_no_publications(feed, visitor, stranger):
    best = visitor.get("papers/")["results"][0]
    assert (best["title"], best["parts"]["feed"]) == ("Misinformation on Social Media", 0.5)
    why = visitor.get(f"papers/{best['id']}/")["why"][-1]
    assert "misinformation" in [bar["label"].lower() for bar in why["facts"]["bars"]]
    Visitor(visitor.conference, stranger).get("papers/", 400, feed_id=feed.pk)


def test_a_feed_s_muted_terms_hold_here_too(feed_api, visitor):
    feed_api.post("terms/mute/", term="misinformation", muted=True)
    feed_api.post("refresh/")
    assert by_uid(visitor, "feed")[4] == 0


def test_uploaded_publications_count_at_once(visitor, add_papers, owner):
    (paper,) = add_papers(
        [Record("Notes on Protein Folding", authors=("O. Wner", "Ed Fox"))], owner=owner
    )
    assert visitor.post("me/publications/", mine=[paper.pk])["count"] == 1
    assert [part > 0 for part in by_uid(visitor, "publications")] == [
        False,
        False,
        True,
        True,
        False,
    ]
    assert visitor.people_parts("coauthors")["Ed Fox"] == 1
    visitor.post("me/publications/", not_mine=[paper.pk])
    assert "publications" in visitor.get("papers/")["gaps"]


def test_people_by_text_topic_and_path(visitor):
    visitor.become("Ed Fox")
    for source in ("publications", "topics"):
        parts = visitor.people_parts(source)
        assert parts["Di Evans"] == 1 and parts["Cy Diaz"] > parts["Ada Lee"] == approx(0, abs=0.01)
    visitor.become("Ada Lee")
    expected = {"Bo Chen": 1, "Cy Diaz": 0.75, "Di Evans": 1 / 3, "Ed Fox": 0, "Flo Gray": 0}
    assert visitor.people_parts("coauthors") == approx(expected)
    assert visitor.why("Di Evans", "coauthors")["facts"]["path"] == [
        "You",
        "Bo Chen",
        "Cy Diaz",
        "Di Evans",
    ]


def test_shared_bookmarks_and_connections(visitor, new_visitor):
    visitor.post("me/", name="Me Myself", listed=True)
    hal, ivy = new_visitor("Hal Ives"), new_visitor("Ivy Jones")
    for each, talks in ((visitor, (1, 2, 3)), (hal, (1, 2, 5)), (ivy, (3,))):
        each.bookmark(*talks)
    for each in (visitor, hal):
        assert each.post(f"people/{ivy.attendee.person_id}/connect/")["connection"] == "asked"
    assert visitor.people_parts("interests")["Ivy Jones"] == approx(1 / 2)
    for each in (visitor, hal):
        assert ivy.post(f"people/{each.attendee.person_id}/connect/")["connection"] == "connected"
    assert visitor.people_parts("interests")["Ivy Jones"] == approx(1 / 3)
    facts = visitor.why("Hal Ives", "interests")["facts"]
    assert (len(facts["talks"]), facts["connections"], facts["only_theirs"]) == (
        2,
        ["Ivy Jones"],
        1,
    )


def test_an_unknown_place_is_neither_near_nor_far(visitor):
    visitor.become("Ada Lee")
    near, far = visitor.people_parts("distance"), visitor.people_parts("distance", prefer="far")
    assert sorted(near, key=near.get) == ["Di Evans", "Flo Gray", "Cy Diaz", "Bo Chen", "Ed Fox"]
    assert sorted(far, key=far.get) == ["Di Evans", "Ed Fox", "Bo Chen", "Cy Diaz", "Flo Gray"]
    assert near["Di Evans"] == far["Di Evans"] == 0
    for sort in ("kilometres", "-kilometres", "country", "-country"):
        last = visitor.get("people/", sort=sort)["results"][-1]
        assert (last["name"], last["kilometres"]) == ("Di Evans", None)
    visitor.post("me/", 400, town="Atlantis Minor")
    visitor.post("me/", town="Osaka, Japan")
    assert visitor.people_parts("distance")["Cy Diaz"] == 1


@pytest.mark.parametrize("path", ["papers/", "people/"])
def test_parts_sum_to_the_score_and_zero_turns_a_source_off(visitor, path):
    visitor.become("Bo Chen")
    visitor.bookmark(3)
    answer = visitor.get(path, publications=0)
    scores = [each["score"] for each in answer["results"]]
    assert scores == sorted(scores, reverse=True) and scores[0] > 0
    for each in answer["results"]:
        assert (
            sum(each["parts"].values()) == approx(each["score"])
            and each["parts"]["publications"] == 0
        )
        why = visitor.get(f"{path}{each['id']}/", publications=0)["why"]
        assert {picture["source"]: picture["contribution"] for picture in why} == each["parts"]
    assert visitor.get(path, publications=0, limit=2, offset=1)["results"] == answer["results"][1:3]
    for bad in ("11", "-1", "nan"):
        assert "publications" in visitor.get(path, 400, publications=bad)


def test_finding_and_sorting(visitor, new_visitor):
    def names(**query):
        return [each["name"] for each in visitor.get("people/", **query)["results"]]

    new_visitor("Ábel Kis")
    assert (
        names(sort="name")[:2] == ["Ábel Kis", "Ada Lee"] and names(sort="-name")[0] == "Flo Gray"
    )
    assert names(role="attendees") == names(q="ABEL") == ["Ábel Kis"]
    visitor.post(f"people/{visitor.person_id('Ed Fox')}/follow/")
    assert names(sort="connection")[0] == "Ed Fox"
    assert visitor.get("papers/", q="folding yeast")["count"] == 1
