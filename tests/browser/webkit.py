"""Safari's engine, as WebKitGTK under Selenium on a virtual screen."""

import asyncio
import os
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.fingers import UNHURRIED
from tests.support.player import PATIENCE
from tests.support.programs import require

# The page changed between finding a control and pressing it. The driver hands over what a script
# found only afterwards, so finding can be overtaken too.
OVERTAKEN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
# This driver has no log. An error before these listeners leaves the page empty, which fails too.
NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
FIRST_FOUND = """
const [selectors, text] = arguments;
return selectors
  .flatMap((selector) => [...document.querySelectorAll(selector)])
  .find((element) => element.textContent.includes(text));
"""


@contextmanager
def virtual_screen():
    """The DISPLAY of an Xvfb, which picks a free one and prints it when it is ready."""
    command = [require("xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def launched(folder):
    """A browser that keeps its files in `folder`. Leaving fails if the page had an error."""
    program = require("webkit")
    with virtual_screen() as display:
        variables = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "XDG_CACHE_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            # With no graphics card, painting directly is much the faster.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        # Given a path, Selenium does not run its manager, which downloads and sends statistics.
        service = webdriver.WebKitGTKService(program, env=os.environ | variables)
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_size(400, 800)
            yield WebKit(driver)
            faults = driver.execute_script("return window.faults")
    assert faults == [], faults


class WebKit:
    """Selenium blocks, so it runs in a thread while the server has the event loop."""

    def __init__(self, driver):
        self.driver = driver

    async def open(self, url):
        def at_instant_pace():
            self.driver.get(url)
            self.driver.execute_script("localStorage['gamenight.pace'] = '\"instant\"'")
            self.driver.refresh()
            self.driver.execute_script(NOTE_FAULTS + UNHURRIED)

        await asyncio.to_thread(at_instant_pace)

    async def run(self, script, *arguments):
        return await asyncio.to_thread(self.driver.execute_script, script, *arguments)

    async def find(self, *selectors, text=""):
        """Waits for an element with that text, preferring the earlier selectors."""
        return await asyncio.to_thread(
            WebDriverWait(self.driver, PATIENCE, 0.02, ignored_exceptions=OVERTAKEN).until,
            lambda driver: driver.execute_script(FIRST_FOUND, selectors, text),
            f"Nothing matches {selectors} with the text {text!r}",
        )

    async def has(self, selector):
        return await self.run("return document.querySelector(arguments[0]) !== null", selector)

    async def click_if_there(self, *selectors, text=""):
        """The driver's click can miss while the page scrolls, so callers look at what it did."""
        with suppress(*OVERTAKEN):
            if element := await self.run(FIRST_FOUND, selectors, text):
                await asyncio.to_thread(element.click)

    async def type(self, selector, text):
        field = await self.find(selector)
        await asyncio.to_thread(field.clear)
        await asyncio.to_thread(field.send_keys, text)

    async def drag(self, selector, *offsets):
        """Moves a pressed mouse through points given in pixels from the element's centre."""
        element, (first, *rest) = await self.find(selector), offsets
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.move_to_element_with_offset(element, *first).click_and_hold()
        for offset in rest:
            mouse.move_to_element_with_offset(element, *offset)
        await asyncio.to_thread(mouse.release().perform)
