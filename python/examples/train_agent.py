#!/usr/bin/env python3
"""Trains a small agent by self-play, and plots the share of its moves that the tables call perfect.

The agent is Q-learning with one hidden layer. The tables only judge it. Needs matplotlib.
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import qiju

Floats = NDArray[np.floating]
Seen = qiju.Observation | qiju.Step
HIDDEN, RATE, DISCOUNT, EXPLORATION = 256, 0.002, 0.95, 0.25


class Agent:
    def __init__(self, games: qiju.Environment, rng: np.random.Generator) -> None:
        shapes = [(int(np.prod(games.observation_shape)), HIDDEN), (HIDDEN, games.action_count)]
        self.layers = [
            rng.normal(0, 0.5 / rows**0.5, (rows, columns)).astype(np.float32) for rows, columns in shapes
        ]
        self.squares = [np.full_like(layer, 1e-4) for layer in self.layers]

    def think(self, seen: Seen) -> tuple[Floats, Floats, Floats]:
        """Its inputs, its hidden layer, and its value of each action."""
        inputs = seen.planes.reshape(len(seen.planes), -1).astype(np.float32)
        hidden = np.maximum(inputs @ self.layers[0], 0)
        return inputs, hidden, np.where(seen.masks, hidden @ self.layers[1], -np.inf)

    def learn(self, seen: Seen, actions: NDArray[np.int64], targets: Floats) -> None:
        """One step of RMSProp."""
        (inputs, hidden, values), taken = self.think(seen), (np.arange(len(actions)), actions)
        errors = np.zeros_like(values)
        errors[taken] = (values[taken] - targets) / len(actions)
        gradients = [inputs.T @ (errors @ self.layers[1].T * (hidden > 0)), hidden.T @ errors]
        for layer, squares, gradient in zip(self.layers, self.squares, gradients, strict=True):
            squares += 0.01 * (gradient**2 - squares)
            layer -= RATE * gradient / (np.sqrt(squares) + 1e-5)


def exam(game: str) -> tuple[qiju.Observation, NDArray[np.bool_]]:
    """Positions of random play in which a move can go wrong, and the actions that keep each one's result."""
    tables, games = qiju.Tables(game), qiju.Environment(game, 4096, seed=1)
    tables.build()
    for ply in range(30):
        games.step(np.where(np.arange(games.size) % 30 > ply, games.random_actions(), -1))
    results, (planes, masks, turns) = tables.probe_actions(games).results, games.observe()
    is_perfect = results == np.nanmax(results, axis=1, keepdims=True)
    matters = (masks & ~is_perfect).any(axis=1)
    return qiju.Observation(planes[matters], masks[matters], turns[matters]), is_perfect[matters]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="such as agent.png")
    parser.add_argument("--game", default="four")
    parser.add_argument("--steps", type=int, default=10_000, help="of 512 games at once")
    arguments, rng = parser.parse_args(), np.random.default_rng(0)
    (asked, is_perfect), games = (
        exam(arguments.game),
        qiju.Environment(arguments.game, 512, seed=0, max_moves=60),
    )
    agent, shares = Agent(games, rng), {}
    seen: Seen = games.reset()
    for count in range(arguments.steps + 1):
        if count % max(arguments.steps // 40, 1) == 0:
            answers = agent.think(asked)[2].argmax(axis=1)
            shares[count * games.size] = is_perfect[np.arange(len(answers)), answers].mean()
        explores = rng.random(games.size) < EXPLORATION
        actions = np.where(explores, games.random_actions(), agent.think(seen)[2].argmax(axis=1))
        step = games.step(actions)
        # The next position's value is the opponent's, unless the same side acts again.
        ahead = DISCOUNT * agent.think(step)[2].max(axis=1).clip(-1, 1) * step.turns * seen.turns
        agent.learn(seen, actions, np.where(step.terminated | step.truncated, step.rewards, ahead))
        seen = step

    chance = (is_perfect.sum(axis=1) / asked.masks.sum(axis=1)).mean()
    axes = (figure := Figure()).subplots()
    axes.plot([*shares], [*shares.values()], label="the agent")
    axes.axhline(chance, color="grey", label="random moves")
    axes.set(title=arguments.game, xlabel="moves of self-play", ylabel="share of perfect moves")
    axes.legend()
    figure.savefig(arguments.picture)
    print(f"{[*shares.values()][-1]:.1%} of its moves are perfect, and {chance:.1%} of random ones")


if __name__ == "__main__":
    main()
