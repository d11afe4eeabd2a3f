"""Every setting, with its default and its check."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    StringConstraints,
    field_validator,
)
from pydantic.fields import FieldInfo
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from citrusy.engine import BUILTIN_EDITION, Edition, EditionError
from citrusy.settings.database_url import normalise_database_url
from citrusy.settings.edition import read_edition
from citrusy.settings.identity import check_identity_providers, normalise_public_url
from citrusy.settings.rates import read_rate_limits
from citrusy.settings.variables import BadSetting, clean_variable

PREFIX = "CITRUSY_"


class _CleanEnvironment(EnvSettingsSource):
    def prepare_field_value(
        self, field_name: str, field: FieldInfo, value: str | None, value_is_complex: bool
    ) -> str | None:
        return clean_variable(f"{PREFIX}{field_name.upper()}", value or "")


def _split_list(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _parse_network(value: object) -> IPv4Network | IPv6Network:
    try:
        return ip_network(str(value), strict=False)
    except ValueError:
        raise ValueError(f"{value!r} is neither an address nor a CIDR range") from None


def _lower_case(value: object) -> str:
    return str(value).strip().lower()


def _check_link(url: str) -> str:
    if not re.fullmatch(r"(https?://[^/\s]|mailto:\S)\S*", url := url.strip(), re.IGNORECASE):
        raise ValueError("it must start with https://, http:// or mailto:, and hold no space")
    return url


_Link = Annotated[str, AfterValidator(_check_link)]
_Network = Annotated[IPv4Network | IPv6Network, BeforeValidator(_parse_network)]


class Settings(BaseSettings):
    """Each field is the variable `CITRUSY_<FIELD>`, unless it is passed by name."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True, hide_input_in_errors=True)

    database_url: str = Field(default="sqlite:///citrusy.db", repr=False)
    database_connections: int = Field(default=10, ge=4, le=1000)
    timezone: str = "UTC"
    grace_minutes: int = Field(default=60, ge=0, le=24 * 60)
    edition: Path | None = None
    par_width: int | None = Field(default=None, ge=0, le=100_000)
    cors_origins: Annotated[tuple[str, ...], BeforeValidator(_split_list)] = ("*",)
    rate_limits: Annotated[bool | dict[str, int], BeforeValidator(read_rate_limits)] = True
    root_path: str = ""
    trusted_proxies: Annotated[tuple[_Network, ...], BeforeValidator(_split_list)] = ()
    metrics_token: SecretStr | None = None
    log_level: Annotated[Literal["info", "warning", "error"], BeforeValidator(_lower_case)] = "info"
    weighed_players: int = Field(default=100, ge=0, le=100_000)
    public_url: Annotated[str, AfterValidator(normalise_public_url)] | None = None
    identity_providers: Annotated[
        tuple[str, ...],
        BeforeValidator(_split_list),
        AfterValidator(check_identity_providers),
    ] = ()
    sign_up: Annotated[Literal["open", "closed"], BeforeValidator(_lower_case)] = "open"
    site_name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)
    ] = "Citrusy"
    privacy_url: _Link | None = None
    terms_url: _Link | None = None
    contact_url: _Link | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, _CleanEnvironment(settings_cls), dotenv_settings, file_secret_settings

    @field_validator("database_url")
    @classmethod
    def _normalise_database_url(cls, url: str) -> str:
        return normalise_database_url(url)

    @field_validator("metrics_token")
    @classmethod
    def _check_metrics_token(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value() if token else ""
        if not text.isprintable() or text != text.strip():
            raise ValueError("it holds an invisible character, such as a line break")
        return token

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
            if not re.fullmatch(r"\*|[\w+.-]+://[^/\"']+/?", origin):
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
