"""The board in Chromium, as `qiju board` serves it or as a static site on a host with no special headers."""

import functools
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

PATIENCE = 90
T = TypeVar("T")


def chromium() -> Chrome:
    """It reaches this machine and no other."""
    options = ChromeOptions()
    for flag in ("--headless", "--lang=en", "--window-size=1280,900", "--disable-background-networking"):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        # Chromium's sandbox does not start for root.
        options.add_argument("--no-sandbox")
    return Chrome(options, ChromeService(shutil.which("chromedriver")))


@contextmanager
def served(qiju: str, *flags: str) -> Iterator[str]:
    """The page's address on loopback."""
    command = [qiju, "board", "--no-open", "--port", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield re.sub(r"//[\d.]+:", "//127.0.0.1:", server.stdout.readline().strip())
        finally:
            server.kill()


class StaticHost(ThreadingHTTPServer):
    """Serves a site from a folder below its root, and notes the bytes of each file that it sends."""

    request_queue_size = 64

    def __init__(self, site: Path) -> None:
        sent: list[tuple[str, int]] = []

        class Handler(SimpleHTTPRequestHandler):
            def send_head(self) -> BinaryIO | None:
                file = super().send_head()
                if file:
                    sent.append((self.path.split("?")[0].split("/")[-1], os.fstat(file.fileno()).st_size))
                return file

            def log_message(self, format: str, *args: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=str(site.resolve().parent)))
        self.sent, self.address = sent, f"http://127.0.0.1:{self.server_port}/{site.resolve().name}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


class Page:
    def __init__(self, browser: Chrome, address: str) -> None:
        self.browser, self.address = browser, address

    def script(self, text: str, *arguments: object) -> Any:
        return self.browser.execute_script(text, *arguments)

    def wait(self, what: str, look: Callable[[], T]) -> T:
        deadline = time.monotonic() + PATIENCE
        while not (found := look()):
            if time.monotonic() > deadline:
                raise TimeoutError(
                    f"{what}; the page says: {self.texts('.news, .toast, .panels, .hall, dialog')}"
                )
            time.sleep(0.01)
        return found

    def open(self, link: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get(self.address + link)
        self.find("main > :is(.gallery, .hall), .stage[data-plies]")

    def reload(self) -> None:
        self.browser.refresh()
        self.find("main > :is(.gallery, .hall), .stage[data-plies]")

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector: str) -> WebElement:
        return self.wait(selector, lambda: self.all(selector))[0]

    def texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((part) => part.textContent)"
        return list(self.script(script, selector))

    def attribute(self, selector: str, name: str) -> str:
        return str(
            self.script(
                "return document.querySelector(arguments[0]).getAttribute(arguments[1])", selector, name
            )
        )

    def reads(self, selector: str, pattern: str) -> re.Match[str]:
        found = self.wait(
            f"{pattern} in {selector}", lambda: re.search(pattern, "\n".join(self.texts(selector)))
        )
        assert found
        return found

    def click(self, selector: str) -> None:
        """With the mouse, in the middle of whatever that is."""
        script = """const part = [...document.querySelectorAll(arguments[0])].at(-1);
            part?.scrollIntoView({ block: innerWidth < 820 ? "center" : "nearest" });
            const { x, y, width, height } = part?.getBoundingClientRect() ?? {};
            return width && { x: x + width / 2, y: y + height / 2 }"""
        spot = self.wait(selector, lambda: self.script(script, selector))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, **spot}
            self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def press(self, name: str, value: object = None) -> None:
        self.click(f"button[name='{name}']:enabled" + ("" if value is None else f"[value='{value}']"))

    def choose(self, name: str, value: str) -> None:
        """In a menu, or on a slider."""
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change'))"
        self.script(script, self.find(f"[name='{name}']"), value)

    def tap(self, *points: str) -> None:
        for point in points:
            self.click(f".point[data-name='{point}']")

    def reaches(self, plies: int, state: str = "") -> None:
        self.find(f".stage{state}[data-plies='{plies}']")

    def play(self, move: str, ply: int) -> None:
        """Taps a move when the board is open for that ply."""
        self.reaches(ply, ".open")
        points = re.findall(r"[a-w]\d+", move)
        self.tap(*points)
        # A chain that could go on is ended by a second tap on its man.
        script = """const [ply, name] = arguments, stage = document.querySelector(".stage");
            const spot = (part) => `${part?.getAttribute("cx")} ${part?.getAttribute("cy")}`;
            if (stage.dataset.plies !== ply) return "made";
            return spot(stage.querySelector(".held")) === spot(stage.querySelector(`[data-name=${name}]`))"""
        if self.wait(move, lambda: self.script(script, str(ply), points[-1])) != "made":
            self.tap(points[-1])

    @property
    def position(self) -> str:
        return self.attribute(".stage", "data-position")

    def job(self, name: str, request: object) -> Any:
        script = """const [name, request, done] = arguments;
            import("./engine.js").then(({ think }) => think(name, request))
                .then(done, (error) => done(`${error}`))"""
        return self.browser.execute_async_script(script, name, request)

    def emulate(self, width: int = 1280, height: int = 800, **features: str) -> None:
        """Each feature is a media query's, as in `prefers_color_scheme="dark"`."""
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 820}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        media = [{"name": name.replace("_", "-"), "value": value} for name, value in features.items()]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media})

    def errors(self) -> list[str]:
        """What scripts have thrown, or the page's policy has blocked, since the last call."""
        entries = self.browser.execute("getLog", {"type": "browser"})["value"]
        return [
            entry["message"]
            for entry in entries
            if entry["level"] == "SEVERE" and entry["source"] != "network"
        ]
