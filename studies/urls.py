from django.urls import path

from studies.views import joining, taking_part

app_name = "studies"
urlpatterns = [
    path("study/demo/", joining.demo, name="demo"),
    path("study/join/<slug:code>/", joining.join, name="join"),
    path("study/invited/<slug:code>/", joining.invited, name="invited"),
    path("study/resume/<slug:key>/", joining.resume, name="resume"),
    path("study/step/<int:position>/", taking_part.step_page, name="step"),
    path("study/step/<int:position>/draft/", taking_part.draft, name="draft"),
    path("study/note/", taking_part.note, name="note"),
    path("study/options/", taking_part.options, name="options"),
    path("study/pause/", taking_part.pause, name="pause"),
    path("study/withdraw/", taking_part.withdraw, name="withdraw"),
]
