#!/usr/bin/env python3
"""Times the installed Python package against its targets, and exits 1 if it misses one.

Each figure is the best of three runs. All but the last row are on one thread.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyspiel  # type: ignore[import-not-found]

import qiju

POSITIONS = 200_000
# The text, and whether it meets its target.
Row = tuple[str, bool]


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def openspiel_steps(count: int) -> None:
    game, rng = pyspiel.load_game("othello"), random.Random(1)
    state = game.new_initial_state()
    for _ in range(count):
        state.apply_action(rng.choice(state.legal_actions()))
        if state.is_terminal():
            state = game.new_initial_state()
        state.observation_tensor()
        state.legal_actions_mask()


def own_steps(size: int, count: int) -> None:
    games = qiju.Environment("othello", size, threads=1, seed=1)
    for _ in range(count // size):
        games.step(games.random_actions())


def steps() -> Iterator[Row]:
    """Of random Othello games, each with its observation and mask."""
    peer = 50_000 / seconds(lambda: openspiel_steps(50_000))
    for size, count, least in [(1024, 2048 * 1024, 50), (1, 200_000, 2)]:
        own = count / seconds(lambda size=size, count=count: own_steps(size, count))  # type: ignore[misc]
        ratio = f"{own / peer:.1f} times OpenSpiel's {peer:,.0f}"
        text = f"steps in batches of {size}: {own:,.0f} a second, {ratio}"
        yield text, own >= least * peer


def random_boards(count: int) -> list[qiju.Board]:
    board, boards, rng = qiju.Board(), [], random.Random(1)
    for _ in range(count):
        board = board.copy() if board.outcome is None else qiju.Board()
        board.play(rng.choice(board.legal_moves()))
        boards.append(board)
    return boards


def evaluations() -> Iterator[Row]:
    boards, engine = random_boards(POSITIONS), qiju.Engine(threads=1)
    cells, turns, _ = qiju.to_arrays(boards)
    batch = seconds(lambda: engine.evaluate_batch(cells, turns))
    loop = seconds(lambda: [engine.evaluate(board) for board in boards])
    text = f"evaluate_batch: {POSITIONS / batch:,.0f} a second, {loop / batch:.1f} times a loop"
    yield text, loop >= 3 * batch


def calls() -> Iterator[Row]:
    board, moves = qiju.Board(), random_boards(50)[-1].moves

    def work() -> None:
        for _ in range(10_000):
            for move in moves:
                board.play(move)
            for _ in moves:
                board.undo()

    time = seconds(work)
    yield f"a million calls of play and undo: {time:.2f} s", time <= 2


def look_ups(program: str, game: str) -> Iterator[Row]:
    """Of positions drawn evenly from the whole game, with the program's start."""
    with tempfile.TemporaryDirectory() as folder:
        tables, file = qiju.Tables(game, folder), Path(folder, "positions.txt")
        tables.build()
        positions = tables.sample(POSITIONS, seed=1)
        file.write_text("".join(f"{board.position}\n" for board in qiju.to_boards(game, *positions)))
        command = [program, "table", "probe", str(file), "--game", game, "--tables", folder, "--json"]
        ways: dict[str, Callable[[], object]] = {
            "Tables.probe": lambda: qiju.Tables(game, folder).probe(*positions),
            "table probe": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        }
        for name, work in ways.items():
            each = seconds(work) / POSITIONS * 1e6
            yield f"{name} in {game}: {each:.2f} µs", each <= 5


def searches(nodes: int) -> Iterator[Row]:
    def work(count: int) -> None:
        engines, board = [qiju.Engine(threads=1, hash=32) for _ in range(count)], qiju.Board(moves="f5 d6 c3")
        with ThreadPoolExecutor(count) as pool:
            [*pool.map(lambda engine: engine.search(board, nodes=nodes), engines)]

    one, two = seconds(lambda: work(1)), seconds(lambda: work(2))
    yield f"two searches on two threads: {two:.2f} s, where one takes {one:.2f}", two <= 1.2 * one


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", help="the program")
    parser.add_argument("--game", default="six", help="of the look-ups")
    parser.add_argument("--nodes", type=int, default=10_000_000, help="of each search")
    arguments, status = parser.parse_args(), 0
    probes = look_ups(arguments.qiju, arguments.game)
    for part in [steps(), evaluations(), calls(), probes, searches(arguments.nodes)]:
        for text, is_met in part:
            print(text if is_met else f"{text}; that misses the target", flush=True)
            status |= not is_met
    return status


if __name__ == "__main__":
    sys.exit(main())
