"""The two drivers differ here, so even the quick run tries both."""

import pytest

from tests.support.databases import BACKENDS


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param
