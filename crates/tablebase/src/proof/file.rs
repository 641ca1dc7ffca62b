//! Proofs on disk, beside the game's tables. `docs/proofs.md` gives the format.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use qiju_core::container::{Format, StoreError, stable_hash};
use qiju_core::folk::Folk;
use qiju_core::game::{DECISIVE, Move, Position, Rules, Side};
use qiju_core::search::{Certainty, Line, Report};
use qiju_files::OnDisk;

use super::walk::{Extent, Step, Walk};
use super::{Claim, Flaw, Ground, ProofError, winner};
use crate::classes::Classes;
use crate::steps::{read_number, successors, write_number};

/// A tag for each side lets the binary hold both halves of a draw.
fn format(side: Side) -> Format {
    Format { name: "proof", tag: [b'P', b'R', b'F', side.initial() as u8], version: 1, compression: 15 }
}

/// One side's strategy from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub root: Position,
    pub claim: Claim,
    /// As in [`Extent`].
    pub(super) line: Vec<usize>,
    /// In the order of the walk.
    pub(super) steps: Vec<u8>,
}

fn position_bytes(position: &Position) -> Vec<u8> {
    let Position { men, stacked, closed, hands, quiet_plies, turn, must_pass } = *position;
    let sets = [men[0], men[1], stacked[0].into(), stacked[1].into(), closed].map(u128::to_le_bytes);
    [sets.as_flattened(), &hands, &quiet_plies.to_le_bytes(), &[turn as u8, must_pass.into()]].concat()
}

pub fn write_step(bytes: &mut Vec<u8>, step: Step) {
    write_number(bytes, if let Step::Move(number) = step { number + 1 } else { 0 });
}

impl Proof {
    /// Walks the whole strategy, in at most that many bytes of `memory`.
    pub fn check(&self, ground: &Ground, memory: usize) -> Result<Extent, ProofError> {
        self.follow(&mut Walk::new(ground, &Classes::new(ground.rules), self.claim, memory))
    }

    pub(crate) fn follow(&self, walk: &mut Walk) -> Result<Extent, ProofError> {
        let mut steps = &self.steps[..];
        let extent = walk.run(
            &self.root,
            &mut |_, _, _| Some(read_number(&mut steps)?.checked_sub(1).map_or(Step::Table, Step::Move)),
            &|| false,
        )?;
        if steps.is_empty() && extent.line == self.line {
            Ok(extent)
        } else {
            Err(Flaw::Surplus.at(self.root))
        }
    }

    /// A win against a long defence; or, of a side that holds and is to move, the first move.
    pub fn moves(&self, rules: &Folk) -> Vec<Move> {
        let follow = |position: &mut Position, &number: &usize| {
            let state = rules.state(position);
            let (action, after) = *successors(rules, &state).get(number)?;
            *position = after;
            Some(rules.describe(&state, action))
        };
        self.line.iter().scan(self.root, follow).collect()
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = position_bytes(&self.root);
        bytes.push(matches!(self.claim, Claim::Wins(_)).into());
        for &number in [self.line.len()].iter().chain(&self.line) {
            write_number(&mut bytes, number);
        }
        [&bytes[..], &self.steps].concat()
    }

    fn decode(root: &Position, side: Side, payload: &[u8]) -> Option<Self> {
        let (&kind, mut rest) = payload.strip_prefix(&position_bytes(root)[..])?.split_first()?;
        let claim = *[Claim::Holds(side), Claim::Wins(side)].get(usize::from(kind))?;
        let line = (0..read_number(&mut rest)?).map(|_| read_number(&mut rest)).collect::<Option<_>>()?;
        Some(Self { root: *root, claim, line, steps: rest.to_vec() })
    }
}

/// Where the proofs from one position are kept.
pub struct ProofFiles {
    folder: PathBuf,
    rules_hash: u64,
    pub(super) root: Position,
    name: String,
}

impl ProofFiles {
    /// `folder` is that of the game's tables.
    pub fn new(rules: &Folk, folder: &Path, root: Position) -> Self {
        let name = match root == rules.spec().start {
            true => "start".to_owned(),
            false => format!("{:016x}", stable_hash(&position_bytes(&root))),
        };
        Self { folder: folder.to_owned(), rules_hash: rules.spec().rules_hash, root, name }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Of the strategy of `side`.
    pub fn path(&self, side: Side) -> PathBuf {
        self.folder.join(format!("{}-{side}.qjp", self.name))
    }

    /// Of the unfinished search for a win of `attacker`.
    pub(super) fn work_path(&self, attacker: Side) -> PathBuf {
        self.path(attacker).with_extension("work")
    }

    pub(super) fn lock_path(&self) -> PathBuf {
        self.folder.join(format!("{}.lock", self.name))
    }

    pub fn read(&self, side: Side) -> Result<Option<Proof>, ProofError> {
        let path = self.path(side);
        let payload = match format(side).read(&path, self.rules_hash) {
            Err(StoreError::Io(cause)) if matches!(cause.kind(), NotFound | NotADirectory) => {
                return Ok(None);
            }
            read => read.map_err(|cause| ProofError::in_file(&path, cause))?,
        };
        let foreign = || ProofError::in_file(&path, StoreError::Damaged("it is no proof from this position"));
        Proof::decode(&self.root, side, &payload).map(Some).ok_or_else(foreign)
    }

    /// The sound files. The others are named in a warning.
    pub fn proofs(&self) -> Vec<Proof> {
        let read = |side| self.read(side).inspect_err(|error| log::warn!("{error}; not using it")).ok()?;
        Side::BOTH.into_iter().filter_map(read).collect()
    }

    pub(super) fn write(&self, proof: &Proof) -> Result<(), ProofError> {
        let (side, path) = (proof.claim.side(), self.path(proof.claim.side()));
        format(side)
            .write(&path, self.rules_hash, &proof.encode())
            .map_err(|cause| ProofError::in_file(&path, cause))
    }

    /// The value of the position, if its proofs settle it. They were checked when they were written.
    pub fn report(&self, rules: &Folk) -> Option<Report> {
        let proofs = self.proofs();
        let winner = winner(proofs.iter().map(|proof| proof.claim))?;
        let shown = proofs.iter().find(|proof| proof.claim.side() == winner.unwrap_or(self.root.turn))?;
        let (score, certainty) = match winner {
            None => (0, Certainty::Exact),
            Some(side) => (if side == self.root.turn { DECISIVE } else { -DECISIVE }, Certainty::Sign),
        };
        let lines = vec![Line { score, moves: shown.moves(rules) }];
        Some(Report { lines, ..Report::without_search(score, None, certainty) })
    }
}
