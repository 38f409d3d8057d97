"""Pages never wait for an outside service: they say what they lack, and a job fetches it."""

from collections.abc import Collection

from django.conf import settings

from advisors import tasks
from advisors.keywords import Keyword
from advisors.models import Article
from advisors.outside.scholars import request_scholars
from common.jobs import enqueue_unless_waiting
from ranking.people.graph import Graph


def want_articles(keywords: Collection[Keyword]) -> None:
    if settings.OFFLINE:
        return
    known = Article.objects.filter(keyword__in=[keyword.name for keyword in keywords])
    if missing := {each.name for each in keywords} - set(known.values_list("keyword", flat=True)):
        requests = [Article(keyword=name, asked_as=dict(keywords)[name]) for name in missing]
        Article.objects.bulk_create(requests, ignore_conflicts=True)
        enqueue_unless_waiting(tasks.read_wikipedia)


def want_scholars(graph: Graph, people: Collection[int]) -> None:
    if people and not settings.OFFLINE:
        request_scholars(graph, people)
        enqueue_unless_waiting(tasks.look_up_researchers)
