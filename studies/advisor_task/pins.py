"""An open study keeps the advisors' graph as it was, whatever is merged or split later."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from advisors.atlas import pinned_atlas
from advisors.graphs import pinned_folder
from common.errors import Unavailable
from papers.keeping import FROZEN_PAPERS_GONE, watch_held_folders
from ranking.storage import DamagedIndex, open_folder
from studies.models import Event, Study


def pin_of(study: Study) -> str:
    """Names the graph as it was when the study opened. A draft's previews follow the site's."""
    is_fixed = study.opened and study.generation and study.state != Study.State.DRAFT
    return f"{study.pk}.{study.opened:%Y%m%d%H%M%S%f}" if is_fixed else ""


def pin_graph(study: Study) -> None:
    with suppress(Unavailable):  # it is still being built, so the first participant pins it
        pinned_atlas(study.generation, checked_pin(study))


def checked_pin(study: Study) -> str:
    """Asking for a pin that has gone would make it again, from a graph that has changed."""
    pin = pin_of(study)
    if pin and not pinned_folder(study.generation, pin).exists() and _has_shown_advisors(study):
        raise Unavailable(FROZEN_PAPERS_GONE)
    return pin


@watch_held_folders
def lost_pins() -> Iterator[Path]:
    for study in Study.objects.exclude(opened=None).defer("design_json"):
        if pin := pin_of(study):
            folder = pinned_folder(study.generation, pin)
            try:
                open_folder(folder)
            except DamagedIndex:
                if folder.exists() or _has_shown_advisors(study):
                    yield folder


def _has_shown_advisors(study: Study) -> bool:
    return Event.objects.filter(participant__study=study, action="advisors_shown").exists()
