from django.urls import include, path

from conferences.views import details, entering, own, rescoring, tuners

app_name = "conferences"
within = [
    path("", tuners.talks, name="talks"),
    path("people/", tuners.people, name="people"),
    path("tune/<slug:kind>/", tuners.tune, name="tune"),
    path("talks/scores/", rescoring.talks),
    path("talks/<int:id>/", details.talk, name="talk"),
    path("talks/<int:id>/why/", rescoring.talks),
    path("talks/<int:id>/bookmark/", details.bookmark),
    path("people/scores/", rescoring.people),
    path("people/<int:id>/", details.person, name="person"),
    path("people/<int:id>/why/", rescoring.people),
    path("people/<int:id>/follow/", details.follow),
    path("people/<int:id>/connect/", details.connect),
    path("people/<int:id>/me/", own.write_as),
    path("schedule/", own.schedule, name="schedule"),
    path("schedule.ics", own.calendar, name="calendar"),
    path("you/", own.you, name="you"),
    path("you/no-author/", own.write_as),
    path("you/publications/", own.publications),
    path("you/publications/find/", own.find_publications),
]
urlpatterns = [
    path("conferences/", entering.conferences, name="list"),
    path("conference-invitation/<slug:code>/", entering.invitation, name="invitation"),
    path("conferences/<slug:slug>/", include(within)),
]
