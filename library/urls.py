from django.urls import path

from library.api import semantic_scholar
from library.views import bringing, imports, taking

app_name = "library"
urlpatterns = [
    path("library/", bringing.start, name="import"),
    path("library/author/", bringing.author, name="author"),
    path("library/<int:import_id>/", imports.offer, name="offer"),
    path("library/<int:import_id>/report/", imports.report, name="report"),
    path("library/<int:import_id>/progress/", imports.progress, name="progress"),
    path("library/<int:import_id>/use/", imports.use, name="use"),
    path("library/<int:import_id>/delete/", imports.delete, name="delete"),
    path("library/private/", taking.records, name="records"),
    path("library/private/remove/", taking.remove, name="remove"),
    path("saved/export/<slug:format_key>/", taking.saved, name="export-saved"),
    path("feeds/<int:feed_id>/export/<slug:format_key>/", taking.feed, name="export-feed"),
    # Where Semantic Scholar has them, so that its clients need only the site's address.
    path("recommendations/v1/papers/forpaper/<path:paper_id>", semantic_scholar.ForPaper.as_view()),
    path("recommendations/v1/papers/", semantic_scholar.ForLists.as_view()),
]
