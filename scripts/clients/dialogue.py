"""Following a game from the GTP lines that a client and its engine exchange."""

import subprocess
import sys
from collections.abc import Iterable


def moves_of(exchanges: Iterable[tuple[str, str]]) -> list[str]:
    """The `play` commands that lead to the engine's position. A refused command ends the script."""
    moves: list[str] = []
    for command, reply in exchanges:
        name, *arguments = command.split()
        if not reply.startswith("="):
            sys.exit(f"{command!r} was answered with {reply!r}")
        if name == "clear_board":
            moves.clear()
        elif name == "undo":
            moves.pop()
        elif name in ("play", "genmove"):
            moves.append(" ".join(["play", *arguments, *reply.split()[1:]]))
    return moves


def ask(engine: list[str], moves: list[str], *questions: str) -> list[str]:
    """What a fresh engine answers after these moves."""
    script = "".join(f"{line}\n" for line in (*moves, *questions))
    replies = subprocess.check_output(engine, input=script, text=True).split("\n\n")[:-1]
    moves_of(zip(moves, replies, strict=False))
    return [reply[1:].strip() for reply in replies[len(moves) :]]
