"""The shorter ways in which authors write a university's name."""

import re

from ranking.folding import folded_words

_TEACHING = re.compile(r"\b(univ|polit?ecnico|polytech|hochschule|institute of technology)")
_SMALL_WORDS = {"the", "of", "de", "di", "for", "and", "at", "in"}
# Fewer would be "Technical University" or "NTU", which several go by.
FEWEST_WORDS, FEWEST_INITIALS = 3, 4


def telling_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in folded_words(name) if word not in _SMALL_WORDS)


def short_forms(affiliation: str, town: str) -> set[tuple[str, ...]]:
    """Its name with and without its town, and their initials. A firm has offices, so gets none."""
    name = re.split(r"[,;(]", affiliation)[0]
    if not _TEACHING.search(" ".join(folded_words(name))):
        return set()
    words, place = telling_words(name), telling_words(town)
    forms = {words}
    if words[-len(place) :] == place and len(words) - len(place) >= FEWEST_WORDS:
        forms.add(words[: -len(place)])
    initials = {("".join(word[0] for word in form),) for form in forms}
    telling = {each for each in initials if len(each[0]) >= FEWEST_INITIALS}
    return forms | telling | {form + place for form in forms | initials}
