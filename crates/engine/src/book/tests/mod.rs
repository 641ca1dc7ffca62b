use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use qiju_core::game::{Cell, Side};
use qiju_core::notation::{write_move, write_moves, write_score};
use qiju_core::variant::{GameLine, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::growth::round_size;
use super::scorer::Scorer;
use super::*;
use crate::{Knowledge, Weights, find_game};

fn game(id: &str) -> Arc<Variant> {
    Arc::new(find_game(id).unwrap())
}

fn line(game: &Arc<Variant>, moves: &str) -> GameLine {
    let mut line = GameLine::new(game.clone());
    line.play_text(moves).unwrap();
    line
}

fn grow_in(
    path: &Path,
    game: &Variant,
    positions: usize,
    depth: u32,
    progress: &(dyn Fn(usize) + Sync),
) -> Book {
    let whole_game = Span { random_plies: 0, plies: usize::MAX };
    let target = Target::after(&Keys::new(game), &[game.spec().start], positions, whole_game);
    let knowledge = Knowledge::new(game, Weights::None, None).unwrap();
    knowledge.grow_book(game, &Plan { path: path.to_owned(), target, depth }, progress).unwrap()
}

fn grown(game: &Variant, positions: usize, depth: u32) -> Book {
    grow_in(&tempfile::tempdir().unwrap().path().join("book"), game, positions, depth, &|_| {})
}

fn from_text(game: &Variant, text: &str) -> Result<Book, String> {
    let mut graph = Graph::new(Keys::new(game));
    text::read_into(&mut graph, text.as_bytes()).map_err(|error| error.to_string())?;
    Ok(graph.into_book())
}

/// With the warning, if there is one.
fn from_edax(bytes: &[u8]) -> Result<(Book, Option<String>), ImportError> {
    let mut graph = Graph::new(Keys::new(&game("othello")));
    let flaws = edax::read_into(&mut graph, bytes)?;
    Ok((graph.into_book(), flaws))
}

fn to_text(book: &Book) -> String {
    let mut all = String::new();
    text::write(book, |line| {
        all += line;
        Ok(())
    })
    .unwrap();
    all
}

/// Such as `f5 +1, d3 -2`.
fn scores(book: &Book, line: &GameLine) -> String {
    let moves = book.entry(line.position()).into_iter().flat_map(|entry| entry.moves);
    let words = moves.map(|(played, score)| {
        format!("{} {}", write_move(&line.spec().layout, &played), write_score(score))
    });
    words.collect::<Vec<_>>().join(", ")
}

#[test]
fn a_4x4_book_holds_its_value_and_its_passes_however_it_is_grown() {
    let (game, folder) = (game("othello-4"), tempfile::tempdir().unwrap());
    let [resumed, whole] = ["resumed", "whole"].map(|name| folder.path().join(name));
    let first_rounds = 1 + 1 + 3;
    assert_eq!(grow_in(&resumed, &game, first_rounds, 20, &|_| {}).len(), 5);
    let [_, book] = [&resumed, &whole].map(|path| grow_in(path, &game, 150, 20, &|_| {}));
    assert_eq!((book.len(), std::fs::read(resumed).unwrap()), (150, std::fs::read(whole).unwrap()));
    // White wins 11:3, and the four first moves are mirror images.
    assert_eq!(scores(&book, &line(&game, "")), "b1 -10, a2 -10, d3 -10, c4 -10");
    assert!(to_text(&book).contains("; pass:"));
}

#[test]
fn the_passes_over_a_large_shallow_book_add_up_to_a_few() {
    let sizes = std::iter::successors(Some(0), |&done| Some(done + round_size(done, 1)));
    assert!(sizes.take_while(|&done| done < 500_000).sum::<usize>() < 10 * 500_000);
}

/// A run that is killed leaves the book of some round, and what a searcher did before must not show.
#[test]
fn a_shallow_book_is_the_same_on_any_threads_and_from_any_save() {
    for game in ["othello", "tiger"].map(game) {
        let folder = tempfile::tempdir().unwrap();
        let grown = |name: &str, positions, threads| {
            let (path, rounds) = (folder.path().join(name), Mutex::new(vec![]));
            let work = || grow_in(&path, &game, positions, 1, &|done| rounds.lock().push(done));
            qiju_core::threads::pool(threads).unwrap().install(work);
            (std::fs::read(&path).unwrap(), rounds.into_inner())
        };
        let (whole, rounds) = grown("whole", 400, 1);
        let [.., earlier, later, _] = rounds[..] else { panic!("{rounds:?}") };
        assert!(later - earlier > round_size(0, 1));
        grown("resumed", earlier, 3);
        assert!(grown("resumed", 400, 2).0 == whole);
    }
}

#[test]
fn a_book_of_a_whole_folk_game_has_its_value() {
    // Shallow searches know neither of these: the book finds them by backing scores up.
    for (id, value) in [("trousers", "+0"), ("field", "win 5")] {
        let (game, positions) = (game(id), 2000);
        let best = grown(&game, positions, 1).entry(&game.spec().start).unwrap().moves[0].1;
        assert_eq!(write_score(best), value, "{id}");
    }
}

#[test]
fn going_round_in_circles_is_worth_a_draw() {
    let game = game("six");
    let circle = ["b4-b3", "b1-b2", "b3-b4", "b2-b1"];
    let mut text: String =
        (0..4).map(|ply| format!("{} ; {}:+3\n", circle[..ply].join(" "), circle[ply])).collect();
    text.insert_str(0, "start");
    let book = from_text(&game, &text).unwrap();
    let (start, entry) = (game.spec().start, book.entry(&game.spec().start).unwrap());
    assert_eq!(entry.moves[0].1, 0);
    assert_eq!(book.line(start, entry.moves[0].0).len(), 4);
}

#[test]
fn a_blocked_square_makes_another_position() {
    let game = game("othello");
    let mut blocked = game.spec().start;
    blocked.put(0, Cell::Closed);
    let book = from_text(&game, "start; f5:0").unwrap();
    assert!(book.entry(&game.spec().start).is_some() && book.entry(&blocked).is_none());
}

#[test]
fn books_of_the_first_version_are_read_whole() {
    let load = |game: &Variant, bytes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Book::load(&Keys::new(game), file.path()).unwrap()
    };
    let (small, wide) = (game("othello-4"), game("othello-10"));
    let (old, whole) = (load(&small, include_bytes!("othello-4.v1")), grown(&small, 1500, 30));
    assert_eq!((old.len(), old.complete()), (12, 12));
    for entry in old.entries().map(Result::unwrap) {
        assert_eq!(entry, Entry { depth: 20, ..whole.entry(&entry.position).unwrap() });
    }
    let book = load(&wide, include_bytes!("othello-10.v1"));
    assert_eq!((book.len(), book.complete()), (3, 3));
    assert_eq!(book.entry(line(&wide, "g6").position()).unwrap().moves.len(), 3);
}

#[test]
fn the_built_in_book_is_whole() {
    let book = Book::built_in(Keys::new(&game("othello")));
    assert!(book.len() >= 20_000 && book.complete() == book.len());
    assert!(book.entries().all(|entry| entry.is_ok()));
}

#[test]
fn text_holds_a_book_exactly() {
    for game in ["othello", "othello-10", "field", "monk", "three", "castle"].map(game) {
        let book = grown(&game, 40, 2);
        assert!(from_text(&game, &to_text(&book)).unwrap().encode() == book.encode(), "{}", game.spec().id);
    }
}

#[test]
fn text_is_read_as_people_write_it_and_the_deeper_search_stands() {
    let game = game("othello");
    let text = "\u{feff}# Mine\r\nGame Othello\r\n\r\nTIGER ; Depth 9; F4: +1.5 ; b3:-2;  # a note\r\n\
        c4 e3 f6 e6 f5；depth 8；c5：7；g6：7；c6：-4\nf5d6c3d3; c4:+20; c5:-3";
    let book = from_text(&game, text).unwrap();
    assert_eq!(scores(&book, &line(&game, "f5 d6 c3 d3 c4")), "f4 +1.50, b3 -2, f3 -4");
    assert_eq!(scores(&book, &line(&game, "f5 d6 c3 d3")), "c4 -1.50, c5 -3");
    let before = line(&game, "f5 d6 c3 d3");
    let first = book.entry(before.position()).unwrap().moves[0].0;
    assert_eq!(write_moves(&game.spec().layout, &book.line(*before.position(), first)), ["c4", "f4"]);
}

#[test]
fn mistakes_in_text_name_their_line() {
    for (text, error) in [
        ("game tiger", "line 1: this is a book of 'tiger', not of othello"),
        ("\nstart; a1:0", "line 2: a1 is not a legal move there"),
        ("f5 f5; d6:0", "line 1: illegal move: white cannot play f5"),
        ("start; k9:0", "line 1: 'k9' is not on the board"),
        ("start; f5 0", "line 1: expected MOVE:SCORE or a depth, found 'f5 0'"),
        ("start; f5:NaN", "line 1: expected a score"),
        ("start; f5:1e9", "line 1: expected a score"),
        ("start; f5:win 3", "line 1: expected a score"),
        ("start; depth 256", "line 1: expected a depth"),
        ("start", "line 1: expected '; MOVE:SCORE'"),
        ("--XO X; f5:0", "line 1: expected 64 squares"),
    ] {
        let found = from_text(&game("othello"), text).err().unwrap();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn edax_keeps_whole_discs_and_of_the_moves_that_leave_the_book_the_best() {
    let game = game("othello");
    let there_and_back = |book: &Book| from_edax(&edax::write(book).unwrap().0).unwrap().0;
    let book = from_text(&game, "f5; depth 9; d6:0; f6:-0.4; f4:-5\nf5 d6; depth 8; c3:+1.5; c4:+1").unwrap();
    let back = there_and_back(&book);
    assert_eq!(scores(&back, &line(&game, "f5")), "f6 +0, d6 -2");
    assert_eq!(scores(&back, &line(&game, "f5 d6")), "c3 +2");
    assert_eq!(back.entry(line(&game, "f5 d6").position()).unwrap().depth, 8);

    // A move that ends the game is a link, and leaves room for the leaf.
    let back = there_and_back(&from_text(&game, "e6f4e3f6g5d6e7f5; c5:+64; g4:0; g6:-1").unwrap());
    assert_eq!(scores(&back, &line(&game, "e6f4e3f6g5d6e7f5")), "c5 +64, g4 +0");

    let book = grown(&game, 100, 2);
    let back = there_and_back(&book);
    assert_eq!(back.len(), 100);
    assert!(there_and_back(&back).encode() == back.encode());
}

#[test]
fn a_damaged_book_is_refused_or_usable() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut damaged = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        let at = random.random_range(0..bytes.len());
        bytes[at] ^= 1 << random.random_range(0..8);
        bytes
    };
    let exercise = |book: Book| {
        let _ = text::write(&book, |_| Ok(()));
        let mut graph = Graph::new(book.keys.clone());
        graph.take_in(&book).map(|()| graph.pack()).is_ok()
    };
    for game in ["othello", "three"].map(game) {
        let (keys, payload) = (Keys::new(&game), grown(&game, 3, 1).encode());
        let usable = (0..200).filter(|_| Book::decode(&keys, &damaged(&payload)).is_ok_and(exercise));
        assert!((1..200).contains(&usable.count()));
    }
    let file = edax::write(&grown(&game("othello"), 3, 1)).unwrap().0;
    assert!((0..file.len()).all(|length| from_edax(&file[..length]).is_err()));
    assert!((0..300).filter_map(|_| from_edax(&damaged(&file)).ok()).all(|(book, _)| exercise(book)));
}

#[test]
fn a_shallow_score_never_overturns_a_deep_one() {
    let game = game("othello");
    let deep = "start; depth 30; f5:0\nf5; depth 30; d6:0; f4:-6\n";
    for (shallow, expected) in [
        ("f5 f4; depth 1; e3:-10\n", "d6 +0, f4 -6"),
        ("f5 f4; depth 28; e3:-10\n", "d6 +0, f4 -6"),
        ("f5 f4; depth 29; e3:-10\n", "f4 +10, d6 +0"),
        ("f5; depth 1; f6:+10; f4:+10\n", "d6 +0, f6 -1, f4 -6"),
    ] {
        for text in [[deep, shallow], [shallow, deep]] {
            assert_eq!(scores(&from_text(&game, &text.concat()).unwrap(), &line(&game, "f5")), expected);
        }
    }
}

#[test]
fn a_deep_book_keeps_its_scores_in_a_larger_shallow_one() {
    let game = game("othello");
    let (deep, mut graph) = (grown(&game, 5, 4), Graph::new(Keys::new(&game)));
    [&grown(&game, 60, 1), &deep].into_iter().for_each(|book| graph.take_in(book).unwrap());
    let merged = graph.into_book();
    assert_eq!(merged.len(), 60);
    assert!(deep.entries().flatten().all(|entry| merged.entry(&entry.position) == Some(entry)));
}

#[test]
fn edax_gets_a_leaf_wherever_a_move_has_no_link() {
    let game = game("othello");
    let book = from_text(&game, "f5; d6:0\nf5 d6; c3:0").unwrap();
    let file = edax::write(&book).unwrap().0;
    // After the header, each position has no link, and a leaf that is a square.
    assert!(file[42..].chunks(42).all(|record| record[38] == 0 && record[41] < 64));
    assert_eq!(to_text(&from_edax(&file).unwrap().0), to_text(&book));
}

#[test]
fn a_bad_leaf_costs_only_itself() {
    let game = game("othello");
    let mut file = edax::write(&from_text(&game, "f5; d6:0; f4:-3\nf5 d6; c3:0").unwrap()).unwrap().0;
    let first_leaf = 42 + 40 + 2 + 1;
    for square in [0, 99] {
        file[first_leaf] = square;
        let (book, warning) = from_edax(&file).unwrap();
        assert_eq!((book.len(), scores(&book, &line(&game, "f5"))), (2, "d6 +0".into()));
        assert!(warning.unwrap().contains("1 of its positions, first in position 1 of 2"));
    }
}

#[test]
fn a_key_holds_the_least_mirror_image() {
    let mut random = Pcg64::seed_from_u64(2);
    for game in ["othello-octagon", "tiger", "three", "mu-torere"].map(game) {
        let (keys, mut position) = (Keys::new(&game), game.spec().start);
        for _ in 0..60 {
            let own = if keys.is_othello() { key::with_turn(&position, Side::Black) } else { position };
            let least =
                game.symmetric_positions(&own).min_by_key(|image| (image.men, image.closed, image.stacked));
            assert_eq!(Some(keys.position(&keys.key(&position))), least);
            position = game.successors(&position).choose(&mut random).map_or(position, |next| next.1);
        }
    }
}

#[test]
fn a_book_grows_along_its_own_best_moves_and_the_opponents_good_ones() {
    let game = game("othello");
    // One side plays from the book, so a mistake of two discs is likelier than a smaller one by each side.
    let text = "f5; d6:0; f6:-1; f4:-20\nf5 d6; c3:0; c4:-2; c5:-20; c6:-20; c7:-20\nf5 f6; e6:1; d3:0.2; c4:-20; f7:-20";
    let keys = Keys::new(&game);
    let key = |moves| keys.key(line(&game, moves).position());
    let mut graph = Graph::new(keys.clone());
    text::read_into(&mut graph, text.as_bytes()).unwrap();
    let mut next = |count, random_plies, plies| -> Vec<_> {
        graph
            .likeliest_from(&key("f5"), count, Span { random_plies, plies })
            .iter()
            .map(|position| keys.key(position))
            .collect()
    };
    assert_eq!(next(4, 0, 9), ["f5 d6 c3", "f5 f6 e6", "f5 d6 c4", "f5 f6 d3"].map(key));
    assert_eq!(next(4, 0, 2), [key("f5 f4")]);
    // Random moves may be any, but a lopsided opening is not played.
    assert_eq!(next(1, 2, 9), [key("f5 f4")]);
    let mut openings = next(5, 2, 9).split_off(1);
    let mut level = ["f5 d6 c3", "f5 f6 e6", "f5 d6 c4", "f5 f6 d3"].map(key);
    [&mut openings[..], &mut level].into_iter().for_each(|keys| keys.sort());
    assert_eq!(openings, level);
}

#[test]
fn a_book_plays_the_moves_near_the_best_and_the_better_ones_more_often() {
    let game = game("othello");
    let book = from_text(&game, "f5; d6:0; f6:-0.25; f4:-0.6").unwrap();
    let (position, mut random) = (*line(&game, "f5").position(), Pcg64::seed_from_u64(3));
    let chosen: Vec<_> = (0..1000).map(|_| book.choose(&position, &mut random).unwrap().1).collect();
    let times = |wanted| chosen.iter().filter(|&&score| score == wanted).count();
    assert_eq!(times(0) + times(-UNIT / 4), 1000);
    assert!((70..130).contains(&times(-UNIT / 4)));
}

#[test]
fn a_large_solve_is_left_out_unless_the_depth_covers_the_game() {
    let game = game("othello-6");
    let (keys, mut position) = (Keys::new(&game), game.spec().start);
    let mut depths = |empties| {
        while game.spec().empties(&position) > Some(empties) {
            position = game.successors(&position)[0].1;
        }
        [16, 26, 32].map(|depth| Scorer::new(&keys, &|_, _, _| 0, depth).depth(&position))
    };
    assert_eq!([28, 27, 22, 21].map(&mut depths), [[16, 26, 32], [16, 25, 32], [16, 20, 32], [16, 26, 32]]);
}

#[test]
fn a_score_looks_along_its_line_but_not_to_the_end() {
    let game = game("othello-6");
    let reach = |depth| {
        let book = from_text(&game, &format!("start; depth {depth}; c2:0\nc2; depth {depth}; b2:0")).unwrap();
        book.reach(&game.spec().start, line(&game, "c2").moves()[0])
    };
    assert_eq!([0, 10, 30].map(reach), [None, Some(12), Some(31)]);
}
