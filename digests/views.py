"""A feed's page for Atom and e-mail, and the two addresses that work signed out."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import account_holder
from digests import atom, subscribing
from digests.models import FREQUENCIES, OFF, AtomFeed, Subscription
from digests.sending import SIZES
from feeds.access import own_feed


@require_http_methods(["GET", "POST"])
@never_cache
def subscribe(request: HttpRequest, feed_id: int) -> HttpResponse:
    user, feed = account_holder(request), own_feed(request, feed_id)
    if request.method == "POST":
        if "open" in request.POST:
            atom.open_address(feed)
        elif "revoke" in request.POST:
            atom.revoke_address(feed)
            messages.success(request, "The Atom address no longer works.")
        else:
            subscribing.subscribe(feed, request.POST.get("frequency", ""))
        return redirect("digests:subscribe", feed.pk)
    subscription = subscribing.subscription_of(feed)
    context = {
        "feed": feed,
        "tab": "subscribe",
        "atom": atom.atom_of(feed),
        "subscription": subscription,
        "is_due": subscription.due <= timezone.now(),
        "obstacle": subscribing.obstacle(user),
        "site_sends_mail": settings.EMAIL_CONFIGURED,
        "offline": settings.OFFLINE,
        "frequencies": FREQUENCIES,
        "sizes": SIZES,
    }
    return render(request, "digests/subscribe.html", context)


@login_not_required
@require_safe
@cache_control(private=True, no_cache=True)
def atom_feed(request: HttpRequest, secret: str) -> HttpResponse:
    usable = AtomFeed.objects.filter(feed__owner__is_active=True).select_related("feed__latest")
    text = atom.document(get_object_or_404(usable, secret=secret))
    response = HttpResponse(text, content_type="application/atom+xml; charset=utf-8")
    response["X-Robots-Tag"] = "noindex"
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response


@login_not_required
@csrf_exempt  # a mail provider posts here with no cookie; the secret is the proof
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST unsubscribes, since scanners open every link in an e-mail."""
    subscription = Subscription.objects.select_related("feed").filter(secret=secret).first()
    if subscription and request.method == "POST":
        subscription = subscribing.set_frequency(subscription.feed, OFF)
    context = {"subscription": subscription}
    return render(request, "digests/unsubscribe.html", context, status=200 if subscription else 404)
