"""Steps through pages of `qiju review --html`, which need no other file."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from selenium.webdriver import ActionChains, Chrome, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

HOSTILE_NAME = "</script><b>=1+1 a]b 李明"
GAMES = ("othello", "tiger", "three")
PHONE = {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": True}


def record(qiju: str, game: str, folder: Path) -> str:
    """A game between two weak levels, of whom Black has the hostile name."""
    file = folder / f"{game}.sgf"
    engines = [word for level in (3, 4) for word in ("--engine", f"{qiju} --level {level} --seed 1")]
    subprocess.check_output(
        [qiju, "match", *engines, "--game", game, "--games", "1", "--seed", "1", "--records", file]
    )
    head, rest = file.read_text().split("PB[", 1)
    return head + "PB[" + HOSTILE_NAME.replace("]", r"\]") + rest[rest.index("]") :]


def select(browser: Chrome, selector: str) -> list[WebElement]:
    return browser.find_elements(By.CSS_SELECTOR, selector)


def check_men(qiju: str, browser: Chrome, review: Any, plies: int, line: Sequence[str] = ()) -> None:
    """The board is that after so many moves of the game, and then `line`."""
    moves = " ".join([*(move["move"] for move in review["moves"][:plies]), *line])
    flags = [f"--game={review['game']}", f"--position={review['position']}", f"--moves={moves}", "--json"]
    cells = (
        json.loads(subprocess.check_output([qiju, "show", *flags]))["position"].split()[0].replace("/", "")
    )
    assert select(browser, ".board")[0].get_attribute("data-cells") == cells
    assert len(select(browser, ".men > g")) == sum(cell != "-" for cell in cells)


def check_scores(browser: Chrome, move: Any) -> None:
    """The board has the score of each choice that there was for `move`."""
    script = (
        "return [...document.querySelectorAll('.choice title')].map((tip) => tip.textContent).join('\\n')"
    )
    shown = dict(text.split(" ", 1) for text in browser.execute_script(script).splitlines())
    choices = {choice["move"]: choice["score"] for choice in move["choices"] if choice["move"] != "pass"}
    assert shown.keys() == choices.keys(), "scored moves"
    guesses = [name for name, score in choices.items() if abs(score) < 100]
    numbers = {name: 0.0 if shown[name] == "draw" else float(shown[name]) for name in guesses}
    assert [name for name in guesses if abs(numbers[name] - choices[name]) > 0.06] == [], "wrong scores"
    assert len(select(browser, ".choice.next")) == int(move["move"] != "pass"), "framed moves"


def step_through(qiju: str, browser: Chrome, review: Any) -> None:
    def check(plies: int) -> None:
        move = review["moves"][plies - 1]
        said = browser.find_element(By.ID, "said").text
        number = f"{move['number']}. " if move["number"] else ""
        assert said.startswith(f"{number}{move['side']} {move['move']} ("), "caption"
        check_men(qiju, browser, review, plies)
        if plies < count:
            check_scores(browser, review["moves"][plies])

    count, rows = len(review["moves"]), select(browser, "#moves tbody tr")
    assert browser.find_element(By.ID, "title").text == f"{HOSTILE_NAME} – {review['white']}", "title"
    assert len(rows) == count, "rows"
    graph = browser.find_element(By.CSS_SELECTOR, "#graph polyline").get_dom_attribute("points") or ""
    assert len(graph.split()) == count + 1, "points of the graph"
    browser.find_element(By.ID, "forward").click()
    check(1)
    ActionChains(browser).send_keys(Keys.END, Keys.ARROW_LEFT).perform()
    check(count - 1)
    rows[-4].click()
    check(count - 3)
    if review["turning_point"]:
        browser.find_element(By.ID, "turn").click()
        check(review["turning_point"])


def study_mistake(qiju: str, browser: Chrome, review: Any) -> None:
    rows, grades = select(browser, "#moves tbody tr"), [move["grade"] for move in review["moves"]]
    script = "return arguments[0].map((row) => getComputedStyle(row).backgroundColor)"
    colours = set(zip(grades, browser.execute_script(script, rows), strict=True))
    assert [len(colours), len({colour for _, colour in colours})] == [len(set(grades))] * 2, (
        "a colour for each grade"
    )

    move = next(move for move in review["moves"] if move["grade"])
    ply, better = move["ply"], move["best_line"]
    Select(browser.find_element(By.ID, "whose")).select_by_index(0)
    browser.find_element(By.ID, "first").click()
    browser.find_element(By.ID, "mistake").click()
    check_men(qiju, browser, review, ply - 1)
    check_scores(browser, move)
    assert [step.text for step in select(browser, "#lines button")] == better + move["refutation"], "lines"
    select(browser, "#lines button")[-1].click()
    check_men(qiju, browser, review, ply, move["refutation"])
    select(browser, "#lines button")[0].click()
    ActionChains(browser).send_keys(Keys.ARROW_RIGHT).perform()
    check_men(qiju, browser, review, ply - 1, better[:2])
    ActionChains(browser).send_keys(Keys.ARROW_LEFT * len(better[:2])).perform()
    check_men(qiju, browser, review, ply - 1)
    check_scores(browser, move)


def check_overview(browser: Chrome, reviews: list[Any]) -> None:
    """The first game is also the last, so its mistakes recur."""
    for heading in select(browser, "summary"):
        heading.click()
    assert select(browser, "#players td")[2].text == "2", "players"
    select(browser, "#index tbody tr")[1].click()
    assert browser.find_element(By.ID, "about").text.split(",")[0] == reviews[1]["game"], (
        "game from the index"
    )
    select(browser, "#habits li:first-child button")[-1].click()
    assert browser.find_element(By.ID, "games").get_property("selectedIndex") == len(GAMES), "game of a habit"
    assert len(select(browser, "#moves .now:is(.inaccuracy, .mistake, .blunder)")) == 1, "mistakes marked"
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    assert browser.execute_script("return document.documentElement.scrollWidth") == PHONE["width"], "width"


def test_the_page_of_a_review(visit, qiju, tmp_path):
    page, games = tmp_path / "page.html", tmp_path / "games.sgf"
    records = [record(qiju, game, tmp_path) for game in GAMES]
    games.write_text("".join([*records, records[0]]))
    command = [qiju, "review", games, "--depth", "4", "--json", "--html", page]
    reviews = list(map(json.loads, subprocess.check_output(command).splitlines()))
    assert tuple(review["game"] for review in reviews) == (*GAMES, GAMES[0])
    browser = visit(page.as_uri()).browser
    browser.get(page.as_uri())
    for index, review in enumerate(reviews[:-1]):
        Select(browser.find_element(By.ID, "games")).select_by_index(index)
        step_through(qiju, browser, review)
        if any(move["grade"] for move in review["moves"]) or index == 0:
            study_mistake(qiju, browser, review)
    check_overview(browser, reviews)
    subprocess.check_output([*command, "--lang", "zh", "--player", "李明"])
    browser.get(page.as_uri())
    assert [select(browser, part)[0].text for part in ("#turn", "#moves th")] == ["转折点", "步数"]
    stops = []
    while (button := browser.find_element(By.ID, "mistake")).is_enabled():
        button.click()
        stops.append(browser.find_element(By.ID, "said").text.split()[1])
    assert set(stops) == {"黑方"}
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
