"""Reading the settings from the environment."""

import os
from collections.abc import Iterator
from difflib import get_close_matches

from pydantic import ValidationError

from citrusy.settings.fields import PREFIX, Settings
from citrusy.settings.variables import BadSetting, read_variable

_KNOWN = [name.upper() for name in Settings.model_fields]


def load_settings() -> Settings:
    """The settings in the environment, or a `BadSetting` that names the first wrong one."""
    for name in _unknown_names():  # a misspelt CITRUSY_SIGN_UP would leave sign-up open
        for meant in get_close_matches(name.removeprefix(PREFIX), _KNOWN, n=1, cutoff=0.85):
            raise BadSetting(f"{name} is not a setting. Did you mean {PREFIX}{meant}?")
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise BadSetting(f"{PREFIX}{str(first['loc'][0]).upper()}: {cause}.") from None


def environment_warnings() -> Iterator[str]:
    """Variables that look meant for us, and are not used."""
    if os.environ.get("DATABASE_URL") and not read_variable(f"{PREFIX}DATABASE_URL"):
        yield f"DATABASE_URL is ignored. To use that database, set {PREFIX}DATABASE_URL."
    for name in _unknown_names():
        yield f"{name} is not a setting, and is ignored."


def _unknown_names() -> list[str]:
    """Not all are mistakes: Kubernetes sets CITRUSY_SERVICE_HOST for a service of that name."""
    ours = (name for name in sorted(os.environ) if name.startswith(PREFIX))
    return [name for name in ours if name.removeprefix(PREFIX).upper() not in _KNOWN]
