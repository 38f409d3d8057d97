from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from advisors.exporting import FORMATS
from advisors.graphs import update_graph
from common.commands import DataCommand
from common.errors import Refusal
from papers.corpus import current_corpus


class Command(DataCommand):
    help = "Writes the advisors' graph as GraphML, or as a zip of CSVs for Neo4j's importer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="NAME.graphml or NAME.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        exports = {Path(name).suffix: export for name, export in FORMATS.values()}
        if not (export := exports.get(file.suffix.lower())):
            raise Refusal(f"The file's name must end in {' or '.join(exports)}.")
        graph = update_graph(current_corpus())
        try:
            with file.open("wb") as output:
                output.writelines(export(graph))
        except OSError as error:
            raise Refusal(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {graph.researchers:,} researchers to {file}.")
