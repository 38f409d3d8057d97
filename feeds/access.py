from django.http import Http404, HttpRequest

from accounts.access import owned, reader
from common.presentation import presentation_of
from feeds.models import Feed
from feeds.rankings import corpus_of
from papers.corpus import Corpus
from papers.lookup import find_paper, parse_reference
from papers.models import Paper


def own_feed(request: HttpRequest, feed_id: int) -> Feed:
    return owned(Feed.objects.select_related("latest"), request, pk=feed_id)


def corpus_for(request: HttpRequest) -> Corpus:
    """The newest papers, or those that the participant's study has frozen."""
    return corpus_of(presentation_of(request).generation)


def paper_in(corpus: Corpus, reference: str, request: HttpRequest) -> Paper:
    """A paper that the reader may see, with its text as `corpus` has it."""
    if not corpus.frozen:
        return find_paper(reference, reader(request))
    column, key = parse_reference(reference) or ("", 0)
    if column != "id" or not (found := corpus.papers([int(key)])):
        raise Http404
    return found[0]
