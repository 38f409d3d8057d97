"""Bookmarks, with a note and a read mark."""

from django.db.models import QuerySet

from accounts.models import User
from feeds.models import SavedPaper
from papers.models import Paper


def save_paper(owner: User, paper: Paper, **fields: str | bool) -> SavedPaper:
    """Bookmarks the paper if need be, and sets whichever of `note` and `read` are given."""
    return SavedPaper.objects.update_or_create(owner=owner, paper=paper, defaults=fields)[0]


def unsave_paper(owner: User, paper: Paper) -> None:
    owner.saved_papers.filter(paper=paper).delete()


def saved_papers(owner: User, read: bool | None = None) -> QuerySet[SavedPaper]:
    saved = owner.saved_papers.select_related("paper")
    return saved if read is None else saved.filter(read=read)
