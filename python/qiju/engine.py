"""Searching, solving and evaluating boards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Board, Environment, Error, Game, Searcher

if TYPE_CHECKING:
    from ._native import _Found


class Line(NamedTuple):
    """A move and what follows it with best play, and its score for the side that plays it."""

    moves: list[str]
    score: float


@dataclass(frozen=True)
class Analysis:
    """What a search found."""

    score: float
    """For the side to move, in discs or men. A win in N plies is 1000 - N, and a loss N - 1000.
    It is NaN where `solve` has proven nothing."""
    lines: list[Line]
    """The best first; none in a finished game."""
    exact: bool
    """Whether the score is proven."""
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> str | None:
        """None in a finished game."""
        return self.lines[0].moves[0] if self.lines else None


class BatchAnalysis(NamedTuple):
    """`Analysis.score`, `best` and `exact` for each position. A finished game's best move is empty."""

    scores: NDArray[np.float64]
    best: NDArray[np.str_]
    exact: NDArray[np.bool_]


class Limits(TypedDict, total=False):
    """The first that is reached ends a search."""

    depth: int | None
    time: float | None
    nodes: int | None


class Options(Limits, total=False):
    lines: int
    stop: Callable[[], object] | None
    progress: Callable[[Analysis], object] | None


def analysis(found: _Found) -> Analysis:
    lines = [Line(*line) for line in found["lines"]]
    return Analysis(found["score"], lines, found["exact"], found["depth"], found["nodes"], found["seconds"])


def count(name: str, value: float, most: int) -> int:
    """Takes `nodes=1e6` too. Anything over `most` is as good as endless."""
    if not value > 0 or min(value, most) % 1:
        raise Error(f"{name}: expected a whole number above 0, found {value}")
    return int(min(value, most))


class Request:
    """A search's keyword arguments, checked, as the native code reads them."""

    def __init__(
        self,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        lines: int = 1,
        stop: Callable[[], object] | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> None:
        if time is not None and not time > 0:
            raise Error(f"time: expected a number above 0, found {time}")
        self.depth = None if depth is None else count("depth", depth, 2**31)
        self.nodes = None if nodes is None else count("nodes", nodes, 2**63)
        self.time, self.lines, self.stop = time, count("lines", lines, 2**31), stop
        self.progress: Callable[[_Found], object] | None = (
            None if progress is None else lambda found: progress(analysis(found))
        )


def checked_level(level: int | None) -> int | None:
    return None if level is None else count("level", level, 2**31)


def batch_request(limits: Limits) -> Request:
    if unknown := limits.keys() - Limits.__annotations__:
        raise TypeError(f"a batch takes no argument {unknown.pop()!r}")
    return Request(**limits)


def batch_analysis(scores: NDArray[np.float64], best: list[str], exact: NDArray[np.bool_]) -> BatchAnalysis:
    return BatchAnalysis(scores, np.array(best, np.str_), exact)


class Engine:
    """The search for one game. It keeps what it learns from one search to the next.

    `game` is as for `Board`. `weights` and `book` are files from `qiju train` and `qiju book`, and `tables`
    is the folder of solved tables; None is the usual one, and False none at all. By default there is a
    thread for each core, and 256 MiB of `hash`. A `seed` makes the choice of moves repeat.

    Searches release the GIL and stop on Ctrl-C. An engine does one at a time.
    """

    def __init__(
        self,
        game: str | PathLike[str] | Game = "othello",
        *,
        threads: int | None = None,
        hash: int | None = None,
        seed: int | None = None,
        weights: str | PathLike[str] | None = None,
        book: str | PathLike[str] | Literal[False] | None = None,
        tables: str | PathLike[str] | Literal[False] | None = None,
    ) -> None:
        self._searcher = Searcher(Board(game), weights, book or None)
        for name, value in {
            "threads": threads,
            "hash": hash,
            "seed": seed,
            "book": book is not False,
        }.items():
            if value is not None:
                self.set_option(name, value)
        if tables is not None:
            self._searcher.set_tables(tables or None)

    def set_option(self, name: str, value: str | float) -> None:
        """Sets an option of the protocol's, such as `selectivity`."""
        self._searcher.set_option(name, str(value))

    def clear(self) -> None:
        """Forgets what earlier searches found."""
        self._searcher.clear()

    def evaluate(self, board: Board) -> float:
        """A guess from the weights alone, which sees neither a move ahead nor that the game is over."""
        return self._searcher.evaluate(board)

    def search(self, board: Board, **options: Unpack[Options]) -> Analysis:
        """The best `lines` within `depth` plies, `time` seconds or `nodes`, or else in about a second.

        `progress` is told the result of each pass. Once `stop` returns true, as `threading.Event.is_set`
        can, the search ends with what it has found. Both are called on the caller's thread.
        """
        return analysis(self._searcher.analyse(board, False, Request(**options)))

    def solve(self, board: Board, **options: Unpack[Options]) -> Analysis:
        """As `search`, but proves the value, however long that takes, unless a limit comes first."""
        return analysis(self._searcher.analyse(board, True, Request(**options)))

    def choose_move(self, board: Board, level: int | None = None, **options: Unpack[Options]) -> str | None:
        """The move to play, or None in a finished game.

        `level` runs from 1, which a child can beat, to 10. By default it is the option of that name.
        """
        return self._searcher.choose_move(board, checked_level(level), Request(**options))

    def evaluate_batch(
        self, cells: ArrayLike, turns: ArrayLike, counts: ArrayLike | None = None
    ) -> NDArray[np.float64]:
        """`evaluate` for each of some `Positions`. One turn may stand for all."""
        return self._searcher.evaluate_batch((cells, turns, counts))

    def search_batch(
        self, cells: ArrayLike, turns: ArrayLike, counts: ArrayLike | None = None, **limits: Unpack[Limits]
    ) -> BatchAnalysis:
        """`search` for each of some `Positions`, each afresh and with the `limits` to itself."""
        return batch_analysis(
            *self._searcher.analyse_batch((cells, turns, counts), False, batch_request(limits))
        )

    def solve_batch(
        self, cells: ArrayLike, turns: ArrayLike, counts: ArrayLike | None = None, **limits: Unpack[Limits]
    ) -> BatchAnalysis:
        """`solve` for each of some `Positions`, each afresh and with the `limits` to itself."""
        return batch_analysis(
            *self._searcher.analyse_batch((cells, turns, counts), True, batch_request(limits))
        )

    def search_actions(self, environment: Environment, **limits: Unpack[Limits]) -> NDArray[np.float64]:
        """For each game and each action, the score of the best move that it leads to; NaN if illegal."""
        return self._searcher.score_actions(environment, False, batch_request(limits))

    def solve_actions(self, environment: Environment, **limits: Unpack[Limits]) -> NDArray[np.float64]:
        """The same with proven values. What a limit leaves unproven is NaN too."""
        return self._searcher.score_actions(environment, True, batch_request(limits))

    def choose_actions(
        self,
        environment: Environment,
        level: int | None = None,
        games: ArrayLike | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[np.int64]:
        """`choose_move` in all games, or in those that a mask or indices pick, as that move's next action.

        The others, and those that are over, get -1, for which `Environment.step` lets them wait.
        """
        return self._searcher.choose_actions(environment, games, checked_level(level), batch_request(limits))
