from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from tqdm import tqdm

from common.commands import DataCommand
from common.errors import Refusal
from papers.importing import check_readable, import_file
from papers.management.progress import update_index_with_bar
from papers.records import Skipped
from papers.upsert import Status


class Command(DataCommand):
    help = "Adds the papers in the files to the shared corpus, and indexes them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            type=Path,
            metavar="FILE",
            help="an arXiv snapshot or a bibliography; plain, gzip or zip",
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        check_readable(files)
        refusals = []
        for path in files:
            try:
                self._import(path)
            except Refusal as refusal:
                refusals.append(f"{path}: {refusal}")
        self.stdout.write(update_index_with_bar())
        if refusals:
            raise Refusal("\n".join(refusals))

    def _import(self, path: Path) -> None:
        totals: Counter[Status] = Counter()
        size = path.stat().st_size
        bar = tqdm(desc=path.name, total=size, unit="B", unit_scale=True, disable=None, leave=False)

        def report(skipped: Skipped) -> None:
            bar.clear()
            self.stderr.write(f"{path}, {skipped.position}: {skipped.reason}")

        with path.open("rb") as file, bar:
            for counts in import_file(file, path.name, report):
                totals += counts
                bar.set_postfix_str(f"{totals.total():,} records", refresh=False)
                bar.update(file.tell() - bar.n if file.seekable() else 0)
        self.stdout.write(
            f"{path}: {totals['added']:,} added, {totals['updated']:,} updated, "
            f"{totals['matched']:,} unchanged, {totals['skipped']:,} skipped."
        )
