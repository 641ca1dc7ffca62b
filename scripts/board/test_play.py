from selenium.webdriver import ActionChains, Keys


def test_a_game_is_chosen_from_pictures_and_played_against_the_engine(page):
    page.open()
    assert len(page.all(".tile img")) == 44
    page.find("input[type=search]").send_keys("老虎")
    page.reads(".shelves", "^HuntsTiger老虎棋Solved: Men can force a win$")
    page.click(".tile")
    page.reads(".rules", "Black is a tiger.*Men can force a win")
    page.reaches(0, ".open")
    page.tap("b4")
    page.reads(".news", "the mover has no piece|choose one of your")
    page.tap("c5")
    page.wait("targets", lambda: len(page.all(".target")) == 8)
    page.tap("c1")
    page.reads(".news.bad", "cannot go that way to c1")
    page.tap("a3")
    page.reaches(2, ".open")
    assert page.texts(".count") == ["1", "15"]

    page.press("hint")
    page.find(".advice")
    page.press("undo")
    page.reaches(0, ".open")
    page.press("side", 1)
    page.reaches(1, ".open")
    page.press("resign")
    page.press("resign-now")
    page.reads(".result", "Tiger won: resignation")


def test_moves_are_animated(page):
    page.emulate()
    page.open("#play?game=othello&side=both")
    page.script("window.seen = 0; Element.prototype.animate = () => window.seen++")
    page.play("f5", 0)
    page.reaches(1)
    # The new disc, and both faces of the one that turns.
    assert page.script("return window.seen") == 3


def test_a_reload_a_new_game_and_a_link_lose_nothing(page, visit):
    page.open("#play?game=six&side=both")
    page.play("a3-b3", 0)
    page.play("a2-b2", 1)
    page.reaches(2)
    position = page.position
    page.reload()
    assert page.position == position
    page.press("new-game")
    page.reaches(0)
    page.browser.back()
    page.reaches(2)
    page.open("#play?game=six")
    assert page.position == position
    page.press("share")
    link = page.find("[name=link]").get_attribute("value")
    stranger = visit(page.address)
    stranger.open(link.removeprefix(page.address))
    assert stranger.position == position
    stranger.open("#play?game=six&moves=a3-a1")
    stranger.reads("main", "illegal move")


def test_round_keeps_its_custom(page, run):
    page.open("#play?game=round&level=1")
    assert page.texts(".clock") == ["0:25", "0:25"]
    assert page.texts(".who small") == ["Level 1", "You"]
    page.play(run("show", "--game", "round")[0]["legal_moves"][0], 0)
    page.reads(".news", "at least 5 seconds")
    page.reaches(2, ".open")
    page.script("const now = performance.now.bind(performance); performance.now = () => now() + 26000")
    page.reads(".result", "Black won: the other side ran out of time")
    page.press("play-again")
    page.wait("swapped colours", lambda: page.texts(".who small") == ["You", "Level 1"])


def test_a_chain_may_stop_early(page):
    file = "id='x'%0Aboard={width=5,height=2}%0Awhite.start='b1 d1 a2'%0A"
    file += "black={start='a1',captures=['jump'],jumps=2}"
    page.open(f"#play?side=both&file={file}")
    page.tap("a1", "c1")
    page.reads(".news", "tap the piece again")
    page.tap("c1")
    page.reaches(1)
    assert page.position == "--XO-/O---- O"


def test_the_keyboard_plays(page):
    page.open("#play?game=tic-tac-toe&side=both")
    page.reaches(0, ".open")
    page.script("document.querySelector('header select').focus()")
    ActionChains(page.browser).send_keys(Keys.TAB, Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER).perform()
    page.reaches(1)
    assert page.position.startswith("---/-X-/---")
    assert page.browser.switch_to.active_element.get_attribute("aria-label") == "b2 Black"


def test_a_phone_in_chinese(page):
    page.emulate(360, 740)
    page.open("#play?game=wolves&side=both")
    page.choose("language", "zh")
    page.reads(".seats", "狼3.*小孩15")
    page.reaches(0, ".open")
    for point in ("b5", "b3"):
        box = page.find(f"[data-name={point}]").rect
        touch = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
        for kind, points in (("touchStart", touch), ("touchEnd", [])):
            page.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.reads(".seats", "小孩14")
    for link in ("#games", "#play?game=othello-10", "#study?game=tiger", "#practise", "#invent"):
        page.open(link)
        assert page.script("return document.documentElement.scrollWidth") == 360, link
        assert page.texts("nav a")[0] == "棋种"
