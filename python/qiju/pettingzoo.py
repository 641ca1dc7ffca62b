"""Any game as a PettingZoo environment, in which the agents take turns. Needs `pettingzoo`."""

from os import PathLike
from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ._native import Board, Environment, Error, Game
from .arrays import Observation, Step

AGENTS = {1: "player_0", -1: "player_1"}


class QijuEnv(AECEnv):  # type: ignore[misc]
    """`player_0` has Black. An agent acts several times in a row where a move is several actions.

    As in PettingZoo's own board games, an observation is a dictionary: `observation` has the planes as its
    last axis, and `action_mask` is all zeros for the agent that is not to act. An illegal action raises
    `qiju.Error`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "qiju_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str | PathLike[str] | Game = "othello",
        max_moves: int = 400,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise Error(f"render_mode: expected 'ansi', 'human' or None, found {render_mode!r}")
        self.environment = Environment(game, threads=1, max_moves=max_moves, auto_reset=False)
        self.render_mode, self.possible_agents = render_mode, [*AGENTS.values()]
        (depth, rows, columns), actions = self.environment.observation_shape, self.environment.action_count
        names = self.environment.plane_names
        self._from_the_other_side = [names.index(exchanged(name)) for name in names]
        self._action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (rows, columns, depth), np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[agent]

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self.environment.board()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """No game has any chance in it, so the seed changes nothing."""
        self.agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._see(self.environment.reset())

    def _see(self, seen: Observation | Step) -> None:
        self._seen, self.agent_selection = seen, AGENTS[seen.turns[0]]

    def observe(self, agent: str) -> dict[str, NDArray[np.integer]]:
        planes, mask = self._seen.planes[0], self._seen.masks[0]
        if agent != AGENTS[self._seen.turns[0]]:
            planes, mask = planes[self._from_the_other_side], np.zeros_like(mask)
            planes[self.environment.plane_names.index("black")] ^= 1
        return {"observation": planes.transpose(1, 2, 0).copy(), "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._was_dead_step(action)
            return
        if action is None or action < 0:
            raise Error(f"expected an action of {actor}, found {action}")
        step = self.environment.step(action)
        reward = float(step.rewards[0])
        self.rewards = {agent: reward if agent == actor else 0.0 - reward for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self._cumulative_rewards[actor] = 0.0
        self._accumulate_rewards()
        self._see(step)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board)
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def exchanged(plane: str) -> str:
    """The plane that shows the same of the other side."""
    return plane.replace("own", "other") if plane.startswith("own") else plane.replace("other", "own")


env = QijuEnv
