"""A programme's authors become people, who stay the same people when it is corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from conferences.models import Attendee, Authorship, Conference, Person
from conferences.placing import affiliations, place_short_forms
from conferences.reading.authors import Author
from conferences.ties import move_followers
from ranking.folding import author_name
from ranking.tuners.coauthors import person_key

LEAST_LIKENESS = 0.8  # of two spellings of a name


def store_authors(conference: Conference, by_talk: Mapping[int, Sequence[Author]]) -> int:
    """How many people they are."""
    authors = [author for own in by_talk.values() for author in own]
    keys = _keys({author.name for author in authors})
    bylines = {talk: dict.fromkeys(keys[a.name] for a in own) for talk, own in by_talk.items()}
    known = {person.key: person for person in conference.people.exclude(key="")}
    for before, after in dict(_respellings(conference, bylines)).items():
        former = known[before]
        if (successor := known.setdefault(after, former)) is not former:
            move_followers(former, successor)
            Attendee.objects.filter(writes_as=former).update(writes_as=successor)

    mentions = defaultdict(list)
    for author in authors:
        mentions[keys[author.name]].append(author)
    people = {key: known.get(key) or Person(conference=conference) for key in mentions}
    _store_people(conference, people, mentions)
    Authorship.objects.filter(talk__conference=conference).delete()
    Authorship.objects.bulk_create(
        Authorship(talk_id=talk, person=people[key]) for talk in bylines for key in bylines[talk]
    )
    return len(people)


def _store_people(
    conference: Conference, people: dict[str, Person], mentions: dict[str, list[Author]]
) -> None:
    usual = {key: _commonest([each.affiliation for each in own]) for key, own in mentions.items()}
    named = {author.affiliation for own in mentions.values() for author in own} - {""}
    places = affiliations(conference, ((name, "") for name in sorted(named)))
    place_short_forms([places[name, ""] for name in named])
    for key, person in people.items():
        person.key, person.name = key, _commonest([each.name for each in mentions[key]])
        person.is_author, person.affiliation = True, places.get((usual[key], ""))
    conference.people.update(is_author=False, earlier_papers=[])
    new = [person for person in people.values() if not person.pk]
    Person.objects.bulk_create(
        [person for person in people.values() if person.pk],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["key", "name", "is_author", "affiliation"],
    )
    Person.objects.bulk_create(new)


def _respellings(
    conference: Conference, bylines: Mapping[int, Mapping[str, None]]
) -> Iterator[tuple[str, str]]:
    """A key that has left the programme, and the one like it that took its place on a talk."""
    present = {key for byline in bylines.values() for key in byline}
    former = defaultdict(set)
    authorships = Authorship.objects.filter(talk__conference=conference)
    for talk, key in authorships.values_list("talk", "person__key"):
        former[talk].add(key)
    for talk, byline in former.items():
        arrivals = set(bylines.get(talk, ())) - byline
        alike = [(a, b) for a in byline - present for b in arrivals if _is_respelt(a, b)]
        counts = Counter(key for pair in alike for key in pair)
        yield from ((a, b) for a, b in alike if counts[a] == counts[b] == 1)


def _is_respelt(before: str, after: str) -> bool:
    """A slip mended, an initial written out, or the family name moved to the other end."""
    (given, _, family), (new_given, _, new_family) = before.rpartition(" "), after.rpartition(" ")
    is_shortened = given.startswith(new_given) or new_given.startswith(given)
    return (
        (family == new_family and is_shortened)
        or (given, family) == (new_family, new_given)
        or SequenceMatcher(None, before, after).ratio() >= LEAST_LIKENESS
    )


def _keys(names: set[str]) -> dict[str, str]:
    """Middle initials are left out, unless they tell two authors apart."""
    with_initials = defaultdict(set)
    for name in names:
        key, letters = person_key(name), author_name(name).replace(" ", "")
        if letters != key.replace(" ", ""):
            with_initials[key].add(letters)
    return {
        name: author_name(name)
        if len(with_initials[person_key(name)]) > 1
        else person_key(name) or name
        for name in names
    }


def _commonest(texts: list[str]) -> str:
    counts = Counter(filter(None, texts))
    return max(counts, key=lambda text: (counts[text], len(text)), default="")
