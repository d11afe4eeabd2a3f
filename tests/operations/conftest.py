import shutil

import pytest

from tests.support.postgres import scratch_folder


@pytest.fixture
def folder():
    """For nginx and PgBouncer, which do not run as root."""
    made = scratch_folder("citrusy-proxy-")
    yield made
    shutil.rmtree(made)
