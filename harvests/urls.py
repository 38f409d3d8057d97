from django.urls import URLPattern

app_name = "harvests"
urlpatterns: list[URLPattern] = []
