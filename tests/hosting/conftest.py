import pytest

from tests.servers.conftest import serve  # noqa: F401
from tests.servers.services import own_postgresql, own_redis
from tests.web.conftest import dice, game  # noqa: F401


@pytest.fixture
def postgresql():
    with own_postgresql() as service:
        yield service


@pytest.fixture
def broker(tmp_path):
    with own_redis(tmp_path) as service:
        yield service
