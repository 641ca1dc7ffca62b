//! The search against plain minimax, on random positions of the Othello games.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::*;
use crate::game::{Game, INFINITE, Portable, Rules, Score};
use crate::othello::{DEFINITIONS, Othello};

/// The end of a random game, or its first position with that many moves left.
fn random_state<G: Game>(game: &G, left: i32, random: &mut Pcg64) -> G::State {
    let mut state = game.state(&game.spec().start);
    while let Some(&action) =
        game.actions(&state).choose(random).filter(|_| game.moves_left(&state) > Some(left))
    {
        state = game.play(Portable, &state, action);
    }
    state
}

/// Textbook alpha-beta, with the features computed afresh at each leaf.
fn plain<G: Game>(game: &G, state: &G::State, depth: i32, mut alpha: Score, beta: Score) -> Score {
    let actions = game.actions(state);
    if actions.is_empty() {
        return game.final_score(state);
    }
    if depth == 0 {
        return game.evaluate(Portable, state, &game.features(state));
    }
    for action in actions {
        let (child, depth) = (game.play(Portable, state, action), depth - i32::from(!game.is_pass(action)));
        alpha = alpha.max(-plain(game, &child, depth, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn search<G: Game + 'static>(game: &G, state: G::State, threads: usize, request: Request) -> Report {
    Searcher::new(threads, 1 << 20).unwrap().search(game, state, request, &mut |_| {})
}

fn exhaustive(depth: i32) -> Request<'static> {
    let limits = Limits { depth: Some(depth as u32), ..Limits::default() };
    Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) }
}

/// Checks that the line is legal and ends in a position that has its score.
fn check_line<G: Game>(game: &G, mut state: G::State, line: &Line) {
    let mut sign = 1;
    for &played in &line.moves {
        let action = game.actions(&state).into_iter().find(|&action| game.describe(&state, action) == played);
        (state, sign) = (game.play(Portable, &state, action.unwrap()), -sign);
    }
    assert_eq!(sign * plain(game, &state, 0, -INFINITE, INFINITE), line.score);
}

/// Runs `$check(game, random)` for each of the six games.
macro_rules! for_each_game {
    ($check:ident) => {
        for definition in &DEFINITIONS {
            let random = &mut Pcg64::seed_from_u64(7);
            match definition.shape.size {
                ..=8 => $check(&Othello::<u64>::new(definition), random),
                _ => $check(&Othello::<u128>::new(definition), random),
            }
        }
    };
}

#[test]
fn without_pruning_every_line_has_the_minimax_score() {
    fn check<G: Game + 'static>(game: &G, random: &mut Pcg64) {
        for (left, depth) in [(70, 3), (50, 4), (30, 4), (20, 5), (12, 6), (9, 5), (7, 6), (3, 2)] {
            let state = random_state(game, left, random);
            let score = |action| {
                let depth = depth - i32::from(!game.is_pass(action));
                -plain(game, &game.play(Portable, &state, action), depth, -INFINITE, INFINITE)
            };
            let mut expected: Vec<_> = game.actions(&state).into_iter().map(score).collect();
            expected.sort_by_key(|&score| -score);
            expected.truncate(3);
            let report = search(game, state, 1, Request { lines: 3, ..exhaustive(depth) });
            assert!(expected.is_empty() || report.lines.iter().map(|line| line.score).eq(expected));
            report.lines.iter().for_each(|line| check_line(game, state, line));
        }
    }
    for_each_game!(check);
}

#[test]
fn the_solver_finds_the_minimax_score_and_its_sign() {
    fn check<G: Game + 'static>(game: &G, random: &mut Pcg64) {
        for left in (0..=10).cycle().take(88).chain([12, 14]) {
            let state = random_state(game, left, random);
            let expected = plain(game, &state, left, -INFINITE, INFINITE);
            let report = search(game, state, 1, Request::new(Goal::Solve, Limits::default()));
            assert_eq!((report.score(), report.certainty), (expected, Certainty::Exact));
            check_line(game, state, &report.lines[0]);
            let report = search(game, state, 1, Request::new(Goal::Result, Limits::default()));
            assert_eq!(report.score().signum(), expected.signum());
        }
    }
    for_each_game!(check);
}

#[test]
fn many_threads_find_what_one_does() {
    fn check<G: Game + 'static>(game: &G, random: &mut Pcg64) {
        for (left, depth) in [(18, 18), (17, 17), (26, 8)] {
            let state = random_state(game, left, random);
            let alone = search(game, state, 1, exhaustive(depth));
            for threads in [2, 16] {
                let together = search(game, state, threads, exhaustive(depth));
                assert_eq!(together.score(), alone.score());
                check_line(game, state, &together.lines[0]);
            }
        }
    }
    for_each_game!(check);
}

#[test]
fn a_search_that_is_stopped_at_any_point_still_has_a_legal_line() {
    let game = Othello::<u64>::new(&DEFINITIONS[0]);
    let state = random_state(&game, 22, &mut Pcg64::seed_from_u64(8));
    for (round, nodes) in (0..30).map(|round| (round, 1 + round * round * 997)) {
        let report = search(
            &game,
            state,
            1 + round as usize % 4,
            Request::new(Goal::Solve, Limits { nodes: Some(nodes), ..Limits::default() }),
        );
        assert!(
            game.actions(&state)
                .into_iter()
                .any(|action| Some(game.describe(&state, action)) == report.best())
        );
        assert_ne!(report.certainty, Certainty::Exact);
    }
}
