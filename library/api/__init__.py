from django.urls import path

from library.api import imports, taking

urlpatterns = [
    path("imports/", imports.imports, name="imports"),
    path("imports/author/", imports.author, name="import-author"),
    path("imports/<int:import_id>/", imports.one_import, name="import"),
    path("imports/<int:import_id>/add/", imports.add, name="import-add"),
    path("private-records/", taking.records, name="private-records"),
    path("private-records/<path:reference>/", taking.remove, name="private-record"),
    path("saved/export/", taking.saved, name="export-saved"),
    path("feeds/<int:feed_id>/export/", taking.feed, name="export-feed"),
]
