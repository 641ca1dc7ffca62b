#!/usr/bin/env python3
"""Tests cluster.py on a real Dask scheduler with two workers, all on the loopback address.

pip install distributed
QIJU=target/release/qiju python3 scripts/test_cluster.py
"""

import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, ClassVar

QIJU = str(Path(os.environ.get("QIJU", "target/release/qiju")).resolve())
CLUSTER = [sys.executable, str(Path(__file__).resolve().with_name("cluster.py")), "--qiju", QIJU]
ENGINES = ["--engine", f"{shlex.quote(QIJU)} --level 2", "--engine", f"{shlex.quote(QIJU)} --level 1"]
MATCH = ["match", *ENGINES, "--hash", "1", "--game", "othello-6", "--games", "24", "--json"]
POSITIONS = "start\n----/XXX-/-XO-/---- O\nnonsense\n-X--/-XX-/-XO-/---- O\nstart\n"
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 300

# Stands in for qiju on the workers. The first try of shard 2 fails, and that of shard 4 kills its worker.
SABOTEUR = """#!/bin/sh
case "$*" in
*"--shard 2/"*) mkdir failed 2>/dev/null && exit 70 ;;
*"--shard 4/"*) mkdir killed 2>/dev/null && kill -9 $PPID && exit 70 ;;
esac
exec {qiju} "$@"
"""


def untimed(output: str) -> list[Any]:
    def without_seconds(fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if name != "seconds"}

    return [json.loads(line, object_hook=without_seconds) for line in output.splitlines()]


class ClusterTest(unittest.TestCase):
    """The workers have a folder of their own, so relative paths reach them only through Dask."""

    far: ClassVar[Path]
    address: ClassVar[str]
    workers: ClassVar[list[subprocess.Popen[bytes]]]

    @classmethod
    def start(cls, *arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = subprocess.Popen(command, cwd=cls.far, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(process.wait)
        cls.addClassCleanup(process.kill)
        return process

    @classmethod
    def setUpClass(cls) -> None:
        cls.far = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        scheduler = cls.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file, deadline = cls.far / "scheduler.json", time.monotonic() + PATIENCE
        while not (file.exists() and file.read_text().rstrip().endswith("\n}")):
            assert scheduler.poll() is None and time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        cls.address = json.loads(file.read_text())["address"]
        cls.workers = [cls.start("worker", cls.address, "--nthreads", "1", "--no-nanny") for _ in range(2)]

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command, cwd=self.home, capture_output=True, text=True, timeout=PATIENCE, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def cluster(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.call(*CLUSTER, "--scheduler", self.address, *arguments, status=status)

    def test_a_match_survives_a_failed_shard_and_a_killed_worker(self) -> None:
        saboteur = self.far / "saboteur"
        saboteur.write_text(SABOTEUR.format(qiju=shlex.quote(QIJU)))
        saboteur.chmod(0o755)
        (self.home / "book").write_text("c2b2\nc2d2\nc2b4\n")
        match = [*MATCH, "--openings=book"]
        merged = self.cluster("--shards", "6", "--worker-qiju", str(saboteur), *match, "--out", "run")
        self.assertEqual(untimed(merged.stdout), untimed(self.call(QIJU, *match).stdout))
        self.assertEqual(len((self.home / "run/games.jsonl").read_text().splitlines()), 24)
        self.assertTrue((self.far / "failed").exists())
        self.assertCountEqual([worker.poll() for worker in self.workers], [None, -signal.SIGKILL])

    def test_batches_keep_their_order_and_report_bad_lines(self) -> None:
        (self.home / "positions").write_text(POSITIONS)
        for job in (["analyze", "--depth", "2"], ["solve"]):
            batch = [*job, "positions", "--game", "othello-4", "--threads", "1", "--json"]
            merged = self.cluster("--shards", "3", *batch, status=1)
            self.assertEqual(untimed(merged.stdout), untimed(self.call(QIJU, *batch, status=1).stdout))
            self.assertEqual(len(merged.stdout.splitlines()), 4)
            self.assertIn("qiju: positions:3:", merged.stderr)

    def test_training_gives_the_weights_of_one_machine(self) -> None:
        train = ["train", "--game", "othello-4", "--games", "1000", "--depth", "1", "--generations", "2"]
        self.cluster("--shards", "2", *train, "--out", "spread")
        self.call(QIJU, *train, "--out", "alone")
        spread, alone = (self.home / folder / "generation-2.weights" for folder in ("spread", "alone"))
        self.assertEqual(spread.read_bytes(), alone.read_bytes())

    def test_a_shard_that_always_fails_is_reported(self) -> None:
        failed = self.cluster(*MATCH, "--engine", "./missing", "--out", "run", status=1)
        self.assertIn("cannot start './missing'", failed.stderr)
        self.assertFalse((self.home / "run").exists())

    def test_without_an_address_the_cluster_is_local(self) -> None:
        merged = self.call(*CLUSTER, "--workers", "2", *MATCH)
        self.assertEqual(untimed(merged.stdout), untimed(self.call(QIJU, *MATCH).stdout))


if __name__ == "__main__":
    unittest.main()
