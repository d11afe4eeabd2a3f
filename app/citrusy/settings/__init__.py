"""The operator's settings, read from `CITRUSY_*` environment variables."""

from citrusy.settings.edition import read_edition
from citrusy.settings.environment import environment_warnings, load_settings
from citrusy.settings.fields import Settings
from citrusy.settings.variables import BadSetting

__all__ = ["BadSetting", "Settings", "environment_warnings", "load_settings", "read_edition"]
