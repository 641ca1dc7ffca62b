//! The engine against the plain implementation.

use qiju_core::cpu::{Cpu, Portable, with_cpu};
use qiju_core::game::{Evaluator, Move, Rules, UNIT};
use qiju_core::network::SYMMETRIES;
use qiju_core::othello::network::Shape;
use qiju_core::othello::network::flat::{FlatNetwork, Inputs};
use qiju_core::othello::network::pooled::PooledNetwork;
use qiju_core::othello::{Bits, Othello, OthelloEvaluator, Patterns};
use qiju_core::search::{Certainty, Goal, Limits, Perft, Request, SearchProfile, Searcher};

use super::*;

/// Evaluates `$body` with `$game` bound to the Othello game of either width in `$variant`.
macro_rules! with_othello {
    ($variant:expr, $game:ident => $body:expr) => {
        match $variant {
            Variant::Othello($game) => $body,
            Variant::WideOthello($game) => $body,
            Variant::Folk(_) => unreachable!(),
        }
    };
}

const PERFT: Perft = Perft { count_finished: false, stop: &|| false };

fn move_of(spec: &Spec, played: Option<plain::At>) -> Move {
    let point = |(row, column)| spec.layout.point_at(Place { column: column as u8, row: row as u8 }).unwrap();
    played.map_or(Move::PASS, |at: plain::At| Move::new(&[point(at)], None))
}

#[test]
fn moves_flips_and_counts_are_the_plain_ones() {
    let random = &mut Pcg64::seed_from_u64(2);
    for (variant, start) in games() {
        let (spec, count) = (variant.spec(), start.all("-XO").len());
        assert_eq!(position(spec, &start), spec.start);
        for mut plain in [start.clone(), random_position(&start, count / 3, random)] {
            let root = position(spec, &plain);
            assert_eq!(variant.perft(&root, 2, PERFT), Some(plain.perft(2)), "{plain:?}");
            loop {
                let (here, moves) = (position(spec, &plain), plain.moves());
                assert!(
                    moves.iter().map(|&played| move_of(spec, played)).eq(variant.legal_moves(&here)),
                    "{plain:?}"
                );
                let Some(&played) = moves.choose(random) else { break };
                plain = plain.play(played);
                assert_eq!(variant.play(&here, move_of(spec, played)), Some(position(spec, &plain)));
            }
        }
    }
}

#[test]
fn every_solve_has_the_plain_score() {
    fn check<B: Bits>(game: &Othello<B>, plain: &Plain, searcher: &mut Searcher) {
        let root = position(game.spec(), plain);
        let (game, expected) = (&game.without(root.closed), plain.solve(-200, 200));
        let (state, request) = (
            game.state(&root),
            Request::new(Goal::Solve, Limits { nodes: Some(50_000), ..Limits::default() }),
        );
        let report = searcher.search(game, &OthelloEvaluator::RulesOfThumb, state, request, &mut |_| {});
        assert_eq!((report.score(), report.certainty), (expected * UNIT, Certainty::Exact), "{plain:?}");
        // A cache that lasts is asked what it has been told.
        let cache = &mut Default::default();
        for alpha in [expected - 1, expected, expected - 1, expected + 9, 127] {
            let portable = game.solve(Portable, &state, alpha * UNIT, cache, &mut 0);
            let best = with_cpu!(cpu => cpu.run(|| game.solve(cpu, &state, alpha * UNIT, cache, &mut 0)));
            for bound in [portable, best].map(|score| score.unwrap() / UNIT) {
                let holds = if bound > alpha { expected >= bound } else { expected <= bound };
                assert!(holds, "{bound} for {expected} above {alpha}: {plain:?}");
            }
        }
    }
    let (random, searcher) = (&mut Pcg64::seed_from_u64(3), &mut Searcher::new(1, 1 << 20).unwrap());
    for (variant, start) in games() {
        for empties in [1, 4, 5, 6, 7, 8] {
            let plain = random_position(&start, empties, random);
            with_othello!(&variant, game => check(game, &plain, searcher));
        }
    }

    let (variant, mut wipeout) = game_on(&rectangle(16, 8), false).unwrap();
    wipeout.rows = vec![vec!['X'; 16]; 8];
    for column in (1..15).step_by(2) {
        (wipeout.rows[0][column], wipeout.rows[1][column]) = ('-', 'O');
    }
    assert_eq!(wipeout.solve(-200, 200), 128);
    for plain in [wipeout.play(None), wipeout] {
        with_othello!(&variant, game => check(game, &plain, searcher));
    }

    // A square that nobody can reach leaves an even number to share, so an odd board can be drawn.
    let (variant, mut walled) = game_on(&rectangle(5, 3), false).unwrap();
    walled.rows = ["++--+", "++---", "-----"].map(|row| row.chars().collect()).into();
    let mut draws = 0;
    for _ in 0..100 {
        let mut plain = random_position(&walled, 4, random);
        plain.rows[0][0] = '-';
        draws += u32::from(plain.all("+").len().is_multiple_of(2) && plain.solve(-200, 200) == 0);
        with_othello!(&variant, game => check(game, &plain, searcher));
    }
    assert!(draws > 0);
}

#[test]
fn stable_discs_are_never_turned() {
    fn check<B: Bits>(game: &Othello<B>, root: &Position, random: &mut Pcg64) -> u32 {
        let game = game.without(root.closed);
        let (mut state, mut stable) = (game.state(root), [0; 2]);
        loop {
            let men = game.position(&state).men;
            for side in 0..2 {
                assert_eq!(stable[side] & !men[side], 0);
                let (discs, empties) = (B::narrow(men[side]), game.empties(state.board));
                stable[side] |=
                    with_cpu!(cpu => cpu.run(|| game.geometry().stable(cpu, discs, empties))).widen();
            }
            let Some(&action) = game.actions(&state).choose(random) else { break };
            state = game.play(Portable, &state, action);
        }
        (stable[0] | stable[1]).count_ones()
    }
    let (random, mut found, mut squares) = (&mut Pcg64::seed_from_u64(4), 0, 0);
    for (variant, start) in games() {
        for empties in [3, 8, 15, 30] {
            let root = position(variant.spec(), &random_position(&start, empties, random));
            found += with_othello!(&variant, game => check(game, &root, random));
            squares += start.all("-XO").len() as u32;
        }
    }
    assert!(2 * found > squares, "{found} of {squares}");
}

#[test]
fn symmetries_are_found_and_keep_the_moves() {
    let count = |rows: Vec<Vec<char>>| {
        let (variant, _) = game_on(&rows, false).unwrap();
        variant.symmetric_positions(&variant.spec().start).count()
    };
    let holed = |hole| draw(8, 8, |row, column| (row, column) != hole);
    let shapes = [diamond(), rectangle(7, 7), cross(), rectangle(9, 1), holed((2, 2)), holed((2, 4))];
    assert_eq!(shapes.map(count), [8, 8, 4, 2, 2, 1]);

    let random = &mut Pcg64::seed_from_u64(5);
    for (variant, start) in games() {
        let root = position(variant.spec(), &random_position(&start, 10, random));
        let counts = |image| variant.perft(&image, 3, PERFT);
        assert!(variant.symmetric_positions(&root).all(|image| counts(image) == counts(root)));
    }
}

#[test]
fn the_patterns_of_any_shape_see_each_square_and_follow_each_move() {
    fn check<B: Bits>(game: &Othello<B>, random: &mut Pcg64) {
        let (geometry, inputs) = (game.geometry(), Inputs::usual(game.geometry()));
        for indexer in [&inputs.indexer, &Patterns::new(geometry).indexer] {
            for own in geometry.squares.squares().map(B::square) {
                let indices = indexer.indices(qiju_core::othello::Board { own, other: B::NONE });
                assert!(indices.as_ref().iter().any(|&index| index != 0), "{}", game.spec().text);
            }
        }
        let mut state = game.state(&game.spec().start);
        let row_count = FlatNetwork::zeroed(inputs.clone(), 1).layers.table.len();
        let mut indices = inputs.indexer.indices(state.board);
        while let Some(&action) = game.actions(&state).choose(random) {
            let before = state;
            state = game.play(Portable, &before, action);
            indices = inputs.indexer.advance(&indices, before.board, state.board);
            assert_eq!(indices.as_ref(), inputs.indexer.indices(state.board).as_ref());
            let rows = inputs.rows(&indices, game.both_moves(Portable, state.board));
            assert!(rows.as_flattened().iter().all(|&row| (row as usize) < row_count));
            assert!(
                OthelloEvaluator::RulesOfThumb.static_eval(game, &state).abs()
                    <= geometry.square_count * UNIT
            );
        }
    }
    let random = &mut Pcg64::seed_from_u64(6);
    for (variant, _) in games().into_iter().filter(|(variant, _)| variant.standard_board().is_none()) {
        with_othello!(&variant, game => check(game, random));
    }
}

#[test]
fn a_pooled_network_sees_mirror_images_alike_and_follows_each_move() {
    fn check<B: Bits>(game: &Othello<B>, random: &mut Pcg64) {
        let inputs = PooledNetwork::zeroed(game.geometry(), Shape::usual(game.geometry())).inputs;
        // What each symmetry sees of the board and of a move, in any order.
        let seen = |board, square: usize| {
            let rows = inputs.rows(&inputs.indexer.indices(board), game.both_moves(Portable, board));
            let of = |symmetry| {
                (Vec::from_iter(rows.of_symmetry(symmetry)), inputs.views(square as u32)[symmetry])
            };
            let mut seen = Vec::from_iter((0..SYMMETRIES).map(of));
            seen.sort();
            seen
        };
        let mut state = game.state(&game.spec().start);
        let mut indices = inputs.indexer.indices(state.board);
        while let Some(&action) = game.actions(&state).choose(random) {
            let before = state;
            state = game.play(Portable, &before, action);
            indices = inputs.indexer.advance(&indices, before.board, state.board);
            assert_eq!(indices, inputs.indexer.indices(state.board));
            if !game.is_pass(action) {
                let (symmetry, square) = (game.symmetries().choose(random).unwrap(), usize::from(action));
                let image = seen(Othello::transformed(before.board, symmetry), symmetry[square].into());
                assert_eq!(image, seen(before.board, square), "{}", game.spec().text);
                assert_ne!(image, seen(state.board, square));
            }
        }
    }
    let random = &mut Pcg64::seed_from_u64(7);
    let built_in = qiju_core::variant::all_games().filter(|variant| variant.standard_board().is_some());
    for variant in games().into_iter().map(|(variant, _)| variant).chain(built_in) {
        with_othello!(&variant, game => check(game, random));
    }
}
