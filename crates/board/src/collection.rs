//! The records of some files, kept small, and indexed by position.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use qiju_core::game::{Move, Position, Side};
use qiju_core::notation::write_moves;
use qiju_core::variant::{GameLine, Variant};
use qiju_records::{About, Entry, Note, Record};

/// Of what went wrong in reading, only so much is told.
const MOST_WARNINGS: usize = 5;

/// A record without its positions, which are most of its size.
pub struct Stored {
    pub variant: Arc<Variant>,
    start: Position,
    moves: Box<str>,
    /// With the result on the board, if none was recorded.
    pub about: About,
    /// By ply.
    comments: Vec<(usize, String)>,
}

impl Stored {
    pub fn is_position(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn record(&self) -> Record {
        let mut line = GameLine::starting_at(self.variant.clone(), self.start);
        line.play_text(&self.moves).expect("they were played before");
        let mut notes = vec![Note::default(); line.moves().len()];
        self.comments.iter().for_each(|(ply, comment)| notes[*ply].comment.clone_from(comment));
        Record { line, about: Box::new(self.about.clone()), notes }
    }
}

/// A game's move, by the fingerprints of the positions before and after it.
#[derive(Clone, Copy)]
struct Step {
    from: u64,
    to: u32,
    game: u32,
}

fn fingerprint(variant: &Variant, position: &Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default()
        .hash_one((variant.spec().rules_hash, position.for_repetition()))
}

/// How the games with one move went for the side that played it.
#[derive(Default)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Those that have it as it is spelt here, and not in a mirror image.
    pub as_spelt: u32,
}

pub struct Collection {
    pub(crate) name: String,
    pub(crate) games: Vec<Stored>,
    /// Sorted.
    steps: Vec<Step>,
    pub(crate) warnings: Vec<String>,
    /// The records that could not be read.
    pub(crate) failures: u64,
}

impl Collection {
    pub fn new(name: String, entries: impl Iterator<Item = Entry>) -> Self {
        let mut collection =
            Self { name, games: Vec::new(), steps: Vec::new(), warnings: Vec::new(), failures: 0 };
        for Entry { origin, record, mut warnings } in entries {
            match record {
                Ok(record) => collection.add(record),
                Err(cause) => {
                    collection.failures += 1;
                    warnings.insert(0, cause.to_string());
                }
            }
            let told = warnings.iter().take(MOST_WARNINGS - collection.warnings.len());
            collection.warnings.extend(told.map(|warning| format!("{origin}: {warning}")));
        }
        collection.steps.sort_unstable_by_key(|step| step.from);
        collection
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// For files of this machine, whose places are no business of a page.
    pub fn without_warnings(self) -> Self {
        Self { warnings: Vec::new(), ..self }
    }

    fn add(&mut self, record: Record) {
        let (line, game, mut seen) = (&record.line, self.games.len() as u32, HashSet::new());
        let prints: Vec<_> =
            line.positions().iter().map(|position| fingerprint(line.variant(), position)).collect();
        // A game counts once, where it first reaches a position.
        let firsts = prints.windows(2).filter(|pair| seen.insert(pair[0]));
        self.steps.extend(firsts.map(|pair| Step { from: pair[0], to: pair[1] as u32, game }));
        let mut about = About::clone(&record.about);
        about.result = record.result();
        let comments = record.notes.into_iter().map(|note| note.comment).enumerate();
        self.games.push(Stored {
            variant: line.variant().clone(),
            start: *line.start(),
            moves: write_moves(&line.spec().layout, line.moves()).join(" ").into(),
            about,
            comments: comments.filter(|(_, comment)| !comment.is_empty()).collect(),
        });
    }

    /// Each move that was played from the end of `line`, in any mirror image, by `player` or by anybody. Moves that
    /// are mirror images of each other count as one, in the commonest spelling. The most frequent comes first.
    pub(crate) fn played(&self, line: &GameLine, player: Option<&str>) -> Vec<(Move, Tally)> {
        let (variant, turn) = (line.variant(), line.position().turn);
        let prints = |position| {
            Vec::from_iter(variant.symmetric_positions(position).map(|image| fingerprint(variant, &image)))
        };
        let (froms, mut counted) = (prints(line.position()), HashMap::<_, Vec<_>>::new());
        for &from in HashSet::<&u64>::from_iter(&froms) {
            let first = self.steps.partition_point(|step| step.from < from);
            for step in self.steps[first..].iter().take_while(|step| step.from == from) {
                let about = &self.games[step.game as usize].about;
                if player.is_none_or(|player| about.players[turn.index()] == player) {
                    counted
                        .entry((from, step.to))
                        .or_default()
                        .push(about.result.map(|result| result.winner));
                }
            }
        }
        let (successors, mut played) = (variant.successors(line.position()), Vec::new());
        for (legal, after) in successors.iter().filter(|_| !counted.is_empty()) {
            let steps: Vec<_> =
                froms.iter().zip(prints(after)).map(|(&from, to)| (from, to as u32)).collect();
            let mut tally =
                Tally { as_spelt: counted.get(&steps[0]).map_or(0, Vec::len) as u32, ..Tally::default() };
            let results = HashSet::<_>::from_iter(&steps).into_iter().filter_map(|step| counted.get(step));
            results.flatten().for_each(|&result| tally.add(result, turn));
            played.push((*legal, tally, steps.into_iter().min()));
        }
        played.sort_by_key(|(_, tally, _)| std::cmp::Reverse((tally.games, tally.as_spelt)));
        let mut listed = HashSet::new();
        played.retain(|(_, tally, images)| tally.games > 0 && listed.insert(*images));
        played.into_iter().map(|(legal, tally, _)| (legal, tally)).collect()
    }
}

impl Tally {
    /// `result` has the winner, if there was one.
    fn add(&mut self, result: Option<Option<Side>>, mover: Side) {
        self.games += 1;
        match result {
            Some(Some(winner)) if winner == mover => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}
