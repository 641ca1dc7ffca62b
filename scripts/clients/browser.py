#!/usr/bin/env python3
"""Steps through pages of `qiju review --html` in Chromium, with the network off.

Needs `pip install selenium`. Exits 1 if a page shows other moves or men than its games have, or if a
player's name is not plain text.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from dialogue import ask
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

HOSTILE_NAME = "</script><b>=1+1 a]b 李明"
GAMES = ("othello", "tiger", "three")


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!r}, expected {wanted!r}")


def record(qiju: str, game: str, folder: Path) -> str:
    """A game between two weak levels, of whom Black has the hostile name."""
    file = folder / f"{game}.sgf"
    engines = [word for level in (3, 4) for word in ("--engine", f"{qiju} --level {level} --seed 1")]
    subprocess.check_output([qiju, "match", *engines, "--game", game, "--games", "1", "--records", file])
    head, rest = file.read_text().split("PB[", 1)
    return head + "PB[" + HOSTILE_NAME.replace("]", r"\]") + rest[rest.index("]") :]


def men_after(qiju: str, review: Any, plies: int) -> int:
    moves = [f"play {move['side']} {move['move']}" for move in review["moves"][:plies]]
    engine = [qiju, "--game", review["game"]]
    position = ask(engine, [], f"set_position {review['position']}", *moves, "get_position")[-1]
    return sum(cell not in "-/" for cell in position.split()[0])


def step_through(qiju: str, browser: Chrome, review: Any) -> None:
    def check(plies: int) -> None:
        move = review["moves"][plies - 1]
        said = browser.find_element(By.ID, "said").text
        expect("caption", said.split()[:3], [f"{plies}.", move["side"], move["move"]])
        expect("men", len(browser.find_elements(By.CSS_SELECTOR, "#men > g")), men_after(qiju, review, plies))

    count, rows = len(review["moves"]), browser.find_elements(By.CSS_SELECTOR, "#moves tr")
    expect("title", browser.find_element(By.ID, "title").text, f"{HOSTILE_NAME} – {review['white']}")
    expect("rows", len(rows), count)
    graph = browser.find_element(By.CSS_SELECTOR, "#graph polyline").get_dom_attribute("points") or ""
    expect("points of the graph", len(graph.split()), count + 1)
    browser.find_element(By.ID, "forward").click()
    check(1)
    ActionChains(browser).send_keys(Keys.END, Keys.ARROW_LEFT).perform()
    check(count - 1)
    rows[-4].click()
    check(count - 3)
    if review["turning_point"]:
        browser.find_element(By.ID, "turn").click()
        check(review["turning_point"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju")
    parser.add_argument("chromedriver")
    args, options = parser.parse_args(), ChromeOptions()
    # Chromium's sandbox does not start for root, and the only page is the one made here.
    for flag in (
        "--headless",
        "--no-sandbox",
        "--window-size=1050,900",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(flag)
    with tempfile.TemporaryDirectory() as name, Chrome(options, ChromeService(args.chromedriver)) as browser:
        page, games = Path(name, "page.html"), "".join(record(args.qiju, game, Path(name)) for game in GAMES)
        command = [args.qiju, "review", "-", "--depth", "4", "--json", "--html", page]
        reviews = list(map(json.loads, subprocess.check_output(command, input=games, text=True).splitlines()))
        expect("games", tuple(review["game"] for review in reviews), GAMES)
        browser.get(page.as_uri())
        for index, review in enumerate(reviews):
            Select(browser.find_element(By.ID, "games")).select_by_index(index)
            step_through(args.qiju, browser, review)
        expect("console", browser.execute("getLog", {"type": "browser"})["value"], [])
        expect("other files", browser.execute_script("return performance.getEntriesByType('resource')"), [])
    print(f"stepped through {', '.join(GAMES)}")


if __name__ == "__main__":
    main()
