"""The NumPy arrays that batches give, and the checks of those that they take."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Error

Scalar = TypeVar("Scalar", bound=np.generic)
Integer = TypeVar("Integer", bound=np.integer)


class Positions(NamedTuple):
    """N positions of one game."""

    cells: NDArray[np.int8]
    """(N, rows, columns). 1 is Black, -1 White, -2 to -4 a stack of White's, 2 a closed point, and 0 an
    empty one or a place that is no point."""
    turns: NDArray[np.int8]
    """(N,). 1 where Black is to move, and -1 where White is."""
    counts: NDArray[np.int32]
    """(N, 4). Black's and White's men in hand, the plies since a capture where a game limits them, and 1
    where the side to move must pass after the last placement. All are 0 in most games."""


class Observation(NamedTuple):
    """What the side to move sees in each of N games."""

    planes: NDArray[np.uint8]
    """(N, planes, rows, columns), in the order of `Environment.plane_names`."""
    masks: NDArray[np.bool_]
    """(N, actions). True where an action is legal."""
    turns: NDArray[np.int8]
    """(N,). 1 where Black is to move, and -1 where White is."""


class Step(NamedTuple):
    """The `Observation` after a step, and what the step did to each game."""

    planes: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    turns: NDArray[np.int8]
    rewards: NDArray[np.float32]
    """For the side that acted: 1 if that won the game, -1 if it lost it, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """The rules have ended the game."""
    truncated: NDArray[np.bool_]
    """It has reached the limit of moves."""


class Symmetry(NamedTuple):
    """A map of the board onto itself that leaves the rules as they are."""

    cells: NDArray[np.int64]
    """Where each cell goes, counting row by row."""
    actions: NDArray[np.int64]
    """What each action becomes."""

    def map_planes(self, planes: NDArray[Scalar]) -> NDArray[Scalar]:
        """The image of any array whose last two axes are the rows and the columns."""
        return planes.reshape(-1, len(self.cells))[:, np.argsort(self.cells)].reshape(planes.shape)

    def map_masks(self, masks: NDArray[Scalar]) -> NDArray[Scalar]:
        """The image of any array whose last axis is the actions, such as masks or a policy."""
        return masks[..., np.argsort(self.actions)]


class Values(NamedTuple):
    """What perfect play makes of positions, or of actions."""

    results: NDArray[np.float32]
    """1 for a win, 0 for a draw and -1 for a loss. NaN where no table holds it, or the action is illegal."""
    plies: NDArray[np.int32]
    """To the end of a game that is won or lost; otherwise, and from tables of results alone, -1."""


def integers(
    name: str, values: ArrayLike, kind: type[Integer], shape: tuple[int, ...] | None = None
) -> NDArray[Integer]:
    """`values` as the native code reads them. None is changed on the way."""
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        raise Error(f"{name}: expected integers, found {array.dtype}")
    if shape is not None and array.shape != shape:
        raise Error(f"{name}: expected the shape {shape}, found {array.shape}")
    narrowed = np.ascontiguousarray(array, kind)
    if array.dtype != kind and (changed := narrowed != array).any():
        place = tuple(np.argwhere(changed)[0])
        found = array.reshape(changed.shape)[place]
        raise Error(f"position {place[0]}: expected {name} in their range, found {found}")
    return narrowed


def checked_positions(
    shape: tuple[int, int], cells: ArrayLike, turns: ArrayLike, counts: ArrayLike | None
) -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int32] | None]:
    cells = np.asarray(cells)
    if cells.shape[1:] != shape:
        raise Error(f"cells: expected the shape (N, {shape[0]}, {shape[1]}), found {cells.shape}")
    size = len(cells)
    return (
        integers("cells", cells, np.int8),
        integers("turns", np.full(size, turns) if np.ndim(turns) == 0 else turns, np.int8, (size,)),
        None if counts is None else integers("counts", counts, np.int32, (size, 4)),
    )


def checked_actions(actions: ArrayLike) -> NDArray[np.int64]:
    return integers("actions", np.atleast_1d(actions), np.int64, (np.size(actions),))


def checked_indices(games: ArrayLike, size: int) -> NDArray[np.uintp]:
    chosen = np.atleast_1d(games)
    if chosen.dtype == np.bool_:
        chosen = np.flatnonzero(integers("games", chosen.astype(np.int8), np.int8, (size,)))
    return integers("games", chosen, np.uintp, (chosen.size,))
