"""A whole game by clicks in every built-in game."""

import os
import subprocess
from functools import cache

import pytest

GAMES = [
    line.split('"')[3] for line in subprocess.getoutput(f"{os.environ['QIJU']} games --json").splitlines()
]


@cache
def short_game(qiju, game):
    """The shortest of some games between a strong level and a weak one, which change sides."""
    command = [qiju, "--game", game, "--seed", "1", "--threads", "1", "--hash", "1", "--nodes", "5000"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(line):
            print(line, file=engine.stdin, flush=True)
            return (engine.stdout.readline() + engine.stdout.readline()).strip("= \n").lower()

        def play(strong):
            ask("clear_board")
            while ask("result") == "none":
                turn = "b" if ask("get_position").split()[1] == "x" else "w"
                ask(f"set_option level {7 if turn == strong else 1}")
                yield ask(f"genmove {turn}")

        return min((list(play(strong)) for strong in "bwbwbw"), key=len)


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game(page, qiju, run, game):
    moves = short_game(qiju, game)
    # A small window is drawn sooner.
    page.emulate(360, 640, prefers_reduced_motion="reduce")
    page.open(f"#play?game={game}&side=both")
    page.choose("clock", "")
    for ply, move in enumerate(moves):
        if move != "pass":
            page.play(move, ply)
    page.reaches(len(moves), ".over")
    [end] = run("show", "--game", game, "--moves", " ".join(moves))
    assert page.position == end["position"]
    assert page.find(".board").get_attribute("data-cells") == end["position"].split()[0].replace("/", "")
    assert len(page.all(".men > g")) == sum(cell not in "-/" for cell in end["position"].split()[0])
    assert page.texts(".result h2")[0].startswith("Draw") == end["result"].startswith("draw")
