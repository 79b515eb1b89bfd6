import pytest_asyncio

from tests.clients.browser.party import Party, chromium
from tests.support.needs import need


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    path = need("chromium", "chromium-browser", "google-chrome", install="apt install chromium")
    async with chromium(path) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def party(browser, shared_server):
    """Browsers at the shared server. An error in any of their consoles fails the test."""
    party = Party(browser, shared_server.url)
    yield party
    await party.close()
    assert party.complaints == []
