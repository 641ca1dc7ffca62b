import math
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import qiju

ENDGAME = "XXOO--X-/OOXOOX--/OXXXOXXX/OXOOOOXX/OOOOOOOX/OXXOOOX-/-XOOXXXX/-OOOOOOO X"
PATIENCE = 120


def test_solving_gives_the_known_values():
    found = qiju.Engine().solve(qiju.Board(position=ENDGAME), lines=2)
    assert found.exact and {(line.moves[0], line.score) for line in found.lines} == {("e1", -16), ("a7", -16)}
    assert qiju.Engine("田棋").solve(qiju.Board("field")).score == 1000 - 5


def test_tables_are_kept_in_their_folder_and_found_again(tmp_path):
    def is_proven(tables, **limits):
        return qiju.Engine("qu", tables=tables).solve(qiju.Board("qu"), **limits).exact

    assert not is_proven(tmp_path, depth=1)
    assert is_proven(tmp_path) and is_proven(tmp_path, depth=1)
    assert not is_proven(False, depth=1)


def test_a_seed_repeats_a_game_at_a_level():
    def game(seed):
        board, engine = qiju.Board("othello-6"), qiju.Engine("othello-6", seed=seed, threads=1)
        while move := engine.choose_move(board, level=1):
            board.play(move)
        return board.moves

    assert game(1) == game(1) != game(2)


def test_a_limit_may_be_a_float_or_beyond_reach():
    assert 1 < qiju.Engine(threads=1).search(qiju.Board(), depth=10**30, nodes=1e3).depth < 20


def test_progress_is_told_of_each_pass_and_may_stop_the_search():
    passes = []
    found = qiju.Engine().search(qiju.Board(), time=math.inf, progress=passes.append, stop=lambda: passes[2:])
    assert [so_far.depth for so_far in passes] == list(range(1, found.depth + 1)) and found.depth >= 3


def test_what_a_callback_raises_ends_the_search_and_spares_the_engine():
    engine, board = qiju.Engine(), qiju.Board()
    with pytest.raises(RuntimeError, match="this engine is searching"):
        engine.solve(board, progress=lambda _: engine.evaluate(board))
    assert engine.search(board, depth=1).best in board.legal_moves()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: qiju.Engine().search(qiju.Board("six")), "plays othello, not the board's six"),
        (lambda: qiju.Engine().search(qiju.Board(), time=math.nan), "time: expected"),
        (lambda: qiju.Engine().search(qiju.Board(), depth=-1), "depth: expected"),
        (lambda: qiju.Engine().search(qiju.Board(), depth=2.5), "depth: expected a whole number"),
        (lambda: qiju.Engine().choose_move(qiju.Board(), level=11), "level: expected"),
        (lambda: qiju.Engine(threads=0), "threads: expected"),
        (lambda: qiju.Engine(weights="absent.weights"), "absent.weights"),
        (lambda: qiju.Engine(book="absent.book"), "absent.book"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(qiju.Error, match=cause):
        call()


def test_two_searches_run_at_once_beside_python():
    """Neither can end until this thread has seen both under way, which it cannot if they hold the GIL."""
    begun, stop = [threading.Event(), threading.Event()], threading.Event()

    def search(event):
        engine = qiju.Engine(threads=1)
        return engine.solve(qiju.Board(), time=PATIENCE, progress=lambda _: event.set(), stop=stop.is_set)

    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(search, event) for event in begun]
        assert all(event.wait(PATIENCE) for event in begun)
        assert not any(running.done() for running in searches)
        stop.set()
    assert all(running.result().seconds < PATIENCE for running in searches)


# The signal comes from a thread that needs the GIL, so it comes only if the endless call lets go of that.
INTERRUPTED = """
import signal, threading, qiju
engine, board = qiju.Engine(threads=2), qiju.Board()
arrays = qiju.to_arrays([board] * 3)
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    {call}
except KeyboardInterrupt:
    print("interrupted", engine.search(board, depth=1).depth)
"""


@pytest.mark.parametrize("call", ["engine.solve(board)", "engine.solve_batch(*arrays)", "board.perft(30)"])
def test_ctrl_c_ends_an_endless_call(call):
    command = [sys.executable, "-c", INTERRUPTED.format(call=call)]
    assert subprocess.check_output(command, text=True, timeout=PATIENCE) == "interrupted 1\n"


def test_the_option_level_is_that_of_choose_move():
    def game(option, **given):
        engine, board = qiju.Engine(threads=1, hash=1, seed=1), qiju.Board()
        engine.set_option("level", option)
        while len(board.moves) < 20 and (move := engine.choose_move(board, depth=3, **given)):
            board.play(move)
        return board.moves

    assert game(1) == game(10, level=1) != game(10)


def test_a_solve_that_proves_nothing_has_no_score():
    for game in "tiger", "othello":
        engine, board = qiju.Engine(game, threads=1, hash=1, tables=False), qiju.Board(game)
        assert math.isnan(engine.solve(board, nodes=100).score)
        assert math.isnan(engine.solve_batch(*qiju.to_arrays([board]), nodes=100).scores[0])
