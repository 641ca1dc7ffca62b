use std::collections::HashMap;
use std::sync::Arc;

use qiju_core::game::UNIT;
use qiju_core::search::Limits;
use qiju_core::variant::all_games;
use qiju_engine::{Engine, Options, find_game};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::*;

fn line(game: &str, moves: &str) -> GameLine {
    let mut line = GameLine::new(Arc::new(find_game(game).unwrap()));
    line.play_text(moves).map(|()| line).unwrap()
}

fn played_on(mut game: GameLine, plies: usize, random: &mut Pcg64) -> GameLine {
    for _ in 0..plies {
        game.legal_moves().choose(random).into_iter().for_each(|&next| game.play(next).unwrap());
    }
    game
}

fn reviewed_together(games: &[GameLine]) -> Vec<Review> {
    let options = Options { threads: 1, hash_mib: 1, ..Options::default() };
    let mut engine = Engine::new(games[0].clone(), options).unwrap();
    let effort = Effort { limits: Limits { depth: Some(2), ..Limits::default() }, exact_empties: 6 };
    let surveys = games.iter().map(|game| survey(&mut engine, game, effort, &|| false, &mut |_, _| {}));
    let mut surveys: Vec<_> = surveys.flatten().collect();
    reconcile(&mut surveys);
    games.iter().zip(&surveys).map(|(game, survey)| Review::new(game, survey)).collect()
}

/// Every swing has its move, every legal move its score, and every line can be played.
fn assert_agrees_with_itself(game: &GameLine, review: &Review) {
    let id = &game.spec().id;
    for pair in review.verdicts.windows(2) {
        assert_eq!(pair[0].played_score, before_move(pair[1].best_score), "{id}");
    }
    for (ply, (verdict, choices)) in review.verdicts.iter().zip(&review.choices).enumerate() {
        let mut before = GameLine::starting_at(game.variant().clone(), game.positions()[ply]);
        let score = |wanted| choices.iter().find(|choice| choice.legal == wanted).map(|choice| choice.score);
        assert_eq!(choices.len(), before.legal_moves().len(), "{id}");
        assert_eq!(choices[0].score, verdict.best_score, "{id}");
        assert_eq!(
            [verdict.played, verdict.best].map(score),
            [verdict.played_score, verdict.best_score].map(Some)
        );
        assert_eq!(verdict.best == verdict.played, verdict.best_score == verdict.played_score, "{id}");
        assert_eq!(verdict.best_line.first(), Some(&verdict.best).filter(|&&best| best != verdict.played));
        before.clone().play_all(verdict.best_line.clone()).unwrap();
        before.play(verdict.played).unwrap();
        let is_refuted = verdict.best != verdict.played && before.outcome().is_none();
        assert!(!is_refuted || !verdict.refutation.is_empty() || ply + 1 == game.moves().len(), "{id}");
        before.play_all(verdict.refutation.clone()).unwrap();
    }
}

#[test]
fn games_that_part_ways_agree_until_they_do_in_every_game() {
    let mut random = Pcg64::seed_from_u64(1);
    for variant in all_games() {
        let opening = played_on(GameLine::new(Arc::new(variant)), 3, &mut random);
        let games = [(); 3].map(|()| played_on(opening.clone(), 12, &mut random));
        let mut scores = HashMap::new();
        for (game, review) in games.iter().zip(reviewed_together(&games)) {
            assert_agrees_with_itself(game, &review);
            for (ply, verdict) in review.verdicts.iter().enumerate().take(3) {
                let found = (verdict.best_score, verdict.played_score);
                assert_eq!(*scores.entry(ply).or_insert(found), found, "{}", game.spec().id);
            }
        }
    }
}

#[test]
fn a_transposition_and_a_mirror_image_are_judged_alike() {
    let mut random = Pcg64::seed_from_u64(2);
    let tigers = ["f5 d6 c3 d3 c4", "f5 d6 c4 d3 c3", "e6 f4 c3 c4 d3"];
    let games = tigers.map(|moves| played_on(line("othello", moves), 60, &mut random));
    let reviews = reviewed_together(&games);
    let scores = |review: &Review| Vec::from_iter(review.choices[5].iter().map(|choice| choice.score));
    for (game, review) in games.iter().zip(&reviews) {
        assert_agrees_with_itself(game, review);
        assert_eq!(scores(review), scores(&reviews[0]));
        assert!(review.verdicts.last().unwrap().is_exact && !review.verdicts[5].is_exact);
    }
}

#[test]
fn a_game_that_repeats_is_drawn_whatever_another_makes_of_its_positions() {
    let shuffle = "a3-a1 b6-a6 a1-a3 a6-b6 ";
    let games = [&shuffle.repeat(2), "a3-a1 b6-a6 a1-a3 a6-a5"]
        .map(|moves| line("ox-horn", &format!("a1-a3 a6-b5 {moves}")));
    let reviews = reviewed_together(&games);
    games.iter().zip(&reviews).for_each(|(game, review)| assert_agrees_with_itself(game, review));
    assert!(games[0].outcome().is_some() && reviews[0].verdicts[9].played_score == 0);
}

/// The number of the move that turned an Othello game with these scores for Black, exact from some ply on.
fn turning_point(scores: &[Score], exact_from: usize) -> Option<usize> {
    let verdict = |(ply, pair): (usize, &[Score])| {
        let side = Side::BOTH[ply % 2];
        let [best_score, played_score] = [pair[0], pair[1]].map(|score| for_black(side, score * UNIT));
        assert!(best_score >= played_score);
        Verdict {
            number: None,
            side,
            played: Move::PASS,
            played_score,
            best: Move::PASS,
            best_score,
            is_exact: ply >= exact_from,
            is_forced: false,
            phase: Phase::Middle,
            best_line: Vec::new(),
            refutation: Vec::new(),
        }
    };
    let review = Review {
        scale: Scale(Family::Othello),
        verdicts: scores.windows(2).enumerate().map(verdict).collect(),
        choices: Vec::new(),
        last_score: scores[scores.len() - 1] * UNIT,
        is_last_exact: exact_from < scores.len(),
    };
    review.turning_point().map(|index| index + 1)
}

#[test]
fn the_turning_point_is_the_move_that_decided_the_game() {
    let cases: [(&str, &[Score], usize, Option<usize>); 9] = [
        ("a small guess in a draw", &[0, -1, 0, 0, 0], 3, None),
        ("a clear win missed in a draw", &[0, -8, 0, 0, 0], 3, Some(2)),
        ("a later, larger loss", &[0, -2, -2, -14, -14], 9, Some(3)),
        ("the same, proven", &[0, -2, -2, -14, -14], 2, Some(3)),
        ("a loss in a hopeless game", &[0, -14, -14, -40, -40], 9, Some(1)),
        ("a blunder that was given back", &[0, -20, 0, -5, -5], 9, Some(3)),
        ("a lead given away, then a slide", &[10, 0, 0, -2, -2, -4], 9, Some(1)),
        ("a proof before any guess", &[20, 0, 0, -2, -2], 2, Some(3)),
        ("lost from the start", &[-10, -14, -12, -20], 0, None),
    ];
    for (case, scores, exact_from, wanted) in cases {
        assert_eq!(turning_point(scores, exact_from), wanted, "{case}");
    }
}
