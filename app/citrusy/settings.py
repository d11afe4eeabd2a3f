"""The operator's settings, read from `CITRUSY_*` environment variables."""

import os
import re
from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from citrusy.engine import BUILTIN_EDITION, MAX_EDITION_BYTES, Edition, EditionError, parse_edition
from citrusy.errors import CitrusyError

PREFIX = "CITRUSY_"


class BadSetting(CitrusyError):
    """A setting that stops the start. The text names it and the cause."""


def _split_list(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _parse_network(value: object) -> IPv4Network | IPv6Network:
    try:
        return ip_network(str(value), strict=False)
    except ValueError:
        raise ValueError(f"{value!r} is neither an address nor a CIDR range") from None


_Network = Annotated[IPv4Network | IPv6Network, BeforeValidator(_parse_network)]


class Settings(BaseSettings):
    """Each field is the variable `CITRUSY_<FIELD>`, unless it is passed by name."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: str = Field(default="sqlite:///citrusy.db", repr=False)
    database_connections: int = Field(default=10, ge=4, le=1000)
    timezone: str = "UTC"
    grace_minutes: int = Field(default=60, ge=0, le=24 * 60)
    edition: Path | None = None
    par_width: int | None = Field(default=None, ge=0, le=100_000)
    cors_origins: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_list)] = ("*",)
    rate_limits: bool = True
    root_path: str = ""
    trusted_proxies: Annotated[tuple[_Network, ...], NoDecode, BeforeValidator(_split_list)] = ()
    metrics_token: SecretStr | None = None
    log_level: Annotated[
        Literal["info", "warning", "error"], BeforeValidator(lambda level: str(level).lower())
    ] = "info"

    @field_validator("database_url")
    @classmethod
    def _normalise_database_url(cls, url: str) -> str:
        # No message here repeats the URL, which may hold a password.
        scheme, _, rest = url.strip().partition("://")
        match scheme.partition("+")[0].lower():
            case "sqlite":
                if not rest.startswith("/") or rest == "/" or ":memory:" in rest or "?" in rest:
                    raise ValueError("a SQLite URL names a file, as in sqlite:///citrusy.db")
                return f"sqlite://{rest}"
            case "postgres" | "postgresql":
                try:
                    parts = urlsplit(f"postgresql://{rest}")
                    readable = parts.port != 0 and "@" not in parts.path + parts.fragment
                except ValueError:
                    readable = False
                if not readable:
                    raise ValueError(
                        "the host or port is unreadable; percent-encode / ? # [ ] in the password"
                    )
                return f"postgresql://{rest}"
        raise ValueError("it must start with sqlite:///, postgresql:// or postgres://")

    @field_validator("timezone")
    @classmethod
    def _check_timezone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{name!r} is no IANA time zone, such as Europe/Prague") from None
        return name

    @field_validator("cors_origins")
    @classmethod
    def _normalise_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        for origin in origins:
            if not re.fullmatch(r"\*|[\w+.-]+://[^/]+/?", origin):
                raise ValueError(f"{origin!r} is no origin, such as https://example.org")
        return tuple(origin.rstrip("/").lower() for origin in origins)

    @field_validator("root_path")
    @classmethod
    def _normalise_root_path(cls, path: str) -> str:
        path = f"/{path.strip().strip('/')}".rstrip("/")
        if not re.fullmatch(r"(/[\w.~-]+)*", path, re.ASCII):
            raise ValueError("it must be a plain path, such as /citrusy")
        return path

    def load_edition(self) -> Edition:
        """The edition that new games are dealt from."""
        if self.edition is None:
            return BUILTIN_EDITION
        try:
            return read_edition(self.edition)
        except EditionError as error:
            raise BadSetting(f"{PREFIX}EDITION: {error}") from None


def load_settings() -> Settings:
    """The settings in the environment, or a `BadSetting` that names the first wrong one."""
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise BadSetting(f"{PREFIX}{str(first['loc'][0]).upper()}: {cause}.") from None


def environment_warnings() -> Iterator[str]:
    """Variables that look meant for us, and are not used."""
    if os.environ.get("DATABASE_URL") and not os.environ.get(f"{PREFIX}DATABASE_URL"):
        yield f"DATABASE_URL is ignored. To use that database, set {PREFIX}DATABASE_URL."
    for name in sorted(os.environ):
        if name.startswith(PREFIX) and name[len(PREFIX) :].lower() not in Settings.model_fields:
            yield f"{name} is not a setting, and is ignored."


def read_edition(path: Path) -> Edition:
    """The edition in a file, or an `EditionError` that names the file and the cause."""
    try:
        with Path(path).open("rb") as file:
            return parse_edition(file.read(MAX_EDITION_BYTES + 1))
    except OSError as error:
        raise EditionError(f"{path}: {error.strerror}.") from None
    except EditionError as error:
        raise EditionError(f"{path}: {error}") from None
