#!/usr/bin/env python3
"""Measures solved tables, and prints Markdown.

solutions  builds and verifies each --game in a fresh folder: one row of docs/solutions.md each
six        all of six; exits 1 if it takes 5 seconds
wolves     wolves with 4 and 5 children, beside --peer (the solve_retro program of
           shujuecn/wolves_eat_sheep_hard_solve) if given; exits 1 if not 10 times as fast
published  compares the wolves tables in --tables with the published counts; exits 1 if they differ
probe      the mean time of a probe during searches that lead into the wolves tables in --tables;
           runs a test through cargo, and exits 1 at 5 microseconds
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SMALL_GAMES = ["ox-horn", "qu", "trousers", "field", "four", "eel", "six", "six-fly"]
# From shujuecn/wolves_eat_sheep_hard_solve. For each number of children: wolves win, children win, draws.
PUBLISHED = {
    4: (33_398_108, 736, 250_156),
    5: (116_772_116, 17_068, 4_347_216),
    6: (297_510_466, 373_648, 45_335_686),
    7: (528_908_712, 5_809_608, 249_784_080),
    8: (632_903_812, 64_983_066, 773_055_122),
    9: (498_625_260, 396_276_180, 1_393_230_560),
    10: (248_291_986, 1_287_009_922, 1_439_269_692),
    11: (66_873_148, 2_337_220_544, 840_893_508),
    12: (5_790_170, 2_685_480_734, 283_300_696),
    13: (27_768, 2_230_452_736, 57_651_496),
    14: (0, 1_464_719_272, 6_222_728),
    15: (0, 784_353_248, 149_152),
}


def table(args: argparse.Namespace, folder: str, *words: str) -> list[dict[str, Any]]:
    command = [args.qiju, "table", *words, "--tables", folder, "--threads", str(args.threads), "--json"]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def child_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def solutions(args: argparse.Namespace) -> bool:
    print("| game | start | positions | longest win | build, CPU s | bytes | values verified |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for game in args.game:
        with tempfile.TemporaryDirectory() as folder:
            before = child_seconds()
            plan, built = table(args, folder, "build", "--game", game)
            seconds = child_seconds() - before
            longest = max(pair["longest"] for pair in table(args, folder, "stats", "--game", game))
            values = table(args, folder, "verify", "--game", game)[0]["values"]
        print(
            f"| `{game}` | {built['value']} | {plan['positions']:,} | {longest} | {seconds:.2f} "
            f"| {built['bytes']:,} | {values:,} |",
            flush=True,
        )
    return True


def build_seconds(args: argparse.Namespace, *words: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        table(args, folder, "build", *words)
        return time.perf_counter() - started


def six(args: argparse.Namespace) -> bool:
    seconds = build_seconds(args, "--game", "six")
    print(f"`six` on {args.threads} threads: {seconds:.2f} s")
    return seconds < 5


def wolves(args: argparse.Namespace) -> bool:
    ours = build_seconds(args, "--game", "wolves", "--max-pieces", "3,5")
    print(f"`wolves` with 4 and 5 children on {args.threads} threads: {ours:.2f} s", flush=True)
    if not args.peer:
        return True
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--data-dir", folder, "--threads", str(args.threads), "--start-k", "4", "--end-k", "5"]
        started = time.perf_counter()
        subprocess.run([args.peer, *flags], capture_output=True, check=True)
        theirs = time.perf_counter() - started
    print(f"the peer: {theirs:.1f} s, {theirs / ours:.1f} times as long")
    return theirs >= 10 * ours


def published(args: argparse.Namespace) -> bool:
    """The published table gives the children every position with shut-in wolves, even on their move."""
    print("| children | wolves win | children win | draws | longest | published, less ours |")
    print("|--:|--:|--:|--:|--:|---|")
    agrees = True
    for pair in table(args, args.tables, "stats", "--game", "wolves"):
        ours = (pair["black_wins"], pair["white_wins"], pair["draws"])
        gaps = [theirs - count for theirs, count in zip(PUBLISHED[pair["white"]], ours, strict=True)]
        agrees &= gaps[0] == 0 and gaps[1] == -gaps[2] >= 0
        cells = [f"{count:,}" for count in (pair["white"], *ours, pair["longest"])]
        print(f"| {' | '.join(cells)} | {', '.join(map(str, gaps))} |")
    return agrees


def probe(args: argparse.Namespace) -> bool:
    command = ["cargo", "test", "--release", "--lib", "probe_time", "--", "--ignored", "--nocapture"]
    environment = {**os.environ, "QIJU_TABLES": str(Path(args.tables).resolve())}
    run = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    probes, nanoseconds = map(int, re.findall(r"probes (\d+) nanoseconds (\d+)", run.stdout)[0])
    print(f"{probes:,} probes, {nanoseconds / 1000:.2f} microseconds each")
    return nanoseconds < 5000


def main() -> int:
    tasks = {task.__name__: task for task in (solutions, six, wolves, published, probe)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("qiju")
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--game", nargs="+", default=SMALL_GAMES)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--tables")
    parser.add_argument("--peer")
    args = parser.parse_args()
    if args.task in ("published", "probe") and not args.tables:
        parser.error(f"{args.task} needs --tables")
    return 0 if tasks[args.task](args) else 1


if __name__ == "__main__":
    sys.exit(main())
