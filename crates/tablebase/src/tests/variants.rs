//! Random game files on small boards, against a solver that knows no index, symmetry or un-move.

use std::collections::HashMap;

use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, Score, WIN};
use qiju_core::notation::write_position;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{built, successors, verify};
use crate::{Plan, Scope, Slice, Tables, Unit};

const BOARDS: [(&str, &str); 5] = [
    ("width = 3\nheight = 3", "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    ("width = 3\nheight = 3\nlines = ['a1..c3', 'c1..a3']", "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    ("width = 4\nheight = 2", "a1 b1 c1 d1 a2 b2 c2 d2"),
    ("lines = ['b1 c2 b3 a2 b1', 'b1..b4', 'a2..d2']", "b1 a2 b2 c2 d2 b3 b4"),
    ("width = 5\nheight = 2", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"),
];

/// Every key that changes the rules must turn up in some game.
const KEYS: &str = "no_placing no_first_placing places_per_turn waits moves_while_placing \
    captures_while_placing figures_while_placing pressing never one_way slides flights fly_at \
    entry_beside_enemy must_capture one_capture converts jumps full_chains long_jumps long_sandwich \
    sandwich_lines between_lines line_of_four last_man_carries victim_per_figure protection least goal \
    win_figures fill trap gate draws passes vault always moves_first draw_when_full quiet_limit";

/// `rarity` scales the chances of the rules that sweeps do not know.
fn random_rules(rng: &mut Pcg64, points: &[&str], rarity: f64) -> String {
    let mut captures = vec!["jump", "leap", "vault", "figure"];
    captures.retain(|_| rng.random_bool(0.3));
    if captures.contains(&"figure") {
        captures = vec!["figure"];
    }
    let others = ["between", "sandwich", "two-against-one", "surround"];
    captures.extend(others.into_iter().filter(|_| rng.random_bool(0.25 * rarity)));
    let (has, hand) = (|capture| captures.contains(&capture), rng.random_bool(0.4));
    let (takes, has_trap) = (!captures.is_empty(), rng.random_bool(0.15 * rarity));
    let mut some = |count| points.sample(rng, count).copied().collect::<Vec<_>>().join(" ");
    let common = [
        (1.0, true, format!("captures = {captures:?}")),
        (1.0, has("figure"), "figures = ['lines']".into()),
        (0.4, hand && takes, "pressing = true".into()),
        (0.5, has("figure"), "protection = true".into()),
        (0.2, true, "least = 2".into()),
        (0.15, true, "fly_at = 2".into()),
        (0.2, true, "flights = true".into()),
        (0.1, true, "never = ['up']".into()),
        (0.1, true, "one_way = ['a2..c2']".into()),
    ];
    let rare = [
        (0.2, hand, format!("no_placing = '{}'", some(2))),
        (0.2, hand, format!("no_first_placing = '{}'", some(2))),
        (0.3, hand, "places_per_turn = 2".into()),
        (0.1, true, "waits = true".into()),
        (0.3, hand, "moves_while_placing = true".into()),
        (0.2, hand && takes, "captures_while_placing = false".into()),
        (0.4, hand && has("figure"), "figures_while_placing = false".into()),
        (0.15, true, "slides = true".into()),
        (0.15, true, format!("entry_beside_enemy = '{}'", some(2))),
        (0.25, takes, "must_capture = true".into()),
        (0.3, takes && !has("jump") && !has("leap"), "one_capture = true".into()),
        (0.3, takes, "converts = true".into()),
        (0.5, has("jump"), "jumps = 3".into()),
        (0.2, has("jump"), "jumps = 2\nfull_chains = true".into()),
        (0.3, has("jump"), "long_jumps = true".into()),
        (0.3, has("sandwich"), "long_sandwich = true".into()),
        (0.3, has("sandwich"), "sandwich_lines = ['a2..c2']".into()),
        (0.3, has("between"), "between_lines = ['a2..c2']".into()),
        (0.5, has("two-against-one"), "line_of_four = true".into()),
        (0.1, true, "last_man_carries = true".into()),
        (0.4, has("figure"), "victim_per_figure = true".into()),
        (0.3, has("figure"), "protection = 'always'".into()),
        (0.1, true, format!("goal = '{}'", some(1))),
        (0.1, true, "win_figures = ['lines']".into()),
        (0.1, true, format!("fill = '{}'", some(2))),
        (1.0, has_trap, format!("trap = '{}'", some(3))),
        (0.5, has_trap, format!("gate = '{}'", some(1))),
        (0.15, true, "no_move = 'draws'".into()),
        (0.3, true, "no_move = 'passes'".into()),
    ];
    let options =
        common.into_iter().chain(rare.map(|(chance, applies, key)| (chance * rarity, applies, key)));
    let chosen = options.filter(|&(chance, applies, _)| applies && rng.random_bool(chance));
    let keys: String = chosen.map(|(.., key)| key + "\n").collect();
    format!("hand = {}\n{keys}", u8::from(hand) * rng.random_range(1..4))
}

fn random_file(seed: u64, rarity: f64) -> String {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let (board, points) = BOARDS.choose(rng).unwrap();
    let mut points: Vec<_> = points.split(' ').collect();
    points.shuffle(rng);
    let black_rules = random_rules(rng, &points, rarity);
    let (is_even, men) = (rng.random_bool(0.4), rng.random_range(1..4));
    let white_rules = if is_even { black_rules.clone() } else { random_rules(rng, &points, rarity) };
    let height = if is_even { 1 } else { rng.random_range(1..4) };
    let black = points[..men].join(" ");
    let white =
        points[men..][..if height > 1 { 2 } else { men }].iter().map(|point| format!("{point}*{height} "));
    let white: String = white.collect();
    let keys = ["quiet_limit = 5\n", "draw_when_full = true\n", "moves_first = 'white'\n"];
    let keys: String = keys.into_iter().filter(|_| rng.random_bool(0.12 * rarity)).collect();
    format!(
        "id = 'random'\n{keys}[board]\n{board}\n\
         [black]\nstart = '{black}'\n{black_rules}[white]\nstart = '{white}'\n{white_rules}"
    )
}

/// The score of every position that can arise, by sweeping until nothing changes.
pub fn solve_plainly(game: &Folk) -> Vec<(Position, Score)> {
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

/// The small games among the random files, with their texts. `QIJU_VARIANTS` asks for more of them.
pub fn random_games(count: usize, rarity: f64) -> impl Iterator<Item = (Folk, String)> {
    let count = std::env::var("QIJU_VARIANTS").map_or(count, |count| count.parse().unwrap());
    let is_small = |game: &Folk| {
        let plan = Plan::new(
            &Tables::new(game.clone(), None),
            Default::default(),
            Scope::From(game.spec().start),
            0.3,
        );
        plan.is_ok_and(|plan| plan.positions < 60_000.0 && plan.steps.len() < 60)
    };
    let files = (0..).map(move |seed| random_file(seed, rarity));
    let games = files.filter_map(|text| Some((Folk::from_toml(&text).ok()?, text)));
    games.filter(move |(game, _)| is_small(game)).take(count)
}

#[test]
fn random_variants_match_a_plain_solver() {
    let games: Vec<_> = random_games(200, 1.0).collect();
    games.iter().for_each(|(game, text)| check(text, game));
    let unused: Vec<_> =
        KEYS.split(' ').filter(|key| !games.iter().any(|(_, text)| text.contains(key))).collect();
    assert_eq!(unused, [""; 0]);
}

#[test]
fn men_who_change_sides_make_a_circle_of_slices() {
    let text = "id = 'turncoats'\n[board]\nwidth = 3\nheight = 3\nlines = ['a1..c3', 'c1..a3']\n\
                [both]\ncaptures = ['sandwich', 'between']\nconverts = true\n\
                [black]\nstart = 'a1..c1'\n[white]\nstart = 'a3..c3'";
    let game = Folk::from_toml(text).unwrap();
    assert_eq!(Unit::of(&game, Slice::of(&game.spec().start)).slices.len(), 5);
    check(text, &game);
}

#[test]
fn circles_match_a_plain_solver_under_other_rules() {
    let limits = ["", "quiet_limit = 1", "quiet_limit = 4"];
    let rules =
        ["slides = true", "no_move = 'passes'", "flights = true", "never = ['up']", "must_capture = true"];
    for (limit, rule) in limits.iter().flat_map(|limit| rules.map(|rule| (limit, rule))) {
        for (black, white) in [("a1 c1", "b3"), ("a1 c1", "a3 c3")] {
            let text = format!(
                "id = 'turncoats'\n{limit}\n[board]\nwidth = 3\nheight = 3\n\
                 [both]\ncaptures = ['sandwich', 'between']\nconverts = true\n{rule}\n\
                 [black]\nstart = '{black}'\n[white]\nstart = '{white}'"
            );
            check(&text, &Folk::from_toml(&text).unwrap());
        }
    }
}

#[test]
fn exact_figures_and_jumps_against_the_way_match_a_plain_solver() {
    let text = "id = 'exact'\n[board]\nwidth = 4\nheight = 2\n[black]\nstart = 'a1 b2 d1'\n\
                captures = ['figure']\nfigures = ['a1 b1', 'b1 c1', 'c1 d1']\nexact_figures = true\n\
                [white]\nstart = 'a2 d2'\ncaptures = ['jump']\nnever = ['left']\njumps_any_way = true";
    check(text, &Folk::from_toml(text).unwrap());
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
