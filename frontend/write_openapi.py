"""Writes the API's OpenAPI document to a file, without a server or a database."""

import json
import sys
from pathlib import Path

from citrusy.asgi import create_app
from citrusy.settings import Settings

target = Path(sys.argv[1])
target.parent.mkdir(exist_ok=True)
target.write_text(json.dumps(create_app(Settings()).openapi(), indent=2), encoding="utf-8")
