"""Two browsers that Playwright cannot drive. Each takes commands as JSON over a WebSocket."""

import asyncio
import base64
import json
import os
import re
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import aiohttp

from tests.support.player import PATIENCE
from tests.support.ports import free_port
from tests.support.programs import missing, require

SYSTEM_PYTHON = "/usr/bin/python3"
# Runs before the page's own scripts.
PRELUDE = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  try {
    localStorage["gamenight.pace"] = '"PACE"';
    localStorage["gamenight.sound"] = "false";
  } catch {}
}"""


@contextmanager
def running(command, variables, ready):
    """A browser that has printed `ready`, and where it listens."""
    with subprocess.Popen(
        command,
        env=os.environ | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as browser:
        try:
            said = ""
            while not ((address := re.search(r"ws://([\d.:]+)", said)) and ready in said):
                said += (line := browser.stdout.readline())
                assert line, f"The browser ended: {said}"
            # Or it would stand still at a full pipe.
            Thread(target=browser.stdout.read, daemon=True).start()
            yield SimpleNamespace(address=address[1], input=browser.stdin)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(browser.pid, signal.SIGKILL)


def chromium_87(folder):
    probe = ["env", SYSTEM_PYTHON, "-c", "import PyQt5.QtWebEngineWidgets"]
    if subprocess.run(probe, capture_output=True).returncode:
        missing("Chromium 87", "apt install python3-pyqt5.qtwebengine (Linux only)")
    variables = {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        # Its sandbox refuses root, and the system calls of a newer C library.
        "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu",
        "QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{free_port()}",  # it takes no 0
        "XDG_RUNTIME_DIR": str(folder),
        "HOME": str(folder),
    }
    command = [SYSTEM_PYTHON, Path(__file__).with_name("qt_window.py")]
    return running(command, variables, "The window is open")


def firefox(folder):
    # With no names to look up, it cannot call home.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [require("firefox"), "--headless", "--profile", folder, "--remote-debugging-port=0"]
    return running(command, {"HOME": str(folder)}, "BiDi listening")


class Window:
    def __init__(self, browser, socket):
        self.browser, self.socket, self.sent = browser, socket, 0

    @classmethod
    @asynccontextmanager
    async def at(cls, browser):
        async with aiohttp.ClientSession() as http:
            url = await cls.socket_url(http, browser.address)
            async with http.ws_connect(url, max_msg_size=0) as socket:
                window = cls(browser, socket)
                await window.begin()
                yield window
                await window.leave()

    async def send(self, method, **params):
        self.sent += 1
        await self.socket.send_json({"id": self.sent, "method": method, "params": params})
        while (answer := await self.socket.receive_json()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    async def run(self, expression):
        text = await self.evaluate(
            f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        )
        return json.loads(text)

    async def until(self, expression):
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * PATIENCE):
                while not (found := await self.run(expression)):
                    await self.assert_no_faults()
                    await asyncio.sleep(0.02)
                return found
        raise AssertionError(f"Never {expression}: {await self.run('document.body.innerText')}")

    async def assert_no_faults(self):
        faults = await self.run("window.faults ?? []")
        assert faults == [], faults

    async def leave(self):
        try:
            await self.assert_no_faults()
        finally:
            await self.go_to("about:blank")


class Television(Window):
    """Over the DevTools protocol."""

    @staticmethod
    async def socket_url(http, address):
        async with http.get(f"http://{address}/json") as response:
            return (await response.json())[0]["webSocketDebuggerUrl"]

    async def begin(self):
        await self.send("Page.enable")
        await self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        assert "Chrome/87." in await self.run("navigator.userAgent")

    async def open(self, url, pace="instant"):
        await self.assert_no_faults()
        motion = {"name": "prefers-reduced-motion", "value": "reduce" if pace == "instant" else ""}
        await self.send("Emulation.setEmulatedMedia", features=[motion])
        source = f"({PRELUDE.replace('PACE', pace)})()"
        prelude = await self.send("Page.addScriptToEvaluateOnNewDocument", source=source)
        await self.go_to(url)
        await self.send("Page.removeScriptToEvaluateOnNewDocument", **prelude)

    async def go_to(self, url):
        await self.run("(window.faults = [], window.isLeaving = true)")
        await self.send("Page.navigate", url=url)
        await self.until("!window.isLeaving")

    async def evaluate(self, expression):
        answer = await self.send("Runtime.evaluate", expression=expression, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"]["value"]

    def press(self, *keys):
        """By Qt's names. The page shows when they have arrived."""
        print(*keys, file=self.browser.input, flush=True)

    async def screenshot(self):
        return base64.b64decode((await self.send("Page.captureScreenshot"))["data"])


class Firefox(Window):
    """Over WebDriver BiDi."""

    @staticmethod
    async def socket_url(http, address):
        return f"ws://{address}/session"

    async def begin(self):
        await self.send("session.new", capabilities={})
        self.context = (await self.send("browsingContext.getTree"))["contexts"][0]["context"]
        size = {"width": 400, "height": 740}
        await self.send("browsingContext.setViewport", context=self.context, viewport=size)
        prelude = PRELUDE.replace("PACE", "instant")
        await self.send("script.addPreloadScript", functionDeclaration=prelude)

    async def go_to(self, url):
        await self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, expression):
        target = {"context": self.context}
        answer = await self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    async def act(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        await self.send("input.performActions", context=self.context, actions=[source])

    async def click(self, element):
        """With the mouse, in the middle of what the expression `element` finds."""
        await self.until(f"Boolean({element})")
        await self.run(f"{element}?.scrollIntoView({{block: 'center'}})")
        if box := await self.run(f"{element}?.getBoundingClientRect()"):
            x, y = (
                round(box[at] + box[size] / 2) for at, size in (("x", "width"), ("y", "height"))
            )
            press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
            await self.act("pointer", {"type": "pointerMove", "x": x, "y": y}, *press)

    async def type(self, text):
        strokes = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self.act("key", *strokes)
