import random

import numpy as np
import pytest

import qiju


def random_game(game, plies=80):
    board, rng = qiju.Board(game), random.Random(1)
    boards = [board.copy()]
    while len(boards) <= plies and (moves := board.legal_moves()):
        board.play(rng.choice(moves))
        boards.append(board.copy())
    return boards


def test_cells_lie_as_the_board_is_drawn():
    cells, turns, counts = qiju.to_arrays([qiju.Board("othello-4", "--X-/-OXO/-XO-/XXX- O")])
    assert cells.tolist() == [[[0, 0, 1, 0], [0, -1, 1, -1], [0, 1, -1, 0], [1, 1, 1, 0]]]
    assert (turns.tolist(), counts.tolist()) == ([-1], [[0, 0, 0, 0]])
    assert qiju.to_arrays([qiju.Board("morris", moves="a1")]).counts.tolist() == [[8, 9, 0, 0]]


@pytest.mark.parametrize("game", qiju.games())
def test_arrays_lose_nothing_of_a_position(game):
    boards = random_game(game)
    arrays = qiju.to_arrays(boards)
    assert [board.position for board in qiju.to_boards(game, *arrays)] == [board.position for board in boards]
    engine = qiju.Engine(game, threads=1)
    assert engine.evaluate_batch(*arrays).tolist() == [engine.evaluate(board) for board in boards]


def test_a_batch_gives_what_single_searches_do():
    boards, engine = random_game("othello")[-6:], qiju.Engine(threads=1)
    found = engine.solve_batch(*qiju.to_arrays(boards))
    assert found.scores.tolist() == [engine.solve(board).score for board in boards]
    assert found.exact.all() and found.best[-1] == "" and found.best[0] in boards[0].legal_moves()
    boards = random_game("othello", 5)
    found = engine.search_batch(*qiju.to_arrays(boards), depth=3)
    assert found.scores.tolist() == [qiju.Engine().search(board, depth=3).score for board in boards]


def test_any_layout_of_integers_is_taken():
    engine, (cells, turns, _) = qiju.Engine(), qiju.to_arrays(random_game("othello", 9))
    expected = engine.evaluate_batch(cells, turns)
    assert np.array_equal(engine.evaluate_batch(np.asfortranarray(cells, np.int64)[::2], 1), expected[::2])
    assert np.array_equal(engine.evaluate_batch(cells.tolist(), turns.tolist()), expected)
    assert engine.evaluate_batch(cells[:0], turns[:0]).shape == (0,)


def test_bad_arrays_are_refused_with_their_place():
    engine, (cells, turns, counts) = qiju.Engine(), qiju.to_arrays(random_game("othello", 2))
    last = (np.arange(3) == 2)[:, None, None]
    cases = [
        ((cells[0], 1), r"cells: expected the shape \(N, 8, 8\), found \(8, 8\)"),
        ((cells * 0.5, turns), "cells: expected integers"),
        ((cells + last * 256, turns), "position 2: expected cells in"),
        ((np.where(last, -3, cells), turns), "position 2: "),
        ((cells, [1, 0, 1]), "position 1: expected turns in"),
        ((cells, turns[1:]), "turns: expected the shape"),
        ((cells, turns, counts + 1), "no men in hand"),
    ]
    for arrays, cause in cases:
        with pytest.raises(qiju.Error, match=cause):
            engine.evaluate_batch(*arrays)
    with pytest.raises(qiju.Error, match="morris needs them"):
        qiju.Engine("morris").evaluate_batch(*qiju.to_arrays([qiju.Board("morris")])[:2])
    with pytest.raises(qiju.Error, match="one game"):
        qiju.to_arrays([qiju.Board(), qiju.Board("six")])


def test_threads_change_no_answer():
    arrays = qiju.to_arrays(random_game("othello", 30))
    one, two = (qiju.Engine(threads=threads).search_batch(*arrays, depth=4) for threads in (1, 2))
    assert (one.scores.tolist(), one.best.tolist()) == (two.scores.tolist(), two.best.tolist())
