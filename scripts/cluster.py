#!/usr/bin/env python3
# /// script
# requires-python = ">=3.10"
# dependencies = ["distributed>=2024.1"]
# ///
"""Runs qiju match, analyze, solve, train or table in shards on a Dask cluster, and merges the results.

    cluster.py --scheduler tcp://HOST:8786 match --engine "qiju --level 5" --engine qiju --games 1000
    cluster.py solve positions.obf > solved.jsonl
    cluster.py table build --game wolves --tables DIR

Input files and results travel through Dask, so the machines need no shared disk. Each worker needs
qiju and any engine that a match names. A shard that fails, or whose worker is lost, is run again.
"""

import argparse
import json
import logging
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

BATCHES = ("analyze", "solve")
FILE_FLAGS = ("--game", "--weights", "--openings", "--engines")
SHARDS_FOR_EACH_THREAD = 4
# The merge holds a file open for each, and 1024 is a common limit.
MAX_SHARDS = 900
# How often a worker looks whether its shard is still wanted.
GLANCE_SECONDS = 0.5
# Its input ends only if the worker dies. It then stops the shard and clears its folder away.
WATCHDOG = """
import os, shutil, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.stdin.read()
shutil.rmtree(sys.argv[2], ignore_errors=True)
os.kill(int(sys.argv[1]), signal.SIGTERM)
"""


@dataclass(frozen=True)
class Job:
    """What every shard runs."""

    command: list[str]
    # The content of each file that the command names, by its place in the command.
    inputs: dict[int, bytes]
    # The files that --out starts with, or None for a command that answers on stdout.
    folder: dict[str, bytes] | None


@dataclass(frozen=True)
class Part:
    """What one shard brings back."""

    status: int
    stderr: str
    stdout: bytes = b""
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Unit:
    """Tables that are built or verified together. Files are named from the folder of all games."""

    name: str
    inputs: list[str]
    outputs: list[str]


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Each file appears whole or not at all."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        draft = folder / f"{name}.{os.getpid()}.part"
        draft.parent.mkdir(exist_ok=True)
        draft.write_bytes(content)
        draft.replace(folder / name)


def is_wanted() -> bool:
    """Dask cannot stop a running task. It only marks it, when the script or the scheduler is gone."""
    worker = import_module("distributed").get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return worker.status.name in ("running", "paused") and task is not None and task.state != "cancelled"


def run_while_wanted(command: list[str], scratch: str) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as shard:
        with subprocess.Popen(
            [sys.executable, "-Sc", WATCHDOG, str(shard.pid), scratch], stdin=pipe
        ) as watchdog:
            while True:
                try:
                    stdout, stderr = shard.communicate(timeout=GLANCE_SECONDS)
                    break
                except subprocess.TimeoutExpired:
                    if not is_wanted():
                        shard.terminate()
            watchdog.kill()
    return subprocess.CompletedProcess(command, shard.returncode, stdout, stderr)


def run_job(job: Job, flags: list[str], scratch: str) -> tuple[subprocess.CompletedProcess[bytes], str]:
    """How it ended, and its stderr with the user's names for the inputs."""
    command = [*job.command, *flags]
    for place, content in job.inputs.items():
        command[place] = str(Path(scratch, f"input-{place}.copy"))
        Path(command[place]).write_bytes(content)
    done = run_while_wanted(command, scratch)
    stderr = done.stderr.decode(errors="replace")
    for place in job.inputs:
        stderr = stderr.replace(command[place], job.command[place])
    return done, stderr


def run_shard(job: Job, shard: str) -> Part:
    """Runs on a worker. Raising makes Dask try again."""
    with tempfile.TemporaryDirectory(prefix="qiju-") as scratch:
        flags, out = ["--shard", shard], Path(scratch, "out")
        if job.folder is not None:
            write_files(out, job.folder)
            flags += ["--out", str(out)]
        done, stderr = run_job(job, flags, scratch)
        if job.folder is None and done.returncode in (0, 1):
            # Status 1 is for bad lines, and the others are still answered.
            return Part(done.returncode, stderr, stdout=done.stdout)
        if job.folder is None or done.returncode != 0:
            raise ChildProcessError(f"shard {shard} ended with status {done.returncode}: {stderr.strip()}")
        made = {path.name: path.read_bytes() for path in out.iterdir() if path.name not in job.folder}
        return Part(0, stderr, files=made)


def run_unit(job: Job, unit: str, given: dict[str, bytes], wanted: list[str]) -> Part:
    """Builds or verifies one unit of tables on a worker, in a folder that holds only what it reads."""
    with tempfile.TemporaryDirectory(prefix="qiju-") as scratch:
        tables = Path(scratch, "tables")
        write_files(tables, given)
        done, stderr = run_job(job, ["--unit", unit, "--tables", str(tables)], scratch)
        stderr = stderr.replace(f"{tables}{os.sep}", "")
        if done.returncode != 0:
            raise ChildProcessError(f"unit {unit} ended with status {done.returncode}: {stderr.strip()}")
        return Part(0, stderr, done.stdout, {name: (tables / name).read_bytes() for name in wanted})


@dataclass
class Cluster:
    dask: Any
    client: Any
    shards: int
    retries: int
    # The lines of stderr that have been passed on.
    told: set[str] = field(default_factory=set)

    def run(self, job: Job) -> Iterator[tuple[int, Part]]:
        """Each shard's number and result, as they arrive."""
        # As a task and not as scattered data, the job can be had again when a worker is lost.
        shared = self.client.submit(lambda: job, pure=False)
        numbers = {
            self.client.submit(run_shard, shared, f"{n}/{self.shards}", retries=self.retries, pure=False): n
            for n in range(1, self.shards + 1)
        }
        for finished, future in enumerate(self.dask.as_completed(list(numbers)), 1):
            number = numbers.pop(future)
            yield number, self.collect(future, f"shard {number}", f"{finished}/{self.shards} shards")

    def collect(self, future: Any, name: str, progress: str) -> Part:
        try:
            part: Part = future.result()
        except self.dask.KilledWorker as error:
            raise ChildProcessError(f"{name} lost one worker after another") from error
        future.release()
        for line in part.stderr.splitlines():
            if line not in self.told:
                self.told.add(line)
                print(line, file=sys.stderr)
        if sys.stderr.isatty():
            print(progress, end="\r", file=sys.stderr)
        return part

    def run_units(self, job: Job, units: list[Unit], folder: Path) -> Iterator[Part]:
        """Starts each unit once its inputs are in `folder`, and writes its outputs there.

        Nothing is kept on a worker, so the loss of one costs only the units that it was running.
        """
        unbuilt = {name for unit in units for name in unit.outputs}
        waiting, running, arrivals = list(units), dict[Any, Unit](), self.dask.as_completed()
        for finished in range(1, len(units) + 1):
            ready = (unit for unit in waiting if unbuilt.isdisjoint(unit.inputs))
            for unit in list(islice(ready, self.shards - len(running))):
                if self.client.status != "running":
                    raise CancelledError
                given = {name: (folder / name).read_bytes() for name in unit.inputs}
                # Dask would look through plain arguments for the names of its own tasks.
                task = partial(run_unit, job, unit.name, given, unit.outputs)
                future = self.client.submit(task, key=f"unit-{uuid4()}", retries=self.retries)
                waiting.remove(unit)
                running[future] = unit
                arrivals.add(future)
            future = next(arrivals)
            unit = running.pop(future)
            part = self.collect(future, f"unit {unit.name}", f"{finished}/{len(units)} units")
            write_files(folder, part.files)
            unbuilt -= part.files.keys()
            yield part


@dataclass
class Request:
    """The user's qiju command, without the flags that concern this machine alone."""

    words: list[str]
    out: Path | None
    records: Path | None
    json: list[str]
    generations: int | None
    force: list[str]

    @staticmethod
    def parse(command: list[str]) -> "Request":
        parser = argparse.ArgumentParser(prog="cluster.py", add_help=False, allow_abbrev=False)
        parser.add_argument("--out", type=Path)
        parser.add_argument("--records", type=Path)
        parser.add_argument("--json", action="append_const", const="--json", default=[])
        parser.add_argument("--force", action="append_const", const="--force", default=[])
        parser.add_argument("--generations", type=int)
        parser.add_argument("--shard")
        own, rest = parser.parse_known_args(command)
        words = [part for word in rest for part in split_file_flag(word)]
        if own.shard:
            parser.error("the shards are chosen here; use --shards before the qiju command")
        if words[0] == "train" and not (own.out and own.generations):
            parser.error("train needs --out and --generations")
        if words[0] != "train" and own.generations:
            parser.error("only train has --generations")
        if words[0] in BATCHES and own.out:
            parser.error(f"{words[0]} has no --out; its results go to stdout")
        if words[0] != "match" and own.records:
            parser.error("only match has --records")
        return Request(words, own.out, own.records, own.json, own.generations, own.force)

    def game(self) -> list[str]:
        """The --game flag, if there is one."""
        return self.words[self.words.index("--game") :][:2] if "--game" in self.words else []

    def check_outputs(self, job: Job, qiju: str) -> None:
        """What would stop the merge of a match is found now, not after the work."""
        if self.out and self.out.exists() and os.listdir(self.out):
            raise ValueError(f"{self.out}: the folder is not empty")
        if not self.records:
            return
        if self.records.exists() and any(self.records.samefile(job.command[place]) for place in job.inputs):
            raise ValueError(f"{self.records}: the output would overwrite this input")
        if self.records.is_dir() or not os.access(
            self.records if self.records.exists() else self.records.parent, os.W_OK
        ):
            raise ValueError(f"{self.records}: it cannot be written")
        if self.records.is_file() and self.records.stat().st_size and not self.force:
            raise ValueError(f"{self.records}: it exists; --force replaces it")
        with tempfile.TemporaryDirectory(prefix="qiju-") as scratch:
            trial = [qiju, "convert", "-", str(Path(scratch, self.records.name)), *self.game()]
            tried = subprocess.run(trial, input="start\n", capture_output=True, text=True, check=False)
            if tried.returncode != 0:
                raise ValueError("--records: " + tried.stderr.replace(scratch + os.sep, "").strip())

    def job(self, qiju: str) -> Job:
        command, inputs = [qiju, *self.words], {}
        is_batch = self.words[0] in BATCHES
        for place, word in enumerate(command[2:], 2):
            # In a batch, any word but a flag's number may be the file of positions.
            is_number = command[place - 1].startswith("--") and word.replace(".", "").isdigit()
            if is_batch and word == "-":
                inputs[place] = sys.stdin.buffer.read()
            elif (command[place - 1] in FILE_FLAGS or (is_batch and not is_number)) and os.path.isfile(word):
                inputs[place] = Path(word).read_bytes()
        # A Dask thread stands for one core. A match sees to its engines' threads itself.
        if self.words[0] != "match" and not any(word.split("=")[0] == "--threads" for word in self.words):
            command += ["--threads", "1"]
        return Job([*command, "--json"], inputs, None if is_batch else {})


def split_file_flag(word: str) -> list[str]:
    return word.split("=", 1) if word.split("=")[0] in FILE_FLAGS else [word]


def merge(cluster: Cluster, job: Job, request: Request, qiju: str) -> int:
    with tempfile.TemporaryDirectory(prefix="qiju-") as scratch:
        paths, status = [], 0
        for number, part in cluster.run(job):
            paths.append(Path(scratch, f"shard-{number}"))
            status = max(status, part.status)
            if job.folder is None:
                paths[-1].write_bytes(part.stdout)
            else:
                write_files(paths[-1], part.files)
        out = ["--out", str(request.out)] if request.out else []
        records = ["--records", str(request.records), *request.game()] if request.records else []
        # Workers may be machines of different kinds. `merge` still says if their engines differ.
        flags = ["--other-builds", *out, *records, *request.force, *request.json]
        return subprocess.call([qiju, "merge", *map(str, paths), *flags]) or status


def train(cluster: Cluster, job: Job, request: Request, qiju: str) -> int:
    """The cluster plays each generation's games, and this machine fits the weights."""
    assert request.out and request.generations
    weights: dict[str, bytes] = {}
    for generation in range(1, request.generations + 1):
        path, limit = request.out / f"generation-{generation}.weights", ["--generations", str(generation)]
        if not path.exists():
            for _, part in cluster.run(replace(job, command=job.command + limit, folder=dict(weights))):
                write_files(request.out, part.files)
            if status := subprocess.call([qiju, *request.words, *limit, *request.json, "--out", request.out]):
                return status
        weights[path.name] = path.read_bytes()
    return 0


@dataclass
class TableRequest:
    """The user's qiju table command, apart from the flags that concern this machine alone."""

    task: str
    request: Request
    folder: Path
    scope: list[str]

    @staticmethod
    def parse(flags: list[str]) -> "TableRequest":
        parser = argparse.ArgumentParser(prog="cluster.py table", add_help=False, allow_abbrev=False)
        parser.add_argument("task", choices=["build", "verify"])
        parser.add_argument("--tables", type=Path, required=True, metavar="DIR")
        parser.add_argument("--max-pieces", metavar="B,W")
        parser.add_argument("--position", metavar="TEXT")
        # A position may begin with a dash, which would pass for a flag.
        if "--position" in flags[:-1]:
            at = flags.index("--position")
            flags = [*flags[:at], f"--position={flags[at + 1]}", *flags[at + 2 :]]
        own, rest = parser.parse_known_args(flags)
        for word in rest:
            if word.split("=")[0] in ("--unit", "--list", "--dry-run", "--out"):
                parser.error(f"{word} is for qiju itself")
        if own.tables == Path("none"):
            parser.error("--tables needs a folder")
        limits = {"--max-pieces": own.max_pieces, "--position": own.position}
        scope = [f"{flag}={value}" for flag, value in limits.items() if value is not None]
        return TableRequest(own.task, Request.parse(["table", own.task, *rest]), own.tables, scope)

    def listing(self, command: list[str], folder: Path) -> list[dict[str, Any]]:
        flags = [*self.scope, "--tables", str(folder), "--list", "--json"]
        listed = subprocess.run([*command, *flags], stdout=subprocess.PIPE, check=False)
        if listed.returncode != 0:
            sys.exit(listed.returncode)
        return [json.loads(line) for line in listed.stdout.splitlines()]

    def units_to_build(self, qiju: str) -> list[Unit]:
        listed = self.listing([qiju, *self.request.words], self.folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        return [Unit(unit["unit"], unit["needs"], unit["files"]) for unit in listed if not unit["built"]]

    def units_to_verify(self, qiju: str) -> list[Unit]:
        # With no files to read, the list is quick.
        with tempfile.TemporaryDirectory(prefix="qiju-") as empty:
            listed = self.listing([qiju, "table", "build", *self.request.game()], Path(empty))
        game = self.folder / Path(listed[0]["files"][0]).parent
        present = {path.relative_to(self.folder).as_posix() for path in game.glob("*.qjt")}
        units = [
            Unit(unit["unit"], unit["files"] + unit["needs"], [])
            for unit in listed
            if present.intersection(unit["files"])
        ]
        read = {name for unit in units for name in unit.inputs}
        if not units:
            raise ValueError(f"{game}: no tables")
        if read - present:
            raise ValueError(f"{self.folder / min(read - present)}: the table is missing")
        if present - read and not self.scope:
            raise ValueError(f"{self.folder / min(present - read)}: play never gets there; use --position")
        return units


def spread_tables(arguments: argparse.Namespace) -> int:
    table, qiju = TableRequest.parse(arguments.flags), arguments.qiju
    request, job = table.request, table.request.job(arguments.worker_qiju or qiju)
    units = table.units_to_build(qiju) if table.task == "build" else table.units_to_verify(qiju)
    # Dask would have large inputs kept on the workers, where they are lost with them.
    warnings.filterwarnings("ignore", "Sending large graph")
    with ExitStack() as stack:
        parts = connect(stack, arguments).run_units(job, units, table.folder) if units else ()
        summaries = [json.loads(part.stdout.splitlines()[-1]) for part in parts]
    if table.task == "build":
        # Nothing is left to solve: it reads the files through, and prints their size and the value.
        flags = [*table.scope, "--tables", str(table.folder), *request.json]
        return subprocess.call([qiju, *request.words, *flags])
    files, values = (sum(summary[name] for summary in summaries) for name in ("files", "values"))
    totals = json.dumps({"files": files, "values": values})
    print(totals if request.json else f"{values:,} values in {files} files are right")
    return 0


def count(text: str) -> int:
    if not 1 <= int(text) <= MAX_SHARDS:
        raise argparse.ArgumentTypeError(f"expected 1 to {MAX_SHARDS}")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="without one, a local cluster is started")
    parser.add_argument("--workers", type=count, metavar="N", help="of a local cluster [one for each core]")
    parser.add_argument("--shards", type=count, metavar="N", help="or units at a time [four a thread]")
    parser.add_argument("--retries", type=int, default=2, metavar="N", help="of a shard that fails [2]")
    parser.add_argument("--qiju", default="qiju", metavar="PATH", help="the program on this machine")
    parser.add_argument("--worker-qiju", metavar="PATH", help="the program on the workers [the same]")
    parser.add_argument("subcommand", choices=["match", "analyze", "solve", "train", "table"])
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="as for qiju")
    return parser.parse_args()


def connect(stack: ExitStack, arguments: argparse.Namespace) -> Cluster:
    dask = import_module("distributed")
    # It would log a traceback for a lost scheduler, which is reported here in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    address = arguments.scheduler or stack.enter_context(
        dask.LocalCluster(
            n_workers=arguments.workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        )
    )
    client = stack.enter_context(dask.Client(address))
    if not client.nthreads():
        print("cluster.py: waiting for a worker", file=sys.stderr)
        client.wait_for_workers(1)
    shards = arguments.shards or min(SHARDS_FOR_EACH_THREAD * sum(client.nthreads().values()), MAX_SHARDS)
    return Cluster(dask, client, shards, arguments.retries)


def main() -> int:
    arguments = parse_arguments()
    if arguments.subcommand == "table":
        return spread_tables(arguments)
    request = Request.parse([arguments.subcommand, *arguments.flags])
    subprocess.run([arguments.qiju, "--version"], stdout=subprocess.DEVNULL, check=True)
    job = request.job(arguments.worker_qiju or arguments.qiju)
    if arguments.subcommand == "match":
        request.check_outputs(job, arguments.qiju)
    with ExitStack() as stack:
        finish = train if arguments.subcommand == "train" else merge
        return finish(connect(stack, arguments), job, request, arguments.qiju)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ModuleNotFoundError as error:
        sys.exit(f"cluster.py: {error}; run `pip install distributed`")
    except CancelledError:
        sys.exit("cluster.py: the scheduler was lost")
    except KeyboardInterrupt:
        sys.exit("cluster.py: interrupted")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"cluster.py: {error}")
