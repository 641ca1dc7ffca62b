import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import qiju
from qiju.pettingzoo import env as pettingzoo_env


def after_random_steps(game, size, steps, **options):
    games = qiju.Environment(game, size, seed=1, **options)
    for _ in range(steps):
        games.step(games.random_actions())
    return games


def test_a_game_of_othello_is_rewarded_and_starts_again():
    games = qiju.Environment("othello", 2)
    start = games.reset()
    assert start.planes.shape == (2, *games.observation_shape) == (2, 3, 8, 8)
    assert [
        games.action_names[action] for action in np.flatnonzero(start.masks[0])
    ] == qiju.Board().legal_moves()
    for move in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split():
        step = games.step([games.action_names.index(move), -1])
    assert (step.rewards.tolist(), step.terminated.tolist(), step.truncated.any()) == (
        [1, 0],
        [True, False],
        False,
    )
    assert np.array_equal(step.planes, start.planes)


def test_a_refused_step_names_its_game_and_changes_nothing():
    games = qiju.Environment("othello", 2)
    for actions, cause in [
        ([37, 0], "game 1: action 0, a1, is illegal"),
        ([37, 65], "game 1: expected an action below 65"),
        ([37, -2], "game 1: expected an action, or -1"),
        ([37.0, 37.0], "expected integers"),
        ([[37, 37]], "expected the shape"),
        (37, "expected 2 actions"),
    ]:
        with pytest.raises(qiju.Error, match=cause):
            games.step(actions)
    assert games.board(0).moves == []
    assert games.step(np.array([37, 0, 37], np.int32)[::2]).turns.tolist() == [-1, -1]


def test_chosen_games_start_again_from_given_positions():
    games, board = after_random_steps("morris", 3, 5), qiju.Board("morris", moves="a1 d1")
    games.reset([False, True, False], qiju.to_arrays([board]))
    games.reset([2])
    assert [len(games.board(0).moves) > 2, games.board(1), games.board(2)] == [
        True,
        board,
        qiju.Board("morris"),
    ]
    for chosen in [3], [-1], [True]:
        with pytest.raises(qiju.Error):
            games.reset(chosen)


def test_threads_change_nothing():
    one, two = (after_random_steps("alquerque", 600, 30, threads=threads).observe() for threads in (1, 2))
    assert all(map(np.array_equal, one, two))


@pytest.mark.parametrize("game", ["othello", "morris", "tiger"])
def test_a_symmetry_maps_planes_masks_and_actions_alike(game):
    for symmetry in qiju.Environment(game).symmetries:
        games, images = (
            qiju.Environment(game, 8, seed=1, auto_reset=False),
            qiju.Environment(game, 8, auto_reset=False),
        )
        cells, turns, counts = games.positions()
        images.reset(starts=(symmetry.map_planes(cells), turns, counts))
        for _ in range(30):
            actions = games.random_actions()
            step, image = (
                games.step(actions),
                images.step(np.where(actions < 0, -1, symmetry.actions[actions])),
            )
            assert np.array_equal(symmetry.map_planes(step.planes), image.planes)
            assert np.array_equal(symmetry.map_masks(step.masks), image.masks)


@pytest.mark.parametrize("game", ["othello-6", "morris"])
def test_the_engine_at_a_level_beats_random_play(game):
    games, engine = qiju.Environment(game, 8, seed=1, auto_reset=False), qiju.Engine(game, seed=1)
    seen, points = games.reset(), 0
    while seen.masks.any():
        turns = seen.turns
        chosen = engine.choose_actions(games, level=5, games=turns == 1)
        assert (chosen[turns == -1] == -1).all()
        seen = games.step(np.where(turns == 1, chosen, games.random_actions()))
        points += (seen.rewards * turns).sum()
    assert points >= 6


def test_every_actions_value_is_that_of_its_move():
    games, engine = after_random_steps("othello", 4, 50), qiju.Engine()
    values = engine.solve_actions(games)
    assert np.array_equal(~np.isnan(values), games.observe().masks)
    for line in engine.solve(games.board(3), lines=64).lines:
        assert values[3, games.action_names.index(line.moves[0])] == line.score
    assert np.array_equal(np.isnan(engine.search_actions(games, depth=2)), np.isnan(values))


def test_tables_agree_with_the_solver_and_with_themselves():
    tables, games = qiju.Tables("field"), qiju.Environment("field", 200)
    assert np.isnan(tables.probe(*games.positions()).results).all()
    tables.build()
    sample = tables.sample(200, seed=1)
    assert np.array_equal(sample.cells, qiju.Tables("field").sample(200, seed=1).cells)
    results, plies = tables.probe(*sample)
    assert np.array_equal(results * (1000 - plies), qiju.Engine("field").solve_batch(*sample).scores)
    games.reset(starts=sample)
    assert np.array_equal(np.nanmax(tables.probe_actions(games).results, axis=1), results)
    assert {1, -1} <= set(results)
    with pytest.raises(qiju.Error, match="only the folk games"):
        qiju.Tables("othello")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", qiju.games())
def test_pettingzoo_accepts_the_game(game):
    api_test(pettingzoo_env(game), num_cycles=300)
    seed_test(lambda: pettingzoo_env(game), num_cycles=20)


def test_pettingzoo_shows_each_agent_its_own_side_and_rewards_the_winner():
    game = pettingzoo_env(render_mode="ansi")
    black, white = (game.observe(agent)["observation"] for agent in game.agents)
    assert np.array_equal(black[..., 0], white[..., 1]) and black[..., 2].all() and not white[..., 2].any()
    for move in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split():
        game.step(game.environment.action_names.index(move))
    assert (game.rewards, game.render()) == ({"player_0": 1, "player_1": -1}, str(game.board))
