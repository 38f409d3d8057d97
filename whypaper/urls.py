from typing import Any

from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from accounts.views.entering import admin_sign_in
from whypaper.health import health

admin.site.site_header = admin.site.site_title = "Whypaper admin"

# Swagger UI styles its elements inline.
_docs_policy: dict[str, Any] = settings.SECURE_CSP | {"style-src": [CSP.SELF, CSP.UNSAFE_INLINE]}
api_docs = csp_override(_docs_policy)(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api_docs.html")
)

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api")),
    path("", include("advisors.api")),
    path("", include("conferences.api")),
    path("", include("library.api")),
    path("", include("digests.api")),
    path("", include("feeds.api")),
    path("", include("papers.api")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", api_docs, name="docs"),
]

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("harvests.urls")),
    path("", include("studies.urls")),
    path("", include("studies.field_study.urls")),
    path("", include("advisors.urls")),
    path("", include("conferences.urls")),
    path("", include("library.urls")),
    path("", include("digests.urls")),
    path("", include("feeds.urls")),
    path("api/v1/", include((api, "api"))),
    path("health/", health, name="health"),
    path("admin/login/", admin_sign_in),
    path("admin/", admin.site.urls),
]

handler404 = "whypaper.outages.not_found"
handler500 = "whypaper.outages.server_error"
