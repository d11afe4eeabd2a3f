"""PostgreSQL URLs as hosts hand them out: with the options of libpq, and of other clients.

No message here repeats a part of the URL that may be a piece of a password.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from citrusy.settings.postgres_options import Option, gather_options

_PARTS = re.compile(
    r"(?:(?P<login>[^/?#]*)@)?(?P<hosts>[^/?#]*)(?P<path>/[^?#@]*)?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?:\[[\w:.%]+\]|[^\[\]:\s]*)(?::(?P<port>[0-9]{0,5}))?")
_UNREADABLE = "the host or port is unreadable; percent-encode / ? # in the password"

_MAY_HOLD_AN_AT_SIGN = {
    *("user", "password", "passfile", "dbname", "database", "options", "role", "host"),
    *("application_name", "fallback_application_name"),
    *("sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl"),
}

TLS_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
"""From the weakest to the strictest."""

_MODE_OF = {mode: mode for mode in TLS_MODES} | {
    **dict.fromkeys(("true", "1", "on", "no-verify"), "require"),
    **dict.fromkeys(("false", "0", "off"), "disable"),
}
_ASKS_FOR_TLS: dict[str, Mapping[str, str | None]] = {
    **dict.fromkeys(("sslmode", "ssl", "requiressl"), _MODE_OF),
    "sslaccept": {"strict": "verify-full", "accept-invalid-certs": None},
    # asyncpg has no channel binding. A verified certificate proves who the server is too.
    "channel_binding": {"require": "verify-full", "prefer": None, "disable": None},
}

# Options that the driver lacks, each with the values that describe what it does anyway.
_HARMLESS = {
    "client_encoding": ("utf8", "utf-8", "auto"),
    "gssdelegation": ("0",),
    "keepalives": ("0",),
    "keepalives_count": (),
    "keepalives_idle": (),
    "keepalives_interval": (),
    "load_balance_hosts": ("disable",),
    "pgbouncer": ("true", "false"),
    "pool_timeout": (),
    "prepared_statement_cache_size": (),
    "socket_timeout": (),
    "sslcompression": ("0",),
    "statement_cache_size": (),
    "supa": ("base-pooler.x",),
    "uselibpqcompat": ("true",),
    "workaround": ("supabase-pooler.vercel",),
}
_PROTECTIVE = {
    "gssencmode": ("disable", "prefer"),
    "hostaddr": (),
    "min_protocol_version": ("3.0",),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslidentity": (),
    "sslsni": ("1",),
}


@dataclass(frozen=True, repr=False)
class PostgresUrl:
    login: str
    """`user:password@`, percent-encoded, or nothing."""
    hosts: list[str]
    path: str
    options: dict[str, str]
    """What the driver understands. It sends any other name to the server, as a setting."""
    connect_seconds: int | None
    warnings: list[str]


def read_postgres_url(url: str) -> PostgresUrl:
    """With the `PG` variables and the service file.

    Raises `ValueError`, also for an option that asks for a protection that we cannot give.
    """
    parts = _PARTS.fullmatch(url.partition("://")[2])
    if not parts:
        raise ValueError(_UNREADABLE)
    hosts, query = parts["hosts"].split(","), parts["query"] or ""
    if not all(map(_is_host, hosts)) or _holds_the_end_of_a_login(query):
        raise ValueError(_UNREADABLE)
    given = gather_options(query)
    if hosts == [""] and not any(each.name == "host" for each in given):
        given = [each._replace(name="host") if each.name == "hostaddr" else each for each in given]
    options = {name: value for name, value, _ in given if name not in _ASKS_FOR_TLS | _PROTECTIVE}
    if mode := _strictest_tls_mode(given):
        options["sslmode"] = mode
    _refuse_missing_protection(given, [unquote(host) or options.get("host", "") for host in hosts])
    if options.pop("schema", "public") != "public":
        raise ValueError("remove schema, since Citrusy's tables are in the schema public")
    if name := options.pop("fallback_application_name", None):
        options.setdefault("application_name", name)
    seconds = options.pop("connect_timeout", "0")
    if not re.fullmatch(r"-?[0-9]{1,6}", seconds):
        raise ValueError("connect_timeout must be a whole number of seconds")
    return PostgresUrl(
        login=f"{quote(parts['login'], safe='%:')}@" if parts["login"] else "",
        hosts=hosts,
        path=parts["path"] or "",
        options=options,
        connect_seconds=max(0, int(seconds)) or None,
        warnings=_drop_unsupported(options),
    )


def _is_host(text: str) -> bool:
    host = _HOST.fullmatch(text)
    return host is not None and 0 < int(host["port"] or 5432) < 2**16


def _holds_the_end_of_a_login(query: str) -> bool:
    """As after a password with a bare `?`, whose start would then pass for a host and a port."""
    return any(
        "@" in option and option.partition("=")[0].lower() not in _MAY_HOLD_AN_AT_SIGN
        for option in query.split("&")
    )


def _strictest_tls_mode(given: list[Option]) -> str | None:
    """Clients have several ways to ask for TLS, and several places."""
    asked = []
    for name, value, source in given:
        if modes := _ASKS_FOR_TLS.get(name):
            if (value := value.lower().replace("_", "-")) not in modes:
                usual = TLS_MODES if modes is _MODE_OF else modes
                raise ValueError(f"{source} must be one of {', '.join(usual)}")
            asked.append(modes[value])
        elif name in ("sslrootcert", "sslcrl"):
            asked.append("verify-full" if value == "system" else "verify-ca")
    return max(filter(None, asked), key=TLS_MODES.index, default=None)


def _refuse_missing_protection(given: list[Option], hosts: list[str]) -> None:
    may_be_a_socket = any(re.search(r"^$|^/|,/", host) for host in hosts)
    for name, value, source in given:
        if name in _PROTECTIVE and value not in _PROTECTIVE[name]:
            raise ValueError(
                f"Citrusy cannot give the protection that {source} asks for; "
                "remove it, and use sslmode=verify-full"
            )
        if name == "channel_binding" and value.lower() == "require" and may_be_a_socket:
            raise ValueError(f"{source} needs a host name, since a Unix socket has no TLS")


def _drop_unsupported(options: dict[str, str]) -> list[str]:
    """Gives a warning for each option that would have made a difference."""
    warnings = [
        f"{name} is not supported, and is ignored."
        for name, met in _HARMLESS.items()
        if name in options and options.pop(name).lower() not in met
    ]
    if options.pop("connection_limit", None):
        warnings.append("connection_limit is ignored. Set CITRUSY_DATABASE_CONNECTIONS instead.")
    return warnings
