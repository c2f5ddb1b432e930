"""Reads settings from environment variables, and names the variable when a value is wrong."""

import os
from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from tenday.hosting import data_folder
from tenday.hosting.cluster import Cluster


def flag(name: str) -> bool:
    match os.environ.get(name, "").lower():
        case "1" | "true" | "yes" | "on":
            return True
        case "" | "0" | "false" | "no" | "off":
            return False
    raise ImproperlyConfigured(f"{name} must be 1 or 0.")


def count(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more.")
    return int(value or default)


def url(name: str, *schemes: str) -> SplitResult:
    """The parts of a server's address. They are all empty when the variable is not set."""
    value = os.environ.get(name, "").rstrip("/")
    with suppress(ValueError):
        parts = urlsplit(value)
        names_a_server = parts.hostname and parts.port != 0 and not parts.path
        if not value or (parts.scheme in schemes and names_a_server):
            return parts
    raise ImproperlyConfigured(f"{name} must look like {schemes[0]}://example.org, with no path.")


def database() -> dict[str, Any]:
    """The server that DATABASE_URL names, or else the private cluster."""
    config = _outside_database() if os.environ.get("DATABASE_URL") else _private_database()
    if flag("TENDAY_DEMO"):
        config["NAME"] += "_demo"
    return config


def _private_database() -> dict[str, Any]:
    address = Cluster(data_folder.location()).address
    return {"ENGINE": "django.db.backends.postgresql", "NAME": "tenday", **address}


def _outside_database() -> dict[str, Any]:
    with suppress(ValueError):
        config = dj_database_url.config()
        if config["ENGINE"] == "django.db.backends.postgresql" and config["NAME"]:
            return dict(config)
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
