import subprocess

from conftest import HOSTILE


def test_a_file_of_problems_is_drilled_with_verdicts_defence_and_a_tally(page, qiju, run, tmp_path):
    games, problems = tmp_path / "games.txt", tmp_path / "problems.sgf"
    games.write_text("a2 a1 c4 d2 d1 d4 d3 a3 b1 c1 b4 a4\n")
    subprocess.check_output([qiju, "review", games, "--game", "othello-4", "--problems", problems])
    solved = run("solve", problems, "--all-moves")
    page.open("#practise")
    page.find("input[type=file]").send_keys(str(problems))
    page.press("solve-problems")
    page.reads(".panels", f"Problem 1 of {len(solved)}")
    page.reaches(0, ".open")
    assert page.position == solved[0]["position"]
    page.play(solved[0]["moves"][-1]["move"], 0)
    page.reads(".verdict.wrong", f"There was better.*{solved[0]['best']} gives .*proven")
    page.reaches(2)
    page.press("retry")
    page.play(solved[0]["best"], 0)
    page.find(".verdict.right")
    page.reads(".tally", "0 right of 1")
    page.press("next-problem")
    page.reads(".panels", "Problem 2")
    page.wait("the problem", lambda: page.position == solved[1]["position"])
    page.play(solved[1]["best"], 0)
    page.reads(".tally", "1 right of 2")
    page.reload()
    page.reads(".tally", "1 right of 2")


def test_a_players_mistakes_become_a_drill(page, club, run):
    page.open("#practise")
    page.find("input[type=file]").send_keys(str(club))
    page.choose("player", HOSTILE)
    page.press("drill-mistakes")
    number = int(page.reads(".panels", r"李明, move (\d+)")[1])
    page.reaches(number - 1, ".open")
    assert page.position.endswith("O")
    page.press("show-answer")
    page.find(".advice")
    page.reads(".tally", "0 right of 1")


def test_a_finished_game_leads_to_its_drill(page):
    page.open("#play?game=othello-4&side=both&moves=a2+a3")
    page.press("resign")
    page.press("resign-now")
    page.press("drill-mistakes")
    page.reads(".panels", "Problem 1 of 1.*move 2")
    page.reaches(1, ".open")


def test_the_engine_spars_with_a_players_openings(page, club):
    page.open("#practise")
    page.find("input[type=file]").send_keys(str(club))
    page.choose("player", HOSTILE)
    page.press("their-side", 1)
    page.press("spar-now")
    page.play("c4", 0)
    page.reads(".news", "李明 played c5 here, in 2 of 2")
    page.play("b6", 2)
    page.reaches(4, ".open")
