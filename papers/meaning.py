"""Papers' sentence embeddings, for installations with the extra `semantic`."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings
from django.utils.text import slugify
from more_itertools import chunked

from papers import rows
from papers.fingerprints import fingerprint
from papers.models import Clock, Paper
from ranking.embeddings import Embeddings
from ranking.encoder import Encoder

SAVE_EVERY = 50  # papers; about a second's work


@cache
def _is_installed() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub")))


def is_on() -> bool:
    return bool(settings.MEANING_MODEL) and _is_installed()


def embeddings() -> Embeddings:
    return Embeddings(_folder() / "vectors")


def encoder() -> Encoder:
    """Slow to load, and may download the model: for jobs, never for a request."""
    return _encoder(settings.MEANING_MODEL, settings.OFFLINE)


@cache
def _encoder(model: str, offline: bool) -> Encoder:
    return Encoder(model, offline=offline)


def _folder() -> Path:
    model = settings.MEANING_MODEL
    return (
        settings.DATA_DIR / "meaning" / f"{slugify(Path(model).name)}-{abs(fingerprint(model)):x}"
    )


def embed(paper_ids: Sequence[int]) -> int:
    """Embeds those of the papers that are not embedded yet, in order, and counts them."""
    store, count = embeddings(), 0
    for keys in chunked(store.missing(paper_ids), SAVE_EVERY):
        documents = [paper.document() for paper in rows.papers_in_order(keys) if paper.title]
        if documents:
            store.write([document.key for document in documents], encoder().embed(documents))
        count += len(documents)
    return count


def forget_changed() -> None:
    """Drops the embeddings of papers whose text has changed since the last call."""
    marker, now = _folder() / "stamp", Clock.now()
    if marker.exists():
        changed = Paper.objects.filter(stamp__gt=int(marker.read_text() or 0))
        embeddings().forget(list(changed.values_list("id", flat=True)))
    marker.parent.mkdir(parents=True, exist_ok=True)
    marker.write_text(str(now))
