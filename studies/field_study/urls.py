from django.urls import path

from studies.field_study import views

app_name = "field_study"
urlpatterns = [path("conferences/<slug:slug>/study/", views.consent, name="consent")]
