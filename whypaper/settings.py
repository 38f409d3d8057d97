"""Every setting comes from the environment; docs/settings.md lists them."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.csp import CSP

from whypaper import environment as env
from whypaper.secret import stored_secret_key

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Paper] run

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
# Not the package's own folder, where Django would find each template a second time, as an app's.
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR / "assets"

# The installation

DEMO = env.switch("DEMO")
OFFLINE = env.switch("OFFLINE") or DEMO
DEBUG = env.switch("DEBUG")

_default_data_dir = ASSETS_DIR / "data" if IN_CHECKOUT else "~/.local/share/whypaper"
DATA_DIR = env.folder("DATA_DIR", _default_data_dir)
if DEMO:
    DATA_DIR /= "demo"
    DATA_DIR.mkdir(exist_ok=True)
INDEX_DIR = DATA_DIR / "index"
MEDIA_ROOT = DATA_DIR / "uploads"
SECRET_KEY = env.text("SECRET_KEY") or stored_secret_key(DATA_DIR)

# The address that readers use, for links in e-mail. `serve` fills it in when it is not set.
SITE_URL = env.web_address("SITE_URL", "http://127.0.0.1:8000", has_path=False)
_site = urlsplit(SITE_URL)
_more_hosts = env.text("HOSTS").replace(",", " ").split()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", _site.hostname, *_more_hosts]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
BEHIND_TLS_PROXY = _site.scheme == "https"
SILENCED_SYSTEM_CHECKS: list[str] = []
if BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, are for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]

TIME_ZONE = env.time_zone("TIME_ZONE")
USE_I18N = False
FORMAT_MODULE_PATH = "whypaper.formats"

# Ranking

VOCABULARY_SIZE = env.whole_number("VOCABULARY_SIZE", 15_000, least=100)
# The exponent γ with which a paper's explaining terms are drawn; "inf" gives the plain top terms.
LOCAL_GAMMA = env.exponent("LOCAL_GAMMA", "4")
MEANING_MODEL = env.text("MEANING_MODEL", "Xenova/all-MiniLM-L6-v2")

# Who is in the advisors' graph: this many papers, one of them in the corpus's last years.
ADVISOR_MIN_PAPERS = env.whole_number("ADVISOR_MIN_PAPERS", 3, least=1)
ADVISOR_ACTIVE_YEARS = env.whole_number("ADVISOR_ACTIVE_YEARS", 2, least=1)

# Limits

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
MAX_UPLOAD_RECORDS = 50_000
MAX_FEEDS = 1_000  # a reader's
MAX_RATED_PAPERS = 20_000
MAX_QUERY_LENGTH = 1_000
MAX_PAGE_SIZE = 250
MAX_PROFILE_KEYWORDS = 100
# For each reader and web process.
API_CALLS_AN_HOUR = env.whole_number("API_CALLS_AN_HOUR", 300_000, least=0)

# Outside services

CONTACT = env.text("CONTACT")
ARXIV_OAI_URL = env.web_address("ARXIV_OAI_URL", "https://oaipmh.arxiv.org/oai")
ARXIV_API_URL = env.web_address("ARXIV_API_URL", "https://export.arxiv.org/api/query")
OPENALEX_URL = env.web_address("OPENALEX_URL", "https://api.openalex.org")
OPENALEX_KEY = env.text("OPENALEX_KEY")
WIKIPEDIA_URL = env.web_address("WIKIPEDIA_URL", "https://en.wikipedia.org/w/api.php")

MAIL_SERVER = env.mail_server("EMAIL_URL") if env.text("EMAIL_URL") else {}
EMAIL_CONFIGURED = bool(MAIL_SERVER) and not OFFLINE
MAILERS: dict[str, dict[str, Any]] = {"default": {"OPTIONS": MAIL_SERVER | {"timeout": 30}}}
if not EMAIL_CONFIGURED:
    MAILERS["default"] = {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    SILENCED_SYSTEM_CHECKS += ["mail.E001"]  # a site may run without mail, and its pages say so
_mail_domain = "localhost" if "[" in _site.netloc else str(_site.hostname).rstrip(".")
DEFAULT_FROM_EMAIL = env.sender("EMAIL_FROM", f"Whypaper <whypaper@{_mail_domain}>")

# The database

_database: dict[str, Any] = (
    env.database("DATABASE_URL")
    if os.environ.get("DATABASE_URL") and not DEMO
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "whypaper.sqlite3"}
)
# Each of the server's threads keeps one connection. A pool would make them wait out a restart.
_database["CONN_MAX_AGE"] = None
if _database["ENGINE"].endswith("sqlite3"):
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA mmap_size=4294967296",
        # Writers queue at BEGIN; a lock taken later could fail at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES = {"default": _database}

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Django

INSTALLED_APPS = [
    "whypaper",
    "common",
    "accounts",
    "papers",
    "harvests",
    "explanations",
    "feeds",
    "library",
    "digests",
    "advisors",
    "conferences",
    "studies",
    "studies.field_study",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_tasks_db",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "common.limits.UploadLimitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "common.errors.RefusalMiddleware",
    "studies.middleware.ParticipantMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "whypaper.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["common.templatetags.components"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "common.presentation.page_context",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "object-src": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "whypaper.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.log_level("LOG_LEVEL")},
    # Refused requests are routine, and their addresses can hold secrets.
    "loggers": {
        name: {"level": "ERROR"} for name in ("django.request", "django.security.csrf", "axes")
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Cookies ignore the port, so a demo beside the real site needs a name of its own.
SESSION_COOKIE_NAME = "whypaper-demo" if DEMO else "whypaper"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Name and address together: a whole lab, or a study's participants, can share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_CLIENT_IP_CALLABLE = "common.addresses.client_address"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.throttling.ApiThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "common.errors.api_exception_handler",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Whypaper API",
    "DESCRIPTION": "Send `Authorization: Token …` with a token from your account page.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},  # its links would sit inside buttons
}
