#!/usr/bin/env python3
"""Adds qiju to Quarry, and plays a whole game against it with clocks on each --size, by random clicks.

Quarry has rules of its own. Exits 1 unless qiju reads the game that Quarry saves, and finds the moves
that were played and Quarry's result.
"""

import argparse
import os
import random
import re
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from desktop import Desktop, desktop, wait_for
from dialogue import ask, moves_of

GRID_COLOUR = rb"\xcc\xee\xbb"
WHEEL_DOWN = 5


def add_engine(screen: Desktop, qiju: str) -> None:
    # Quarry's own log is buffered, so the lines are copied on their way.
    script = f"exec {shlex.quote(qiju)} --threads 1 --hash 16 --depth 8 < <(tee commands) > >(tee replies)"
    (screen.home / "engine.sh").write_text(script)
    screen.press("alt+e")
    screen.focus("Preferences")
    screen.press("alt+a")
    screen.focus("New GTP Engine")
    screen.type("bash engine.sh")
    wait_for("the engine to be added", lambda: not screen.find("New GTP Engine"))
    screen.focus("Preferences")
    screen.press("alt+c")


def start_game(screen: Desktop, size: int) -> str:
    dialog = screen.focus("New Game")
    screen.press("alt+r")
    screen.click(dialog, 260, 300, times=2)
    screen.type("Visitor", then="alt+o")
    # The new engine is the last in White's list, which the wheel runs through.
    screen.click(dialog, 260, 232, button=WHEEL_DOWN, times=3)
    screen.press("alt+f", "alt+s", *str(size), "alt+t", "Down", "alt+p")
    return screen.focus("qiju.* vs")


def played(screen: Desktop) -> list[str]:
    commands, replies = ((screen.home / name).read_text() for name in ("commands", "replies"))
    return moves_of(zip(commands.splitlines(), replies.split("\n\n")[:-1], strict=False))


def moves_after(screen: Desktop, known: list[str], click: Callable[[], None] | None) -> list[str] | None:
    """Quarry drops a click that comes while it is busy. One more on the same square does no harm."""
    if click:
        click()
    moves = played(screen)
    return moves if len(moves) > len(known) else None


def play(screen: Desktop, window: str, engine: list[str], size: int, picture: Path | None) -> None:
    left, top, length = wait_for("the board", lambda: screen.longest_line(window, GRID_COLOUR))
    chance, moves = random.Random(size), list[str]()
    while True:
        position, legal = ask(engine, moves, "get_position", "legal_moves")
        if not legal:
            return
        is_person, click = position.endswith("X"), None
        if legal == "pass":  # Quarry skips it
            is_person, legal = not is_person, ask(engine, moves, "play white pass", "legal_moves")[1]
        if is_person:
            if picture and len(moves) == 30:
                screen.photograph(picture, window)
            point = chance.choice(legal.split())
            x, y = ((n + 0.5) * length / size for n in (ord(point[0]) - ord("a"), int(point[1:]) - 1))
            click = partial(screen.click, window, left + x, top + y)
        moves = wait_for("a move", partial(moves_after, screen, moves, click))


def save(screen: Desktop) -> Path:
    record = screen.home / "game.sgf"
    screen.focus("qiju.* vs")
    screen.press("ctrl+s")
    screen.focus("Save As")
    screen.press("ctrl+a")
    screen.type(str(record))
    wait_for("the record", lambda: record.exists() and record.read_text().rstrip().endswith(")"))
    return record


def check(args: argparse.Namespace, screen: Desktop, size: int) -> None:
    screen.start(args.quarry)
    screen.focus("Control Center")
    screen.press("alt+n")
    screen.focus("New Game")
    add_engine(screen, args.qiju)
    window = start_game(screen, size)
    engine = [args.qiju, "--game", "othello" if size == 8 else f"othello-{size}"]
    play(screen, window, engine, size, args.picture if size == 8 else None)
    record = save(screen)
    position, result = ask(engine, played(screen), "get_position", "result")
    if ask(engine, [], f"loadsgf {record}", "get_position")[1] != position:
        sys.exit(f"the record does not lead to {position}: {record.read_text()}")
    black, white = map(int, re.findall(r"\d+", result))
    verdict = f"{'B' if black > white else 'W'}+{abs(black - white)}" if black != white else "0"
    if (
        f"RE[{verdict}]" not in record.read_text()
        or "time_left" not in (screen.home / "commands").read_text()
    ):
        sys.exit(f"expected {result}, on the clock: {record.read_text()}")
    print(f"{size}x{size}: {result}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", type=os.path.abspath)
    parser.add_argument("quarry", type=os.path.abspath)
    parser.add_argument("--size", type=int, nargs="+", default=[6, 8, 10])
    parser.add_argument("--picture", type=Path, help="where to save a picture of the 8x8 game")
    args = parser.parse_args()
    for size in args.size:
        with desktop() as screen:
            check(args, screen, size)


if __name__ == "__main__":
    main()
