from django.urls import include, path

from conferences.api import own, people, talks

within = [
    path("papers/", talks.ranked_talks),
    path("papers/<int:id>/", talks.talk),
    path("papers/<int:id>/bookmark/", talks.bookmark),
    path("people/", people.ranked_people),
    path("people/<int:id>/", people.person),
    path("people/<int:id>/follow/", people.follow),
    path("people/<int:id>/connect/", people.connect),
    path("schedule/", own.schedule),
    path("schedule.ics", own.calendar),
    path("me/", own.profile),
    path("me/publications/", own.publications),
]
urlpatterns = [
    path("conferences/", own.conferences),
    path("conferences/<slug:slug>/", include(within)),
]
