"""Environment variables as env files leave them. Docker and `sh` keep quotes or a Windows CR."""

import os
import re

from citrusy.errors import CitrusyError


class BadSetting(CitrusyError):
    """A setting that stops the start. The text names it and the cause."""


def read_variable(name: str) -> str | None:
    return clean_variable(name, os.environ.get(name, ""))


def clean_variable(name: str, value: str) -> str | None:
    """Without the space and the one pair of quotes around it. An empty one is `None`."""
    if quoted := re.fullmatch(r"""\s*(?:"([^"]*)"|'([^']*)')\s*""", value):
        return quoted[1] or quoted[2] or None
    if re.search(r"\s#\s", value):
        raise BadSetting(f"{name}: put the comment on a line of its own, or the value in quotes.")
    return value.strip() or None
