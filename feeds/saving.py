"""Bookmarks, with a note and a read mark."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from feeds.models import SavedPaper
from papers.models import Paper

READ_BY_SHELF = {"unread": False, "read": True}  # any other shelf has both


def save_paper(owner: User, paper: Paper, **fields: str | bool) -> SavedPaper:
    """Bookmarks the paper if need be, and sets whichever of `note` and `read` are given."""
    return SavedPaper.objects.update_or_create(owner=owner, paper=paper, defaults=fields)[0]


def unsave_paper(owner: User, paper: Paper) -> None:
    owner.saved_papers.filter(paper=paper).delete()


def saved_papers(owner: User, read: bool | None = None) -> QuerySet[SavedPaper]:
    saved = owner.saved_papers.select_related("paper")
    return saved if read is None else saved.filter(read=read)


@transaction.atomic
def save_all(owner: User, bookmarks: Iterable[SavedPaper]) -> int:
    """Counts the papers that were not saved before. No note or read mark is lost or doubled."""
    User.objects.select_for_update().get(pk=owner.pk)  # a double click waits here
    saved = {bookmark.paper_id: bookmark for bookmark in owner.saved_papers.all()}
    new, edited = [], {}
    for bookmark in bookmarks:
        bookmark.owner = owner
        kept = saved.setdefault(bookmark.paper_id, bookmark)
        if kept is bookmark:
            new.append(bookmark)
        elif kept.absorb(bookmark) and kept.pk:
            edited[kept.pk] = kept
    SavedPaper.objects.bulk_create(new)
    SavedPaper.objects.bulk_update(edited.values(), ["note", "read"], batch_size=200)
    return len(new)
