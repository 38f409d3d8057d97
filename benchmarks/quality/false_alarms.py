"""How often a rehearsal of 30 scripted participants finds an effect where none was planted.

DATA is a data folder with indexed papers, and is copied.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from accounts.models import User
from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import install
from studies.analysis.results import Results
from studies.design.files import PRESETS
from studies.rehearsal.running import open_preset, rehearse


def false_alarms(owner: User, count: int) -> Iterator[list[str]]:
    """Over the declared measures, but for the advisor task's: its scripts differ by condition."""
    for preset in PRESETS:
        alarms: dict[str, list[bool]] = defaultdict(list)
        for seed in range(count):
            study = open_preset(owner, preset, name="No effect", seed=seed)
            rehearse(study, 30)
            declared = [c for c in Results(study, "simulated").comparisons if c.in_family]
            found = [f for c in declared if not c.name.startswith("task-") for f in c.findings]
            alarms["raw"] += [f.test.p < 0.05 for f in found if f.test.p is not None]
            alarms["corrected"].append(any(f.significant for f in found))
        yield [preset, *(f"{sum(each)} of {len(each)}" for each in alarms.values())]


def main(data: Path, rehearsals: int = 20) -> None:
    install(data)
    print_table(
        ["Preset", "Tests with raw p < 0.05", "Studies with a corrected finding"],
        false_alarms(User.objects.create_superuser("benchmark-experimenter"), rehearsals),
    )
