//! Where games start: a list from a file, or as many generated openings as are needed.

mod file;
mod generator;

use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::Error;
use crate::engine::{GameLine, Variant};
use crate::game::Position;
use crate::notation::{write_moves, write_position};
use crate::store::stable_hash;
use generator::Generator;

/// After this many, generated openings are used again, which keeps memory flat.
const MAX_GENERATED: usize = 20_000;
/// Enough generated openings to notice that another qiju would generate others.
const SAMPLE: usize = 16;

/// Far smaller than a [`GameLine`], of which a million would not fit.
struct Opening {
    /// `None` for the game's start.
    start: Option<Box<Position>>,
    moves: Box<str>,
}

impl Opening {
    fn of(line: &GameLine) -> Self {
        let start = Some(*line.start()).filter(|start| *start != line.spec().start).map(Box::new);
        Self { start, moves: write_moves(&line.spec().layout, line.moves()).join(" ").into() }
    }
}

pub struct Openings {
    variant: Arc<Variant>,
    /// Never empty.
    known: Vec<Opening>,
    /// Until it runs dry.
    generator: Option<Generator>,
    identity: String,
    has_warned: bool,
}

impl Openings {
    /// The file's openings, in an order drawn from `seed`.
    pub fn from_file(variant: Arc<Variant>, path: &Path, seed: u64) -> Result<Self, Error> {
        let known = file::read(&variant, path)?;
        let mut openings = Self::new(variant, format!("{} from a file", known.len()), known, None);
        openings.known.shuffle(&mut Pcg64::seed_from_u64(seed));
        Ok(openings)
    }

    /// Random moves from `root`: `plies` of them, or as many as suit the game. None leaves `root` alone.
    pub fn generated(root: GameLine, plies: Option<u32>, seed: u64) -> Result<Self, Error> {
        if root.outcome().is_some() {
            return Err(Error::Settings("the game is over before it starts".into()));
        }
        let plies = plies.unwrap_or_else(|| generator::usual_plies(root.spec()));
        let mut generator = Generator::new(root.clone(), plies, seed)?;
        let mut known: Vec<_> = generator.by_ref().take(SAMPLE).map(|line| Opening::of(&line)).collect();
        if known.is_empty() {
            known.push(Opening::of(&root));
        }
        let generator = (known.len() == SAMPLE).then_some(generator);
        let openings = Self::new(root.variant().clone(), format!("{plies} random plies"), known, generator);
        Ok(Self { has_warned: plies == 0, ..openings })
    }

    fn new(variant: Arc<Variant>, source: String, known: Vec<Opening>, generator: Option<Generator>) -> Self {
        let hash = known.iter().fold(0, |hash, Opening { start, moves }| {
            let start = start.as_ref().map(|start| write_position(variant.spec(), start));
            stable_hash(format!("{hash} {} {moves}", start.unwrap_or_default()).as_bytes())
        });
        Self { variant, known, generator, identity: format!("{source} ({hash:016x})"), has_warned: false }
    }

    /// Equal for the same openings, wherever their file lies and however it is laid out.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub(super) fn for_round(&mut self, round: u64) -> GameLine {
        while self.known.len() as u64 <= round
            && let Some(generator) = &mut self.generator
        {
            match generator.next().filter(|_| self.known.len() < MAX_GENERATED) {
                Some(line) => self.known.push(Opening::of(&line)),
                None => self.generator = None,
            }
        }
        let count = self.known.len() as u64;
        if round >= count && !std::mem::replace(&mut self.has_warned, true) {
            log::warn!("the {count} openings are used again; repeated games make the interval too narrow");
        }
        self.line(&self.known[(round % count) as usize])
    }

    /// An engine that can set up this opening can set up all.
    pub(super) fn most_demanding(&self) -> GameLine {
        self.line(self.known.iter().find(|opening| opening.start.is_some()).unwrap_or(&self.known[0]))
    }

    fn line(&self, opening: &Opening) -> GameLine {
        let start = opening.start.as_deref().unwrap_or(&self.variant.spec().start);
        let mut line = GameLine::starting_at(self.variant.clone(), *start);
        line.play_text(&opening.moves).expect("the moves were legal when they were written");
        line
    }
}
