"""Compose passes every setting on, and publishes no more than it is told to."""

from citrusy.settings import Settings
from citrusy.settings.postgres_options import PROTECTIVE_VARIABLES
from tests.packaging.compose import environment_of_the_server, published_ports


def test_every_setting_reaches_the_server():
    shell = {f"CITRUSY_{name.upper()}": f"my {name}" for name in Settings.model_fields}
    shell |= PROTECTIVE_VARIABLES
    assert environment_of_the_server(**shell) == shell | {"PGPASSWORD": "citrusy"}


def test_only_this_machine_reaches_the_server_unless_an_address_is_named():
    assert published_ports() == ["127.0.0.1:8000:8000"]
    assert published_ports(PUBLISH_ADDRESS="0.0.0.0", PORT="80") == ["0.0.0.0:80:8000"]
