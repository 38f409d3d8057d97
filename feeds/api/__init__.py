from django.urls import include, path

from feeds.api import explaining, feeds, ranked, saved, terms

one_feed = [
    path("", feeds.feed, name="feed"),
    path("copy/", feeds.copy, name="feed-copy"),
    path("refresh/", feeds.refresh, name="feed-refresh"),
    path("undo-refresh/", feeds.undo_refresh, name="feed-undo-refresh"),
    path("undo-all/", feeds.undo_all, name="feed-undo-all"),
    path("discard/", feeds.discard, name="feed-discard"),
    path("sliders/", feeds.sliders, name="feed-sliders"),
    path("history/", feeds.history, name="feed-history"),
    path("history/<int:number>/return/", feeds.return_to, name="feed-return"),
    path("papers/", ranked.papers, name="feed-papers"),
    path("ratings/", ranked.ratings, name="feed-ratings"),
    path("preview/", ranked.preview, name="feed-preview"),
    path("explanation/", explaining.explanation, name="feed-explanation"),
    path("why-not/", explaining.why_not, name="feed-why-not"),
    path("estimate/", explaining.estimate, name="feed-estimate"),
    path("teach/", explaining.teach, name="feed-teach"),
    path("terms/", terms.terms, name="feed-terms"),
    path("terms/adjust/", terms.adjust, name="feed-adjust"),
    path("terms/reset/", terms.reset, name="feed-reset"),
    path("terms/mute/", terms.mute, name="feed-mute"),
]

urlpatterns = [
    path("feeds/", feeds.feeds, name="feeds"),
    path("feeds/<int:feed_id>/", include(one_feed)),
    path("papers/<path:reference>/similar/", ranked.similar, name="paper-similar"),
    path("saved/", saved.saved, name="saved"),
    path("saved/<path:reference>/", saved.unsave, name="unsave"),
]
