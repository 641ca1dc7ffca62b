#!/usr/bin/env python3
"""Lets Cute Games run a match of qiju against itself over UGI, in each --game.

Exits 1 on a protocol error, an adjudication, or a result that the moves do not bear out.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

POINTS = {"p1win": "1-0", "p2win": "0-1", "draw": "1/2-1/2"}


def replayed(qiju: str, game: str, moves: list[str]) -> str | None:
    script = f"position startpos moves {' '.join(moves)}\nquery result\n"
    answer = subprocess.check_output([qiju, "ugi", "--game", game], input=script, text=True)
    return POINTS.get(answer.removeprefix("response").strip())


def match(args: argparse.Namespace, game: str, folder: Path) -> None:
    (folder / "openings.txt").write_text("startpos\n")
    engine = {"path": args.qiju, "protocol": "UGI"}
    settings = {
        "games": args.games,
        "debug": True,
        "protocol": {"askturn": True},
        "openings": {"path": "openings.txt"},
        "timecontrol": {"type": "clock", "time": 1000, "increment": 10},
        "options": {"Game": game, "Threads": "1", "Hash": "16", "Tables": "none"},
        "pgn": {"enabled": True, "path": "games.pgn"},
        "engines": [{"name": "full", **engine}, {"name": "weak", "options": {"Level": "3"}, **engine}],
    }
    (folder / "settings.json").write_text(json.dumps(settings))
    log = subprocess.check_output([args.cutegames, "--settings", "settings.json"], cwd=folder, text=True)
    record = (folder / "games.pgn").read_text()
    if faults := re.findall(r".*(?:info string error|\[Adjudicated).*", log + record):
        sys.exit(f"{game}: {faults[0]}")
    games = [line.split() for line in record.splitlines() if line.startswith("1.")]
    for *words, result in games:
        if replayed(args.qiju, game, [word for word in words if not word.endswith(".")]) != result:
            sys.exit(f"{game}: {' '.join(words)} does not end in {result}")
    if len(games) != args.games:
        sys.exit(f"{game}: {len(games)} of {args.games} games were played")
    winners = Counter(re.findall(r'Winner "(\w+)', record))
    print(f"{game}: {len(games)} games, won by {dict(winners)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", type=os.path.abspath)
    parser.add_argument("cutegames", type=os.path.abspath)
    parser.add_argument("--game", nargs="+", default=["othello", "tiger", "round"])
    parser.add_argument("--games", type=int, default=20)
    args = parser.parse_args()
    for game in args.game:
        with tempfile.TemporaryDirectory() as folder:
            match(args, game, Path(folder))


if __name__ == "__main__":
    main()
