"""The reader's own pages: their schedule, profile and publications."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from accounts.access import reader
from common.errors import Refusal
from conferences import profiles, ties
from conferences.access import attendee_of, person_for
from conferences.forms import ProfileForm
from conferences.schedule import calendar_download, schedule_of
from conferences.views import rows
from conferences.views.frame import page, tell
from conferences.works import own_oeuvre
from library.authors import circles, papers_by
from library.importing import import_text, import_upload
from papers.lookup import find_papers


def schedule(request: HttpRequest, slug: str) -> HttpResponse:
    me = attendee_of(request, slug)
    appointments = schedule_of(me)
    shown: list[dict[str, Any]] = [
        rows.talk_row(talk, me.conference, [talk.pk]) | {"clashes": clashes}
        for talk, clashes in appointments
    ]
    for row in shown:
        row["day"] = "Withdrawn" if row["talk"].withdrawn else row["day"] or "No day given"
    context = {
        "rows": shown,
        "withdrawn": sum(each.talk.withdrawn for each in appointments),
        "clashing": sum(bool(each.clashes) for each in appointments),
        "has_dates": any(each.talk.date_at(me.conference) for each in appointments),
        "has_times": any(each.talk.start for each in appointments),
    }
    return page(request, me, "schedule", "schedule", **context)


def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    me = attendee_of(request, slug)
    tell(request, me, "papers", "click", "calendar")
    return calendar_download(me)


def you(request: HttpRequest, slug: str) -> HttpResponse:
    me = attendee_of(request, slug)
    form = ProfileForm(me, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            profiles.update_profile(me, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("conferences:you", slug)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            me = attendee_of(request, slug)
    oeuvre = own_oeuvre(me)
    context = {
        "form": form,
        "talks": oeuvre.talks(),
        "papers": oeuvre.papers(),
        "name": oeuvre.name,
        "people": rows.people_rows(
            me, dict.fromkeys([*ties.connection_states(me), *ties.followed_ids(me)])
        ),
    }
    return page(request, me, "you", "you", **context)


def find_publications(request: HttpRequest, slug: str) -> HttpResponse:
    me = attendee_of(request, slug)
    name = request.GET.get("name", "")[:200]
    papers, _ = papers_by(name, reader(request))
    context = {
        "name": name,
        "circles": circles(name, papers),
        "own": profiles.own_publication_ids(me),
    }
    return page(request, me, "find_publications", "you", **context)


@require_POST
def publications(request: HttpRequest, slug: str) -> HttpResponse:
    me, user, form = attendee_of(request, slug), reader(request), request.POST
    if "not_mine" in form:
        profiles.claim(me, [p.pk for p in find_papers(form.getlist("not_mine"), user)], False)
    elif "mine" in form:
        profiles.claim(me, [p.pk for p in find_papers(form.getlist("mine"), user)], True)
    elif (files := request.FILES.getlist("file")) or form.get("text", "").strip():
        source = import_upload(user, files) if files else import_text(user, form["text"])
        claimed, skipped = profiles.claim_import(me, source)
        text = "Publications added: {}. Records skipped: {}. <a href='{}'>See the report</a>."
        messages.success(request, format_html(text, claimed, skipped, source.get_absolute_url()))
    else:
        messages.warning(request, "Nothing was added. Tick a paper, choose a file or paste a list.")
    return redirect("conferences:you", slug)


@require_POST
def write_as(request: HttpRequest, slug: str, id: int = 0) -> HttpResponse:
    me = attendee_of(request, slug)
    profiles.write_as(me, person_for(me, id) if id else None)
    return redirect("conferences:you", slug)
