use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use qiju_core::container::Trained;
use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, Weights};
use qiju_core::game::{Move, Position, Rules, WIN, plies_to_end};
use qiju_core::notation::parse_position;
use qiju_core::search::{Certainty, Goal, Limits, Request, Searcher};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::{built, game, successors};
use crate::{DtmPlay, Scope, Tables};

fn after(game: &Folk, position: &Position, played: Move) -> Position {
    let (state, mut moves) = (game.state(position), Vec::new());
    game.for_each_action(Portable, &state, |action| moves.push(game.describe(&state, action)));
    successors(game, position)[moves.iter().position(|&legal| legal == played).unwrap()]
}

fn four(text: &str) -> (Tables, Position) {
    let game = game("four");
    let position = parse_position(game.spec(), text).unwrap();
    (built(&game, Scope::From(position), None), position)
}

fn best(tables: &Tables, position: &Position, seen_twice: &[Position]) -> Position {
    after(
        tables.game(),
        position,
        DtmPlay(tables).report(position, 1, seen_twice, &|| false).unwrap().best().unwrap(),
    )
}

#[test]
fn a_won_line_ends_the_game_on_time() {
    let (tables, position) = four("--OO/X---/X---/--O- O");
    let report = DtmPlay(&tables).report(&position, 1, &[], &|| false).unwrap();
    assert_eq!((report.score(), report.lines[0].moves.len()), (WIN - 15, 15));
    let end = report.lines[0].moves.iter().fold(position, |now, &played| after(tables.game(), &now, played));
    assert_eq!(tables.game().ending(&end).unwrap().winner, Some(position.turn));
}

#[test]
fn the_winner_keeps_clear_of_a_repetition_that_the_loser_could_make() {
    let (tables, position) = four("XO--/O--X/----/---X X");
    let usual = best(&tables, &position, &[]);
    for seen in [usual, best(&tables, &usual, &[])] {
        let report = DtmPlay(&tables).report(&position, 1, &[seen], &|| false).unwrap();
        let chosen = best(&tables, &position, &[seen]);
        assert!(report.score() > 0 && chosen != seen && !successors(tables.game(), &chosen).contains(&seen));
    }
}

#[test]
fn the_loser_takes_a_repetition() {
    let (tables, position) = four("--OX/-X-O/O---/---- X");
    let seen = *successors(tables.game(), &position).last().unwrap();
    let report = DtmPlay(&tables).report(&position, 1, &[seen], &|| false).unwrap();
    assert_eq!((report.score(), report.certainty), (0, Certainty::Exact));
    assert_eq!(best(&tables, &position, &[seen]), seen);
}

#[test]
fn a_draw_is_played_for_the_most_mistakes() {
    let (tables, mut position) = four("OOOO/----/----/XXXX X");
    let mistakes = |next: Position| {
        let replies = successors(tables.game(), &next);
        (next, replies.iter().filter(|reply| tables.probe(reply) > Some(0)).count())
    };
    let mut has_mattered = false;
    for _ in 0..8 {
        let moves = successors(tables.game(), &position).into_iter();
        let draws: HashMap<_, _> = moves.filter(|next| tables.probe(next) == Some(0)).map(mistakes).collect();
        has_mattered |= draws.values().min() < draws.values().max();
        position = best(&tables, &position, &[]);
        assert_eq!(draws.get(&position), draws.values().max());
    }
    assert!(has_mattered);
}

#[test]
fn a_draw_goes_on_rather_than_repeat() {
    let (tables, position) = four("OOOO/----/----/XXXX X");
    let draws = DtmPlay(&tables).best_draws(&position, &[], &|| false);
    let seen: Vec<_> = draws.iter().map(|&draw| after(tables.game(), &position, draw)).collect();
    let chosen = best(&tables, &position, &seen[..1]);
    assert!(chosen != seen[0] && seen.contains(&chosen), "another draw is as good");
    assert!(!DtmPlay(&tables).best_draws(&position, &seen[..1], &|| false).contains(&draws[0]));
}

/// Times the probes of searches that start one capture above the tables in `QIJU_TABLES`.
#[test]
#[ignore = "a benchmark: bench/tables.py runs it"]
fn probe_time() {
    let folder = std::env::var_os("QIJU_TABLES").unwrap();
    let tables = Tables::new(game("wolves"), Some(folder.as_ref()));
    let (game, nanoseconds, hits) = (tables.game(), AtomicU64::new(0), AtomicU64::new(0));
    let oracle = |position: &Position| {
        let started = Instant::now();
        tables.probe(position).inspect(|_| {
            nanoseconds.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
            hits.fetch_add(1, Relaxed);
        })
    };
    let limits = Limits { nodes: Some(1_000_000), ..Limits::default() };
    let children = tables.slices().last().unwrap().lone[1] + 1;
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..20 {
        let mut points: Vec<_> = (0..25).map(|point| 1 << point).collect();
        points.shuffle(&mut random);
        let men = [points[..3].iter().sum(), points[3..][..children.into()].iter().sum()];
        let root = game.state(&Position { men, ..Position::default() });
        let request = Request { oracle: Some(&oracle), ..Request::new(Goal::Best, limits) };
        Searcher::new(1, 16 << 20).unwrap().search(
            game,
            &Weights::among(game, qiju_weights::files()),
            root,
            request,
            &mut |_| {},
        );
    }
    let (nanoseconds, hits) = (nanoseconds.into_inner(), hits.into_inner());
    assert!(hits > 0);
    println!("probes {hits} nanoseconds {}", nanoseconds / hits);
}

#[test]
fn the_search_sees_past_its_depth_into_the_tables() {
    let (tables, position) = four("--OO/X---/X---/--O- O");
    let oracle = |position: &Position| tables.probe(position);
    let limits = Limits { depth: Some(2), ..Limits::default() };
    let request = Request { oracle: Some(&oracle), ..Request::new(Goal::Best, limits) };
    let (game, mut searcher) = (tables.game(), Searcher::new(1, 1 << 20).unwrap());
    let report = searcher.search(
        game,
        &Weights::among(game, qiju_weights::files()),
        game.state(&position),
        request,
        &mut |_| {},
    );
    assert_eq!(plies_to_end(report.score()), Some(15));
}
