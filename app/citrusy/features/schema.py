"""All tables at once, for migrations and backups."""

from importlib import import_module
from pathlib import Path

from citrusy.db.columns import metadata

__all__ = ["metadata"]

import_module("citrusy.core.tables")
for _file in sorted(Path(__file__).parent.glob("*/tables.py")):
    import_module(f"citrusy.features.{_file.parent.name}.tables")
