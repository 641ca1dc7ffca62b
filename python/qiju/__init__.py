"""One engine for the Othello family and for Chinese folk board games.

>>> import qiju
>>> board = qiju.Board("othello", moves="f5 d6 c3")
>>> qiju.Engine("othello").search(board, depth=4).best in board.legal_moves()
True
>>> qiju.Engine("othello-4").solve(qiju.Board("othello-4")).score
-10.0
"""

from ._native import (
    Board,
    Environment,
    Error,
    Game,
    Outcome,
    Record,
    Records,
    Tables,
    games,
    to_arrays,
    to_boards,
)
from .arrays import Observation, Positions, Step, Symmetry, Values
from .engine import Analysis, BatchAnalysis, Engine, Line

__all__ = [
    "Analysis",
    "BatchAnalysis",
    "Board",
    "Engine",
    "Environment",
    "Error",
    "Game",
    "Line",
    "Observation",
    "Outcome",
    "Positions",
    "Record",
    "Records",
    "Step",
    "Symmetry",
    "Tables",
    "Values",
    "games",
    "to_arrays",
    "to_boards",
]
