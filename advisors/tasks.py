from datetime import timedelta

from django.tasks import task

from advisors import directories, graphs
from advisors.outside import institutions, photos, scholars, wikipedia
from common.schedule import every
from harvests.sources.offline import unless_offline
from papers.corpus import Corpus, corpus_named, current_corpus
from papers.keeping import held_generations
from ranking.people.graph import Graph


# On a schedule too: that notices changed settings, and embeddings that have become complete.
@every(timedelta(hours=1))
@task()
def update_the_graph() -> str:
    graph = rebuild(current_corpus())
    for corpus in filter(None, map(corpus_named, held_generations())):
        if not graphs.stored_graph(corpus):
            graphs.update_graph(corpus)
    return described(graph)


def rebuild(corpus: Corpus) -> Graph:
    graph = graphs.update_graph(corpus)
    directories.match_waiting(graph)
    return graph


def described(graph: Graph) -> str:
    return f"Researchers in the advisors' graph: {graph.researchers:,}."


@every(timedelta(hours=1))
@task()
@unless_offline
def read_wikipedia() -> str:
    found, asked = wikipedia.fetch_articles(_graph())
    return f"Found entries for {found:,} of {asked:,} keywords."


@every(timedelta(hours=1))
@task()
@unless_offline
def look_up_researchers() -> str:
    found, asked = scholars.fetch_scholars(_graph())
    return f"OpenAlex knew {found:,} of {asked:,} researchers."


@every(timedelta(days=1))
@task()
@unless_offline
def complete_directories() -> str:
    fetched = photos.fetch_photos()
    return f"Fetched {fetched:,} photos and read {institutions.read_due(_graph()):,} institutions."


def _graph() -> Graph:
    return graphs.update_graph(current_corpus())
