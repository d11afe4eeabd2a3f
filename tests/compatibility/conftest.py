import pytest

from tests.compatibility.capture import RELEASES


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    """The folder of one release's files."""
    return request.param


@pytest.fixture
def database_url(databases, backend):
    """Without tables, since each release brings its own."""
    return databases.new(backend)
