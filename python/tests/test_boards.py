import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import qiju

WIPE_OUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"


def test_a_game_is_played_to_its_end_and_taken_back():
    board = qiju.Board(moves=WIPE_OUT)
    assert repr(board.outcome) == "Outcome(winner='black', margin=64.0)"
    assert pickle.loads(pickle.dumps(board.outcome)) == board.outcome
    assert (board.legal_moves(), board.moves) == ([], WIPE_OUT.split())
    assert [*iter(board.undo, None)] == WIPE_OUT.split()[::-1]
    assert (board.outcome, board.turn, board.position) == (None, "black", qiju.Board().position)
    assert board.perft(5) == 1396


def test_a_refusal_is_a_value_error_and_changes_nothing():
    board = qiju.Board()
    with pytest.raises(ValueError, match="cannot play f5"):
        board.play("f5 f5")
    assert board.moves == []
    with pytest.raises(qiju.Error, match="the nearest is 'tiger'"):
        qiju.Board("tigre")
    with pytest.raises(qiju.Error, match="expected 64 squares"):
        qiju.Board(position="--- X")


def test_a_board_of_a_game_file_survives_pickling_and_its_repr():
    path = Path("mine.toml")
    text = next(Path(__file__).parents[2].glob("assets/games/*field.toml")).read_text(encoding="utf-8")
    path.write_text(text.replace('id = "field"', 'id = "mine"'), encoding="utf-8")
    board = qiju.Board(path, "O-O/---/X-X O", "a1-a2")
    for twin in pickle.loads(pickle.dumps(board)), eval(repr(board), {"Board": qiju.Board}), board.copy():
        assert (twin.game, twin.position, twin.undo()) == ("mine", board.position, "a1-a2")
    assert board.moves == ["a1-a2"]
    pickled = pickle.dumps(board)
    path.write_text("id = 'mine'\nfamily = 'othello'\nboard = '----/-OX-/-XO-/----'", encoding="utf-8")
    assert pickle.loads(pickled).position == board.position


def test_a_notebook_gets_a_picture_of_the_present_position():
    def discs(board):
        picture = ElementTree.fromstring(board._repr_svg_())
        assert picture.tag == "{http://www.w3.org/2000/svg}svg"
        return len(picture.findall("{*}g[@transform]"))

    assert discs(qiju.Board(moves="f5 d6")) == discs(qiju.Board()) + 2
    assert discs(qiju.Board("老虎棋")) > 0


def test_records_go_on_after_a_bad_one():
    Path("games.txt").write_text(f"f5f5\n(;GM[2]SZ[6]PB[甲]RE[W+R])\n{WIPE_OUT}\n", encoding="utf-8")
    records = qiju.Records(Path("games.txt"))
    with pytest.raises(qiju.Error, match="games.txt:1"):
        next(records)
    small, whole = records
    assert (small.board.game, small.black, small.outcome.winner) == ("othello-6", "甲", "white")
    assert whole.outcome == qiju.Board(moves=WIPE_OUT).outcome
    with pytest.raises(qiju.Error, match="absent.sgf"):
        list(qiju.Records("absent.sgf"))


def test_boards_are_equal_by_game_and_position():
    one, other = (
        qiju.Board(moves="f5 f6 e6 f4"),
        qiju.Board(position=qiju.Board(moves="f5 f6 e6 f4").position),
    )
    assert len({one, other, copy.deepcopy(one)}) == 1 and copy.copy(one).moves == one.moves
    assert one != qiju.Board("anti-othello", moves="f5 f6 e6 f4") and one != one.position
    other.play(other.legal_moves()[0])
    assert one != other


def test_an_outcome_has_its_reason():
    outcome = qiju.Board(moves=WIPE_OUT).outcome
    assert outcome.reason == pickle.loads(pickle.dumps(outcome)).reason == "discs"
    assert outcome == qiju.Outcome("black", 64.0)
    board = qiju.Board("four", moves="a4-a3 a1-a2 a3-a4 a2-a1 " * 2)
    assert (board.outcome.winner, board.outcome.reason) == (None, "repetition")


def test_a_game_from_text_serves_everywhere():
    game = qiju.Game.from_toml(qiju.Game("field").to_toml().replace('id = "field"', 'id = "mine"'))
    assert pickle.loads(pickle.dumps(game)) == game != qiju.Game("field")
    assert (game.id, game.shape, qiju.Environment(game).game) == ("mine", (3, 3), game)
    assert qiju.Engine(game).solve(pickle.loads(pickle.dumps(qiju.Board(game)))).score == 995
