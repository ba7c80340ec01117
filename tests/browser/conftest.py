import pytest
from playwright.async_api import async_playwright

from tests.browser.phones import Phones
from tests.browser.webkit import launched
from tests.support.programs import require

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A name for loopback that the browser treats as it would a LAN address: no secure context.
    "--host-resolver-rules=MAP lan.test 127.0.0.1",
]


@pytest.fixture
async def phones(night):
    """Opens the app in separate browser contexts. A script error, a breach of the content policy
    or a request to another server fails the test."""
    require("node")
    chromium = require("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        opened = Phones(browser, night)
        yield opened
        await browser.close()
    assert opened.faults == []


@pytest.fixture
def webkit(tmp_path):
    """One WebKit window. A script error or a breach of the content policy fails the test."""
    require("node")
    with launched(tmp_path) as browser:
        yield browser
