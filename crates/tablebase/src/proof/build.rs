//! Searches for one claim after another, until those that are proven settle the value.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use qiju_core::folk::State;
use qiju_core::game::{Position, Rules, Side, UNIT};
use qiju_core::search::Stop;
use qiju_files::Lock;
use rayon::prelude::*;

use super::file::{Proof, ProofFiles, write_step};
use super::findings::{Finding, Findings};
use super::guide::{Guide, advise};
use super::ledger::Ledger;
use super::solver::Solver;
use super::walk::{Extent, Step, Walk};
use super::{Action, Claim, Ground, ProofError, winner, work};
use crate::classes::Classes;

const REPORT_EVERY: Duration = Duration::from_secs(1);
const SAVE_EVERY: Duration = Duration::from_secs(300);
/// The search that guesses the result is this many times longer than one for advice.
const GUESSING: u64 = 100;

pub struct Job<'a> {
    /// The winner to try for first, or `Some(None)` for a draw. Otherwise the engine guesses.
    pub expected: Option<Option<Side>>,
    /// The nodes of each search for advice.
    pub effort: u64,
    /// In bytes.
    pub memory: usize,
    pub stop: Stop<'a>,
    pub report: &'a dyn Fn(Progress),
}

pub enum Progress {
    Searching {
        claim: Claim,
        positions: usize,
        plies: usize,
    },
    /// It has been checked and written.
    Proven {
        claim: Claim,
        extent: Extent,
        searched: usize,
    },
}

/// The winner of the files's position, or `None` for a draw. A build that is stopped or short of memory
/// saves its work for the next. It has a thread for each of the `guides`.
pub fn build(
    ground: &Ground,
    files: &ProofFiles,
    guides: &mut [impl Guide],
    job: &Job,
) -> Result<Option<Side>, ProofError> {
    let in_folder = |cause| ProofError::in_file(files.folder(), cause);
    std::fs::create_dir_all(files.folder()).map_err(in_folder)?;
    let _turn =
        Lock::wait_for(&files.lock_path(), job.stop).map_err(in_folder)?.ok_or(ProofError::Stopped)?;
    let mut claims: Vec<_> = files.proofs().iter().map(|proof| proof.claim).collect();
    loop {
        if let Some(winner) = winner(claims.iter().copied()) {
            return Ok(winner);
        }
        let is_open = |claim: &Claim| claims.iter().all(|proven| proven.attacker() != claim.attacker());
        let hoped =
            job.expected.unwrap_or_else(|| guess(ground, &files.root, &mut guides[0], job)).map(Claim::Wins);
        let expected = hoped.into_iter().chain(Side::BOTH.map(Claim::Holds)).find(is_open);
        claims.push(settle(ground, files, expected.expect("the value is open"), guides, job)?);
    }
}

/// The side that is a man ahead, if either is.
fn guess(ground: &Ground, root: &Position, guide: &mut dyn Guide, job: &Job) -> Option<Side> {
    let score = advise(guide, root, GUESSING * job.effort, ground.tables, job.stop).score();
    (score.abs() >= UNIT).then_some(if score > 0 { root.turn } else { !root.turn })
}

/// Proves `expected` or its opposite, and writes the proof.
fn settle(
    ground: &Ground,
    files: &ProofFiles,
    expected: Claim,
    guides: &mut [impl Guide],
    job: &Job,
) -> Result<Claim, ProofError> {
    let (classes, rules_hash) = (Classes::new(ground.rules), ground.rules.spec().rules_hash);
    let (path, root) = (files.work_path(expected.attacker()), ground.rules.state(&files.root));
    let pool = qiju_core::threads::pool(guides.len())?;
    // The other half is for the walk.
    let ledger = Ledger::new(job.memory / 2, guides.len());
    work::load(&path, rules_hash, &ledger)?;
    let mut solvers: Vec<_> =
        guides.iter().map(|_| Solver::new(ground, &classes, expected, job.effort, &ledger)).collect();
    let (mut saved, stop) = (Instant::now(), job.stop);
    let searched = loop {
        let until = Instant::now() + REPORT_EVERY;
        match pool.install(|| run_together(&mut solvers, guides, &root, &|| stop() || Instant::now() > until))
        {
            Some(searched) => break searched,
            None if stop() => break Err(ProofError::Stopped),
            None => {}
        }
        (job.report)(Progress::Searching {
            claim: expected,
            positions: ledger.len(),
            plies: solvers[0].plies(),
        });
        if saved.elapsed() > SAVE_EVERY {
            work::save(&path, rules_hash, &ledger)?;
            saved = Instant::now();
        }
    };
    drop(solvers);
    let written = searched.and_then(|claim| {
        let (proof, extent) = write_down(ground, &classes, &ledger, files.root, claim, job)?;
        files.write(&proof).map(|()| (claim, extent))
    });
    let (claim, extent) = written.or_else(|error| work::save(&path, rules_hash, &ledger).and(Err(error)))?;
    // There is none after a short search.
    let _ = std::fs::remove_file(path);
    (job.report)(Progress::Proven { claim, extent, searched: ledger.len() });
    Ok(claim)
}

/// Until one of them ends, or `pause` says so.
fn run_together(
    solvers: &mut [Solver],
    guides: &mut [impl Guide],
    root: &State,
    pause: Stop,
) -> Option<Result<Claim, ProofError>> {
    let has_ended = AtomicBool::new(false);
    let ends = solvers.par_iter_mut().zip(guides).with_max_len(1).filter_map(|(solver, guide)| {
        let end = solver.run(root, guide, &|| has_ended.load(Relaxed) || pause()).transpose();
        end.inspect(|_| has_ended.store(true, Relaxed))
    });
    ends.min_by_key(Result::is_err)
}

/// Picks a strategy out of the findings. Of the moves that serve, it takes one that the walk has been to, or
/// else the shortest win.
fn write_down(
    ground: &Ground,
    classes: &Classes,
    ledger: &Ledger,
    root: Position,
    claim: Claim,
    job: &Job,
) -> Result<(Proof, Extent), ProofError> {
    let choose = |position: &Position, moves: &[(Action, Position)], walked: &Findings| {
        let own = ledger.get(classes.of(position));
        if own.is_none() {
            return Some(Step::Table);
        }
        if position.turn != claim.side() {
            return Some(Step::Move(0));
        }
        let cost = |after: &Position| {
            let class = classes.of(after);
            let plies = match (
                own?,
                ledger.get(class).or_else(|| ground.finding(&ground.rules.state(after), claim.attacker()))?,
            ) {
                (Finding::Won(own), Finding::Won(plies)) if plies < own => plies,
                (Finding::Held, Finding::Held) => ledger.get(class).is_some().into(),
                _ => return None,
            };
            Some((plies > 0 && walked.get(class).is_none(), plies))
        };
        let costs = moves.iter().enumerate().filter_map(|(number, (_, after))| Some((cost(after)?, number)));
        // No move serves if the search had a table that is gone, which the walk then reports.
        Some(costs.min().map_or(Step::Table, |(_, number)| Step::Move(number)))
    };
    let mut steps = Vec::new();
    let extent = Walk::new(ground, classes, claim, job.memory / 2).run(
        &root,
        &mut |position, moves, walked| {
            choose(position, moves, walked).inspect(|&step| write_step(&mut steps, step))
        },
        job.stop,
    )?;
    Ok((Proof { root, claim, line: extent.line.clone(), steps }, extent))
}
