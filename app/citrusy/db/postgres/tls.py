"""What asyncpg lacks for TLS: the system's certificate authorities, and errors that name a file."""

import os
import ssl
from collections.abc import Mapping
from pathlib import Path

from citrusy.db.session import DatabaseUnavailable

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")


def system_trust(options: Mapping[str, str]) -> ssl.SSLContext | None:
    """For `verify-full` with no authority of the operator's own. Otherwise asyncpg knows how."""
    root = options.get("sslrootcert") or _usual_file("root.crt")
    if options.get("sslmode") != "verify-full" or root not in (None, "system"):
        return None
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    if certificate := options.get("sslcert") or _usual_file("postgresql.crt"):
        key = options.get("sslkey") or _usual_file("postgresql.key")
        context.load_cert_chain(certificate, key, options.get("sslpassword", ""))
    if revoked := options.get("sslcrl") or _usual_file("root.crl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if version := options.get("ssl_min_protocol_version"):
        context.minimum_version = _tls_version(version)
    if version := options.get("ssl_max_protocol_version"):
        context.maximum_version = _tls_version(version)
    return context


def name_missing_file(options: Mapping[str, str]) -> None:
    """Raise `DatabaseUnavailable` if one of the files for TLS cannot be read."""
    for name in _FILES:
        if (file := options.get(name, "system")) != "system" and not os.access(file, os.R_OK):
            raise DatabaseUnavailable(f"{name} names {file}, which is missing or unreadable")


def _usual_file(name: str) -> str | None:
    file = os.path.expanduser(Path("~", ".postgresql", name))  # noqa: PTH111  (no home is no error)
    return file if os.access(file, os.F_OK) else None


def _tls_version(name: str) -> ssl.TLSVersion:
    try:
        return ssl.TLSVersion[name.replace(".", "_")]
    except KeyError:
        raise ValueError(f"{name} is no TLS version, such as TLSv1.3") from None
