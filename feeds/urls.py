from django.urls import include, path

from feeds.views import explaining, finding, managing, reading, saved, steering

app_name = "feeds"

one_feed = [
    path("", reading.feed_page, name="feed"),
    path("terms/", reading.standings, name="standings"),
    path("why/<int:paper_id>/", reading.why, name="why"),
    path("preview/", reading.preview, name="preview"),
    path("visit/", reading.new_visit, name="visit"),
    path("papers/<int:paper_id>/", explaining.breakdown, name="breakdown"),
    path("papers/<int:paper_id>/bring-in/", explaining.bring_in, name="bring-in"),
    path("papers/<int:paper_id>/estimate/", explaining.estimate, name="estimate"),
    path("teach/", explaining.teach, name="teach"),
    path("find/", finding.find_for_feed, name="find"),
    path("rate/", steering.rate, name="rate"),
    path("annotate/", steering.annotate, name="annotate"),
    path("slide/", steering.slide, name="slide"),
    path("refresh/", steering.refresh, name="refresh"),
    path("undo-refresh/", steering.undo_refresh, name="undo-refresh"),
    path("undo-all/", steering.undo_all, name="undo-all"),
    path("discard/", steering.discard, name="discard"),
    path("return/", steering.return_to, name="return"),
    path("ratings/", managing.ratings, name="ratings"),
    path("history/", managing.history, name="history"),
    path("rename/", managing.rename, name="rename"),
    path("copy/", managing.copy, name="copy"),
    path("delete/", managing.delete, name="delete"),
]

urlpatterns = [
    path("", managing.home, name="home"),
    path("feeds/", managing.feed_list, name="list"),
    path("feeds/new/", finding.search, {"new": True}, name="new"),
    path("feeds/seeds/", finding.pick_seed, name="pick-seed"),
    path("feeds/create/", finding.create, name="create"),
    path("feeds/<int:feed_id>/", include(one_feed)),
    path("papers/", finding.search, name="search"),
    path("papers/<int:paper_id>/", finding.paper_page, name="paper"),
    path("saved/", saved.saved_page, name="saved"),
    path("saved/bookmark/", saved.bookmark, name="bookmark"),
    path("saved/consent/", saved.consent, name="consent"),
    path("saved/write/", saved.write_on, name="write"),
]
