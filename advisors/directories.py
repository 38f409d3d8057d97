"""Directories: who is in one, and which researcher each listed name is."""

from collections.abc import Iterable

import numpy as np
from django.db import transaction
from django.utils import timezone

from advisors.models import Directory, Member
from advisors.naming import naming, researcher_with
from papers.lookup import known_papers
from ranking.folding import author_name
from ranking.people.graph import Graph


def researchers_in(graph: Graph, directory: Directory) -> np.ndarray:
    """For each researcher, whether they are in the directory."""
    listed = list(directory.members.values_list("bylines", flat=True))
    categories = directory.category_names
    if categories and not (listed or directory.institution):
        return graph.in_categories(categories)
    inside = np.zeros(graph.researchers, bool)
    people = (researcher_with(graph, bylines) for bylines in listed)
    inside[[person for person in people if person is not None]] = True
    return inside & graph.in_categories(categories) if categories else inside


@transaction.atomic
def replace_staff(graph: Graph, directory: Directory, members: list[Member]) -> None:
    """Those who stay keep their photos, unless the file gives another."""
    earlier = directory.members.filter(from_institution=False)
    photos = {author_name(each.label): each for each in earlier.exclude(photo=b"")}
    for member in members:
        member.directory = directory
        if (old := photos.pop(member.name, None)) and member.photo_url in ("", old.photo_url):
            member.photo, member.photo_url = old.photo, old.photo_url
    earlier.delete()
    match(graph, directory, Member.objects.bulk_create(members))
    touch(directory)


def match_waiting(graph: Graph) -> None:
    """Tries again the names that matched nobody, since their papers may have arrived."""
    for directory in Directory.objects.filter(members__bylines={}).distinct():
        match(graph, directory, directory.members.filter(bylines={}).defer("photo"))


def match(graph: Graph, directory: Directory, members: Iterable[Member]) -> None:
    """Among namesakes it goes by the paper given, or else by colleagues and keywords."""
    colleagues = list(directory.members.values_list("label", flat=True))
    changed = []
    for member in members:
        before = member.name, member.bylines
        member.name = author_name(member.label)
        [paper] = known_papers([member.paper], None)
        person = researcher_with(graph, {member.name: [paper.work]}) if paper else None
        if person is None:
            person = graph.find(
                member.label, colleagues, member.keywords, is_keywords=bool(member.keywords)
            )
        found = {} if person is None else naming(graph, person)
        member.name, member.bylines = found.get("name", member.name), found.get("bylines", {})
        changed += [member] if (member.name, member.bylines) != before else []
    if changed:
        Member.objects.bulk_update(changed, ["name", "bylines"], batch_size=200)
        touch(directory)


def touch(directory: Directory) -> None:
    """Has every process work out its researchers afresh."""
    directory.changed = timezone.now()
    Directory.objects.filter(pk=directory.pk).update(changed=directory.changed)
