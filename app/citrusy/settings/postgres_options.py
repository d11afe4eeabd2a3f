"""Gathers a PostgreSQL connection's options from the three places where libpq looks.

asyncpg looks there too, but passes over what it does not know, such as a wish for protection.
"""

import configparser
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from citrusy.settings.variables import clean_variable, read_variable

PROTECTIVE_VARIABLES = {
    "PGCHANNELBINDING": "channel_binding",
    "PGGSSENCMODE": "gssencmode",
    "PGMINPROTOCOLVERSION": "min_protocol_version",
    "PGREQUIREAUTH": "require_auth",
    "PGREQUIREPEER": "requirepeer",
    "PGREQUIRESSL": "requiressl",
    "PGSSLCERTMODE": "sslcertmode",
    "PGSSLCRL": "sslcrl",
    "PGSSLCRLDIR": "sslcrldir",
    "PGSSLMINPROTOCOLVERSION": "ssl_min_protocol_version",
    "PGSSLMODE": "sslmode",
    "PGSSLROOTCERT": "sslrootcert",
    "PGSSLSNI": "sslsni",
}
_VARIABLES = PROTECTIVE_VARIABLES | {
    "PGDATABASE": "dbname",
    "PGHOST": "host",
    "PGHOSTADDR": "hostaddr",
    "PGPASSFILE": "passfile",
    "PGPASSWORD": "password",
    "PGSERVICE": "service",
    "PGSSLCERT": "sslcert",
    "PGSSLKEY": "sslkey",
    "PGSSLMAXPROTOCOLVERSION": "ssl_max_protocol_version",
    "PGSSLNEGOTIATION": "sslnegotiation",
    "PGTARGETSESSIONATTRS": "target_session_attrs",
    "PGUSER": "user",
}


class Option(NamedTuple):
    name: str
    value: str
    source: str
    """What a message calls it."""


def gather_options(query: str) -> list[Option]:
    """Those of the environment, of the service file and of the URL's query, in this order."""
    if not re.fullmatch(r"[0-9,\s]*", os.environ.get("PGPORT", "")):  # asyncpg reads this itself
        raise ValueError("PGPORT must be a number, without quotes")
    of_environment = [
        Option(name, value, variable)
        for variable, name in _VARIABLES.items()
        if (value := read_variable(variable))
    ]
    of_query = [_of_query(item) for item in query.split("&") if item]
    services = [each for each in of_environment + of_query if each.name == "service" and each.value]
    gathered = of_environment + (_of_service(services[-1]) if services else []) + of_query
    return [each for each in gathered if each.value and each.name != "service"]


def _of_query(item: str) -> Option:
    """A plus stays a plus, as in libpq."""
    name, equals, value = item.partition("=")
    name = unquote(name).lower()
    if not equals or re.search(r"[?;,]\w+=", value):
        raise ValueError("write each option as name=value, with & between them")
    return Option("dbname" if name == "database" else name, unquote(value), name)


def _of_service(service: Option) -> list[Option]:
    usual = r"%APPDATA%\postgresql" if sys.platform == "win32" else "~"
    file = read_variable("PGSERVICEFILE") or Path(os.path.expandvars(usual), ".pg_service.conf")
    services = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        services.read(os.path.expanduser(file), encoding="utf-8-sig")  # noqa: PTH111  (no home is no error)
    except (configparser.Error, UnicodeError):  # the parser's text may quote a password
        raise ValueError(f"{file} must hold [service] and name=value lines, in UTF-8") from None
    if not services.has_section(service.value):
        raise ValueError(f"{service.source} names a service that is not in {file}")
    return [
        Option(name, clean_variable(f"{name} in {file}", value) or "", f"{name} in {file}")
        for name, value in services.items(service.value)
    ]
