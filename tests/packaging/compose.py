"""Reading docker-compose.yml."""

import re
from pathlib import Path

import yaml

_FILE = Path(__file__).parents[2] / "docker-compose.yml"

_SERVICES = yaml.safe_load(_FILE.read_bytes())["services"]


def _filled(value, shell):
    return re.sub(r"\$\{(\w+):-(.*?)\}", lambda found: shell.get(found[1], found[2]), value)


def environment_of_the_server(**shell):
    """What Compose gives the server, if these variables are set around it."""
    return {
        name: shell[name] if value is None else _filled(value, shell)
        for name, value in _SERVICES["citrusy"]["environment"].items()
        if value is not None or name in shell
    }


def published_ports(**shell):
    return [_filled(port, shell) for each in _SERVICES.values() for port in each.get("ports", ())]
