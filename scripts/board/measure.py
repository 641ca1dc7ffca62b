#!/usr/bin/env python3
"""Times the board: the static site's search beside the native one, taps while the engine thinks, and a class.

Needs `pip install selenium`, and Chromium with its driver.
"""

import argparse
import json
import statistics
import subprocess
import threading
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from driver import Page, StaticHost, chromium, served

PUPILS = 30
# From a click on the tiger to the change that it makes on the board.
TAP = """const done = arguments[0], board = document.querySelector(".board"), began = performance.now();
    const wanted = !board.querySelector(".held");
    new MutationObserver((_, observer) => {
        if (Boolean(board.querySelector(".held")) !== wanted) return;
        observer.disconnect();
        done(performance.now() - began);
    }).observe(board, { childList: true, subtree: true });
    board.querySelector("[data-name=c5]").dispatchEvent(new MouseEvent("click", { bubbles: true }))"""


def spread(what: str, times: list[float]) -> None:
    middle, high = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[98]
    print(
        f"{what}: {len(times)} times; median {middle:.1f} ms, 99% within {high:.1f}, longest {max(times):.1f}"
    )


def searches(qiju: str, page: Page, nodes: int) -> None:
    """Game by game in turns, so that both meet the same machine."""
    page.open()
    totals = [0.0, 0.0]
    for game in map(json.loads, subprocess.check_output([qiju, "games", "--json"]).splitlines()):
        command = [qiju, "bench", "--game", game["id"], "--nodes", str(nodes), "--json"]
        native = json.loads(subprocess.check_output(command).splitlines()[0])
        line: object = {"game": {"id": game["id"]}, "start": None, "moves": []}
        found = page.job("bench", {"line": line, "nodes": nodes})
        if found["nodes"] != native["nodes"]:
            raise SystemExit(f"{game['id']}: {found['nodes']} nodes, not {native['nodes']}")
        totals = [totals[0] + native["seconds"], totals[1] + found["seconds"]]
        if native["seconds"] > 0.05:
            print(
                f"{game['id']:16} {native['seconds'] / found['seconds']:.2f} of the native speed", flush=True
            )
    print(
        f"all games: {totals[0]:.1f} s natively, {totals[1]:.1f} s in the page: {totals[0] / totals[1]:.2f}"
    )


def taps(what: str, page: Page) -> None:
    page.open("#study?game=tiger")
    page.find(".certainty.estimate")
    times = []
    for _ in range(200):
        times.append(page.browser.execute_async_script(TAP))
        time.sleep(0.02)
    page.browser.get("about:blank")
    spread(f"taps while the engine thinks, {what}", times)


def pupil(address: str, level: int, until: float, asked: list[float], thought: list[float]) -> None:
    """Plays on both sides with no pause for thought, and looks at the board after each move."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    line: dict[str, Any] = {"game": {"id": "tiger"}, "start": None, "moves": []}

    def send(route: str, body: object, times: list[float]) -> Any:
        began = time.perf_counter()
        connection.request("POST", parts.path + route, json.dumps({"language": "en", "body": body}).encode())
        reply = json.loads(connection.getresponse().read().splitlines()[-1])
        times.append(1000 * (time.perf_counter() - began))
        return reply["done"]

    while time.monotonic() < until:
        line["moves"].append(send("think", {"choose": {"line": line, "level": level}}, thought)["move"])
        if send("ask", {"view": {"line": line}}, asked)["outcome"]:
            line["moves"] = []
        time.sleep(0.3)


def classroom(address: str, level: int) -> None:
    asked: list[float] = []
    thought: list[float] = []
    task = (address, level, time.monotonic() + 12, asked, thought)
    pupils = [threading.Thread(target=pupil, args=task) for _ in range(PUPILS)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in pupils:
            step(thread)
    spread(f"{PUPILS} pupils at level {level}, questions", asked)
    spread(f"{PUPILS} pupils at level {level}, the engine's moves", thought)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju")
    parser.add_argument("site", type=Path)
    parser.add_argument("--nodes", type=int, default=2_000_000, help="as for `qiju bench`; 0 leaves it out")
    args = parser.parse_args()
    with chromium() as browser, StaticHost(args.site) as host, served(args.qiju, "--lan") as address:
        browser.set_script_timeout(600)
        if args.nodes:
            searches(args.qiju, Page(browser, host.address), args.nodes)
        taps("static", Page(browser, host.address))
        taps("served", Page(browser, address))
        classroom(address, 5)
        classroom(address, 10)


if __name__ == "__main__":
    main()
