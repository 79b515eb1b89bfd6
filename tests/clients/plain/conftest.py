import pytest

from tests.support.plain import people_at


@pytest.fixture
async def people(shared_server):
    async with people_at(shared_server.url) as people:
        yield people
