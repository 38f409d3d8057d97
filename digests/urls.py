from django.urls import path

from digests import views

app_name = "digests"
urlpatterns = [
    path("feeds/<int:feed_id>/subscribe/", views.subscribe, name="subscribe"),
    path("atom/<slug:secret>.xml", views.atom_feed, name="atom"),
    path("unsubscribe/<slug:secret>/", views.unsubscribe, name="unsubscribe"),
]
