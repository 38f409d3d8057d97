from pathlib import Path

import lxml.html
import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from feeds.estimates import estimate_with_meaning
from papers.tasks import update_the_index
from tests.operating.processes import ROOT
from whypaper.jobs.schedule import enqueue_due
from whypaper.templatetags.admin_areas import AREAS, UPKEEP


def test_every_model_of_ours_is_in_admin():
    ours = [app for app in apps.get_app_configs() if Path(app.path).parent == ROOT]
    models = {model for app in ours for model in app.get_models()}
    assert apps.get_model("accounts.User") in models
    assert sorted(model._meta.label for model in models - admin.site._registry.keys()) == []


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model._meta.label)
def test_admin_pages_open(model, admin_client):
    enqueue_due()
    name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
    listing = admin_client.get(reverse(f"{name}_changelist"), {"q": "a"})
    assert listing.status_code == 200
    may_add = admin.site.get_model_admin(model).has_add_permission(listing.wsgi_request)
    assert admin_client.get(reverse(f"{name}_add")).status_code == (200 if may_add else 403)
    if row := model.objects.first():
        assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


def front_page(client):
    return lxml.html.fromstring(client.get("/admin/").text).find_class("areas")[0]


def test_the_front_page_leads_to_every_list_that_django_offers(admin_client):
    apps_offered = admin_client.get("/admin/").context["app_list"]
    offered = {model["admin_url"] for app in apps_offered for model in app["models"]}
    assert offered <= set(front_page(admin_client).xpath(".//a/@href"))


def test_the_front_page_folds_internals_away(admin_client):
    areas = front_page(admin_client)
    assert areas.xpath(".//h2/text()")[:3] == ["Papers", "People", "Studies"]
    folded = areas.xpath(".//details//a/@href")
    assert {"/admin/papers/clock/", "/admin/harvests/pace/"} <= set(folded)
    assert "/admin/studies/study/" not in folded


def test_the_main_models_of_each_area_exist():
    names = {model.__name__ for model in admin.site._registry}
    assert {name for area in [*AREAS, UPKEEP] for name in area.main} <= names


def test_staff_see_only_their_own_areas(owner, owner_client):
    owner.is_staff = True
    owner.save()
    owner.user_permissions.add(Permission.objects.get(codename="view_conference"))
    assert front_page(owner_client).xpath(".//h2/text()") == ["Conferences"]


def test_a_job_that_returns_data_is_listed_as_done(transactional_db, admin_client):
    estimate_with_meaning.enqueue(1, 1)
    update_the_index.enqueue()
    DBTaskResult.objects.update(return_value=[["privacy", 0.25]])
    address = reverse("admin:django_tasks_database_dbtaskresult_changelist")
    page = admin_client.get(address, {"task_path": estimate_with_meaning.module_path}).text
    outcomes = lxml.html.fromstring(page).find_class("field-outcome")
    assert [cell.text for cell in outcomes] == ["Done."]
