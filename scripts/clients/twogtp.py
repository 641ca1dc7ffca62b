#!/usr/bin/env python3
"""Lets gogui-twogtp run a match with qiju as both players and as the referee, in each --game.

Exits 1 on a protocol error, or if the three programs do not agree on a result.
"""

import argparse
import csv
import os
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

COLUMNS = "game black white referee swapped duplicate length black_s white_s black_cpu white_cpu failed cause"


def match(args: argparse.Namespace, game: str, folder: Path) -> None:
    engine = [args.qiju, "gtp", "--gogui", "--game", game, "--threads", "1", "--hash", "16"]
    size = subprocess.check_output(engine, input="gogui-rules_board_size\n", text=True).strip("= \n")
    roles = {"-black": ["--level", "4"], "-white": ["--level", "3"], "-referee": []}
    command = [args.twogtp, "-size", size, "-komi", "0", "-games", str(args.games), "-maxmoves", "-1"]
    command += ["-alternate", "-auto", "-verbose", "-sgffile", str(folder / "match")]
    command += [word for role, flags in roles.items() for word in (role, shlex.join(engine + flags))]
    log = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=True).stderr
    if refusals := [line for line in log.splitlines() if "<< ?" in line]:
        sys.exit(f"{game}: {refusals[0]}")
    lines = (line for line in (folder / "match.dat").read_text().splitlines() if not line.startswith("#"))
    rows = list(csv.DictReader(lines, COLUMNS.split(), delimiter="\t"))
    for row in rows:
        if row["failed"] != "0" or {row["black"], row["white"]} != {row["referee"]} or row["referee"] == "?":
            sys.exit(f"{game}: {row}")
    if len(rows) != args.games:
        sys.exit(f"{game}: {len(rows)} of {args.games} games were played")
    print(f"{game}: {len(rows)} games, {dict(Counter(row['referee'][0] for row in rows))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", type=os.path.abspath)
    parser.add_argument("twogtp", help="GoGui's bin/gogui-twogtp")
    parser.add_argument("--game", nargs="+", default=["othello", "tiger", "three"])
    parser.add_argument("--games", type=int, default=20)
    args = parser.parse_args()
    for game in args.game:
        with tempfile.TemporaryDirectory() as folder:
            match(args, game, Path(folder))


if __name__ == "__main__":
    main()
