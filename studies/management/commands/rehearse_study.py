import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.models import User
from common.addresses import new_secret
from common.commands import DataCommand
from common.errors import Refusal
from papers.demo import populate
from papers.models import Paper
from studies import lifecycle
from studies.analysis.downloads import data_files
from studies.analysis.results import Results
from studies.design.files import PRESETS
from studies.models import Participant
from studies.rehearsal.running import open_preset, rehearse

MOST_PARTICIPANTS = 10_000


class Command(DataCommand):
    help = "Sends scripted participants through a preset study, and writes its download."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("preset", choices=PRESETS)
        parser.add_argument("--participants", type=int, default=30)
        parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
        parser.add_argument(
            "--effect",
            type=float,
            default=0.0,
            help="plants an advantage for both explanations together, in standard deviations",
        )
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument(
            "--keep-for", metavar="USERNAME", help="keeps the study, for this experimenter's admin"
        )

    def handle(self, **options: Any) -> None:
        _check(**options)
        keeper = options["keep_for"]
        owner = User.objects.filter(username=keeper).first()
        if keeper and not owner:
            raise Refusal(f"There is no user “{keeper}”.")
        if not (keeper or settings.DEMO or Paper.objects.shared().exists()):
            self.stdout.write("There are no papers here, so this runs on the made-up sample.")
            return self._in_a_scratch_demo(options)
        owner = owner or User.objects.create_user(f"rehearsal-{new_secret()}", is_active=False)
        try:
            if settings.DEMO:
                populate(owner)
            self._rehearse(owner, **options)
        finally:
            if not keeper:
                owner.studies.all().delete()
                owner.delete()

    def _rehearse(
        self, owner: User, preset: str, participants: int, out: Path, **more: Any
    ) -> None:
        name = f"Rehearsal of the {preset} preset"
        study = open_preset(owner, preset, name=name, places=participants, seed=more["seed"])
        rehearse(study, participants, more["effect"])
        lifecycle.close(study)
        results = Results(study, Participant.Kind.SIMULATED)
        for name, content in data_files(results):
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_bytes(content)
        found = [c.name for c in results.comparisons if any(f.significant for f in c.findings)]
        self.stdout.write(f"{participants} scripted participants finished. The data are in {out}.")
        self.stdout.write(f"Significant after correction: {', '.join(found) or 'nothing'}.")

    def _in_a_scratch_demo(self, options: dict[str, Any]) -> None:
        """The sample's papers must not enter this installation."""
        flags = [f"--{name}={options[name]}" for name in ("participants", "out", "effect", "seed")]
        command = [sys.executable, "-m", "django", "rehearse_study", options["preset"], *flags]
        with tempfile.TemporaryDirectory() as folder:
            scratch = {
                "WHYPAPER_DATA_DIR": folder,
                "WHYPAPER_DEMO": "true",
                "DJANGO_SETTINGS_MODULE": "whypaper.settings",
                "PYTHONPATH": os.pathsep.join(sys.path),
            }
            done = subprocess.run(command, env=os.environ | scratch, capture_output=True, text=True)
        if done.returncode:
            raise Refusal(done.stderr.strip())
        self.stdout.write(done.stdout)


def _check(participants: int, seed: int, effect: float, out: Path, **_: Any) -> None:
    if not 0 < participants <= MOST_PARTICIPANTS:
        raise Refusal(f"--participants must be from 1 to {MOST_PARTICIPANTS:,}.")
    if not (0 <= seed < 2**31 and abs(effect) <= 10):
        raise Refusal("--seed must be from 0 to 2,147,483,647, and --effect from -10 to 10.")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {out}: {error.strerror}.") from error
    codebook = out / "codebook.md"
    # The files have the names of a real study's download.
    if any(out.glob("*.csv")) and not (
        codebook.exists() and b"a rehearsal." in codebook.read_bytes()
    ):
        raise Refusal(f"{out} holds CSV files that are not a rehearsal's. Choose another folder.")
