use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use qiju_core::folk::Folk;
use qiju_core::variant::{EvaluatedGame, Variant, WeightsSource, built_in_game};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use tempfile::TempDir;

use super::file::{Proof, write_step};
use super::walk::{Step, Walk};
use super::*;
use crate::classes::Classes;
use crate::proof::Adviser;
use crate::steps::successors;
use crate::{Keep, Plan, Scope, Tables};
use qiju_core::game::Rules;

const MEMORY: usize = 1 << 28;
const JOB: Job = Job { expected: None, effort: 20, memory: MEMORY, stop: &|| false, report: &|_| {} };

fn game(id: &str) -> Folk {
    let Some(Variant::Folk(game)) = built_in_game(id) else { panic!("{id} is no folk game") };
    *game
}

fn solved(game: &Folk) -> Tables {
    let mut tables = Tables::new(game.clone(), None);
    let plan = Plan::new(&tables, Default::default(), Scope::Whole, f64::INFINITY).unwrap();
    plan.build(&mut tables, Keep::InMemory, &crate::Job { threads: 1, stop: &|| false, report: &|_| {} })
        .unwrap();
    tables
}

fn bare(game: &Folk) -> Ground<'_> {
    Ground { rules: game, tables: &|_| None }
}

fn files(game: &Folk, root: Position) -> (ProofFiles, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (ProofFiles::new(game, folder.path(), root), folder)
}

fn prove(ground: &Ground, files: &ProofFiles, job: &Job) -> Result<Option<Side>, ProofError> {
    prove_on(1, ground, files, job)
}

fn prove_on(
    threads: usize,
    ground: &Ground,
    files: &ProofFiles,
    job: &Job,
) -> Result<Option<Side>, ProofError> {
    let (variant, weights) =
        (Variant::Folk(Box::new(ground.rules.clone())), Vec::from_iter(qiju_weights::files()));
    let game = std::sync::Arc::new(EvaluatedGame::new(&variant, WeightsSource::Among(&weights)).unwrap());
    let mut advisers = Vec::from_iter((0..threads).map(|_| Adviser::new(game.clone()).unwrap()));
    build(ground, files, &mut advisers, job)
}

/// The positions of random games, finished ones too.
fn random_positions(game: &Folk) -> impl Iterator<Item = Position> {
    let (mut random, start) = (Pcg64::seed_from_u64(1), game.spec().start);
    std::iter::successors(Some(start), move |position| {
        Some(successors(game, &game.state(position)).choose(&mut random).map_or(start, |next| next.1))
    })
}

fn flaw<T>(checked: Result<T, ProofError>) -> Option<Flaw> {
    checked
        .err()
        .map(|error| if let ProofError::Flawed { flaw, .. } = error { flaw } else { panic!("{error}") })
}

#[test]
fn proofs_agree_with_the_tables_whatever_is_expected() {
    let limited = Folk::from_toml(&format!("quiet_limit = 6\n{}", game("field").spec().text)).unwrap();
    let mut results = Vec::new();
    for game in [game("ox-horn"), game("trousers"), game("field"), limited] {
        let tables = solved(&game);
        let whole = Ground { rules: &game, tables: &|position| tables.probe(position) };
        let endgames = |position: &Position| tables.probe(position).filter(|_| position.filled() < 6);
        let grounds = [bare(&game), Ground { rules: &game, tables: &endgames }];
        for (number, root) in random_positions(&game).step_by(7).take(24).enumerate() {
            let ended = game.outcome(&game.state(&root)).map(|outcome| outcome.winner);
            let truth = ended.or_else(|| whole.tabled_winner(&root)).unwrap();
            let expected = Some([None, Some(Side::Black), Some(Side::White)][number % 3]);
            let (ground, (files, _folder)) = (&grounds[number / 3 % 2], files(&game, root));
            let job = Job { expected, effort: [0, 20][number / 6 % 2], ..JOB };
            assert_eq!(prove_on([1, 4][number / 12], ground, &files, &job).unwrap(), truth, "{root:?}");
            files.proofs().iter().for_each(|proof| assert_eq!(flaw(proof.check(ground, MEMORY)), None));
            results.push(truth);
        }
    }
    assert!([None, Some(Side::Black), Some(Side::White)].iter().all(|result| results.contains(result)));
}

/// A proof is checked as it is written, and this one is long enough for the threads to meet in its circles.
#[test]
fn threads_agree_on_a_draw() {
    let game = game("four");
    let (files, _folder) = files(&game, game.spec().start);
    assert_eq!(
        prove_on(5, &bare(&game), &files, &Job { expected: Some(None), effort: 0, ..JOB }).unwrap(),
        None
    );
}

#[test]
fn no_strategy_passes_for_a_false_claim() {
    let (game, mut flaws) = (game("field"), Vec::new());
    let (tables, classes, mut random) = (solved(&game), Classes::new(&game), Pcg64::seed_from_u64(2));
    let ground = Ground { rules: &game, tables: &|position| tables.probe(position) };
    for root in random_positions(&game).take(300) {
        let Some(truth) = ground.tabled_winner(&root) else { continue };
        let claims = Side::BOTH.into_iter().flat_map(|side| [Claim::Wins(side), Claim::Holds(side)]);
        for claim in claims.filter(|claim| !claim.is_met_by(truth)) {
            let mut strategy = |position: &Position, moves: &[_], _: &_| {
                let choices = if position.turn == claim.side() { moves.len() } else { 1 };
                let steps: Vec<_> = (0..8 * choices).map(|number| Step::Move(number % choices)).collect();
                [&steps[..], &[Step::Table]].concat().choose(&mut random).copied()
            };
            let walked = Walk::new(&ground, &classes, claim, MEMORY).run(&root, &mut strategy, &|| false);
            flaws.push(flaw(walked).expect("the claim is false"));
        }
    }
    assert!([Flaw::Circle, Flaw::EndsOtherwise, Flaw::TablesDiffer].iter().all(|flaw| flaws.contains(flaw)));
}

#[test]
fn a_proof_that_is_cut_padded_or_overstated_is_refused() {
    let game = game("ox-horn");
    let (ground, (files, _folder)) = (bare(&game), files(&game, game.spec().start));
    assert_eq!(prove(&ground, &files, &JOB).unwrap(), None);
    let proof = files.read(Side::Black).unwrap().unwrap();
    let altered = |change: &dyn Fn(&mut Proof)| {
        let mut proof = proof.clone();
        change(&mut proof);
        flaw(proof.check(&ground, MEMORY))
    };
    assert_eq!(altered(&|_| {}), None);
    assert_eq!(altered(&|proof| proof.steps.truncate(proof.steps.len() - 1)), Some(Flaw::NoMove));
    assert_eq!(altered(&|proof| proof.steps[0] = 200), Some(Flaw::NoMove));
    assert_eq!(altered(&|proof| proof.steps[0] = 0), Some(Flaw::TableMissing));
    assert_eq!(altered(&|proof| write_step(&mut proof.steps, Step::Move(300))), Some(Flaw::Surplus));
    assert_eq!(altered(&|proof| proof.line.push(0)), Some(Flaw::Surplus));
    assert_eq!(altered(&|proof| proof.claim = Claim::Wins(Side::Black)), Some(Flaw::Circle));
}

#[test]
fn a_stopped_build_is_not_begun_again() {
    let game = game("field");
    let ground = bare(&game);
    let steps_taken = |files: &ProofFiles, most: u32| {
        let steps = AtomicU32::new(0);
        let stop = || steps.fetch_add(1, Relaxed) >= most;
        let built =
            prove(&ground, files, &Job { expected: Some(Some(Side::Black)), effort: 0, stop: &stop, ..JOB });
        assert_eq!(built.ok(), (most == u32::MAX).then_some(Some(Side::Black)));
        steps.into_inner()
    };
    let [(whole, _one), (resumed, _other)] = [(); 2].map(|()| files(&game, game.spec().start));
    let all = steps_taken(&whole, u32::MAX);
    steps_taken(&resumed, all / 3);
    assert!(resumed.work_path(Side::Black).exists());
    assert!(steps_taken(&resumed, u32::MAX) < all);
    assert!(!resumed.work_path(Side::Black).exists());
}

#[test]
fn positions_share_a_class_exactly_if_they_are_images() {
    for game in ["tiger", "three", "bagh-chal"].map(game) {
        let classes = Classes::new(&game);
        let mut found = std::collections::HashMap::new();
        for position in random_positions(&game).take(1000) {
            let images = || game.symmetries().iter().map(|images| position.transformed(images));
            assert!(images().all(|image| classes.of(&image) == classes.of(&position)));
            assert_eq!(*found.entry(classes.of(&position).0).or_insert(images().min()), images().min());
        }
    }
}
