import re
from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import transaction

from common.commands import DataCommand
from common.errors import Refusal
from harvests.following import follow, identify
from harvests.models import Harvest, Run, Status
from harvests.running import run_harvests

OPENALEX_OPTIONS = {
    "topic": "an OpenAlex id such as T10028",
    "institution": "an OpenAlex id such as I40120149",
    "author": "an OpenAlex id such as A5109070857",
    "search": "words to search for",
}


def day(text: str) -> date:
    try:
        year, *rest = map(int, re.split("[-/.]", text.strip()))
        if year >= 1000 and len(rest) <= 2:
            return date(year, *[*rest, 1, 1][:2])
    except ValueError, OverflowError:
        pass
    raise ArgumentTypeError(f"“{text}” is not a date like 2026-03-31, 2026-03 or 2026")


class Command(DataCommand):
    help = "Fetches papers from where it last stopped, and follows the source from then on."

    def add_arguments(self, parser: CommandParser) -> None:
        sources = parser.add_subparsers(dest="source", required=True, title="sources")
        arxiv = sources.add_parser("arxiv", help="categories of arXiv")
        arxiv.add_argument("categories", nargs="+", metavar="CATEGORY", help="cs.LG, hep-th, math")
        openalex = sources.add_parser("openalex", help="topics, institutions, authors or searches")
        for kind, meaning in OPENALEX_OPTIONS.items():
            openalex.add_argument(f"--{kind}", action="append", default=[], help=meaning)
        for source in (arxiv, openalex):
            source.add_argument("--since", type=day, metavar="DATE", help="start at this day")
            source.add_argument("--offline", action="store_true", help="contact nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = dict.fromkeys((kind, identify(kind, text)[0]) for kind, text in _wanted(options))
        if options["offline"] or settings.OFFLINE:
            raise Refusal("Whypaper is offline, so nothing was harvested.")
        with transaction.atomic():
            harvests = [follow(kind, query, options["since"]) for kind, query in wanted]
        runs = {run.harvest: run for run in run_harvests(harvests, self.show_progress)}
        problems = []
        for harvest in harvests:
            if harvest not in runs:
                problems.append(f"{harvest} is already being harvested by another process.")
            elif runs[harvest].status == Status.DONE:
                self.stdout.write(f"{harvest}: {runs[harvest].summary}.")
            else:
                problems.append(str(runs[harvest]))
        if problems:
            raise Refusal("\n".join([*problems, "The next run resumes where this one stopped."]))

    def show_progress(self, run: Run) -> None:
        if run.harvest.token:
            self.stdout.write(f"{run.harvest}: {run.read:,} read so far")
            self.stdout.flush()


def _wanted(options: dict[str, Any]) -> list[tuple[str, str]]:
    if options["source"] == "arxiv":
        codes = " ".join(options["categories"]).replace(",", " ").split()
        return [(Harvest.Kind.ARXIV, code) for code in codes or [""]]
    if wanted := [(kind, text) for kind in OPENALEX_OPTIONS for text in options[kind]]:
        return wanted
    raise Refusal("Say what to harvest with --topic, --institution, --author or --search.")
