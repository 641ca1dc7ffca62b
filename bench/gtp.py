"""A conversation with qiju on one thread. A refused command ends the script."""

import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class Gtp:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.commands, self.replies = process.stdin, process.stdout

    def ask(self, command: str) -> str:
        print(command, file=self.commands, flush=True)
        reply = " ".join(iter(lambda: self.replies.readline().strip(), ""))
        if not reply.startswith("="):
            sys.exit(f"qiju answered {command!r} with {reply!r}")
        return reply[1:].strip()

    def turn(self) -> str:
        return "black" if self.ask("get_position").split()[1] == "X" else "white"

    def result(self) -> str:
        return self.ask("result").split()[0]

    def play_at_random(self, rng: random.Random) -> None:
        self.ask(f"play {self.turn()} {rng.choice(self.ask('legal_moves').split())}")


@contextmanager
def engine(binary: str, game: str, *flags: str) -> Iterator[Gtp]:
    command = [binary, "gtp", "--game", game, "--threads", "1", "--hash", "16", *flags]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        yield Gtp(process)
