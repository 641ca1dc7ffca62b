//! Sweeps against the builder that goes position by position, and WDL tables against distances.

use std::cmp::Ordering;
use std::collections::HashSet;

use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, Side};
use qiju_core::search::Certainty;

use super::variants::{random_games, solve_plainly};
use super::{built, built_by, game, successors, verify_by};
use crate::file::{Reader, Writer};
use crate::{DtmPlay, Keep, Method, Metric, Recipe, Scope, Slice, Tables};

fn recipe(method: Method, metric: Metric) -> Recipe {
    Recipe { method, metric, ..Recipe::default() }
}

fn check(name: &str, game: &Folk, scope: Scope, memory: f64) {
    let plain = built_by(recipe(Method::Plain, Metric::Dtm), game, scope, None);
    for metric in [Metric::Dtm, Metric::Wdl] {
        let folder = tempfile::tempdir().unwrap();
        let by_sweeps = Recipe { memory, ..recipe(Method::Sweeps, metric) };
        let swept = built_by(by_sweeps, game, scope, Some(folder.path()));
        assert_eq!(swept.slices(), plain.slices());
        for slice in plain.slices() {
            assert!(by_sweeps.sweeps(game, &slice.with_twin(game), metric), "{slice} of {name}");
            let [one, other] = [&swept, &plain].map(|tables| tables.table(slice).unwrap());
            assert!(metric == Metric::Wdl || one.bytes() == other.bytes(), "{slice} of {name}");
            let mut readers = [one, other].map(Reader::new);
            for cell in (0..one.length).step_by(64) {
                let [one, other] =
                    readers.each_mut().map(|reader| reader.results(cell, 64.min(one.length - cell)));
                assert_eq!(one.unwrap(), other.unwrap(), "{slice} of {name}");
            }
        }
        verify_by(by_sweeps, &swept, &swept.slices()).unwrap_or_else(|error| panic!("{error}\n{name}"));
    }
}

#[test]
fn random_variants_get_the_same_tables_from_both_builders() {
    let games: Vec<_> = random_games(60, 0.0).filter(|(game, _)| game.has_effects()).collect();
    assert!(games.len() >= 30);
    games.iter().for_each(|(game, text)| check(text, game, Scope::From(game.spec().start), f64::INFINITY));
}

/// Their rows span many blocks, and those of `tiger` many tiles.
#[test]
fn wide_boards_get_the_same_tables_from_both_builders() {
    for (id, pieces) in [("tiger", [1, 4]), ("three-open", [4, 3])] {
        check(id, &game(id), Scope::Pieces(pieces), f64::INFINITY);
    }
}

#[test]
fn placing_and_stacks_get_the_same_tables_with_every_row_on_disk() {
    let mills = "id = 'mills'\n[board]\nwidth = 4\nheight = 4\n[both]\nhand = 3\ncaptures = ['figure']\n\
                 figures = ['a1..c1', 'b1..d1', 'a4..c4', 'b4..d4', 'b2 c2', 'b3 c3']\nprotection = true\nleast = 2";
    let stacks = "id = 'stacks'\n[board]\nwidth = 5\nheight = 3\n[black]\nstart = 'c2'\ncaptures = ['jump']\n\
                  [white]\nstart = 'b2*3 d2*3'\nleast = 3";
    for text in [mills, stacks] {
        let game = Folk::from_toml(text).unwrap();
        check(text, &game, Scope::From(game.spec().start), 0.0);
    }
}

fn hunt() -> Folk {
    let text = "id = 'hunt'\n[board]\nwidth = 4\nheight = 3\n[black]\nstart = 'a1'\ncaptures = ['jump']\n\
                [white]\nstart = 'a3..d3 d2'\nleast = 3";
    Folk::from_toml(text).unwrap()
}

/// Follows every defence, and fails if play comes round.
fn force_win(tables: &Tables, position: Position, path: &mut Vec<Position>, done: &mut HashSet<Position>) {
    assert!(!path.contains(&position));
    if done.insert(position) {
        let after = crate::WdlPlay(tables).winning_move(&position).unwrap();
        assert!(successors(tables.game(), &position).contains(&after));
        assert!(tables.game().ending(&after).is_none_or(|end| end.winner == Some(position.turn)));
        path.push(position);
        successors(tables.game(), &after).into_iter().for_each(|reply| force_win(tables, reply, path, done));
        path.pop();
    }
}

#[test]
fn results_alone_win_every_won_position() {
    let (game, folder) = (hunt(), tempfile::tempdir().unwrap());
    let tables = built_by(recipe(Method::Quickest, Metric::Wdl), &game, Scope::Whole, Some(folder.path()));
    let (mut done, scores) = (HashSet::new(), solve_plainly(&game));
    for &(position, score) in &scores {
        assert_eq!((tables.result(&position), tables.probe(&position)), (Some(score.cmp(&0)), None));
        if score > 0 {
            force_win(&tables, position, &mut Vec::new(), &mut done);
        }
        if game.ending(&position).is_none() {
            let report = DtmPlay(&tables).report(&position, 1, &[], &|| false).unwrap();
            assert!(report.score().signum() == score.signum() && report.certainty != Certainty::Heuristic);
        }
    }
    assert!(Side::BOTH.iter().all(|&side| done.iter().any(|position| position.turn == side)));
    verify_by(recipe(Method::Plain, Metric::Wdl), &tables, &tables.slices()).unwrap();

    let improved = built(&game, Scope::Whole, Some(folder.path()));
    assert_eq!(improved.probe(&scores[0].0), Some(scores[0].1));
}

#[test]
fn verify_finds_a_wrong_value_or_dtz_by_either_method() {
    let slice = Slice::parse("b1-w5-x").unwrap();
    for (metric, complaint) in [(Metric::Dtm, "is stored as"), (Metric::Wdl, "is stored as loss in round")] {
        let folder = tempfile::tempdir().unwrap();
        let tables = built_by(recipe(Method::Sweeps, metric), &hunt(), Scope::Whole, Some(folder.path()));
        let table = tables.open(slice).unwrap();
        let mut run = Reader::new(&table).run(0..table.length, true).unwrap();
        *run.numbers.last_mut().unwrap() += 2;
        let mut writer =
            Writer::new(&tables, slice, table.index(tables.game()).unwrap(), metric, Keep::InFolder);
        writer.write([run]).unwrap();
        writer.finish(table.tally).unwrap();
        for method in [Method::Sweeps, Method::Plain] {
            let tables = Tables::new(hunt(), Some(folder.path()));
            let error = verify_by(recipe(method, metric), &tables, &[slice]).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}

#[test]
fn skipping_dtz_still_finds_a_wrong_result() {
    let (folder, slice) = (tempfile::tempdir().unwrap(), Slice::parse("b1-w5-o").unwrap());
    let tables = built_by(recipe(Method::Sweeps, Metric::Wdl), &hunt(), Scope::Whole, Some(folder.path()));
    let (table, mut run) = (tables.open(slice).unwrap(), crate::file::Run::default());
    let (mut reader, index) = (Reader::new(&table), table.index(tables.game()).unwrap());
    let is_won = |&cell: &usize| tables.result(&index.position(slice, cell)) == Some(Ordering::Greater);
    let spoilt = (0..table.length).rfind(is_won).unwrap();
    for cell in 0..table.length {
        run.push_results(if cell == spoilt { [0; 2] } else { reader.results(cell, 1).unwrap() }, 1);
    }
    let mut writer = Writer::new(&tables, slice, index, Metric::Wdl, Keep::InFolder);
    writer.write([run]).unwrap();
    writer.finish(table.tally).unwrap();
    let error = crate::Verifier {
        tables: &Tables::new(hunt(), Some(folder.path())),
        recipe: Recipe::default(),
        describe: &|_| "it".into(),
        job: &super::JOB,
    }
    .verify(&[slice]);
    assert!(error.unwrap_err().to_string().contains("it is stored as draw, not win"));
}

/// Before the hunter is placed, a row would have all 33 points.
#[test]
fn results_alone_settle_a_start_that_sweeps_do_not_serve() {
    let text = "id = 'wide'\n[board]\nwidth = 11\nheight = 3\n[black]\nhand = 1\ncaptures = ['jump']\n\
                [white]\nstart = 'b2 d2 h3'\nleast = 3";
    let game = Folk::from_toml(text).unwrap();
    let [results, distances] = [Metric::Wdl, Metric::Dtm]
        .map(|metric| built_by(recipe(Method::Quickest, metric), &game, Scope::Whole, None));
    assert_eq!(results.slices().len() + 1, distances.slices().len());
    assert_eq!(
        [&results, &distances].map(|tables| tables.result(&game.spec().start)),
        [Some(std::cmp::Ordering::Greater); 2]
    );
}
