import pytest


@pytest.fixture
def site(serve):
    return serve()
