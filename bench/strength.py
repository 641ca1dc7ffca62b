#!/usr/bin/env python3
"""Measures playing strength with `qiju match`, on one thread and, but for `book`, without books.

ntest     against NTest (--peer, with the contents of its src/resource beside it) at its --peer-level,
          with --own-seconds a game
release   against another qiju (--peer), each with the same seconds for a game
anchored  each level against the same level of another qiju (--peer)
zebra     against Zebra (--peer), each with the same seconds for a game
rhino     against gtp-rhino (--peer), which searches to fixed depths
learned   the built-in weights against the untrained evaluation at equal time, in each Othello variant
book      the built-in book against none, each with the same seconds for a game
reduced   each folk game's search with its reductions against without, at equal nodes
levels    each level against the one below, in each game
losses    the discs that each level loses a move, beside the players of --records in the same positions
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from gtp import engine

SCRIPTS = Path(__file__).resolve().parent.parent / "scripts"
VARIANTS = ("anti-othello", "othello-10", "othello-octagon", "othello-6")
# Megabytes of hash and gigahertz; then for each of two players the evaluation, the depth, and zeroes for
# contempt, randomness, the book and printing.
NTEST_PARAMETERS = "75 2.4\n" + "JA s12 0 0 0 0 0 0 0 0\n" * 2

JUDGES_DEPTH = 18
BLUNDER = 6

Engine = dict[str, Any]


def qiju(
    args: argparse.Namespace,
    game: str,
    flags: str = "",
    program: str = "",
    books: str = "--no-book",
    **terms: object,
) -> Engine:
    command = f"{program or args.qiju} --game {game} --hash 16 {books} --tables none {flags}"
    return {"command": command.strip(), **terms}


def play(args: argparse.Namespace, game: str, games: int, first: Engine, second: Engine) -> Any:
    """The summary of a match. A game that an engine forfeits ends the benchmark."""
    tables = [{"name": "first", **first}, {"name": "second", **second}]
    text = "".join("[[engine]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in t.items()) for t in tables)
    flags = ["--game", game, "--games", str(args.games or games), "--concurrency", str(args.concurrency)]
    flags += ["--openings", args.openings] if args.openings else []
    flags += [] if args.opening_plies is None else ["--opening-plies", str(args.opening_plies)]
    flags += ["--out", args.out] if args.out else []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "engines.toml")
        file.write_text(text)
        command = [shlex.split(args.qiju)[0], "match", "--engines", str(file), "--timeout", "900", "--json"]
        summary = json.loads(subprocess.check_output(command + flags).splitlines()[-1])
    if any(entrant["faults"] for entrant in summary["engines"]):
        sys.exit(f"forfeits in {game}: {summary['engines']}")
    return summary


def share(summary: Any) -> str:
    return f"{(summary['wins'] + summary['draws'] / 2) / summary['games']:.1%}"


def report(label: str, summary: Any) -> None:
    times = " and ".join(f"{entrant['seconds'] / summary['games']:.2f}" for entrant in summary["engines"])
    tally = f"+{summary['wins']} ={summary['draws']} -{summary['losses']}"
    error = summary["elo_error"]
    elo = "unknown" if error is None else f"{summary['elo']:+.0f} ± {error:.0f}"
    print(f"| {label} | {tally} | {share(summary)} | {elo} Elo | {times} s a game |", flush=True)


def games_of(args: argparse.Namespace) -> list[str]:
    listed = subprocess.check_output([args.qiju, "games", "--json"]).splitlines()
    return args.game or [json.loads(line)["id"] for line in listed]


def ntest(args: argparse.Namespace) -> None:
    depth, binary = int(args.peer_level or 12), Path(args.peer).absolute()
    ours = qiju(args, "othello", clock=str(args.own_seconds or 0.5))
    # Only its mode `x` stays off the network and reads commands.
    command = shlex.join([str(binary), "x", f"s{depth}"])
    if (binary.parent / "parameters.txt").read_text() != NTEST_PARAMETERS:
        sys.exit(
            f"for no book and no contempt, {binary.parent / 'parameters.txt'} must be:\n{NTEST_PARAMETERS}"
        )
    theirs = {"command": command, "folder": str(binary.parent), "protocol": "nboard", "depth": depth}
    report(f"NTest at depth {depth}", play(args, "othello", 400, ours, theirs))


def release(args: argparse.Namespace) -> None:
    for game in args.game or ["othello"]:
        control = "time" if args.each_move else "clock"
        ours = qiju(args, game, "", "", **{control: str(args.own_seconds or args.seconds)})
        theirs = qiju(args, game, "", args.peer, **{control: str(args.seconds)})
        report(game, play(args, game, 400, ours, theirs))


def anchored(args: argparse.Namespace) -> None:
    numbers = range(args.bottom_level, min(args.top_level, 9) + 1)
    print("| game |" + "".join(f" {level} |" for level in numbers))
    for game in args.game or ["othello"]:
        pairs = ([qiju(args, game, f"--level {n}", program) for program in ("", args.peer)] for n in numbers)
        print(
            f"| {game} |" + "".join(f" {share(play(args, game, 100, *pair))} |" for pair in pairs), flush=True
        )


def zebra(args: argparse.Namespace) -> None:
    adapter = shlex.join(
        [sys.executable, str(SCRIPTS / "zebra_gtp.py"), args.peer, "--seconds", f"{args.seconds:.0f}"]
    )
    ours = qiju(args, "othello", clock=str(args.own_seconds or args.seconds))
    report("Zebra", play(args, "othello", 200, ours, {"command": adapter}))


def rhino(args: argparse.Namespace) -> None:
    level = args.peer_level or "5"
    theirs = {"command": shlex.join([args.peer, "--level", level, "--book", "0"])}
    ours = qiju(args, "othello", nodes=args.nodes)
    report(f"gtp-rhino --level {level}", play(args, "othello", 200, ours, theirs))


def learned(args: argparse.Namespace) -> None:
    for game in args.game or VARIANTS:
        pair = (qiju(args, game, flags, time="0.005") for flags in ("", "--weights none"))
        report(game, play(args, game, 100, *pair))


def book(args: argparse.Namespace) -> None:
    pair = (qiju(args, "othello", books=flag, clock=str(args.seconds)) for flag in ("", "--no-book"))
    report("the book against none", play(args, "othello", 400, *pair))


def reduced(args: argparse.Namespace) -> None:
    for game in (game for game in games_of(args) if "othello" not in game):
        pair = (qiju(args, game, f"--selectivity {percent} --depth 10", nodes=3000) for percent in (73, 100))
        report(game, play(args, game, 100, *pair))


def levels(args: argparse.Namespace) -> None:
    numbers = range(args.bottom_level, args.top_level + 1)
    print("| game |" + "".join(f" {level} v {level - 1} |" for level in numbers[1:]))
    for game in games_of(args):
        engines = [qiju(args, game, f"--level {n}", time="0.1") for n in numbers]
        steps = (play(args, game, 100, *pair) for pair in zip(engines[1:], engines, strict=False))
        print(f"| {game} |" + "".join(f" {share(step)} |" for step in steps), flush=True)


def positions_played(args: argparse.Namespace) -> list[tuple[str, str]]:
    """Positions with a choice, at most one from each game and after its eighth move, and the moves played."""
    games = subprocess.check_output(
        [args.qiju, "convert", args.records, "-", "--to", "transcript"], text=True
    )
    rng, found = random.Random(1), []
    with engine(args.qiju, "othello") as board:
        for game in games.split()[: args.positions]:
            moves = [game[start : start + 2] for start in range(0, len(game), 2)]
            board.ask("clear_board")
            for move in moves[: rng.randrange(min(9, len(moves)), len(moves) + 1)]:
                if board.ask("legal_moves").lower() == "pass":
                    board.ask(f"play {board.turn()} pass")
                position, choices = board.ask("get_position"), board.ask("legal_moves").split()
                board.ask(f"play {board.turn()} {move}")
            if len(choices) > 1:
                found.append((position, move))
    return found


def losses(args: argparse.Namespace) -> None:
    played = positions_played(args)
    command = [args.qiju, "analyze", "-", "--depth", str(JUDGES_DEPTH), "--multi-pv", "64", "--json"]
    answers = subprocess.check_output(command, input="\n".join(position for position, _ in played), text=True)
    scores = [
        {line["move"]: line["score"] for line in json.loads(row)["moves"]} for row in answers.splitlines()
    ]

    def say(name: str, moves: list[str]) -> None:
        lost = [max(known.values()) - known[move.lower()] for known, move in zip(scores, moves, strict=True)]
        blunders = sum(loss >= BLUNDER for loss in lost)
        print(f"| {name} | {sum(lost) / len(lost):.2f} | {blunders / len(lost):.0%} |", flush=True)

    print(f"| in {len(played)} positions | discs lost a move | moves that lose {BLUNDER} or more |")
    say("the players", [move for _, move in played])
    for level in range(args.bottom_level, min(args.top_level, 9) + 1):
        with engine(args.qiju, "othello", "--level", str(level), "--seed", "1") as player:
            moves = []
            for position, _ in played:
                player.ask(f"set_position {position}")
                moves.append(player.ask(f"reg_genmove {player.turn()}"))
        say(f"level {level}", moves)


def main() -> None:
    parts = {
        part.__name__: part
        for part in (ntest, release, anchored, zebra, rhino, learned, book, reduced, levels, losses)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("qiju")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--peer", metavar="PATH", help="the other program")
    parser.add_argument("--openings", metavar="FILE")
    parser.add_argument("--opening-plies", type=int, help="random moves in a generated opening")
    parser.add_argument("--records", metavar="FILE", help="games of Othello between people")
    parser.add_argument("--positions", type=int, default=2000, help="how many of theirs are judged")
    parser.add_argument("--game", nargs="+", metavar="ID")
    parser.add_argument("--games", type=int, help="in each match")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=2, help="for each side of a game")
    parser.add_argument("--each-move", action="store_true", help="release: the seconds are for each move")
    parser.add_argument("--own-seconds", type=float, help="for qiju instead, to match what the peer uses")
    parser.add_argument("--peer-level", help="NTest's depth (12), or gtp-rhino's level (5: minutes a game)")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each move against gtp-rhino")
    parser.add_argument("--bottom-level", type=int, default=1)
    parser.add_argument("--top-level", type=int, default=10)
    parser.add_argument("--out", metavar="DIR", help="keep a match against a peer here, and resume it")
    args = parser.parse_args()
    if args.part in ("ntest", "release", "anchored", "zebra", "rhino") and not args.peer:
        parser.error(f"{args.part} needs --peer")
    if args.part == "losses" and not args.records:
        parser.error("losses needs --records")
    parts[args.part](args)


if __name__ == "__main__":
    main()
