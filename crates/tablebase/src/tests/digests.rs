//! Digests, against the tables that they were made from.

use std::collections::HashSet;
use std::sync::Arc;

use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, plies_to_end};
use qiju_core::search::Report;

use super::{built_by, game, successors};
use crate::{Digest, DtmPlay, Metric, Recipe, Scope, Tables, WdlPlay};

/// The men shut the hunter in, after a long chase.
fn siege() -> Folk {
    let text = "id = 'siege'\n[board]\nwidth = 4\nheight = 4\n[black]\nstart = 'b2'\ncaptures = ['jump']\n\
                [white]\nstart = 'a4..d4 a3 d3 d2 d1'\nleast = 4";
    Folk::from_toml(text).unwrap()
}

fn solved(game: &Folk, metric: Metric) -> Tables {
    built_by(Recipe { metric, ..Recipe::default() }, game, Scope::Whole, None)
}

/// By way of a file.
fn digested(tables: &Tables, positions: usize) -> Tables {
    let (game, folder) = (tables.game(), tempfile::tempdir().unwrap());
    let (made, path) = (Digest::of(tables, &|_| 0, positions, &|_| {}).unwrap(), Digest::path(folder.path()));
    made.write(game, &path).unwrap();
    let read = Digest::read(game, &path).unwrap();
    assert_eq!(read.counts(), made.counts());
    Tables::new(game.clone(), None).with_digest(Some(Arc::new(read)))
}

fn report(tables: &Tables, position: &Position, count: usize) -> Option<Report> {
    DtmPlay(tables).report(position, count, &[], &|| false)
}

fn after_best(tables: &Tables, position: &Position) -> Option<Position> {
    let (game, state) = (tables.game(), tables.game().state(position));
    let action = game.action_of(&state, report(tables, position, 1)?.best()?)?;
    Some(successors(game, position)[game.actions(&state).iter().position(|&legal| legal == action)?])
}

#[test]
fn all_that_a_digest_says_is_what_its_tables_say() {
    for (game, metric) in [(game("four"), Metric::Dtm), (siege(), Metric::Dtm), (siege(), Metric::Wdl)] {
        let whole = solved(&game, metric);
        let digest = digested(&whole, 2000);
        let (mut waiting, mut seen, mut unanswered) = (vec![game.spec().start], HashSet::new(), 0);
        while let Some(position) = waiting.pop() {
            if !seen.insert(position) || game.ending(&position).is_some() {
                continue;
            }
            assert!(digest.level(&position).is_none_or(|level| Some(level) == whole.level(&position)));
            let Some(found) = report(&digest, &position, 1) else {
                assert!(!digest.is_digested(&position));
                unanswered += 1;
                continue;
            };
            assert_eq!(found.score(), report(&whole, &position, 1).unwrap().score());
            let (after, moves) = (after_best(&digest, &position).unwrap(), successors(&game, &position));
            assert!(found.score() <= 0 || WdlPlay(&whole).surest_wins(&position).unwrap().contains(&after));
            assert!(report(&digest, &position, usize::MAX).is_none_or(|all| all.lines.len() == moves.len()));
            waiting.extend(moves);
        }
        assert!(seen.len() > 1000 && unanswered > 0);
    }
}

/// Follows every defence, and fails if play comes round or leaves the digest.
fn force_win(digest: &Tables, lost: Position, path: &mut Vec<Position>, done: &mut HashSet<Position>) {
    assert!(!path.contains(&lost));
    if done.insert(lost) {
        path.push(lost);
        for reply in successors(digest.game(), &lost) {
            force_win(digest, after_best(digest, &reply).unwrap(), path, done);
        }
        path.pop();
    }
}

#[test]
fn the_winners_strategy_comes_first_and_meets_every_defence() {
    let (game, mut done) = (siege(), HashSet::new());
    let whole = solved(&game, Metric::Wdl);
    assert!(whole.result(&game.spec().start).unwrap().is_lt());
    force_win(&digested(&whole, 8000), game.spec().start, &mut Vec::new(), &mut done);
    assert!(done.len() > 20);
}

#[test]
fn the_smallest_digest_has_the_whole_line_of_a_win() {
    let game = game("hare-and-hounds");
    let found = report(&digested(&solved(&game, Metric::Dtm), 1), &game.spec().start, 1).unwrap();
    assert_eq!((plies_to_end(found.score()), found.lines[0].moves.len()), (Some(23), 23));
}

#[test]
fn a_payload_with_any_one_byte_changed_is_refused_or_survived() {
    let game = game("four");
    let payload = Digest::of(&solved(&game, Metric::Dtm), &|_| 0, 150, &|_| {}).unwrap().encode(&game);
    for (place, change) in (0..payload.len()).zip([1, 0x10, 0x80, 0xff].into_iter().cycle()) {
        let mut bytes = payload.clone();
        bytes[place] ^= change;
        let tables =
            Tables::new(game.clone(), None).with_digest(Digest::decode(&game, &bytes).ok().map(Arc::new));
        report(&tables, &game.spec().start, usize::MAX);
        assert!(Digest::decode(&game, &payload[..place]).is_err());
    }
}
