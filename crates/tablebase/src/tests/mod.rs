mod digests;
mod files;
mod play;
mod sweeps;
mod variants;

use std::path::Path;

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, built_in};
use qiju_core::game::{Position, Rules};
use qiju_core::notation::write_position;

use super::{Counts, Job, Keep, Plan, Recipe, Scope, Slice, TableError, Tables, Verifier};

const JOB: Job = Job { threads: 2, stop: &|| false, report: &|_| {} };

fn game(id: &str) -> Folk {
    built_in().find(|game| game.spec().id == id).unwrap()
}

/// In memory unless there is a folder.
fn built(game: &Folk, scope: Scope, folder: Option<&Path>) -> Tables {
    built_by(Recipe::default(), game, scope, folder)
}

fn built_by(recipe: Recipe, game: &Folk, scope: Scope, folder: Option<&Path>) -> Tables {
    let mut tables = Tables::new(game.clone(), folder);
    let plan = Plan::new(&tables, recipe, scope, f64::INFINITY).unwrap();
    plan.build(&mut tables, Keep::InFolder, &JOB).unwrap();
    tables
}

fn verify(tables: &Tables, slices: &[Slice]) -> Result<(), TableError> {
    verify_by(Recipe::default(), tables, slices)
}

fn verify_by(recipe: Recipe, tables: &Tables, slices: &[Slice]) -> Result<(), TableError> {
    let describe = |position: &Position| write_position(tables.game().spec(), position);
    let verifier = Verifier { tables, recipe, describe: &describe, job: &JOB };
    verifier.verify(slices).and_then(|()| verifier.verify_dtz(slices))
}

/// Through the search's own move generator, with none of the tables' short cuts.
fn successors(game: &Folk, position: &Position) -> Vec<Position> {
    let (state, mut found) = (game.state(position), Vec::new());
    game.for_each_action(Portable, &state, |action| {
        found.push(game.position(&game.play(Portable, &state, action)))
    });
    found
}

#[test]
fn symmetries_come_from_the_lines_and_the_rules() {
    let orders =
        [("ox-horn", 1), ("monk", 2), ("tiger", 4), ("eel", 4), ("wolves", 8), ("round", 8), ("morris", 16)];
    for (id, order) in orders {
        assert_eq!(game(id).symmetries().len(), order, "{id}");
    }
}

#[test]
fn plans_count_positions_without_symmetry() {
    let positions = |id, scope| {
        Plan::new(&Tables::new(game(id), None), Default::default(), scope, f64::INFINITY).unwrap().positions
    };
    assert_eq!(positions("wolves", Scope::Whole), 18_779_288_400.0);
    assert_eq!(positions("field", Scope::Whole), 2.0 * (756.0 + 2.0 * 1260.0 + 1680.0));
}

#[test]
fn wolves_with_four_children_have_the_published_counts() {
    let folder = tempfile::tempdir().unwrap();
    let tables = built(&game("wolves"), Scope::Pieces([3, 4]), Some(folder.path()));
    let counts = Counts::of(&tables, &tables.slices()).unwrap()[0];
    assert_eq!((counts.black_wins, counts.white_wins, counts.draws), (33_398_108, 720, 250_172));
}

#[test]
fn a_stopped_build_says_so() {
    let mut tables = Tables::new(game("field"), None);
    let plan = Plan::new(&tables, Default::default(), Scope::Whole, f64::INFINITY).unwrap();
    let stopped = plan.build(&mut tables, Keep::InMemory, &Job { stop: &|| true, ..JOB });
    assert!(matches!(stopped, Err(TableError::Stopped)));
    assert!(tables.slices().is_empty());
}
