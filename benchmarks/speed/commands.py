"""Time, memory and queries of every command, with a tenth of the papers and with all of them.

PAPERS are arXiv snapshot files. The commands run in turn on one new site, each in a process of its
own. The harvest reads the tests' stand-in for arXiv, at arXiv's pace of a page in three seconds.
"""

from collections.abc import Iterator
from pathlib import Path

from accounts.archive import export_account
from accounts.models import User
from benchmarks.tools.measuring import Cost, in_own_process, print_table
from benchmarks.tools.samples import library, new_on_arxiv
from benchmarks.tools.site import install, scratch_folder, services, whypaper
from benchmarks.tools.snapshots import snapshot_lines
from common.spreadsheets import write_csv
from feeds.models import SavedPaper
from papers.corpus import current_corpus
from papers.formats.writing import FORMATS
from papers.upsert import upsert

A_DAY = 2_000  # papers, at both sizes
HARVESTED, TALKS, ATTENDEES, SAVED, PARTICIPANTS = 2_000, 500, 1_000, 2_000, 10  # at the smaller

Step = tuple[str, str, tuple[Cost, int]]  # the command, the size of its job, and what it took


def steps(snapshot: Path, papers: int, times: int) -> Iterator[Step]:
    folder, everything = scratch_folder(), f"{papers:,} papers"
    yield "import_papers", everything, whypaper("import_papers", snapshot)
    yield "token", "1 token", whypaper("token", "newcomer", "--create")
    yield "update_index", "nothing new", whypaper("update_index")
    (day := folder / "day.json").write_text(FORMATS["csl"].write(library(2 * A_DAY)[::2]))
    yield "import_papers", f"{A_DAY:,} more", whypaper("import_papers", day)
    yield "update_index --full", everything, whypaper("update_index", "--full")
    for file in ("graph.graphml", "neo4j.zip"):
        yield f"export_graph {file}", everything, whypaper("export_graph", folder / file)

    talks, attendees = TALKS * times, ATTENDEES * times
    files = write_conference(folder, talks, attendees)
    taken = whypaper("import_conference", "--slug=made-up", *files)
    yield "import_conference", f"{talks:,} talks, {attendees:,} attendees", taken

    people = PARTICIPANTS * times
    taken = whypaper("rehearse_study", "exploratory", "--participants", people, "--out", folder)
    yield "rehearse_study exploratory", f"{people:,} participants", taken

    (account := folder / "account.json").write_bytes(account_with(SAVED * times))
    yield "load_account", f"{SAVED * times:,} saved", whypaper("load_account", "newcomer", account)

    backup, empty = folder / "backup", str(scratch_folder())
    yield "backup", everything, whypaper("backup", backup)
    yield "restore", everything, whypaper("restore", backup, WHYPAPER_DATA_DIR=empty)

    with services(new_on_arxiv(HARVESTED * times)) as online:
        taken = whypaper("harvest", "arxiv", "cs.LG", **online)
    yield "harvest arxiv", f"{HARVESTED * times:,} more", taken


def write_conference(folder: Path, talks: int, attendees: int) -> list[object]:
    """Gives the arguments that name a programme of real papers and a list of made-up attendees."""
    corpus, programme, people = current_corpus(), folder / "talks.txt", folder / "people.txt"
    papers = corpus.papers(corpus.index.keys[:talks])
    rows = ([each.title, each.abstract, "; ".join(each.authors)] for each in papers)
    programme.write_text(write_csv(["title", "abstract", "authors"], rows))
    guests = (
        [f"Made Up{n}", f"{n}@example.org", f"Lab {n % 400}, Leeds"] for n in range(attendees)
    )
    people.write_text(write_csv(["name", "email", "affiliation"], guests))
    return [programme, "--attendees", people]


def account_with(saved: int) -> bytes:
    """The download of a reader whose saved papers are half private records."""
    reader = User.objects.create_user("collector")
    ids = {outcome.paper_id for outcome in upsert(library(saved), owner=reader)}
    SavedPaper.objects.bulk_create(SavedPaper(owner=reader, paper_id=each) for each in ids)
    return export_account(reader)


def measure(snapshot: Path, papers: int, times: int) -> list[Step]:
    install()
    return list(steps(snapshot, papers, times))


def main(papers: list[Path]) -> None:
    lines, snapshot, runs = list(snapshot_lines(papers)), scratch_folder() / "papers.jsonl", []
    for times in (1, 10):
        count = len(lines) // 10 * times
        snapshot.write_bytes(b"".join(lines[:count]))
        runs.append(in_own_process(measure, snapshot, count, times))
    print_table(
        ["Command", "Job", "Seconds", "CPU seconds", "Peak MB", "Queries"],
        (
            [f"`{name}`", job, f"{wall:.1f}", f"{cpu:.1f}", f"{peak:,.0f}", f"{queries:,}"]
            for pair in zip(*runs, strict=True)
            for name, job, ((wall, cpu, peak), queries) in pair
        ),
    )
