"""Where affiliations are: by the gazetteer at once, and by OpenAlex as its budget allows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import Count, Q

from common.errors import Refusal
from conferences.models import Affiliation, Conference
from harvests.sources.openalex import BadRequest, get_list
from harvests.sources.openalex_works import Json
from papers.fingerprints import plain_words
from ranking.tuners.distance import NEIGHBOURHOOD_KM, haversine
from ranking.tuners.gazetteer import Place, gazetteer
from ranking.tuners.institutions import short_forms, telling_words

# A day's searches: under half of OpenAlex's budget, which harvests need too.
SEARCHES, SEARCHES_WITH_A_KEY = 40, 400

Address = tuple[str, str]  # an affiliation's name, and a town that was given with it


def affiliations(conference: Conference, wanted: Iterable[Address]) -> dict[Address, Affiliation]:
    """Those that are new are placed and stored."""
    addresses = dict.fromkeys(filter(any, wanted))
    known = {(each.name, each.given_town): each for each in conference.affiliations.all()}
    new = [
        Affiliation(conference=conference, name=name, given_town=town)
        for name, town in addresses
        if (name, town) not in known
    ]
    for each in new:
        each.move_to(gazetteer().place(each.name, each.given_town), Affiliation.Source.GAZETTEER)
    return known | {(e.name, e.given_town): e for e in Affiliation.objects.bulk_create(new)}


def place_short_forms(programme: Sequence[Affiliation]) -> None:
    """A bare "EPFL" is where the programme puts it in full, if that is one town."""
    meanings: dict[tuple[str, ...], dict[str, Place]] = defaultdict(dict)
    for each in programme:
        if each.latitude is not None:
            place = Place(each.town, each.country, each.latitude, each.longitude)
            for form in short_forms(each.name, each.town):
                meanings[form][each.place_name] = place
    for each in programme:
        places = list(meanings[telling_words(each.name)].values())
        if not each.source and len(places) == 1:
            each.move_to(places[0], Affiliation.Source.GAZETTEER)
            each.save()


def town_called(text: str) -> Place:
    place = gazetteer().place(town=text)
    if place.latitude is None:
        raise Refusal(
            f"No one town is known as “{text}”. Add its country, as in “Leeds, United Kingdom”, "
            "name a larger town nearby, or give coordinates, as in “53.8, -1.55”."
        )
    return place


def ask_openalex() -> int:
    """How many it placed. Those without a place come first, then those of the most authors."""
    shown = Q(authors__is_author=True) | Q(attendees__listed=True)
    waiting = (
        Affiliation.objects.filter(shown, looked_up=False)
        .exclude(Q(name="") | Q(source=Affiliation.Source.CORRECTED))
        .annotate(people=Count("authors"))
        .order_by("source", "-people", "id")
    )
    placed = 0
    for each in list(waiting[: SEARCHES_WITH_A_KEY if settings.OPENALEX_KEY else SEARCHES]):
        unchanged = Affiliation.objects.filter(pk=each.pk, source=each.source)
        if place := _openalex_place(each):
            each.move_to(place, Affiliation.Source.OPENALEX)
            fields = ("town", "country", "latitude", "longitude", "source")
            placed += unchanged.update(looked_up=True, **{f: getattr(each, f) for f in fields})
            each.conference.renew("roster_token")
        else:
            unchanged.update(looked_up=True)
    return placed


def _openalex_place(affiliation: Affiliation) -> Place | None:
    """Only if one institution has that very name, and is where the affiliation says that it is."""
    name = affiliation.name.split(";")[0].split(",")[0].split("(")[0]
    words = _words(name)
    try:
        found = get_list("institutions", {"search": " ".join(words)})["results"] if words else []
    except BadRequest:
        return None
    stated = gazetteer().place(affiliation.name, affiliation.given_town)
    places = []
    for institution in found:
        geo = institution.get("geo") or {}
        spot = geo.get("latitude"), geo.get("longitude")
        if words in map(_words, _names(institution)) and None not in spot:
            country = gazetteer().names.get(geo.get("country_code", ""), geo.get("country") or "")
            places.append(Place(geo.get("city") or "", country, *spot))
    if stated.is_stated:
        near = [haversine(place[2:4], stated[2:4]) < NEIGHBOURHOOD_KM for place in places]  # type: ignore[arg-type]
        places = [place for place, is_near in zip(places, near, strict=True) if is_near]
    elif stated.latitude is None and stated.country:
        places = [place for place in places if place.country == stated.country]
    return places[0] if len(places) == 1 else None


def _names(institution: Json) -> list[str]:
    others = ("display_name_alternatives", "display_name_acronyms")
    return [
        institution.get("display_name") or "",
        *(n for k in others for n in institution.get(k) or ()),
    ]


def _words(name: str) -> list[str]:
    return [word for word in plain_words(name) if word != "the"]
