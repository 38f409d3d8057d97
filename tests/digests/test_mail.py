import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.mail.backends.smtp import EmailBackend
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.archive import export_account, load_account
from common.mail import NoMailServer
from digests import sending
from digests.models import Subscription
from digests.sending import send_due
from digests.subscribing import subscribe, subscription_of
from feeds.lifecycle import copy_feed, create_feed, rename
from tests.fixtures.library import like_topic
from tests.fixtures.mail import mailers_at

TOPIC = "health misinformation"


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def titles(message):
    return re.findall(r"^\d+\. (.*)", text_of(message), re.MULTILINE)


def next_morning():
    Subscription.objects.update(due=timezone.now())
    return send_due()


@pytest.fixture
def daily(feed, smtp):
    return subscribe(feed, "daily")


def test_a_digest_has_the_best_papers_and_their_terms(daily, smtp, feed_api):
    assert send_due() == {"sent": 1}
    [message] = smtp.messages
    assert (message["To"], message["Subject"]) == (
        "owner@example.org",
        "10 papers for you: Misinformation",
    )
    best = feed_api.papers(limit=10)
    assert titles(message) == [paper["title"] for paper in best]
    for paper in best:
        assert f"Why: {', '.join(why['term'] for why in paper['why'])}\n" in text_of(message)
    assert not send_due()
    assert timezone.now() < subscription_of(daily.feed).due < timezone.now() + timedelta(hours=31)


def test_only_news_that_fits_is_sent(daily, smtp, add_papers):
    send_due()
    add_papers(like_topic("robot grasping", 10))
    assert next_morning() == {"had nothing new": 1}
    news = like_topic(TOPIC, 3)
    add_papers(news + like_topic("protein design", 10))
    next_morning()
    assert len(smtp.messages) == 2
    assert set(titles(smtp.messages[1])) == {record.title for record in news}


def test_a_feed_with_nothing_on_its_topic_gets_no_filler(smtp, owner, add_papers):
    seeds = add_papers(
        like_topic(TOPIC, 4) + like_topic("robot grasping", 30) + like_topic("privacy", 30)
    )
    subscribe(create_feed(owner, "Alone", [paper.pk for paper in seeds[:4]]), "weekly")
    assert send_due() == {"had nothing new": 1}


def test_a_followed_author_explains_a_paper(daily, smtp, feed_api, add_papers):
    send_due()
    author = feed_api.terms(source="authors")[-1]["term"]
    feed_api.post("terms/adjust/", term=author, source="authors", steps=10)
    feed_api.post("refresh/")
    add_papers([replace(like_topic(TOPIC, 1)[0], title="Xyzzy", abstract="", authors=(author,))])
    next_morning()
    assert f"Why: {author}\n" in text_of(smtp.messages[1])


def test_no_paper_comes_twice_from_any_feed_or_in_any_version(daily, smtp, feed, add_papers):
    subscribe(copy_feed(feed), "weekly")
    send_due()
    [record] = like_topic(TOPIC, 1)
    add_papers([replace(record, doi="10.1000/1"), replace(record, doi="10.1000/2")])
    next_morning()
    add_papers([replace(record, doi="10.1000/3")])
    subscribe(feed, "off")
    subscribe(feed, "weekly")
    next_morning()
    sent = [title for message in smtp.messages for title in titles(message)]
    assert len(smtp.messages) == 3 and record.title in sent and len(sent) == len(set(sent))


def test_what_was_sent_travels_with_the_account(daily, smtp, owner, stranger):
    send_due()
    load_account(stranger, export_account(owner))
    send_due()
    first, second = smtp.messages
    assert second["To"] == stranger.email and not set(titles(first)) & set(titles(second))


def test_two_workers_send_one_mail(transactional_db, daily, smtp, monkeypatch):
    both_ready, letter = threading.Barrier(2, timeout=30), sending.letter
    monkeypatch.setattr(sending, "letter", lambda *given: (both_ready.wait(), letter(*given))[1])

    def work(_):
        try:
            return [*send_due()]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(work, range(2))) == [["left to another worker"], ["sent"]]
    assert len(smtp.messages) == 1


def test_a_worker_that_dies_after_sending_repeats_nothing(daily, smtp, monkeypatch):
    send = EmailBackend.send_messages

    def send_and_die(mailer, messages):
        send(mailer, messages)
        raise SystemExit

    monkeypatch.setattr(EmailBackend, "send_messages", send_and_die)
    with pytest.raises(SystemExit):
        send_due()
    assert not send_due() and next_morning() == {"had nothing new": 1}
    assert len(smtp.messages) == 1


def test_an_unconfirmed_mail_is_not_sent_again(daily, smtp):
    smtp.on_arrival = lambda server: server.transport.abort()
    assert send_due() == {"unconfirmed": 1}
    assert "may not have arrived" in subscription_of(daily.feed).problem
    assert next_morning() == {"had nothing new": 1}


def test_a_refused_address_stops_no_other_and_loses_nothing(daily, smtp, stranger, feed_api):
    subscribe(create_feed(stranger, "Theirs", [1, 2]), "daily")
    smtp.refused.add("owner@example.org")
    assert send_due() == {"refused": 1, "sent": 1}
    assert "550 No such mailbox" in feed_api.get("digest/")["problem"]
    smtp.refused.clear()
    next_morning()
    assert titles(smtp.messages[1]) == [paper["title"] for paper in feed_api.papers(limit=10)]
    assert not feed_api.get("digest/")["problem"]


def test_a_mail_server_that_is_down_only_delays(daily, smtp, settings):
    with socket.socket() as deaf, pytest.raises(NoMailServer):
        deaf.bind(("127.0.0.1", 0))
        settings.MAILERS = mailers_at(*deaf.getsockname())
        send_due()
    assert "cannot be reached" in subscription_of(daily.feed).problem
    settings.MAILERS = mailers_at(*smtp.address)
    assert send_due() == {"sent": 1}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("=?utf-8?q?a=0D=0ABcc:_b?=", "= ?utf-8?q?a=0D=0ABcc:_b?="),
        ("One\u2028two", "One two"),
        ("Bell\a and escape\x1b", "Bell and escape"),
        ("Größe 図 " * 11 + "end", "Größe 図 " * 11 + "end"),
    ],
)
def test_any_name_of_a_feed_stays_in_the_subject(daily, smtp, feed, name, shown):
    feed.name = name
    feed.save(update_fields=["name"])
    assert send_due() == {"sent": 1}
    assert smtp.messages[0]["Subject"] == f"10 papers for you: {shown}"


def test_text_stays_text(daily, smtp, feed, add_papers):
    send_due()
    rename(feed, "R&D <i>ü</i>\nBcc: x@example.org")
    [record] = like_topic(TOPIC, 1, series="<script>&")
    add_papers([record])
    next_morning()
    message = smtp.messages[1]
    assert message["Subject"].strip() == "1 paper for you: R&D <i>ü</i> Bcc: x@example.org"
    assert titles(message) == [record.title]
    html = message.get_body(["html"]).get_content()
    assert "&lt;script&gt;&amp;" in html and "<script>" not in html and "<i>" not in html


def test_one_click_unsubscribes_and_a_get_does_not(daily, smtp, settings, add_papers):
    settings.SITE_URL = "https://papers.a-department-with-a-long-name.university.example"
    send_due()
    [message] = smtp.messages
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    raw = dict(message.raw_items())["List-Unsubscribe"].strip()
    path = re.fullmatch(rf"<{settings.SITE_URL}(\S+)>", raw)[1]
    provider = Client(enforce_csrf_checks=True)
    assert provider.get(path).status_code == 200
    assert subscription_of(daily.feed).frequency == "daily"
    assert provider.post(f"{path[:-1]}x/").status_code == 404
    assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    add_papers(like_topic(TOPIC, 3))
    assert not next_morning()


def test_subscribing_needs_a_mail_server_and_an_address(api, stranger_api, feed, owner, settings):
    path, page = f"/api/v1/feeds/{feed.pk}/digest/", f"/feeds/{feed.pk}/subscribe/"
    settings.OFFLINE = False
    assert "no mail server" in api.put(path, {"frequency": "daily"}).json()["detail"]
    assert "no mail server" in api.get(page).text and "Daily" not in api.get(page).text
    settings.EMAIL_CONFIGURED = True
    assert api.put(path, {"frequency": "hourly"}).status_code == 400
    assert api.put(path, {"frequency": "weekly"}).json()["frequency"] == "weekly"
    assert stranger_api.get(path).status_code == stranger_api.get(page).status_code == 404
    owner.email = ""
    owner.save()
    assert "no e-mail address" in api.get(page).text and not send_due()
