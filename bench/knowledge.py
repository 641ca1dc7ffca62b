#!/usr/bin/env python3
"""Measures what qiju knows of the solved games with no tables on disk, on one thread. Prints Markdown.

starts   the seconds in which `solve` and `why` answer at the start of each solved game
signs    how often a score has the right sign, in won and lost positions from games at level 6; and the
         mean size of the score in drawn ones
perfect  games from the start against the tables, which vary their play: as the winner, or in a draw as
         both sides
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from statistics import fmean
from typing import Any

from gtp import Gtp, engine

COLOURS = ("black", "white")
SIGNS = {"win": 1, "draw": 0, "loss": -1}
LONGEST_GAME = 400
# A drawn game is given up after this many plies.
LONGEST_DRAW = 120
POSITIONS_FROM_A_GAME = 4
MOST_GAMES = 5000
# How often the tables play any move that keeps their result, and not the one that their search likes.
VARIETY = 0.3


def rows(command: list[str], positions: list[str]) -> list[Any]:
    output = subprocess.check_output([*command, "--json"], input="\n".join(positions), text=True)
    return [json.loads(line) for line in output.splitlines()]


def results(args: argparse.Namespace, game: str, positions: list[str]) -> list[int]:
    """By the tables, for the side to move."""
    command = [args.qiju, "table", "probe", "-", "--game", game, "--tables", args.tables]
    return [SIGNS[row["result"]] for row in rows(command, positions)]


def starts(args: argparse.Namespace) -> None:
    print("| game | `solve` | seconds | `why` explains | seconds |\n|---|---|--:|---|--:|")
    for game in args.game or [row["id"] for row in rows([args.qiju, "games"], []) if row["solved"]]:
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--game", game, "--tables", folder]
            started = time.perf_counter()
            solved = rows([args.qiju, "solve", *flags, "--time", "10"], [])[0]
            solving = time.perf_counter() - started
        with tempfile.TemporaryDirectory() as folder:
            command = [args.qiju, "play", "--game", game, "--tables", folder, "--lang", "en"]
            started = time.perf_counter()
            told = subprocess.check_output(command, input="why\nquit\nquit\n", text=True)
            explaining = time.perf_counter() - started
        explains = "yes" if "With best play" in told else "no"
        value = solved["result"] if "result" in solved else solved["score"]
        print(f"| {game} | {value} | {solving:.2f} | {explains} | {explaining:.2f} |", flush=True)


def positions_played(player: Gtp) -> list[str]:
    player.ask("clear_board")
    positions: list[str] = []
    while player.result() == "none" and len(positions) < LONGEST_DRAW:
        positions.append(player.ask("get_position"))
        player.ask(f"genmove {player.turn()}")
    return positions


def player_flags(args: argparse.Namespace, empty_folder: str) -> list[str]:
    limit = ["--nodes", args.nodes] if args.nodes else ["--time", args.time]
    return ["--tables", empty_folder, *limit, *(["--weights", args.weights] if args.weights else [])]


def signs(args: argparse.Namespace) -> None:
    print("| game | won or lost | right sign | drawn | their mean size, in men |\n|---|--:|--:|--:|--:|")
    for game in args.game:
        rng, decided, drawn = random.Random(args.seed), dict[str, int](), set[str]()
        with engine(args.peer or args.qiju, game, "--level", "6", "--seed", str(args.seed)) as player:
            for _ in range(MOST_GAMES):
                played = positions_played(player)
                sample = rng.sample(played, min(POSITIONS_FROM_A_GAME, len(played)))
                found = list(zip(sample, results(args, game, sample), strict=True))
                decided |= {position: result for position, result in found if result}
                drawn |= {position for position, result in found if not result}
                if len(decided) >= args.positions:
                    break
        level = rng.sample(sorted(drawn), min(len(drawn), args.positions // 4))
        with tempfile.TemporaryDirectory() as folder:
            command = [args.qiju, "analyze", "-", "--game", game, "--threads", "1", "--hash", "16"]
            scores = [row["score"] for row in rows(command + player_flags(args, folder), [*decided, *level])]
        right = fmean(score * result > 0 for score, result in zip(scores, decided.values(), strict=False))
        size = f"{fmean(map(abs, scores[len(decided) :])):.2f}" if level else ""
        print(f"| {game} | {len(decided)} | {right:.1%} | {len(level)} | {size} |", flush=True)


def varied_move(args: argparse.Namespace, game: str, tables: Gtp, rng: random.Random) -> str:
    side, moves, after = tables.turn(), tables.ask("legal_moves").split(), []
    if rng.random() < VARIETY:
        for move in moves:
            tables.ask(f"play {side} {move}")
            after.append(tables.ask("get_position"))
            tables.ask("undo")
        left = results(args, game, after)
        # A winner who chose freely might never finish.
        if min(left) >= 0:
            return rng.choice([move for move, result in zip(moves, left, strict=True) if result == min(left)])
    return tables.ask(f"reg_genmove {side}")


def against_tables(
    args: argparse.Namespace, game: str, players: tuple[Gtp, Gtp], colour: str, rng: random.Random
) -> str:
    own, tables = players
    for player in players:
        player.ask("clear_board")
    for ply in range(LONGEST_GAME):
        if own.result() != "none":
            break
        if ply == LONGEST_DRAW and results(args, game, [own.ask("get_position")]) == [0]:
            break
        side = own.turn()
        move = own.ask(f"reg_genmove {side}") if side == colour else varied_move(args, game, tables, rng)
        for player in players:
            player.ask(f"play {side} {move}")
    return {colour: "won", "draw": "drawn", "none": "drawn"}.get(own.result(), "lost")


def perfect(args: argparse.Namespace) -> None:
    print("| game | won | drawn | lost |\n|---|--:|--:|--:|")
    for game in args.game:
        rng = random.Random(args.seed)
        with (
            tempfile.TemporaryDirectory() as folder,
            engine(args.qiju, game, *player_flags(args, folder)) as own,
            engine(args.qiju, game, "--tables", args.tables, "--nodes", "5000") as tables,
        ):
            first, (value,) = COLOURS.index(own.turn()), results(args, game, [own.ask("get_position")])
            sides = [COLOURS[(first + (value < 0)) % 2]] if value else list(COLOURS)
            colours = (sides[number % len(sides)] for number in range(args.games))
            tally = Counter(against_tables(args, game, (own, tables), colour, rng) for colour in colours)
        print(f"| {game} | {tally['won']} | {tally['drawn']} | {tally['lost']} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (starts, signs, perfect)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("qiju")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--game", nargs="+", metavar="ID")
    parser.add_argument("--tables", metavar="DIR", help="the whole tables, which judge or oppose")
    parser.add_argument("--peer", metavar="PATH", help="signs: another qiju to play the games")
    parser.add_argument("--positions", type=int, default=200, help="signs: how many won or lost ones")
    parser.add_argument("--games", type=int, default=50, help="perfect: in each match")
    parser.add_argument("--weights", help="a file from `qiju train`")
    parser.add_argument("--time", default="0.1", help="seconds for a move")
    parser.add_argument("--nodes", help="or nodes, which other work on the machine does not disturb")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.part != "starts" and not (args.game and args.tables):
        parser.error(f"{args.part} needs --game and --tables")
    parts[args.part](args)


if __name__ == "__main__":
    main()
