#!/usr/bin/env python3
"""Tests cluster.py on a real Dask scheduler with three workers, all on the loopback address.

pip install distributed
QIJU=target/release/qiju python3 scripts/test_cluster.py
"""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, ClassVar

QIJU = str(Path(os.environ.get("QIJU", "target/release/qiju")).resolve())
CLUSTER = [sys.executable, str(Path(__file__).resolve().with_name("cluster.py")), "--qiju", QIJU]
ENGINES = ["--engine", f"{shlex.quote(QIJU)} --level 2", "--engine", f"{shlex.quote(QIJU)} --level 1"]
MATCH = ["match", *ENGINES, "--hash", "1", "--game", "othello-6", "--games", "24", "--json"]
POSITIONS = "start\n----/XXX-/-XO-/---- O\nnonsense\n-X--/-XX-/-XO-/---- O\nstart\n"
SMALL_MILL = """
id = "small-mill"
board = { width = 3, height = 3 }
both = { hand = 3, captures = ["figure"], figures = ["lines"], least = 2 }
"""
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 300

# Stands in for qiju on the workers. The first try of one shard fails, and that of another kills its worker.
SABOTEUR = """#!/bin/sh
case "$*" in
*"{fails}"*) mkdir "$0.failed" 2>/dev/null && exit 70 ;;
*"{kills}"*) mkdir "$0.killed" 2>/dev/null && kill -9 $PPID && exit 70 ;;
esac
exec {qiju} "$@"
"""
# A shard that would never end by itself.
SLEEPER = """#!/bin/sh
echo $$ >shard.part && mv shard.part shard.pid
exec sleep 600
"""


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.1)


def has_ended(process: str) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", process], capture_output=True, text=True, check=False)
    return state.stdout.strip()[:1] in ("", "Z")


def start_dask(stack: ExitStack, folder: Path, workers: int) -> tuple[str, list[subprocess.Popen[bytes]]]:
    """A cluster's address, and its processes with the scheduler first."""

    def start(*arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    scheduler = start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
    file = folder / "scheduler.json"
    wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"), "the scheduler started")
    address = json.loads(file.read_text())["address"]
    return address, [
        scheduler,
        *(start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)),
    ]


def untimed_records(file: Path) -> str:
    return re.sub(r"QT\[[\d.]+\]", "", file.read_text())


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
    def setUpClass(cls) -> None:
        cls.far = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.address, (_, *cls.workers) = start_dask(cls.enterClassContext(ExitStack()), cls.far, 3)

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

    def sabotaged(self, fails: str, kills: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        saboteur = self.far / f"saboteur-{self.home.name}"
        saboteur.write_text(SABOTEUR.format(qiju=shlex.quote(QIJU), fails=fails, kills=kills))
        saboteur.chmod(0o755)
        alive = [worker for worker in self.workers if worker.poll() is None]
        done = self.cluster("--worker-qiju", str(saboteur), *arguments)
        self.assertTrue(saboteur.with_suffix(".failed").exists())
        # A dying process closes its sockets a moment before it can be waited for.
        wait_until(lambda: any(worker.poll() for worker in alive), "a worker died")
        self.assertEqual([worker.poll() for worker in alive if worker.poll()], [-signal.SIGKILL])
        return done

    def test_a_match_survives_a_failed_shard_and_a_killed_worker(self) -> None:
        (self.home / "book").write_text("c2b2\nc2d2\nc2b4\n")
        match = [*MATCH, "--openings=book"]
        merged = self.sabotaged(
            "--shard 2/", "--shard 4/", "--shards", "6", *match, "--out", "run", "--records=all.sgf"
        )
        self.assertEqual(
            untimed(merged.stdout), untimed(self.call(QIJU, *match, "--records", "one.sgf").stdout)
        )
        self.assertEqual(untimed_records(self.home / "all.sgf"), untimed_records(self.home / "one.sgf"))
        self.assertEqual(len((self.home / "run/games.jsonl").read_text().splitlines()), 24)

    def tables(self, folder: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (self.home / folder).glob("*/*.*")}

    def test_tables_are_those_of_one_machine_despite_a_failed_unit_and_a_killed_worker(self) -> None:
        (self.home / "game.toml").write_text(SMALL_MILL)
        build, verify = (["table", task, "--game", "game.toml", "--json"] for task in ("build", "verify"))
        alone = self.call(QIJU, *build, "--tables", "alone")
        spread = self.sabotaged("--unit b3-w3-x ", "--unit b1-w1-h2-i2-x ", *build, "--tables", "spread")
        self.assertGreater(len(self.tables("alone")), 5)
        self.assertEqual(self.tables("spread"), self.tables("alone"))
        self.assertEqual(untimed(spread.stdout)[-1]["value"], untimed(alone.stdout)[-1]["value"])
        self.assertEqual(
            untimed(self.cluster(*verify, "--tables", "spread").stdout),
            untimed(self.call(QIJU, *verify, "--tables", "alone").stdout),
        )

    def test_a_damaged_table_is_reported_and_built_again(self) -> None:
        game = ["--game", "field", "--tables", "tables"]
        self.call(QIJU, "table", "build", *game)
        sound, path = self.tables("tables"), next(self.home.glob("tables/*/b3-w3-x.qjt"))
        path.write_bytes(path.read_bytes()[:-1])
        self.assertIn("b3-w3-x.qjt: ", self.cluster("table", "verify", *game, status=1).stderr)
        self.cluster("table", "build", *game)
        self.assertEqual(self.tables("tables"), sound)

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

    def test_records_that_cannot_be_written_are_refused_before_the_games(self) -> None:
        (self.home / "book.txt").write_text("c2b2\n")
        for name, cause in [
            ("games.doc", ".sgf"),
            ("none/games.sgf", "cannot be written"),
            ("book.txt", "overwrite"),
        ]:
            refused = self.cluster(*MATCH, "--openings", "book.txt", "--records", name, status=1)
            self.assertIn(cause, refused.stderr)
            self.assertEqual(refused.stdout, "")

    def test_without_an_address_the_cluster_is_local(self) -> None:
        merged = self.call(*CLUSTER, "--workers", "2", *MATCH)
        self.assertEqual(untimed(merged.stdout), untimed(self.call(QIJU, *MATCH).stdout))


class LossTest(unittest.TestCase):
    """Whatever is killed, no shard goes on working for nobody."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        address, (self.scheduler, self.worker) = start_dask(self.enterContext(ExitStack()), self.folder, 1)
        sleeper = self.folder / "sleeper"
        sleeper.write_text(SLEEPER)
        sleeper.chmod(0o755)
        command = [*CLUSTER, "--scheduler", address, "--shards", "1", "--worker-qiju", str(sleeper), *MATCH]
        self.script = self.enterContext(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        self.addCleanup(self.script.kill)
        wait_until((self.folder / "shard.pid").exists, "the shard started")
        # The watchdog starts just after the shard.
        watchdog = ["pgrep", "-P", str(self.worker.pid), "-f", "rmtree"]
        wait_until(lambda: subprocess.call(watchdog, stdout=subprocess.DEVNULL) == 0, "the watchdog started")

    def assert_shard_ends(self) -> None:
        wait_until(lambda: has_ended((self.folder / "shard.pid").read_text().strip()), "the shard ended")

    def test_the_script_is_killed(self) -> None:
        self.script.kill()
        self.assert_shard_ends()
        self.assertIsNone(self.worker.poll())

    def test_the_worker_is_killed(self) -> None:
        self.worker.kill()
        self.assert_shard_ends()

    def test_the_scheduler_is_killed(self) -> None:
        self.scheduler.kill()
        self.assert_shard_ends()
        _, said = self.script.communicate(timeout=PATIENCE)
        # The script may have been up before the worker.
        said = said.removeprefix("cluster.py: waiting for a worker\n")
        self.assertEqual((self.script.returncode, said), (1, "cluster.py: the scheduler was lost\n"))


if __name__ == "__main__":
    unittest.main()
