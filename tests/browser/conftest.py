import pytest
from playwright.async_api import async_playwright, expect

from tests.browser import remote
from tests.browser.phones import Phones
from tests.browser.roaming import COUNT_SOCKETS, inside
from tests.browser.sketching import button
from tests.browser.webkit import launched
from tests.support.programs import require
from tests.support.proxy import proxy_to

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # A page lives for seconds, which does not repay V8's optimising compilers and helper threads.
    "--js-flags=--max-opt=1 --single-threaded",
    # A name for loopback that the browser treats as it would a LAN address: no secure context.
    "--host-resolver-rules=MAP lan.test 127.0.0.1",
]


@pytest.fixture(scope="session")
async def chromium():
    """One for all tests of a worker: starting it costs more than most tests do."""
    require("node")
    program = require("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        await browser.close()


@pytest.fixture
async def phones(chromium, night):
    """Opens the app in separate browser contexts. A script error, a breach of the content policy
    or a request to another server fails the test."""
    opened = Phones(chromium, night)
    yield opened
    for context in chromium.contexts:
        await context.close()
    assert opened.faults == []


@pytest.fixture
def webkit(tmp_path):
    """One WebKit window. A script error or a breach of the content policy fails the test."""
    require("node")
    with launched(tmp_path) as browser:
        yield browser


@pytest.fixture(scope="session")
def chromium_87(tmp_path_factory):
    with remote.chromium_87(tmp_path_factory.mktemp("television")) as browser:
        yield browser


@pytest.fixture
async def television(chromium_87):
    """Its one window. A script error or a breach of the content policy fails the test."""
    async with remote.Television.at(chromium_87) as window:
        yield window


@pytest.fixture
async def firefox(tmp_path):
    """One window. A script error or a breach of the content policy fails the test."""
    with remote.firefox(tmp_path) as browser:
        async with remote.Firefox.at(browser) as window:
            yield window


@pytest.fixture
async def signal(night):
    async with proxy_to(night.server.port) as proxy:
        yield proxy


@pytest.fixture
async def roaming(phones, signal):
    """Opens a page behind the proxy, with a clock that runs and that a test can push on."""

    async def open_page(room=None, press="Join", name="Ann"):
        page = await phones.open("/healthz", base=signal.url)
        await page.clock.install()
        await page.add_init_script(COUNT_SOCKETS)
        await page.goto(f"{signal.url}/?room={room}" if room else signal.url)
        await page.get_by_label("Your name").fill(name)
        if room:
            await button(page, press).click()
            await expect(inside(page)).to_be_visible()
        return page

    return open_page
