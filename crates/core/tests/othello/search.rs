//! The search against plain minimax, on random positions of the Othello games.

use qiju_core::container::Trained;
use qiju_core::cpu::Portable;
use qiju_core::game::{Evaluator, INFINITE, Rules, Score};
use qiju_core::othello::{Bits, Othello, OthelloEvaluator, State};
use qiju_core::search::*;
use qiju_core::variant::{Variant, all_games, built_in_game};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

/// A game and its built-in evaluator.
type Pair<B> = (Othello<B>, OthelloEvaluator<B>);

fn pair<B: Bits>(game: Othello<B>) -> Pair<B> {
    let evaluator = OthelloEvaluator::among(&game, qiju_weights::files());
    (game, evaluator)
}

fn ordinary() -> Pair<u64> {
    let Some(Variant::Othello(game)) = built_in_game("othello") else { panic!() };
    pair(*game)
}

/// The end of a random game, or its first position with that many moves left.
fn random_state<G: Rules>(game: &G, left: i32, random: &mut Pcg64) -> G::State {
    let mut state = game.state(&game.spec().start);
    while let Some(&action) =
        game.actions(&state).choose(random).filter(|_| game.moves_left(&state) > Some(left))
    {
        state = game.play(Portable, &state, action);
    }
    state
}

/// Textbook alpha-beta, with the accumulator computed afresh at each leaf.
fn plain<B: Bits>(
    pair @ (game, evaluator): &Pair<B>,
    state: &State<B>,
    depth: i32,
    mut alpha: Score,
    beta: Score,
) -> Score {
    let actions = game.actions(state);
    if actions.is_empty() {
        return game.final_score(state);
    }
    if depth == 0 {
        return evaluator.static_eval(game, state);
    }
    for action in actions {
        let (child, depth) = (game.play(Portable, state, action), depth - i32::from(!game.is_pass(action)));
        alpha = alpha.max(-plain(pair, &child, depth, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn search<B: Bits>((game, evaluator): &Pair<B>, state: State<B>, threads: usize, request: Request) -> Report {
    Searcher::new(threads, 1 << 20).unwrap().search(game, evaluator, state, request, &mut |_| {})
}

fn exhaustive(depth: i32) -> Request<'static> {
    let limits = Limits { depth: Some(depth as u32), ..Limits::default() };
    Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) }
}

/// Checks that the line is legal and ends in a position that has its score.
fn check_line<B: Bits>(pair @ (game, _): &Pair<B>, mut state: State<B>, line: &Line) {
    let mut sign = 1;
    for &played in &line.moves {
        let action = game.actions(&state).into_iter().find(|&action| game.describe(&state, action) == played);
        (state, sign) = (game.play(Portable, &state, action.unwrap()), -sign);
    }
    assert_eq!(sign * plain(pair, &state, 0, -INFINITE, INFINITE), line.score);
}

/// Runs `$check(game, random)` for each of the six games.
macro_rules! for_each_game {
    ($check:ident) => {
        for variant in all_games() {
            let random = &mut Pcg64::seed_from_u64(7);
            match variant {
                Variant::Othello(game) => $check(&pair(*game), random),
                Variant::WideOthello(game) => $check(&pair(*game), random),
                Variant::Folk(_) => break,
            }
        }
    };
}

#[test]
fn without_pruning_every_line_has_the_minimax_score() {
    fn check<B: Bits>(pair @ (game, _): &Pair<B>, random: &mut Pcg64) {
        for (left, depth) in [(70, 3), (50, 4), (30, 4), (20, 5), (12, 6), (9, 5), (7, 6), (3, 2)] {
            let state = random_state(game, left, random);
            let score = |action| {
                let depth = depth - i32::from(!game.is_pass(action));
                -plain(pair, &game.play(Portable, &state, action), depth, -INFINITE, INFINITE)
            };
            let mut expected: Vec<_> = game.actions(&state).into_iter().map(score).collect();
            expected.sort_by_key(|&score| -score);
            expected.truncate(3);
            let report = search(pair, state, 1, Request { lines: 3, ..exhaustive(depth) });
            assert!(expected.is_empty() || report.lines.iter().map(|line| line.score).eq(expected));
            report.lines.iter().for_each(|line| check_line(pair, state, line));
        }
    }
    for_each_game!(check);
}

#[test]
fn the_solver_finds_the_minimax_score_and_its_sign() {
    fn check<B: Bits>(pair @ (game, _): &Pair<B>, random: &mut Pcg64) {
        for left in (0..=10).cycle().take(88).chain([12, 14]) {
            let state = random_state(game, left, random);
            let expected = plain(pair, &state, left, -INFINITE, INFINITE);
            let report = search(pair, state, 1, Request::new(Goal::Solve, Limits::default()));
            assert_eq!((report.score(), report.certainty), (expected, Certainty::Exact));
            check_line(pair, state, &report.lines[0]);
            let report = search(pair, state, 1, Request::new(Goal::Result, Limits::default()));
            assert_eq!(report.score().signum(), expected.signum());
        }
    }
    for_each_game!(check);
}

#[test]
fn a_null_window_solve_agrees_with_the_exact_score_whatever_orders_it() {
    fn check<B: Bits>(learned @ (game, _): &Pair<B>, random: &mut Pcg64) {
        let untrained = &(game.clone(), OthelloEvaluator::RulesOfThumb);
        for left in [5, 9, 13, 14, 15] {
            let state = random_state(game, left, random);
            let score = search(untrained, state, 1, Request::new(Goal::Solve, Limits::default())).score();
            for (pair, steps) in
                [learned, untrained].into_iter().flat_map(|pair| [-3, -1, 0, 2].map(|steps| (pair, steps)))
            {
                let alpha = score + steps * game.grain();
                let report = search(pair, state, 1, Request::new(Goal::Above(alpha), Limits::default()));
                assert_eq!((report.score() > alpha, report.certainty), (score > alpha, Certainty::Sign));
            }
        }
    }
    for_each_game!(check);
}

#[test]
fn the_learned_order_proves_in_fewer_nodes_than_the_rules_of_thumb() {
    fn check<B: Bits>(learned @ (game, _): &Pair<B>, random: &mut Pcg64) {
        let mut unlearned = pair(game.clone());
        let OthelloEvaluator::Network(network, _) = &mut unlearned.1 else { return };
        assert!(network.work.take().is_some());
        let states: Vec<_> = (0..40).map(|_| random_state(game, 17, random)).collect();
        let [with, without] = [learned, &unlearned].map(|pair| {
            let solve = |&state| search(pair, state, 1, Request::new(Goal::Solve, Limits::default()));
            states.iter().map(|state| (solve(state).nodes as f64).ln()).sum::<f64>()
        });
        assert!(with < without, "{}: {with} against {without}", game.spec().id);
    }
    for_each_game!(check);
}

#[test]
fn a_gauge_follows_a_solve_without_changing_it() {
    let (pair @ (game, _), random) = (&ordinary(), &mut Pcg64::seed_from_u64(5));
    for goal in [Goal::Solve, Goal::Solve, Goal::Solve, Goal::Result] {
        let (state, gauge) = (random_state(game, 20, random), &Gauge::default());
        assert_eq!(gauge.share_done(), 0.0);
        let request = Request::new(goal, Limits::default());
        let gauged = search(pair, state, 1, Request { gauge: Some(gauge), ..request });
        assert_eq!(gauged.nodes, search(pair, state, 1, request).nodes);
        assert!((0.1..1.0).contains(&gauge.share_done()), "{}", gauge.share_done());
    }
}

#[test]
fn many_threads_find_what_one_does() {
    fn check<B: Bits>(pair @ (game, _): &Pair<B>, random: &mut Pcg64) {
        for (left, depth) in [(18, 18), (17, 17), (26, 8)] {
            let state = random_state(game, left, random);
            let alone = search(pair, state, 1, exhaustive(depth));
            for threads in [2, 16] {
                let together = search(pair, state, threads, exhaustive(depth));
                assert_eq!(together.score(), alone.score());
                check_line(pair, state, &together.lines[0]);
            }
        }
    }
    for_each_game!(check);
}

#[test]
fn a_search_that_is_stopped_at_any_point_still_has_a_legal_line() {
    let pair @ (game, _) = &ordinary();
    let state = random_state(game, 22, &mut Pcg64::seed_from_u64(8));
    for (round, nodes) in (0..30).map(|round| (round, 1 + round * round * 997)) {
        let report = search(
            pair,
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

#[test]
fn a_panic_in_any_thread_ends_the_search() {
    let pair @ (game, _) = &ordinary();
    let (state, leader) = (random_state(game, 50, &mut Pcg64::seed_from_u64(9)), std::thread::current().id());
    for leader_fails in [true, false] {
        let polls = std::sync::atomic::AtomicU32::new(0);
        let stop = &|| {
            let is_due = polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 8000;
            assert!(!is_due || (std::thread::current().id() == leader) != leader_fails, "a planted fault");
            false
        };
        // Nothing else would end this search.
        let endless = Request { stop, ..Request::new(Goal::Solve, Limits::default()) };
        let ended =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| search(pair, state, 4, endless)));
        assert!(ended.is_err());
    }
}

#[test]
fn a_solve_keeps_its_table_for_the_moves_that_follow() {
    let pair @ (game, evaluator) = &ordinary();
    let root = random_state(game, 19, &mut Pcg64::seed_from_u64(3));
    let (mut searcher, request) =
        (Searcher::new(1, 64 << 20).unwrap(), Request::new(Goal::Solve, Limits::default()));
    let best = searcher.search(game, evaluator, root, request, &mut |_| {}).best();
    let action = game.actions(&root).into_iter().find(|&action| Some(game.describe(&root, action)) == best);
    let child = game.play(Portable, &root, action.unwrap());
    let again = searcher.search(game, evaluator, child, request, &mut |_| {});
    assert!(4 * again.nodes < search(pair, child, 1, request).nodes);
}

#[test]
fn a_cleared_searcher_solves_as_a_new_one_does() {
    let (mut searcher, request) =
        (Searcher::new(1, 1 << 20).unwrap(), Request::new(Goal::Solve, Limits::default()));
    let Some(Variant::Othello(anti)) = built_in_game("anti-othello") else { panic!() };
    let (usual, anti) = (ordinary(), pair(*anti));
    let root = random_state(&usual.0, 15, &mut Pcg64::seed_from_u64(4));
    for pair @ (game, evaluator) in [&usual, &usual, &anti] {
        let (found, expected) =
            (searcher.search(game, evaluator, root, request, &mut |_| {}), search(pair, root, 1, request));
        assert_eq!((found.score(), found.nodes), (expected.score(), expected.nodes));
        searcher.clear();
    }
}

#[test]
fn a_solve_proves_one_of_the_moves_that_mirror_each_other() {
    let Some(Variant::Othello(game)) = built_in_game("othello-4") else { panic!() };
    let pair @ (game, _) = &pair(*game);
    let (start, request) = (game.state(&game.spec().start), Request::new(Goal::Solve, Limits::default()));
    let (one, all) =
        (search(pair, start, 1, request), search(pair, start, 1, Request { lines: 4, ..request }));
    assert_eq!(Vec::from_iter(all.lines.iter().map(|line| line.score)), [one.score(); 4]);
    assert_eq!(one.score(), plain(pair, &start, 12, -INFINITE, INFINITE));
    check_line(pair, start, &one.lines[0]);
    assert!(4 * one.nodes < 3 * search(pair, start, 1, exhaustive(12)).nodes);
}

#[test]
fn a_look_ahead_ends_with_its_search() {
    let (game, evaluator) = ordinary();
    let state = game.state(&game.spec().start);
    let root = Situation { accumulator: evaluator.refresh_work(&state), state };
    let nodes_within = |limit| {
        let (mut cache, is_over) = (EvalCache::default(), |nodes| nodes >= limit);
        let mut forecast = Forecast::new(Portable, &game, &evaluator, &mut cache, 0);
        forecast.is_over = &is_over;
        forecast.cheapest(&root, 4);
        forecast.nodes
    };
    assert!(nodes_within(1000) < 1500 && nodes_within(u64::MAX) > 5000);
}

#[test]
fn careful_guesses_take_the_place_of_a_hasty_solve_in_play() {
    let (game, evaluator) = &ordinary();
    let root = random_state(game, 22, &mut Pcg64::seed_from_u64(5));
    let last_passes = |goal| {
        let (mut searcher, mut passes) = (Searcher::new(1, 16 << 20).unwrap(), Vec::new());
        let mut note = |pass: &Report| passes.push(format!("{} {}", pass.depth, pass.certainty));
        let found = searcher.search(game, evaluator, root, Request::new(goal, Limits::default()), &mut note);
        (passes[passes.len() - 4..].join(", "), found.score())
    };
    let [(playing, played), (solving, solved)] = [Goal::Best, Goal::Solve].map(last_passes);
    assert_eq!(playing, "20 heuristic, 21 heuristic, 22 selective-95, 22 exact");
    assert_eq!(solving, "10 heuristic, 22 selective-73, 22 selective-95, 22 exact");
    assert_eq!(played, solved);
}
