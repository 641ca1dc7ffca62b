#!/usr/bin/env python3
"""Measures move generation, start-up, the answer to `stop`, and memory. Each time is a median."""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable

HASH_MIB = 256


def median(measure: Callable[[], float], runs: int) -> float:
    return statistics.median(measure() for _ in range(runs))


def perft_speed(qiju: str, cpu: str) -> float:
    printed = subprocess.check_output([qiju, "perft", "11", "--json"], env={**os.environ, "QIJU_CPU": cpu})
    last = json.loads(printed.splitlines()[-1])
    return float(last["nodes"] / last["seconds"])


def reply_time(qiju: str, flags: list[str], command: str, stop_after: float = 0) -> float:
    """From the start of the process to the reply, or from `stop` to the reply."""
    started = time.perf_counter()
    with subprocess.Popen([qiju, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        print(command, file=engine.stdin, flush=True)
        if stop_after:
            time.sleep(stop_after)
            started = time.perf_counter()
            print("stop", file=engine.stdin, flush=True)
        if not engine.stdout.readline().startswith("="):
            raise RuntimeError(f"{command} was refused")
        return time.perf_counter() - started


def peak_mib(qiju: str) -> float:
    command = [qiju, "analyze", "--time", "3", "--hash", str(HASH_MIB)]
    engine = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(engine.pid, 0)
    if status:
        raise RuntimeError("analyze failed")
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju")
    qiju = parser.parse_args().qiju
    vector, portable = (
        median(lambda: perft_speed(qiju, ""), 5),
        median(lambda: perft_speed(qiju, "portable"), 3),
    )
    print(
        f"perft 11: {vector / 1e6:.0f} M leaves/s, portable {portable / 1e6:.0f} M: {vector / portable:.1f}x"
    )
    print(f"first reply: {median(lambda: reply_time(qiju, [], 'name'), 9) * 1000:.1f} ms")
    first_move = median(lambda: reply_time(qiju, ["--depth", "1", "--no-book"], "genmove b"), 9)
    print(f"first searched move, weights unpacked: {first_move * 1000:.0f} ms")
    stop = max(reply_time(qiju, [], "solve", stop_after=0.3) for _ in range(5))
    print(f"slowest answer to stop: {stop * 1000:.1f} ms")
    print(f"peak memory with --hash {HASH_MIB}: {peak_mib(qiju):.0f} MiB")


if __name__ == "__main__":
    main()
