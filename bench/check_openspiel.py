#!/usr/bin/env python3
"""Plays random games of morris and othello in qiju and in OpenSpiel, and compares every turn.

Needs `pip install open-spiel`. Exits 1 at the first difference in legal moves or results, apart
from those that docs/games.md lists for morris.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

from gtp import Gtp, engine

pyspiel = import_module("pyspiel")

State = Any
Turns = dict[str, list[int]]  # a move in qiju's notation, and OpenSpiel's actions for it

MORRIS_ROWS = ["adg", "bdf", "cde", "abcefg", "cde", "bdf", "adg"]
MORRIS_POINTS = [f"{column}{row}" for row, columns in enumerate(MORRIS_ROWS, 1) for column in columns]
COLOURS = ["black", "white"]


class Difference(Exception):
    pass


def othello_turns(state: State) -> Turns:
    return {state.action_to_string(action): [action] for action in state.legal_actions()}


def morris_turns(state: State) -> Turns:
    turns: Turns = {}
    for action in state.legal_actions():
        words = state.action_to_string(action).split()  # "Point 4" or "Move 6 -> 7"
        move = "-".join(MORRIS_POINTS[int(word)] for word in words if word.isdigit())
        after = state.child(action)
        if after.current_player() == state.current_player():  # the removal is a ply of its own
            turns |= {f"{move}x{MORRIS_POINTS[victim]}": [action, victim] for victim in after.legal_actions()}
        else:
            turns[move] = [action]
    return turns


GAMES: dict[str, tuple[str, Callable[[State], Turns]]] = {
    "morris": ("nine_mens_morris", morris_turns),
    "othello": ("othello", othello_turns),
}


def play_game(qiju: Gtp, game: str, rng: random.Random, tally: Counter[str]) -> None:
    name, turns_of = GAMES[game]
    state = pyspiel.load_game(name).new_initial_state()
    qiju.ask("clear_board")
    while not state.is_terminal():
        if "repetition" in qiju.ask("result"):
            # OpenSpiel plays on, so qiju starts afresh from the same position.
            qiju.ask(f"set_position {qiju.ask('get_position')}")
            tally["repetitions played through"] += 1
        turns, ours = turns_of(state), qiju.ask("legal_moves").lower().split()
        if sorted(turns) != sorted(ours):
            raise Difference(f"only one side allows {sorted(set(turns) ^ set(ours))}")
        move = rng.choice(sorted(turns))
        qiju.ask(f"play {COLOURS[state.current_player()]} {move}")
        for action in turns[move]:
            state.apply_action(action)
        tally["turns"] += 1

    theirs = {1.0: "black", -1.0: "white", 0.0: "draw"}[state.returns()[0]]
    result = qiju.ask("result")
    if game == "morris" and theirs == "draw" and (result.startswith("none") or "repetition" in result):
        tally["stopped by OpenSpiel's move limit"] += 1
    elif result.startswith(theirs):
        tally[f"{theirs} results"] += 1
    else:
        raise Difference(f"OpenSpiel's result is {theirs}, and qiju's {result}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the path of qiju")
    parser.add_argument("--games", type=int, default=1000, help="how many of each game (default 1000)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    for game in GAMES:
        with engine(args.binary, game) as qiju:
            tally: Counter[str] = Counter()
            try:
                for _ in range(args.games):
                    play_game(qiju, game, rng, tally)
            except Difference as difference:
                print(f"{game} {qiju.ask('get_position')}: {difference}", file=sys.stderr)
                return 1
            counts = ", ".join(f"{count} {what}" for what, count in sorted(tally.items()))
            print(f"{game}: {args.games} games agree ({counts})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
