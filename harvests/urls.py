from django.urls import path

from harvests import views

app_name = "harvests"
urlpatterns = [
    path("sources/", views.setup, name="setup"),
    path("sources/progress/", views.progress, name="progress"),
    path("sources/arxiv/", views.follow_fields, name="follow-fields"),
    path("sources/openalex/", views.follow_openalex, name="follow-openalex"),
    path("sources/openalex/find/", views.find, name="find"),
    path("sources/upload/", views.upload, name="upload"),
    path("sources/<int:pk>/harvest/", views.harvest_now, name="harvest-now"),
    path("sources/<int:pk>/unfollow/", views.unfollow, name="unfollow"),
]
