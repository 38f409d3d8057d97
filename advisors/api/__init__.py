from django.urls import include, path

from advisors.api import finding, own

calls = [
    path("rank/", finding.rank, name="advisors-rank"),
    path("keywords/", finding.keywords, name="advisors-keywords"),
    path("keywords/about/", finding.about, name="advisors-about"),
    path("people/<str:handle>/", finding.person, name="advisors-person"),
    path("directories/", finding.directories, name="advisors-directories"),
    path("profile/", own.profile, name="advisors-profile"),
    path("profile/start/", own.start, name="advisors-start"),
    path("profile/feed/", own.feed, name="advisors-feed"),
    path("shortlist/", own.shortlist, name="advisors-shortlist"),
    path("shortlist/<int:pick_id>/", own.unpick, name="advisors-unpick"),
]

urlpatterns = [path("advisors/", include(calls))]
