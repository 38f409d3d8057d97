"""How people write a term."""

from collections import defaultdict

from ranking.candidates import Usage
from ranking.tokens import Lexicon

_ENOUGH = 30  # examples that have a vote


def usual_spelling(usage: Usage, candidate: int, lexicon: Lexicon) -> str:
    """The commonest spelling in one word or two, in lower case unless it is hardly written so."""
    examples = usage.examples
    start, end = usage.first_examples[candidate : candidate + 2].tolist()
    chosen = slice(start, end, 1 + (end - start) // _ENOUGH)
    votes: dict[tuple[int, ...], float] = defaultdict(float)
    for words, in_title in zip(
        examples.words[chosen].tolist(), examples.in_title[chosen].tolist(), strict=True
    ):
        votes[tuple(words)] += 0.1 if in_title else 1  # titles have capitals of their own
    labels: dict[str, float] = defaultdict(float)
    for words, count in votes.items():
        spellings = [lexicon.spellings[word] for word in words if word]
        label = " ".join(spellings).replace(" -", "-").removeprefix("-")
        labels[label] += count
    return max(labels, key=lambda label: (label.count(" ") < 2, labels[label] * _plainness(label)))


def _plainness(label: str) -> float:
    """Capitals also mark a sentence's start or the letters of an acronym, so they count less."""
    words = label.replace("-", " ").split()
    return 0.3 ** sum(word.istitle() for word in words)
