"""The list of conferences, and joining one."""

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import account_holder
from accounts.forms import SignUpForm
from accounts.joining import join
from accounts.views.entering import sign_in
from conferences.access import open_to
from conferences.invitations import accept, invitation_with


def conferences(request: HttpRequest) -> HttpResponse:
    count = Count("talks", filter=Q(talks__withdrawn=False))
    shown = open_to(account_holder(request)).annotate(talk_count=count).order_by("-id")
    return render(request, "conferences/list.html", {"conferences": shown})


@login_not_required
@never_cache
@sensitive_post_parameters()
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """It admits to the site as well, since only admins can invite."""
    invited, posted = invitation_with(code), request.method == "POST"
    if request.user.is_authenticated:
        form = None
        if posted:
            accept(invited, account_holder(request))
            return redirect("conferences:you", invited.conference.slug)
    elif (form := SignUpForm(request.POST if posted else None)).is_valid():
        with transaction.atomic():
            join(user := form.save(commit=False), None)
            accept(invited, user)
        sign_in(request, user)
        return redirect("conferences:you", invited.conference.slug)
    return render(request, "conferences/invitation.html", {"invitation": invited, "form": form})
