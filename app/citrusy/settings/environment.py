"""Reading the settings from the environment."""

import os
from collections.abc import Iterator

from pydantic import ValidationError

from citrusy.settings.fields import PREFIX, Settings
from citrusy.settings.variables import BadSetting, read_variable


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
    if os.environ.get("DATABASE_URL") and not read_variable(f"{PREFIX}DATABASE_URL"):
        yield f"DATABASE_URL is ignored. To use that database, set {PREFIX}DATABASE_URL."
    for name in sorted(os.environ):
        if name.startswith(PREFIX) and name[len(PREFIX) :].lower() not in Settings.model_fields:
            yield f"{name} is not a setting, and is ignored."
