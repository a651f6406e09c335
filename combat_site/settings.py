"""Settings. `declareup serve` passes its flags in through the DECLAREUP_ variables."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from combat_site.addresses import allowed_hosts, public_origin
from combat_site.data_dir import data_dir, secret_key

PACKAGE = Path(__file__).resolve().parent
# A checkout keeps templates and static files at its top; a wheel, inside this package.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir()

_public_url = os.environ.get("DECLAREUP_PUBLIC_URL")
PUBLIC_URL = public_origin(_public_url) if _public_url else ""

DEBUG = False
SECRET_KEY = secret_key(DATA_DIR)
ALLOWED_HOSTS = allowed_hosts(os.environ.get("DECLAREUP_HOST", "127.0.0.1"), PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "encounters.views.errors.forged"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "encounters",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "combat_site.middleware.guard",
    "combat_site.middleware.static_files",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "encounters.views.too_new.ExplainTooNew",
]
ROOT_URLCONF = "combat_site.urls"
ASGI_APPLICATION = "combat_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["encounters.templatetags.table"],
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Room for pasted characters, whose own limit of 5 MB is then refused in words.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0  # the names carry no hash, so a browser must ask after an upgrade

DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "declare-up.sqlite3"}
}
if database_url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.parse(database_url)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Closing the last connection would checkpoint the whole log, after every request.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    # IMMEDIATE takes the write lock at BEGIN. Without it, racing writers fail instead of queueing.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 20}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "combat_site.memory_layer.MemoryLayer"}}
if redis_url := os.environ.get("REDIS_URL"):
    # The pub/sub layer, because the core one drops idle sockets under redis-py 8.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [redis_url]},
    }

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "combat_site.logs.WithoutSecrets"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A refused request is no news: every mistyped code and stale press is one.
    "loggers": {"django.request": {"level": "ERROR"}, "django.security.csrf": {"level": "ERROR"}},
}
