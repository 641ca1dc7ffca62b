#!/usr/bin/env python3
"""Adds qiju to GoGui, and plays a whole game of each --game against it, by random clicks.

Part of the way through it runs the analysis commands. Exits 1 if a click or a command is refused.
"""

import argparse
import os
import random
import re
import shlex
import time
from functools import partial
from pathlib import Path

from desktop import Desktop, desktop, wait_for
from dialogue import ask, moves_of

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
WOOD = rb"[\xb0-\xf0][\x80-\xd0][\x30-\x90]"
MARGIN = 0.2  # of a cell
MAIN_WINDOW = "qiju"
ANALYSIS_AFTER = 16
PERSON = "black"


def exchanges(log: Path) -> list[tuple[str, str]]:
    return re.findall(r"^>> (.*)\n<< (.*)\n", log.read_text(), re.MULTILINE)


def is_answered(log: Path, command: str) -> bool:
    return command in dict(exchanges(log))


def moves_after(log: Path, known: list[str]) -> list[str] | None:
    moves = moves_of(exchanges(log))
    return moves if len(moves) > len(known) else None


def attach(screen: Desktop, engine: list[str], log: Path) -> str:
    screen.focus("GoGui")
    screen.press("alt+p", "n")
    screen.click(screen.focus("New Program"), 250, 140)
    screen.type(shlex.join(engine))
    wait_for("the engine", partial(is_answered, log, "gogui-analyze_commands"))
    screen.focus("New Program")
    screen.press("Return")
    window = screen.focus(MAIN_WINDOW)
    screen.run("xdotool", "windowmove", window, 0, 0, "windowsize", window, 780, 620, "sleep", 1)
    return window


def analyse(screen: Desktop, log: Path, picture: Path | None) -> None:
    screen.press("F8")
    dialog = screen.focus("Analyze")
    screen.run("xdotool", "windowmove", dialog, 784, 0, "windowsize", dialog, 310, 620, "sleep", 1)
    for y, command in ((25, "qiju-line"), (8, "qiju-scores")):
        screen.click(dialog, 40, y, times=2)
        wait_for(command, partial(is_answered, log, command))
    if picture:
        screen.photograph(picture)
    screen.focus(MAIN_WINDOW)


def play(args: argparse.Namespace, screen: Desktop, game: str) -> str:
    engine = [args.qiju, "gtp", "--gogui", "--game", game, "--threads", "1", "--seed", "1", "--depth", "6"]
    log = screen.start("env", f"JAVA_TOOL_OPTIONS=-Duser.home={screen.home}", args.gogui, "-verbose")
    window = attach(screen, engine, log)
    left, top, length = wait_for("the board", lambda: screen.longest_line(window, WOOD))
    step = length / (int(ask(engine, [], "gogui-rules_board_size")[0]) + 2 * MARGIN)
    chance, moves, is_analysed = random.Random(1), list[str](), False
    while True:
        side, legal = ask(engine, moves, "gogui-rules_side_to_move", "gogui-rules_legal_moves")
        if not legal:
            return f"{len(moves)} clicks. {ask(engine, moves, 'gogui-rules_final_result')[0]}"
        if side == PERSON and len(moves) >= ANALYSIS_AFTER and not is_analysed:
            analyse(screen, log, args.pictures and args.pictures / f"gogui-{game}.png")
            is_analysed = True
        time.sleep(0.4)  # GoGui ignores input while it is busy, and a double click opens a menu
        if side == PERSON and legal == "pass":
            screen.press("F2")
        elif side != PERSON and not moves:
            screen.press("F5")
        elif side == PERSON:
            point = chance.choice(legal.split())
            x, y = (step * (MARGIN + 0.5 + n) for n in (COLUMNS.index(point[0]), int(point[1:]) - 1))
            screen.click(window, left + x, top + length - y)
        moves = wait_for("a move", partial(moves_after, log, moves))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", type=os.path.abspath)
    parser.add_argument("gogui", type=os.path.abspath, help="GoGui's bin/gogui")
    parser.add_argument("--game", nargs="+", default=["othello", "tiger", "three"])
    parser.add_argument("--pictures", type=Path, metavar="DIR")
    args = parser.parse_args()
    for game in args.game:
        with desktop() as screen:
            print(f"{game}: {play(args, screen, game)}", flush=True)


if __name__ == "__main__":
    main()
