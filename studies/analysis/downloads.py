"""A study's data as files. Who took part is in a file of its own, with no pseudonyms."""

import io
import zipfile
from collections.abc import Iterator

from django.template.loader import render_to_string

from common.spreadsheets import write_csv
from studies.analysis.comparisons import family_size
from studies.analysis.plots import violins
from studies.analysis.results import Results
from studies.analysis.tables import TABLES
from studies.design.files import write_design
from studies.models import Participant, Study


def data_files(results: Results) -> Iterator[tuple[str, bytes]]:
    design = results.study.design
    for name, table in TABLES.items():
        yield f"{name}.csv", write_csv(list(table.columns), table.rows(results)).encode()
    context = {"results": results, "tables": TABLES, "family_size": family_size(design)}
    yield "codebook.md", render_to_string("studies/codebook.md", context).encode()
    yield "design.yaml", write_design(design).encode()
    for name, groups in results.observations().items():
        yield f"plots/{name}.svg", violins(design, name, groups, "svg")


def data_archive(results: Results) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in data_files(results):
            archive.writestr(name, content)
    return file.getvalue()


def payment_list(study: Study) -> str:
    """Sorted, and only of those who finished: a rare status would give its row's pseudonym away."""
    people = study.participants.filter(kind=Participant.Kind.REAL, finished__isnull=False)
    notes = dict(study.links.values_list("participant", "note"))
    rows = [(each.panel_id, notes.get(each.pk, ""), each.completion_code) for each in people]
    return write_csv(["panel_id", "personal_link", "completion_code"], sorted(rows))
