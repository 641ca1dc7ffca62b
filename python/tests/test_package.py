"""The stubs, the examples and the manual."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import qiju

PYTHON = Path(__file__).parents[1]


def python(*words):
    ran = subprocess.run([sys.executable, *map(str, words)], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_package_is_the_installed_one_and_has_its_stubs():
    folder = Path(qiju.__file__).parent
    assert PYTHON not in folder.parents
    assert (folder / "py.typed").is_file() and (folder / "_native.pyi").is_file()


def test_the_stubs_agree_with_the_native_module():
    assert "Success" in python("-m", "mypy.stubtest", "qiju._native")


def test_the_examples_in_the_docstring_and_the_manual_hold():
    manual = (PYTHON.parent / "docs/library.md").read_text(encoding="utf-8")
    text = "\n".join([qiju.__doc__, *re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)])
    failed, attempted = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert failed == 0 and attempted > 10


def test_the_openspiel_bot_beats_a_random_one_with_either_colour():
    played = python(PYTHON / "examples/openspiel_bot.py", "--games", 2, "--level", 5, "--time", 60)
    assert played == "won 2, drew 0, lost 0\n"


def test_the_plotted_review_finds_the_blunder():
    Path("game.txt").write_text("f5 f6 e6 d6 g7 f4")
    printed = python(PYTHON / "examples/plot_review.py", "game.txt", "review.png", "--depth", 3)
    assert printed.startswith("move 5, g7, lost the most")
    assert Path("review.png").read_bytes().startswith(b"\x89PNG")


def test_the_trained_agent_plays_better_than_chance():
    printed = python(PYTHON / "examples/train_agent.py", "agent.png", "--steps", 600)
    learned, chance = map(float, re.findall(r"([\d.]+)%", printed))
    assert learned > chance + 10
    assert Path("agent.png").read_bytes().startswith(b"\x89PNG")
