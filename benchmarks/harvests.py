"""`whypaper harvest arxiv` against the tests' stand-in, beside the time that arXiv's pace needs.

python -m benchmarks.harvests SNAPSHOT.jsonl.gz [--sizes 2000 20000]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

from papers.formats import read_records
from papers.records import Record
from tests.stand_ins.arxiv import Arxiv
from tests.stand_ins.server import serve

PACE_SECONDS = 3


def stand_in_with(path: Path, size: int) -> Arxiv:
    arxiv = Arxiv()
    with path.open("rb") as file:
        for record in islice((r for r in read_records(file) if isinstance(r, Record)), size):
            arxiv.add(replace(record, categories=("cs.LG",)))
    return arxiv


def measure(arxiv: Arxiv) -> str:
    server = serve({"arxiv": arxiv})
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            **os.environ,
            "DATABASE_URL": "",
            "WHYPAPER_DATA_DIR": folder,
            "WHYPAPER_ARXIV_OAI_URL": f"{url}/arxiv/oai",
            "WHYPAPER_ARXIV_API_URL": f"{url}/arxiv/api/query",
            "WHYPAPER_OPENALEX_URL": f"{url}/arxiv/unused",
            "no_proxy": "127.0.0.1",
        }

        def run(*arguments: str) -> None:
            command = [sys.executable, "manage.py", *arguments]
            subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)

        run("migrate")
        began, cpu_before = time.perf_counter(), children_cpu()
        run("harvest", "arxiv", "cs.LG")
        seconds, cpu = time.perf_counter() - began, children_cpu() - cpu_before
    server.shutdown()
    pages = len(arxiv.requests)
    floor = (pages - 1) * PACE_SECONDS
    ratio = f"{seconds / floor:.2f}×" if floor else ""
    return f"| {len(arxiv.papers):,} | {pages} | {seconds:.1f} | {cpu:.1f} | {floor} | {ratio} |"


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("snapshot", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000])
    options = parser.parse_args()
    print("| Papers | Pages | Until indexed (s) | CPU (s) | Pace alone (s) | Ratio to the pace |")
    print("|---:|---:|---:|---:|---:|---:|")
    for size in options.sizes:
        print(measure(stand_in_with(options.snapshot, size)), flush=True)


if __name__ == "__main__":
    main()
