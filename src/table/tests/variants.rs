//! Random game files on small boards, against a solver that knows no index, symmetry or un-move.

use std::collections::HashMap;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{built, successors, verify};
use crate::folk::Folk;
use crate::game::{Position, Rules, Score, WIN};
use crate::notation::write_position;
use crate::table::{Plan, Scope, Tables};

const BOARDS: [(&str, &str); 5] = [
    ("width = 3\nheight = 3", "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    ("width = 3\nheight = 3\nlines = ['a1..c3', 'c1..a3']", "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    ("width = 4\nheight = 2", "a1 b1 c1 d1 a2 b2 c2 d2"),
    ("lines = ['b1 c2 b3 a2 b1', 'b1..b4', 'a2..d2']", "b1 a2 b2 c2 d2 b3 b4"),
    ("width = 5\nheight = 2", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"),
];

fn random_rules(rng: &mut Pcg64, points: &[&str]) -> String {
    let mut captures = vec!["jump", "leap", "between", "two-against-one", "surround", "figure"];
    captures.retain(|_| rng.random_bool(0.3));
    if captures.contains(&"figure") {
        captures.retain(|capture| !["jump", "leap"].contains(capture));
    }
    let (has, hand) = (|capture| captures.contains(&capture), rng.random_bool(0.3));
    let options = [
        (1.0, true, format!("captures = {captures:?}")),
        (1.0, hand, format!("hand = {}", rng.random_range(1..3))),
        (1.0, has("figure"), "figures = ['lines']".into()),
        (0.6, hand && !captures.is_empty(), "pressing = true".into()),
        (0.5, has("figure"), "protection = true".into()),
        (0.5, has("jump"), "jumps = 3".into()),
        (0.5, has("two-against-one"), "line_of_four = true".into()),
        (0.4, true, ["least = 2", "last_man_carries = true", "fly_at = 2"].choose(rng).unwrap().to_string()),
        (0.2, true, "flights = true".into()),
        (0.15, true, format!("never = ['{}']", ["up", "left"].choose(rng).unwrap())),
        (0.15, true, format!("goal = '{}'", points.choose(rng).unwrap())),
    ];
    let chosen = options.into_iter().filter(|&(chance, applies, _)| applies && rng.random_bool(chance));
    chosen.map(|(.., key)| key + "\n").collect()
}

fn random_file(seed: u64) -> String {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let (board, points) = BOARDS.choose(rng).unwrap();
    let mut points: Vec<_> = points.split(' ').collect();
    points.shuffle(rng);
    let black_rules = random_rules(rng, &points);
    let (is_even, men) = (rng.random_bool(0.4), rng.random_range(1..4));
    let white_rules = if is_even { black_rules.clone() } else { random_rules(rng, &points) };
    let height = if is_even { 1 } else { rng.random_range(1..4) };
    let black = points[..men].join(" ");
    let white =
        points[men..][..if height > 1 { 2 } else { men }].iter().map(|point| format!("{point}*{height} "));
    let white: String = white.collect();
    let limit = if rng.random_bool(0.15) { "quiet_limit = 5" } else { "" };
    format!(
        "id = 'random'\n{limit}\n[board]\n{board}\n\
         [black]\nstart = '{black}'\n{black_rules}[white]\nstart = '{white}'\n{white_rules}"
    )
}

/// The score of every position that can arise, by sweeping until nothing changes.
fn solve_plainly(game: &Folk) -> Vec<(Position, Score)> {
    let mut positions = vec![game.spec().start];
    let (mut numbers, mut moves) = (HashMap::from([(positions[0], 0)]), Vec::<Vec<usize>>::new());
    while let Some(&position) = positions.get(moves.len()) {
        let number = |next| {
            *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        moves.push(successors(game, &position).into_iter().map(number).collect());
    }
    let is_lost = |position| game.outcome(&game.state(position)).is_some_and(|end| end.winner.is_some());
    let mut scores: Vec<Score> =
        positions.iter().map(|position| -WIN * Score::from(is_lost(position))).collect();
    loop {
        let best = |(moves, &score): (&Vec<usize>, _)| {
            moves.iter().map(|&next| scores[next].signum() - scores[next]).max().unwrap_or(score)
        };
        let swept: Vec<_> = moves.iter().zip(&scores).map(best).collect();
        if swept == scores {
            return positions.into_iter().zip(scores).collect();
        }
        scores = swept;
    }
}

fn check(text: &str, game: &Folk) {
    let folder = tempfile::tempdir().unwrap();
    let tables = built(game, Scope::From(game.spec().start), Some(folder.path()));
    if let Err(error) = verify(&tables, &tables.slices()) {
        panic!("{error}\n{text}");
    }
    for (position, score) in solve_plainly(game) {
        if game.outcome(&game.state(&position)).is_none() {
            assert_eq!(
                tables.probe(&position),
                Some(score),
                "{}\n{text}",
                write_position(game.spec(), &position)
            );
        }
    }
}

/// `QIJU_VARIANTS` asks for more of them.
#[test]
fn random_variants_match_a_plain_solver() {
    let count = std::env::var("QIJU_VARIANTS").map_or(60, |count| count.parse().unwrap());
    let is_small = |game: &Folk| {
        let plan = Plan::new(&Tables::new(game.clone(), None), Scope::From(game.spec().start), 0.06);
        plan.is_ok_and(|plan| plan.positions < 100_000.0)
    };
    let games = (0..).map(random_file).filter_map(|text| Some((Folk::from_toml(&text).ok()?, text)));
    games.filter(|(game, _)| is_small(game)).take(count).for_each(|(game, text)| check(&text, &game));
}

#[test]
fn a_jump_and_the_arrival_may_take_from_one_stack() {
    let text = "id = 'twice'\n[board]\nwidth = 4\nheight = 2\n\
                [black]\nstart = 'a1 d1'\ncaptures = ['jump', 'two-against-one']\n[white]\nstart = 'b1*3'";
    check(text, &Folk::from_toml(text).unwrap());
}

#[test]
fn a_board_of_more_than_32_points_matches_a_plain_solver() {
    let text = "id = 'wide'\n[board]\nwidth = 7\nheight = 5\nlines = ['a1..e5']\n\
                [black]\nstart = 'a1'\ncaptures = ['leap']\n[white]\nstart = 'g5 f5'\ncaptures = ['surround']";
    check(text, &Folk::from_toml(text).unwrap());
}
