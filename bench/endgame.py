#!/usr/bin/env python3
"""Measures the solver and the search on a file of positions, one on each line.

solve    solves each problem, in turns with another qiju, Egaroucid or Edax if given
scaling  the same, for qiju on one thread and on several
guess    how often a search of fixed depth or time finds a best move, and by how much its score errs

OBF lines give each move's exact score, which `guess` needs. The other parts exit 1 if an answer differs
from the file's or from another program's. Times and nodes are as each program reports them, without start-up.
"""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any


@dataclass
class Problem:
    position: str
    scores: dict[str, int]

    @property
    def value(self) -> int:
        return max(self.scores.values())


@dataclass
class Answer:
    position: str
    best: str
    score: int | str  # The result, in a game that has no score.
    seconds: float
    nodes: int


@dataclass
class Peer:
    """Another Othello solver's command line, and the row that it prints for a position solved exactly."""

    name: str
    flags: str
    entry_bytes: int
    row: str


CLOCK = r"(?P<clock>[\d:]+\.\d+)"
PEERS = [
    Peer(
        "Egaroucid",
        "-level 60 -nobook -threads {threads} -hash {bits} -solve",
        24,
        rf"@100%\| *(?P<best>\w+)\| *(?P<score>[+-]\d+)\| *{CLOCK}\| *(?P<nodes>\d+)\|",
    ),
    Peer(
        "Edax",
        "-level 60 -book-usage off -verbose 1 -n-tasks {threads} -hash-table-size {bits} -solve",
        27,  # 24, and two more tables of a sixteenth of the size.
        rf"\| +\d+ +(?P<score>[+-]\d+) +{CLOCK} +(?P<nodes>\d+) [ \d]+(?P<best>\w+)",
    ),
]

Solver = Callable[[list[str]], list[Answer]]


def read_problems(path: Path, first: int | None) -> list[Problem]:
    lines = [line.partition(";") for line in path.read_text().splitlines() if line.strip()][:first]
    return [
        Problem(position, {move.lower(): int(n) for move, n in re.findall(r"(\w+):([+-]?\d+)", scores)})
        for position, _, scores in lines
    ]


def ask_qiju(args: argparse.Namespace, qiju: str, positions: list[str], *flags: str) -> list[dict[str, Any]]:
    command = [qiju, *flags, "-", "--game", args.game, "--hash", str(args.hash), "--jobs", "1", "--json"]
    printed = subprocess.check_output(command, input="\n".join(positions) + "\n", text=True)
    return [json.loads(line) for line in printed.splitlines()]


def solve_with_qiju(args: argparse.Namespace, qiju: str, threads: int, positions: list[str]) -> list[Answer]:
    return [
        Answer(a["position"], a["best"], a.get("score", a["result"]), a["seconds"], a["nodes"])
        for a in ask_qiju(args, qiju, positions, "solve", "--threads", str(threads))
    ]


def solve_with_peer(args: argparse.Namespace, peer: Peer, binary: Path, positions: list[str]) -> list[Answer]:
    bits = round(math.log2(args.hash * 2**20 / peer.entry_bytes))
    flags = peer.flags.format(threads=args.threads, bits=bits).split()
    with tempfile.NamedTemporaryFile("w") as file:
        # Egaroucid misreads a line with more than the board and the side, and gives no score for a pass.
        file.writelines(f"{position[:-2].replace('/', '')} {mover(position)}\n" for position in positions)
        file.flush()
        # Edax looks for its weights under the working folder.
        command = [str(binary.absolute()), *flags, file.name]
        done = subprocess.run(command, cwd=binary.parent, input="", capture_output=True, text=True)
    rows = list(re.finditer(peer.row, done.stdout))
    if len(rows) != len(positions):
        sys.exit(f"{done.stdout}{done.stderr}\n{peer.name} solved {len(rows)} of {len(positions)} problems")
    answers = []
    for position, row in zip(positions, rows, strict=True):
        best, sign = (row["best"].lower(), 1) if position.endswith(mover(position)) else ("pass", -1)
        answers.append(
            Answer(position, best, sign * int(row["score"]), seconds(row["clock"]), int(row["nodes"]))
        )
    return answers


def mover(position: str) -> str:
    """Who places the next disc, in an Othello position as qiju prints it: with a / between the rows."""
    board, side = position.split()
    for ours, theirs in ("XO", "OX") if side == "X" else ("OX", "XO"):
        for gap in ("", ".{7}", ".{8}", ".{9}"):
            between = f"({gap}{theirs})+{gap}"
            if re.search(f"-{between}{ours}|{ours}{between}-", board):
                return ours
    sys.exit(f"{position}: the game is over, so a peer has nothing to solve")


def seconds(clock: str) -> float:
    units = (1, 60, 3600, 86400)
    return sum(float(part) * unit for part, unit in zip(reversed(clock.split(":")), units, strict=False))


def take_turns(solvers: dict[str, Solver], problems: list[Problem]) -> dict[str, list[Answer]]:
    """Every program's answers, checked. The first is a qiju, which turns lines of moves into boards."""
    positions = [problem.position for problem in problems]
    answers: dict[str, list[Answer]] = {}
    for name, solver in solvers.items():
        answers[name] = solver(positions)
        positions = [found.position for found in answers[name]]
    for problem, *found in zip(problems, *answers.values(), strict=True):
        value = problem.value if problem.scores else found[0].score
        if not all(
            a.score == value and (not problem.scores or problem.scores.get(a.best) == value) for a in found
        ):
            said = ", ".join(f"{name} {a.best} {a.score}" for name, a in zip(answers, found, strict=True))
            sys.exit(f"{problem.position}: {said}" + (f"; the file has {value}" if problem.scores else ""))
    return answers


def compare(solvers: dict[str, Solver], problems: list[Problem], batch: int) -> None:
    def effort(answers: list[Answer]) -> tuple[float, int]:
        return sum(found.seconds for found in answers), sum(found.nodes for found in answers)

    def row(label: str, answers: dict[str, list[Answer]]) -> None:
        cells = "".join(
            f" {time:.2f} | {nodes / 1e6:,.1f} |" for time, nodes in map(effort, answers.values())
        )
        print(f"| {label} |{cells}", flush=True)

    print("| line |" + "".join(f" {name} seconds | million nodes |" for name in solvers))
    print("|---|" + "---:|---:|" * len(solvers))
    so_far: dict[str, list[Answer]] = {name: [] for name in solvers}
    for start in range(0, len(problems), batch):
        end = min(start + batch, len(problems))
        answers = take_turns(solvers, problems[start:end])
        row(f"{start + 1}-{end}" if end > start + 1 else str(end), answers)
        for name, found in answers.items():
            so_far[name] += found
    row("all", so_far)
    totals = [effort(answers) for answers in so_far.values()]
    ratios = (
        ours / first if first else math.nan
        for total in totals
        for ours, first in zip(total, totals[0], strict=True)
    )
    print("| ratio |" + "".join(f" {ratio:.2f} |" for ratio in ratios))


def solve(args: argparse.Namespace, problems: list[Problem]) -> None:
    solvers: dict[str, Solver] = {
        name: partial(solve_with_qiju, args, qiju, args.threads) for name, qiju in args.programs.items()
    }
    solvers |= {peer.name: partial(solve_with_peer, args, peer, binary) for peer, binary in args.peers}
    compare(solvers, problems, args.batch)


def scaling(args: argparse.Namespace, problems: list[Problem]) -> None:
    counts = {"one thread": 1, f"{args.threads} threads": args.threads}
    compare(
        {name: partial(solve_with_qiju, args, args.qiju, n) for name, n in counts.items()},
        problems,
        args.batch,
    )


def guess(args: argparse.Namespace, problems: list[Problem]) -> None:
    limit = ["--time", args.time] if args.time else ["--depth", str(args.depth)]
    if not all(problem.scores for problem in problems):
        sys.exit(f"{args.problems}: guess needs the moves' scores on every line")
    positions = [problem.position for problem in problems]
    for name, qiju in args.programs.items():
        answers = ask_qiju(args, qiju, positions, "analyze", *limit, "--threads", "1")
        pairs = list(zip(problems, answers, strict=True))
        best = sum(problem.scores.get(found["best"]) == problem.value for problem, found in pairs) / len(
            pairs
        )
        error = sum(abs(found["score"] - problem.value) for problem, found in pairs) / len(pairs)
        print(f"{name}, {len(pairs)} problems: {best:.1%} best moves, mean error {error:.2f}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parts = {part.__name__: part for part in (solve, scaling, guess)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("qiju")
    parser.add_argument("part", choices=parts)
    parser.add_argument("problems", type=Path)
    parser.add_argument("--game", metavar="ID", default="othello")
    parser.add_argument("--first", type=positive, help="only this many lines")
    parser.add_argument(
        "--batch", type=positive, default=1, help="problems for each turn and row of the table"
    )
    parser.add_argument("--threads", type=positive, default=2)
    parser.add_argument(
        "--hash", type=positive, default=256, help="MiB; peers take the nearest size they can"
    )
    parser.add_argument("--depth", type=int, default=12)
    parser.add_argument("--time", metavar="SECONDS", help="in place of the depth")
    parser.add_argument("--release", metavar="QIJU", help="another qiju, which takes turns with the first")
    parser.add_argument("--egaroucid", type=Path, help="Egaroucid for Console, with resources/ beside it")
    parser.add_argument("--edax", type=Path, help="Edax, with data/eval.dat beside it")
    args = parser.parse_args()
    args.programs = {"qiju": args.qiju} | ({"release": args.release} if args.release else {})
    args.peers = [(peer, binary) for peer in PEERS if (binary := getattr(args, peer.name.lower()))]
    for peer, binary in args.peers:
        if (args.part, args.game) != ("solve", "othello"):
            parser.error(f"{peer.name} runs only in solve, and only on othello")
        if not binary.is_file():
            parser.error(f"no {peer.name} at {binary}")
    problems = read_problems(args.problems, args.first)
    if not problems:
        parser.error(f"no problems in {args.problems}")
    try:
        parts[args.part](args, problems)
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
