from django.urls import include, path

from advisors.views import exploring, people

app_name = "advisors"

pages = [
    path("", exploring.page, name="page"),
    path("search/", exploring.search, name="search"),
    path("suggest/", exploring.suggest, name="suggest"),
    path("about/", exploring.about, name="about"),
    path("add/", exploring.add, name="add"),
    path("weigh/", exploring.weigh, name="weigh"),
    path("remove/", exploring.remove, name="remove"),
    path("directory/", exploring.choose_directory, name="directory"),
    path("start/", exploring.start, name="start"),
    path("feed/", exploring.make_feed, name="feed"),
    path("details/", people.details, name="details"),
    path("followed/", people.followed, name="followed"),
    path("photos/<int:member_id>.jpg", people.photo, name="photo"),
    path("pick/", people.pick, name="pick"),
    path("picks/<int:pick_id>/note/", people.write_note, name="note"),
    path("picks/<int:pick_id>/remove/", people.unpick, name="unpick"),
    path("shortlist.csv", people.download, name="download"),
]

urlpatterns = [path("advisors/", include(pages))]
