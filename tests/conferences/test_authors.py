import pytest

from conferences.invitations import accept, invite
from conferences.reading.attendee_lists import Invitee
from tests.fixtures.conferences import PROGRAMME, import_programme


def followed(visitor):
    return [each["name"] for each in visitor.get("people/")["results"] if each["followed"]]


@pytest.mark.parametrize("corrected", ["Flo Grey", "Florence Gray", "F. Gray", "Gray Flo"])
def test_a_respelt_author_stays_one_person(conference, visitor, new_visitor, corrected):
    invite(conference, [Invitee("Flo Gray", "flo@example.org")])
    accept(conference.attendees.get(email="flo@example.org"), visitor.user)
    flo, fan = visitor.person_id("Flo Gray"), new_visitor("A Fan")
    fan.post(f"people/{flo}/follow/")
    import_programme(conference, PROGRAMME.replace("Flo Gray", corrected))
    assert followed(fan) == [corrected]
    assert visitor.get("me/")["author"] == flo


def test_another_author_in_their_place_is_another_person(conference, visitor):
    visitor.post(f"people/{visitor.person_id('Flo Gray')}/follow/")
    import_programme(conference, PROGRAMME.replace("Flo Gray", "Martin Gray"))
    assert followed(visitor) == []
    import_programme(conference, PROGRAMME)
    assert followed(visitor) == ["Flo Gray"]


def test_two_spellings_become_one_and_keep_their_followers(conference, visitor, new_visitor):
    import_programme(conference, PROGRAMME.replace("Bo Chen", "Bo Chenn", 1))
    visitor.post(f"people/{visitor.person_id('Bo Chenn')}/follow/")
    (bo := new_visitor("Bo", listed=False)).become("Bo Chenn")
    import_programme(conference, PROGRAMME)
    assert followed(visitor) == ["Bo Chen"]
    assert bo.get("me/")["author"] == bo.person_id("Bo Chen")


def test_given_names_may_be_joined_or_apart(conference):
    rows = "One,Yu-Ting Ho; Li Nan\nTwo,Yuting Ho; Lin An\nThree,Yu Ting A. Ho"
    import_programme(conference, f"title,authors\n{rows}")
    assert sorted(each.authorships.count() for each in conference.people.visible()) == [1, 1, 3]


@pytest.mark.parametrize(
    ("in_full", "short", "town"),
    [
        (["Ada Lovelace University Linz"], "The Ada Lovelace University", "Linz"),
        (["Ada Lovelace University Linz"], "ALUL", "Linz"),
        (["Ada Lovelace University Linz"], "ALU", ""),
        (["Ada Lovelace University, Leeds, UK"], "ALU Leeds", "Leeds"),
        (["Ada Lovelace University Linz", "Ada Lovelace University Leeds"], "ALUL", ""),
        (["Ada Lovelace University Linz"], "Ada Lovelace University, Peru", ""),
        (["Technical University of Munich"], "Technical University", ""),
        (["Acme Audio Research, Paris, France"], "Acme Audio Research", ""),
    ],
)
def test_a_short_form_is_placed_where_the_full_name_is(conference, in_full, short, town):
    rows = [f'Talk {n},"Al {"x" * n}Cox ({name})"' for n, name in enumerate([*in_full, short])]
    import_programme(conference, "\n".join(["title,authors", *rows]))
    assert conference.affiliations.get(name=short).town == town
