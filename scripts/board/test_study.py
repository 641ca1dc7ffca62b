from conftest import HOSTILE
from driver import served
from selenium.webdriver import ActionChains, Keys


def saved(page, folder, name):
    page.wait(name, (folder / name).exists)
    return folder / name


def test_scores_deepen_beside_the_book_and_the_opening(page):
    page.open("#study?game=othello&moves=f5+d6+c3+d3+c4")
    page.reads(".news", "White to move · Tiger")
    depth = int(page.reads(".certainty.estimate", r"depth (\d+)")[1])
    page.wait("a deeper pass", lambda: int(page.reads(".certainty", r"depth (\d+)")[1]) > depth)
    assert page.texts(".scores th") == ["Move", "Score", "Book", "Then"]
    assert len(page.texts(".choice.estimate")) == len(page.texts(".score.estimate")) == 6
    assert page.all(".proven") == []
    # The search that is under way must give way to the next.
    page.play("f4", 5)
    page.reaches(6)
    page.reads(".scores td:first-child", "c5|e3|f6")
    assert len(page.attribute(".graph polyline", "points").split()) == 2


def test_variations_are_kept_promoted_and_cut(page):
    page.open("#study?game=tiger&moves=c5-c4+b4-b3&ply=1")
    page.play("d4-d3", 1)
    page.reads(".variation", "2d4-d3")
    page.reload()
    page.press("promote")
    page.reads(".variation", "2b4-b3")
    page.press("cut")
    page.reaches(1)
    assert page.texts(".move-list button") == ["1c5-c4", "2b4-b3"]
    page.browser.back()
    page.reaches(2)
    ActionChains(page.browser).send_keys(Keys.HOME).perform()
    page.reaches(0)


def test_a_solved_position_refutes_a_move_that_throws_it_away(page, run):
    page.open("#study?game=othello-4&moves=a2")
    page.reads(".certainty.proven", "White can win")
    [solved] = run("solve", "--game", "othello-4", "--moves", "a2", "--all-moves")
    results = {move["move"]: move["result"] for move in solved["moves"]}
    assert {text.split()[0] for text in page.texts(".choice.keeps title")} == {
        m for m in results if results[m] == "win"
    }
    page.play(next(move for move in results if results[move] != "win"), 1)
    page.reads(".news.bad", "throws the result away")
    page.reaches(4)


def test_a_position_is_set_up_turned_and_played_on(page):
    page.open("#study?game=three")
    page.press("set-up")
    page.tap("a1", "d1")
    page.press("piece", "O")
    page.tap("g7")
    page.press("use-position")
    page.reads(".toast", "men|hand")
    page.errors()
    for hand, count in zip(page.all("dialog input"), "78", strict=True):
        hand.clear()
        hand.send_keys(count)
    page.press("use-position")
    page.wait(
        "the position", lambda: page.position.startswith("XX-/") and page.position.endswith("--O X 7 8")
    )
    before = page.attribute("[data-name=a1]", "cx")
    page.press("turn")
    page.wait("a turn", lambda: page.attribute("[data-name=a1]", "cx") != before)
    page.press("play-on")
    page.reads(".seats", "You.*Level 10")


def test_random_and_level_starts(page):
    page.open("#study?game=othello")
    for name in ("level-start", "random-start"):
        page.press("first")
        page.reaches(0)
        page.press("new-study")
        page.press(name)
        page.reaches(8)


def test_records_are_opened_counted_and_saved_and_their_names_stay_text(page, club, run, tmp_path):
    page.open("#study?game=tiger")
    page.press("open")
    page.find("input[type=file]").send_keys(str(club))
    page.reads(".sheet", "3 of 3")
    page.find("[name=search]").send_keys("ann 李明")
    page.reads(".sheet", "1 of 1")
    page.click(".records button")
    page.reads("h1", "Othello")
    page.press("forward")
    page.reaches(1)
    page.reload()
    page.reads(".scores", "Played")
    assert sorted(page.texts(".scores span[title]")) == ["1", "2"]
    page.press("forward")
    page.reads(".remarks", "李明")
    assert page.texts(".remarks p") == [HOSTILE] == page.texts(".who small")[1:]
    assert page.all("main img") == []

    page.press("review")
    page.find(".move-list .blunder")
    assert len(page.attribute(".graph polyline", "points").split()) == 10
    page.press("save")
    for ending in ("sgf", "svg", "png"):
        page.press(ending)
        saved(page, tmp_path, f"othello.{ending}")
    [again] = run("review", tmp_path / "othello.sgf", "--depth", "1")
    assert (again["white"], again["result"], len(again["moves"])) == (HOSTILE, "B+R", 9)
    assert ">9</text>" in (tmp_path / "othello.svg").read_text()
    assert (tmp_path / "othello.png").read_bytes().startswith(b"\x89PNG")


def test_pasted_text_is_read_or_refused_with_its_cause(page):
    page.open("#study?game=othello")
    page.press("open")
    page.find("[name=pasted]").send_keys("1. f5 2. f5")
    page.press("read-pasted")
    page.reads(".toast", "f5 is occupied")
    page.errors()
    page.find("[name=pasted]").send_keys(Keys.BACKSPACE * 2, "d6")
    page.press("read-pasted")
    page.reads(".move-list", "1f52d6")


def test_the_program_brings_its_records_and_tables(visit, qiju, club):
    with served(qiju, str(club), "--hash", "16") as address:
        page = visit(address)
        page.open("#study?game=othello")
        page.reads(".scores span[title]", "^3$")
        page.open("#study?game=tic-tac-toe&moves=b2")
        page.reads(".certainty.proven", "a draw")
        assert (len(page.all(".choice.keeps")), len(page.all(".choice.throws"))) == (4, 4)
