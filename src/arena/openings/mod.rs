//! Where games start: a list from a file, or as many generated openings as are needed.

mod begun;
mod file;

use std::path::Path;
use std::sync::Arc;

use begun::Begun;
use encoding_rs::Encoding;
use qiju_core::container::stable_hash;
use qiju_core::game::Position;
use qiju_core::notation::{write_moves, write_position};
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::openings::{Generator, usual_plies};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::{Error, Record};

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

/// Why a recorded game is not one of this match.
#[derive(Debug, thiserror::Error)]
#[error("it holds another match: the set of openings there starts from another --position or --moves")]
pub struct OtherRoot;

pub struct Openings {
    variant: Arc<Variant>,
    /// Never empty.
    known: Vec<Opening>,
    /// Until it runs dry.
    generator: Option<Generator>,
    /// Where generated openings start, and their random plies, if they have any.
    recipe: Option<(GameLine, u32)>,
    begun: Begun,
    identity: String,
    has_warned: bool,
}

impl Openings {
    /// The file's openings, in an order drawn from `seed`, or else in its own.
    pub fn from_file(
        variant: Arc<Variant>,
        path: &Path,
        encoding: Option<&'static Encoding>,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        let known = file::read(&variant, path, encoding)?;
        let source = format!("{} from a file{}", known.len(), if seed.is_none() { " in order" } else { "" });
        let mut openings = Self::new(variant, source, known, None);
        if let Some(seed) = seed {
            openings.known.shuffle(&mut Pcg64::seed_from_u64(seed));
        }
        Ok(openings)
    }

    /// Random moves from `root`: `plies` of them, or as many as suit the game. None leaves `root` alone.
    pub fn generated(root: GameLine, plies: Option<u32>, seed: u64) -> Result<Self, Error> {
        if root.outcome().is_some() {
            return Err(Error::Settings("the game is over before it starts".into()));
        }
        let plies = plies.unwrap_or_else(|| usual_plies(root.spec()));
        let mut generator = Generator::new(root.clone(), plies, seed)?;
        let mut known: Vec<_> = generator.by_ref().take(SAMPLE).map(|line| Opening::of(&line)).collect();
        if known.is_empty() {
            known.push(Opening::of(&root));
        }
        let generator = (known.len() == SAMPLE).then_some(generator);
        let openings = Self::new(root.variant().clone(), format!("{plies} random plies"), known, generator);
        Ok(Self { has_warned: plies == 0, recipe: (plies > 0).then_some((root, plies)), ..openings })
    }

    fn new(variant: Arc<Variant>, source: String, known: Vec<Opening>, generator: Option<Generator>) -> Self {
        let hash = known.iter().fold(0, |hash, Opening { start, moves }| {
            let start = start.as_ref().map(|start| write_position(variant.spec(), start));
            stable_hash(format!("{hash} {} {moves}", start.unwrap_or_default()).as_bytes())
        });
        let identity = format!("{source} ({hash:016x})");
        Self { variant, known, generator, recipe: None, begun: Begun::default(), identity, has_warned: false }
    }

    /// Equal for the same openings, wherever their file lies and however it is laid out.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// Whether `identity` could be what another qiju, with its own evaluation, makes of the same flags.
    /// Only the games tell whether its root is the same.
    pub(super) fn can_follow(&self, identity: &str) -> bool {
        self.recipe.is_some() && identity.split('(').next() == self.identity.split('(').next()
    }

    /// Gives `round` the opening that one of its games was played from.
    pub(super) fn keep(&mut self, round: u64, game: &Record) -> Result<(), OtherRoot> {
        let Some((root, plies)) = self.recipe.as_ref().filter(|_| self.begun.opening(round).is_none()) else {
            return Ok(());
        };
        let line = game.opening(&self.variant).map_err(|_| OtherRoot)?;
        // A root from which no opening could be generated is played as it is.
        let has_root = line.start() == root.start()
            && line
                .moves()
                .strip_prefix(root.moves())
                .is_some_and(|rest| [0, *plies as usize].contains(&rest.len()));
        has_root.then(|| self.begun.enter(round, &line)).ok_or(OtherRoot)
    }

    pub(super) fn for_round(&mut self, round: u64) -> GameLine {
        if let Some(opening) = self.begun.opening(round) {
            return self.line(opening);
        }
        let Some(line) = self.unrepeated(round) else { return self.repeated(round) };
        if !self.begun.has_position_of(&line) {
            return line;
        }
        // An exchange with a round of this shard leaves the other shards their own openings.
        while let Some(spare) = self.begun.spare_rounds.pop() {
            if let Some(other) = self.unrepeated(spare).filter(|other| !self.begun.has_position_of(other)) {
                self.begun.enter(round, &other);
                return other;
            }
        }
        line
    }

    /// The opening that belongs to `round`, if there are that many.
    fn unrepeated(&mut self, round: u64) -> Option<GameLine> {
        while self.known.len() as u64 <= round
            && let Some(generator) = &mut self.generator
        {
            match generator.next().filter(|_| self.known.len() < MAX_GENERATED) {
                Some(line) => self.known.push(Opening::of(&line)),
                None => self.generator = None,
            }
        }
        self.known.get(round as usize).map(|opening| self.line(opening))
    }

    fn repeated(&mut self, round: u64) -> GameLine {
        let count = self.known.len() as u64;
        if !std::mem::replace(&mut self.has_warned, true) {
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use qiju_engine::find_game;

    use super::*;

    #[test]
    fn later_rounds_repeat_no_opening_that_was_recorded_for_another() {
        let root = GameLine::new(Arc::new(find_game("othello-6").unwrap()));
        let generated = || Openings::generated(root.clone(), Some(6), 0).unwrap();
        let (mut fresh, mut resumed) = (generated(), generated());
        for (round, borrowed) in [(0, 5), (1, 0), (2, 7), (4, 12)] {
            resumed.begun.enter(round, &fresh.for_round(borrowed));
        }
        let lines: Vec<_> = (0..10).map(|round| resumed.for_round(round)).collect();
        assert_eq!(lines.iter().map(qiju_engine::openings::canonical).collect::<HashSet<_>>().len(), 10);
        assert!((0..).zip(&lines).all(|(round, line)| resumed.for_round(round).moves() == line.moves()));
        assert_eq!(
            [lines[2].moves(), lines[3].moves()],
            [fresh.for_round(7).moves(), fresh.for_round(3).moves()]
        );
    }
}
