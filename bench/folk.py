#!/usr/bin/env python3
"""Measures the folk games on one thread, and prints Markdown.

speed      perft and search speed of each game
depth      the time to --depth in each game, beside another qiju (--peer); the slowest there come first
path       the same search with the game built in and loaded from its file
openspiel  morris to depth 5 against OpenSpiel's alpha_beta_search (needs `pip install open-spiel`)
random     depth 8 against a random mover, with each colour; exits 1 at a loss from a start
           that a short search cannot prove lost
weights    the built-in weights against the defaults at depth 4, each random opening with both colours
long-wins  how many of the won positions in --positions are won within 200 plies, without tables,
           against the tables in --tables
sanmill    morris against Sanmill (--peer, the path of `tgf`), each random opening with both colours
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

from gtp import Gtp, engine
from sanmill import Sanmill, sanmill

FILES = sorted((Path(__file__).resolve().parent.parent / "assets" / "games").glob("*.toml"))
GAMES = {file.stem.split("-", 1)[1]: file for file in FILES}
SAMPLED_PLIES = (0, 8, 16, 24, 32)
PERFT_SECONDS = 0.05
DEEPEST_PERFT = 100
SEARCH_NODES = 400_000
LONGEST_GAME = 400
LONGEST_MATCH_GAME = 150
LONGEST_WIN = 200
OPENING_PLIES = 6
SANMILL_PLIES = 4
COLOURS = ("black", "white")


def sample(binary: str, game: str) -> list[str]:
    """Positions of random games played one after another, the same in every run."""
    rng = random.Random(1)
    positions: list[str] = []
    with engine(binary, game) as qiju:
        while len(positions) <= SAMPLED_PLIES[-1]:
            if qiju.result() != "none":
                qiju.ask("clear_board")
            positions.append(qiju.ask("get_position"))
            qiju.play_at_random(rng)
    return [positions[ply] for ply in SAMPLED_PLIES]


def reports(binary: str, game: str, positions: list[str], *limit: str) -> list[Any]:
    command = [binary, "analyze", "-", "--game", game, "--threads", "1", "--hash", "16", "--json", *limit]
    command += ["--tables", "none"]
    output = subprocess.check_output(command, input="\n".join(positions), encoding="utf-8")
    return [json.loads(line) for line in output.splitlines()]


def analyze(binary: str, game: str, positions: list[str]) -> tuple[int, float]:
    """Nodes and seconds, over all positions."""
    found = reports(binary, game, positions, "--nodes", str(SEARCH_NODES))
    return sum(report["nodes"] for report in found), sum(report["seconds"] for report in found)


def perft_speed(qiju: Gtp, position: str) -> float:
    """Millions of leaves a second, at the first depth that takes long enough to time."""
    qiju.ask(f"set_position {position}")
    depth, leaves, seconds = 0, 0, 0.0
    while seconds < PERFT_SECONDS and depth < DEEPEST_PERFT:
        depth += 1
        started = time.perf_counter()
        leaves = int(qiju.ask(f"perft {depth}"))
        seconds = time.perf_counter() - started
    return leaves / seconds / 1e6


def speed(args: argparse.Namespace) -> int:
    print("| game | perft from the start, M leaves/s | from ply 24 | search, M nodes/s | nodes |")
    print("|---|--:|--:|--:|--:|")
    for game in args.game:
        positions = sample(args.binary, game)
        with engine(args.binary, game) as qiju:
            early, late = (perft_speed(qiju, positions[SAMPLED_PLIES.index(ply)]) for ply in (0, 24))
        nodes, seconds = analyze(args.binary, game, positions)
        print(f"| {game} | {early:.0f} | {late:.0f} | {nodes / seconds / 1e6:.1f} | {nodes} |", flush=True)
    return 0


def time_to_depth(args: argparse.Namespace) -> int:
    rows = []
    for game in args.game:
        positions = sample(args.binary, game)
        runs = (reports(build, game, positions, "--depth", args.depth) for build in (args.peer, args.binary))
        theirs, ours = (sum(report["seconds"] for report in run) for run in runs)
        rows.append((theirs, ours, game))
    print("| game | seconds | the peer's | ratio |\n|---|--:|--:|--:|")
    for theirs, ours, game in sorted(rows, reverse=True):
        print(f"| {game} | {ours:.3f} | {theirs:.3f} | {ours / theirs:.2f} |")
    return 0


def path(args: argparse.Namespace) -> int:
    print("| game | built in, M nodes/s | from its file | same nodes |\n|---|--:|--:|---|")
    status = 0
    for game in args.game:
        positions = sample(args.binary, game)
        names = (game, str(GAMES[game]))
        runs = [analyze(args.binary, name, positions) for name in names]
        speeds = " | ".join(f"{nodes / seconds / 1e6:.1f}" for nodes, seconds in runs)
        is_same = runs[0][0] == runs[1][0]
        print(f"| {game} | {speeds} | {'yes' if is_same else 'no'} |", flush=True)
        status |= not is_same
    return status


def morris_position(state: Any) -> str:
    """An OpenSpiel state in qiju's notation. Its first player, W, is our Black."""
    board, facts = str(state).split("\n\n")[:2]
    cells = "".join({"W": "X", "B": "O", ".": "-"}.get(symbol, "") for symbol in board)
    hands = facts.split("Men to deploy:")[1].split()[:2]
    return " ".join([cells, "XO"[state.current_player()], *hands])


def morris_material(state: Any) -> float:
    first, second = str(state).split("Num men:")[1].split()[:2]
    return (int(first) - int(second)) / 9


def openspiel(args: argparse.Namespace) -> int:
    game = import_module("pyspiel").load_game("nine_mens_morris")
    search = import_module("open_spiel.python.algorithms.minimax").alpha_beta_search
    state, rng = game.new_initial_state(), random.Random(1)
    print("| depth 5 from ply | qiju, ms | OpenSpiel counting men, ms | ratio |\n|---|--:|--:|--:|")
    for ply in range(SAMPLED_PLIES[-1] + 1):
        if ply in SAMPLED_PLIES:
            # The first search of a process also pays for its memory. Each starts with an empty table.
            runs = reports(args.binary, "morris", [morris_position(state)] * 3, "--depth", "5")
            assert len({run["nodes"] for run in runs}) == 1
            ours = min(run["seconds"] for run in runs)
            started = time.perf_counter()
            search(game, state, morris_material, maximum_depth=5, maximizing_player_id=0)
            theirs = time.perf_counter() - started
            print(f"| {ply} | {ours * 1e3:.2f} | {theirs * 1e3:.1f} | {theirs / ours:.0f} |")
        mover = state.current_player()
        while state.current_player() == mover:
            state.apply_action(rng.choice(state.legal_actions()))
    return 0


def play_random_mover(qiju: Gtp, colour: str, rng: random.Random) -> str:
    qiju.ask("clear_board")
    for _ in range(LONGEST_GAME):
        if qiju.result() != "none":
            break
        if qiju.turn() == colour:
            qiju.ask(f"genmove {colour}")
        else:
            qiju.play_at_random(rng)
    return {colour: "won", "draw": "drawn", "none": "unfinished"}.get(qiju.result(), "lost")


def weights_flag(args: argparse.Namespace) -> list[str]:
    return ["--weights", args.weights] if args.weights else []


def proven_loser(binary: str, game: str) -> str | None:
    command = [binary, "solve", "--game", game, "--threads", "1", "--nodes", str(SEARCH_NODES), "--json"]
    report = json.loads(subprocess.check_output(command))
    mover = "XO".index(report["position"].split()[1])
    return {"loss": COLOURS[mover], "win": COLOURS[1 - mover]}.get(report["result"])


def random_mover(args: argparse.Namespace) -> int:
    endings = ("won", "drawn", "unfinished", "lost")
    print(f"| game | as Black: {', '.join(endings)} | as White |\n|---|---|---|")
    lost = 0
    for game in args.game:
        rng = random.Random(1)
        cells = []
        doomed = proven_loser(args.binary, game)
        with engine(args.binary, game, "--depth", "8", *weights_flag(args)) as qiju:
            for colour in COLOURS:
                tally = Counter(play_random_mover(qiju, colour, rng) for _ in range(args.games // 2))
                cells.append(", ".join(str(tally[ending]) for ending in endings))
                if colour == doomed:
                    cells[-1] += " (a lost start)"
                else:
                    lost += tally["lost"]
        print(f"| {game} | {' | '.join(cells)} |", flush=True)
    return int(lost > 0)


def play_pair(first: Gtp, second: Gtp, rng: random.Random) -> list[str]:
    """How `first` fares from one random opening, as Black and as White."""
    first.ask("clear_board")
    for _ in range(OPENING_PLIES):
        if first.result() == "none":
            first.play_at_random(rng)
    opening, turn = first.ask("get_position"), first.turn()
    endings = []
    for colour in COLOURS:
        for player in (first, second):
            player.ask(f"set_position {opening}")
        for ply in range(COLOURS.index(turn), LONGEST_MATCH_GAME):
            side = COLOURS[ply % 2]
            mover, waiter = (first, second) if side == colour else (second, first)
            move = mover.ask(f"genmove {side}")
            if move.lower() == "pass":
                break
            waiter.ask(f"play {side} {move}")
        endings.append({colour: "won", "draw": "drawn", "none": "drawn"}.get(first.result(), "lost"))
    return endings


def weights(args: argparse.Namespace) -> int:
    print("| game | won | drawn | lost |\n|---|--:|--:|--:|")
    for game in args.game:
        rng = random.Random(1)
        with (
            engine(args.binary, game, "--depth", "4", *weights_flag(args)) as fitted,
            engine(args.binary, game, "--depth", "4", "--weights", "none") as plain,
        ):
            tally = Counter(
                ending for _ in range(args.games // 2) for ending in play_pair(fitted, plain, rng)
            )
        print(f"| {game} | {tally['won']} | {tally['drawn']} | {tally['lost']} |", flush=True)
    return 0


def player_flags(args: argparse.Namespace) -> list[str]:
    limit = ["--nodes", args.nodes] if args.nodes else ["--time", args.time]
    return ["--tables", "none", "--no-book", *limit, *weights_flag(args)]


def convert(winner: Gtp, tables: Gtp, position: str) -> str:
    """How a won position ends. The tables never lose again once they have a draw."""
    for player in (winner, tables):
        player.ask(f"set_position {position}")
    colour = winner.turn()
    for _ in range(LONGEST_WIN // 2):
        tables.ask(f"play {colour} {winner.ask(f'genmove {colour}')}")
        if tables.result() != "none":
            break
        analysis = tables.ask("analyze depth 1").split()
        if analysis[analysis.index("score") + 1] != "loss":
            return "let slip"
        reply = f"play {tables.turn()} {analysis[analysis.index('pv') + 1]}"
        for player in (winner, tables):
            player.ask(reply)
        if tables.result() != "none":
            break
    return {colour: "won", "none": "too slow"}.get(tables.result(), "let slip")


def long_wins(args: argparse.Namespace) -> int:
    endings = ("won", "let slip", "too slow")
    print(f"| game | {' | '.join(endings)} |\n|---|--:|--:|--:|")
    for file in args.positions:
        positions = [line.split(";")[0] for line in file.read_text().splitlines() if line.strip()]
        with (
            engine(args.binary, file.stem, *player_flags(args)) as winner,
            engine(args.binary, file.stem, "--tables", args.tables) as tables,
        ):
            for position in positions:
                tables.ask(f"set_position {position}")
                if "score win" not in tables.ask("analyze depth 1"):
                    sys.exit(f"the tables in {args.tables} have no win for {position}")
            tally = Counter(convert(winner, tables, position) for position in positions)
        print(f"| {file.stem} | {' | '.join(str(tally[ending]) for ending in endings)} |", flush=True)
    return 0


def play_sanmill(qiju: Gtp, peer: Sanmill, colour: str, opening: list[str]) -> str:
    qiju.ask("clear_board")
    peer.tell("ucinewgame")
    moves: list[str] = []
    while qiju.result() == "none" and len(moves) < LONGEST_GAME:
        side = qiju.turn()
        if len(moves) >= len(opening) and side == colour:
            moves.append(qiju.ask(f"genmove {side}").lower())
            continue
        legal = qiju.ask("legal_moves").lower().split()
        move = opening[len(moves)] if len(moves) < len(opening) else peer.move(moves, legal)
        if move is None:
            break
        qiju.ask(f"play {side} {move}")
        moves.append(move)
    return {colour: "won", "draw": "drawn", "none": "drawn"}.get(qiju.result(), "lost")


def ended_seconds() -> float:
    """The processor time of the programs that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def against_sanmill(args: argparse.Namespace) -> int:
    rng = random.Random(args.seed)
    with engine(args.binary, "morris", *player_flags(args)) as qiju:
        points = qiju.ask("legal_moves").lower().split()
        openings = [rng.sample(points, SANMILL_PLIES) for _ in range(args.games // 2)]
        with sanmill(args.peer, args.peer_limit) as peer:
            tally = Counter(
                play_sanmill(qiju, peer, colour, moves) for moves in openings for colour in COLOURS
            )
        theirs = ended_seconds()
    ours, games = ended_seconds() - theirs, tally.total()
    score = (tally["won"] + tally["drawn"] / 2) / games
    print("| won | drawn | lost | score | qiju's CPU seconds a game | Sanmill's |\n|--:|--:|--:|--:|--:|--:|")
    print(
        f"| {tally['won']} | {tally['drawn']} | {tally['lost']} | {score:.1%} "
        f"| {ours / games:.2f} | {theirs / games:.2f} |"
    )
    return 0


def main() -> int:
    measures = {
        "speed": speed,
        "depth": time_to_depth,
        "path": path,
        "openspiel": openspiel,
        "random": random_mover,
        "weights": weights,
        "long-wins": long_wins,
        "sanmill": against_sanmill,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", help="the path of qiju")
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--game", nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--games", type=int, default=100, help="games in each match (default 100)")
    parser.add_argument("--weights", help="for matches: a file from `qiju train`, or none")
    parser.add_argument("--positions", nargs="+", type=Path, help="long-wins: files named GAME.txt")
    parser.add_argument("--tables", help="long-wins: the folder of the tables")
    parser.add_argument("--peer", help="the path of the other program")
    parser.add_argument("--depth", default="12", help="for `depth` (default 12)")
    parser.add_argument("--peer-limit", default="movetime 10", help="its limit for an action, or `nodes N`")
    parser.add_argument("--seed", type=int, default=1, help="sanmill: for the openings")
    parser.add_argument("--time", default="0.02", help="long-wins, sanmill: qiju's seconds for a move")
    parser.add_argument("--nodes", help="or its nodes, which other work on the machine does not disturb")
    args = parser.parse_args()
    needs = {"long-wins": ("positions", "tables"), "sanmill": ("peer",), "depth": ("peer",)}
    for flag in needs.get(args.measure, ()):
        if not getattr(args, flag):
            parser.error(f"{args.measure} needs --{flag}")
    return measures[args.measure](args)


if __name__ == "__main__":
    sys.exit(main())
