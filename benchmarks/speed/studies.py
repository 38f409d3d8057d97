"""What logging costs a participant, and how long the results of a large study take.

DATA is a data folder with indexed papers, and is copied.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import median_ms, print_table, seconds
from benchmarks.tools.site import install, serving
from studies.assignment import cells_of
from studies.models import Measure, Study
from studies.rehearsal.respondents import Respondent
from studies.rehearsal.running import open_preset
from studies.rehearsal.scripts import Script, papers_on, terms_on
from studies.steps import KINDS

REPEATS = 60
PARTICIPANTS = 1000


def logging_cost(study: Study) -> Iterator[list[str]]:
    """The same participant's requests through all middleware, with the log on and off in turn."""
    pair = [Script(Respondent("benchmark", 0)) for _ in study.design.arms]
    for script in pair:
        script.join(study)
    script = next(each for each in pair if each.step.participant.conditions == ["both"])
    feed = f"/feeds/{script.go_on('curate').notes['feed']}/"
    get, post = script.client.get, script.client.post
    paper, term = papers_on(script.page)[0], terms_on(script.page)[0]
    click = {"term": term, "source": "terms"}
    actions = {
        "Feed page": lambda n: get(feed),
        "Open an explanation": lambda n: get(f"{feed}why/{paper}/"),
        "Search the terms": lambda n: get(f"{feed}terms/", {"q": "learn"}),
        "Rate a paper": lambda n: post(
            f"{feed}rate/", {"paper": paper, "rating": ["like", "none"][n % 2]}
        ),
        "Move a term": lambda n: post(
            f"{feed}annotate/", {**click, "act": ["minus", "plus"][n % 2]}
        ),
    }
    for name, action in actions.items():
        assert action(1).status_code == 200
        logged, unlogged = [], []
        for _ in range(REPEATS // 2):
            logged += [seconds(action, n) for n in (0, 1)]
            with patch("studies.log.record", lambda *_, **__: None):
                unlogged += [seconds(action, n) for n in (0, 1)]
        on, off = median_ms(logged), median_ms(unlogged)
        yield [name, f"{off:.2f}", f"{on:.2f}", f"{on / off - 1:+.1%}"]


def fill(study: Study) -> None:
    """Finished participants with random measures. The results page reads nothing else."""
    draw, design, now = random.Random(0), study.design, timezone.now()
    with transaction.atomic():
        for _ in range(PARTICIPANTS):
            cell = draw.choice(cells_of(design, draw.choice(list(design.arms))))
            person = study.participants.create(finished=now, last_seen=now, **cell._asdict())
            Measure.objects.bulk_create(
                Measure(
                    participant=person,
                    condition=step.condition_key,
                    name=quantity.name,
                    value=draw.randint(1, 7) if quantity.ordinal else draw.random(),
                )
                for step in person.plan
                for quantity in KINDS[step.kind].quantities(step, design)
            )


def results_times(study: Study) -> Iterator[list[str]]:
    fill(study)
    with serving() as address:
        reader, base = Reader(address, study.owner), f"/admin/studies/study/{study.pk}/"
        reader.page(f"{base}overview/")
        for name, path in {"Results page": "results/", "One plot": "plots/Q1.png"}.items():
            first, *later = (seconds(reader.page, base + path) for _ in range(4))
            yield [name, f"{1000 * first:.0f}", f"{median_ms(later):.0f}"]


def main(data: Path) -> None:
    install(data)
    owner = User.objects.create_superuser("benchmark-experimenter")
    study = open_preset(owner, "exploratory", name="Benchmark", seed=1)
    print_table(["Action", "Unlogged, ms", "Logged, ms", "Cost"], logging_cost(study))
    print_table([f"{PARTICIPANTS:,} participants", "First, ms", "Later, ms"], results_times(study))
