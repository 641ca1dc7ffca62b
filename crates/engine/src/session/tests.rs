//! Answers for the game as played, against plain searches that know only the rules.

use std::collections::HashMap;
use std::sync::Arc;

use qiju_core::folk::Folk;
use qiju_core::game::{DECISIVE, Move, Position, Score, WIN, before_move, plies_to_end};
use qiju_core::search::{Certainty, Goal, Limits, Report};
use qiju_core::variant::{GameLine, Variant};
use qiju_tablebase::{Job, Keep, Plan, Scope, Tables};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::Engine;
use crate::{Options, TableSource, find_game};

const OX_HORN: &str = include_str!("../../../../assets/games/01-ox-horn.toml");
/// After these, `a6-b6` forces a third repetition, and the position by itself is lost in 10.
const DITHERING: &str =
    "a1-a3 a6-b5 a3-a1 b5-b4 a1-a3 b4-b3 a3-a4 b3-b2 a4-a3 b6-a6 a3-a1 a6-b6 a1-a3 b6-a6 a3-a1";

fn identity(position: &Position) -> Position {
    Position { quiet_plies: 0, ..*position }
}

/// Every position that can follow from the start.
struct Plain {
    numbers: HashMap<Position, usize>,
    children: Vec<Vec<usize>>,
    /// The score of each finished game.
    endings: Vec<Option<Score>>,
    /// The same for positions that differ only in their quiet plies.
    identities: Vec<usize>,
    /// How often each identity has stood.
    visits: Vec<u32>,
}

impl Plain {
    fn new(variant: &Variant) -> Self {
        let mut positions = vec![variant.spec().start];
        let (mut numbers, mut children) = (HashMap::from([(positions[0], 0)]), Vec::new());
        while let Some(&position) = positions.get(children.len()) {
            let child = |played| {
                let after = variant.play(&position, played).unwrap();
                *numbers.entry(after).or_insert_with(|| {
                    positions.push(after);
                    positions.len() - 1
                })
            };
            children.push(variant.legal_moves(&position).into_iter().map(child).collect());
        }
        let ending = |position| Some(variant.outcome(position)?.winner.map_or(0, |_| -WIN));
        let alike: HashMap<_, _> = positions.iter().map(identity).zip(0..).collect();
        let identities = positions.iter().map(|position| alike[&identity(position)]).collect();
        Self {
            numbers,
            children,
            endings: positions.iter().map(ending).collect(),
            identities,
            visits: vec![],
        }
    }

    fn follow(&mut self, line: &GameLine) {
        self.visits = vec![0; self.children.len()];
        line.positions()
            .iter()
            .for_each(|position| self.visits[self.identities[self.numbers[position]]] += 1);
    }

    /// Minimax of a move to `number` under the rule itself, which counts every visit on the way.
    fn minimax(&mut self, number: usize, depth: u32) -> Score {
        self.visits[self.identities[number]] += 1;
        let score = match self.endings[number] {
            Some(score) => score,
            None if depth == 1 || self.visits[self.identities[number]] == 3 => 0,
            None => (0..self.children[number].len())
                .map(|place| self.minimax(self.children[number][place], depth - 1))
                .max()
                .unwrap(),
        };
        self.visits[self.identities[number]] -= 1;
        before_move(score)
    }

    /// The score of a move to each position at any depth, if those that have stood twice are draws.
    fn move_scores(&self) -> Vec<Score> {
        let mut scores = vec![0; self.children.len()];
        loop {
            let deeper = |number: usize| match self.endings[number] {
                Some(score) => score,
                None if self.visits[self.identities[number]] >= 2 => 0,
                None => self.children[number].iter().map(|&child| scores[child]).max().unwrap(),
            };
            let next: Vec<_> = (0..scores.len()).map(deeper).map(before_move).collect();
            if next == scores {
                return scores;
            }
            scores = next;
        }
    }

    fn after(&self, line: &GameLine, played: Move) -> usize {
        self.numbers[&line.variant().play(line.position(), played).unwrap()]
    }
}

fn engine(variant: &Arc<Variant>, tables: TableSource, depth: Option<u32>) -> Engine {
    let limits = Limits { depth, ..Limits::default() };
    let options = Options { threads: 1, hash_mib: 1, tables, limits, seed: Some(0), ..Options::default() };
    Engine::new(GameLine::new(variant.clone()), options).unwrap()
}

fn ox_horn(first_line: &str) -> Arc<Variant> {
    Arc::new(Variant::Folk(Box::new(Folk::from_toml(&format!("{first_line}\n{OX_HORN}")).unwrap())))
}

fn search(engine: &mut Engine, goal: Goal, lines: usize) -> Report {
    engine.search(goal, engine.options.limits, lines, &|| false, &mut |_| {})
}

/// Plays on at random, often taking the mover's last step back, and starts again when the game is over.
fn wander(line: &mut GameLine, random: &mut Pcg64) {
    let legal = line.legal_moves();
    let last = line.moves().iter().rev().nth(1).filter(|_| random.random_bool(0.5));
    let back =
        last.and_then(|last| legal.iter().find(|back| back.path().iter().eq(last.path().iter().rev())));
    line.play(*back.or(legal.choose(random)).unwrap()).unwrap();
    if line.outcome().is_some() {
        line.truncate(0);
    }
}

#[test]
fn tables_give_the_values_of_the_game_as_played() {
    const DEPTH: u32 = 7;
    let folder = tempfile::tempdir().unwrap();
    let field = Arc::new(find_game("field").unwrap());
    let (mut undone, mut delayed, mut saved) = (0, 0, 0);
    for (variant, plies) in [(ox_horn(""), 1500), (ox_horn("quiet_limit = 40"), 200), (field, 200)] {
        let mut engine = engine(&variant, TableSource::named(folder.path()), Some(4));
        let (mut plain, mut random) = (Plain::new(&variant), Pcg64::seed_from_u64(1));
        plain.follow(engine.line());
        let fresh = plain.move_scores();
        engine.prepare_tables();
        for _ in 0..plies {
            wander(engine.line_mut(), &mut random);
            let mut line = engine.line().clone();
            if line.seen_twice().is_empty() {
                continue;
            }
            plain.follow(&line);
            let (scores, all) = (plain.move_scores(), search(&mut engine, Goal::Best, usize::MAX));
            for (played, score) in all.first_moves() {
                let after = plain.after(&line, played);
                assert_eq!(score, scores[after], "{:?} {played:?}", line.moves());
                let is_in_sight = plies_to_end(score).is_some_and(|plies| plies <= DEPTH);
                assert_eq!(plain.minimax(after, DEPTH), if is_in_sight { score } else { 0 });
                undone += u32::from(fresh[after] > 0 && score == 0);
                delayed += u32::from(fresh[after] > score && score > 0);
                saved += u32::from(fresh[after] < 0 && score == 0);
            }
            let best = search(&mut engine, Goal::Best, 1);
            assert_eq!((all.certainty, best.certainty), (Certainty::Exact, Certainty::Exact));
            let chosen = engine.choose_move(&|| false).unwrap().chosen;
            assert_eq!([best.score(), scores[plain.after(&line, chosen)]], [all.score(); 2]);
            let before = line.moves().len();
            line.play_all(best.lines[0].moves.clone()).unwrap();
            if let Some(plies) = plies_to_end(best.score()) {
                assert_eq!(line.moves().len() - before, plies as usize);
                assert!(line.outcome().unwrap().winner.is_some());
            }
        }
    }
    assert!(undone >= 20 && delayed >= 5 && saved >= 20, "{undone} {delayed} {saved}");
}

/// The second game has tables only for late quiet plies, so its search probes positions from
/// which the game can still repeat.
#[test]
fn a_search_claims_no_win_that_the_history_forbids() {
    let folder = tempfile::tempdir().unwrap();
    let limited = ox_horn("quiet_limit = 40");
    let Variant::Folk(game) = &*limited else { unreachable!() };
    let mut tables = Tables::new(Folk::clone(game), Some(folder.path()));
    let late = Position { quiet_plies: 18, ..limited.spec().start };
    let plan = Plan::new(&tables, Default::default(), Scope::From(late), f64::INFINITY).unwrap();
    plan.build(&mut tables, Keep::InFolder, &Job { threads: 1, stop: &|| false, report: &|_| {} }).unwrap();
    for (variant, tables) in
        [(ox_horn(""), TableSource::Nowhere), (limited, TableSource::named(folder.path()))]
    {
        let (mut engine, mut plain) = (engine(&variant, tables, Some(14)), Plain::new(&variant));
        let (mut random, mut decided) = (Pcg64::seed_from_u64(2), 0);
        for _ in 0..400 {
            wander(engine.line_mut(), &mut random);
            let report = search(&mut engine, Goal::Best, 1);
            if report.score().abs() < DECISIVE || engine.line().seen_twice().is_empty() {
                continue;
            }
            plain.follow(engine.line());
            let score = plain.move_scores()[plain.after(engine.line(), report.best().unwrap())];
            assert_eq!(score.signum(), report.score().signum(), "{:?}", engine.line().moves());
            assert!(report.certainty != Certainty::Exact || score == report.score());
            decided += 1;
        }
        assert!(decided >= 20, "{decided}");
    }
}

#[test]
fn solve_is_about_the_position_whatever_was_searched_before() {
    let folder = tempfile::tempdir().unwrap();
    for (tables, depth) in [(TableSource::named(folder.path()), None), (TableSource::Nowhere, Some(14))] {
        let mut engine = engine(&ox_horn(""), tables, depth);
        engine.line_mut().play_text(DITHERING).unwrap();
        for (goal, score) in [(Goal::Solve, 10 - WIN), (Goal::Best, 0), (Goal::Solve, 10 - WIN)] {
            assert_eq!(search(&mut engine, goal, 1).score(), score);
        }
    }
}

#[test]
fn a_draw_is_played_as_without_tables_unless_that_would_lose_it() {
    let (folder, variant) = (tempfile::tempdir().unwrap(), Arc::new(find_game("four").unwrap()));
    let mut engines = [TableSource::named(folder.path()), TableSource::Nowhere]
        .map(|tables| engine(&variant, tables, Some(1)));
    engines[0].prepare_tables();
    let (mut line, mut random) = (GameLine::new(variant.clone()), Pcg64::seed_from_u64(3));
    let (mut alike, mut saved) = (0, 0);
    for _ in 0..1000 {
        wander(&mut line, &mut random);
        let [with, without] = engines.each_mut().map(|engine| {
            engine.set_line(GameLine::starting_at(variant.clone(), *line.position()));
            engine.choose_move(&|| false).unwrap().chosen
        });
        let [values, guesses] = engines.each_mut().map(|engine| search(engine, Goal::Best, usize::MAX));
        let score = |report: &Report, chosen| report.first_moves().find(|found| found.0 == chosen).unwrap().1;
        if values.score() == 0 {
            let draws = values.first_moves().filter(|found| found.1 == 0);
            assert_eq!(score(&values, with), 0);
            assert_eq!(Some(score(&guesses, with)), draws.map(|found| score(&guesses, found.0)).max());
            alike += u32::from(with == without);
            saved += u32::from(score(&values, without) < 0);
        }
    }
    assert!(alike >= 50 && saved >= 3, "{alike} {saved}");
}

#[test]
fn after_a_panic_the_search_runs_as_in_a_new_engine() {
    let mut engine = engine(&Arc::new(find_game("tiger").unwrap()), TableSource::Nowhere, Some(5));
    let nodes = search(&mut engine, Goal::Best, 1).nodes;
    assert_ne!(search(&mut engine, Goal::Best, 1).nodes, nodes);
    let limits = engine.limits();
    let broken =
        Engine::contain_panic(|| engine.search(Goal::Best, limits, 1, &|| panic!("no"), &mut |_| {}));
    assert_eq!(broken.unwrap_err().to_string(), "internal error: no");
    assert_eq!(search(&mut engine, Goal::Best, 1).nodes, nodes);
}
