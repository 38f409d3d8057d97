from pathlib import Path

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from tests.operating.processes import ROOT
from whypaper.jobs.schedule import enqueue_due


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
