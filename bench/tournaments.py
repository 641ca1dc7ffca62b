#!/usr/bin/env python3
"""Measures `qiju match`, and prints Markdown. Exits 1 if a part misses its target.

speed      1,000 Othello games at depth 1, in under 5 seconds
memory     the referee's peak memory after 10,000 and after 100,000 games (Linux)
move-time  200 games at 0.1 s a move, none lost on time
game-time  100 games at 2 s a game, none lost on time
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Far below the default, so that keeping to the clock means something.
MARGIN = "0.05"

Row = tuple[str, bool]


@dataclass
class Bench:
    qiju: str
    concurrency: int
    games: int | None
    openings: str | None

    def command(self, games: int, flags: list[str]) -> list[str]:
        engines = ["--engine", shlex.quote(self.qiju)] * 2
        counts = ["--games", str(self.games or games), "--concurrency", str(self.concurrency)]
        return [self.qiju, "match", *engines, *counts, *flags, "--json"]

    def play(self, games: int, flags: list[str]) -> Any:
        openings = ["--openings", self.openings] if self.openings else []
        output = subprocess.check_output(self.command(games, flags + openings))
        return json.loads(output.splitlines()[-1])

    def speed(self) -> Row:
        started = time.perf_counter()
        games = self.play(1000, ["--depth", "1"])["games"]
        seconds = time.perf_counter() - started
        return f"{games:,} games at depth 1 in {seconds:.2f} s", seconds < games / 200

    def memory(self) -> Row:
        games, peaks = self.games or 100_000, []
        # The last sample comes while more output is due than a pipe holds, so the referee is still there.
        samples = (games // 10, games - min(1000, games // 2))
        with tempfile.TemporaryDirectory() as folder:
            flags = ["--game", "othello-4", "--depth", "1", "--hash", "1", "--out", folder]
            with subprocess.Popen(self.command(games, flags), stdout=subprocess.PIPE) as referee:
                assert referee.stdout
                for played, _ in enumerate(referee.stdout, 1):
                    if played in samples:
                        status = Path(f"/proc/{referee.pid}/status").read_text()
                        peaks += [int(kib) / 1024 for kib in re.findall(r"VmHWM:\s*(\d+)", status)]
        text = ", ".join(f"{peak:.1f} MiB after {n:,} games" for peak, n in zip(peaks, samples, strict=True))
        return text, peaks[1] < peaks[0] + 1

    def clock(self, games: int, flags: list[str]) -> Row:
        summary = self.play(games, [*flags, "--margin", MARGIN])
        late = sum(engine["faults"].get("time", 0) for engine in summary["engines"])
        faults = sum(sum(engine["faults"].values()) for engine in summary["engines"])
        seconds = sum(engine["seconds"] for engine in summary["engines"]) / summary["games"] / 2
        text = f"{summary['games']} games with `{shlex.join(flags)} --margin {MARGIN}`: {late} lost on time"
        return f"{text}, {faults - late} by other faults; {seconds:.2f} s a side in a game", faults == 0


PARTS: dict[str, Callable[[Bench], Row]] = {
    "speed": Bench.speed,
    "memory": Bench.memory,
    "move-time": lambda bench: bench.clock(200, ["--time", "0.1"]),
    "game-time": lambda bench: bench.clock(100, ["--clock", "2"]),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--qiju", default="target/release/qiju", metavar="PATH")
    parser.add_argument("--concurrency", type=int, default=1, metavar="N")
    parser.add_argument("--games", type=int, metavar="N", help="instead of each part's own number")
    parser.add_argument("--openings", metavar="FILE", help="for 8x8 Othello [generated]")
    arguments = vars(parser.parse_args())
    parts, bench = arguments.pop("parts"), Bench(**arguments)
    print("| part | result | target |\n|---|---|---|")
    all_met = True
    for part in parts:
        text, is_met = PARTS[part](bench)
        print(f"| {part} | {text} | {'met' if is_met else 'missed'} |", flush=True)
        all_met &= is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
