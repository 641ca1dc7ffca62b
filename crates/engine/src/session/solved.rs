//! The tablebases of the game that was searched last, and what a session asks of them beside its searches.

use qiju_core::game::Position;
use qiju_core::language::Message;
use qiju_core::search::Report;
use qiju_core::variant::Variant;

use super::Engine;
use crate::Options;
#[cfg(feature = "files")]
use crate::files::tables::open;
use crate::level::Level;
use crate::tablebases::{TableSource, Tablebases};

#[cfg(not(feature = "files"))]
fn open(_: &Variant, _: &Options) -> Option<Box<dyn Tablebases>> {
    None
}

/// They are known by their source and the hash of their rules.
#[derive(Default)]
pub struct Solved(Option<((TableSource, u64), Box<dyn Tablebases>)>);

impl Solved {
    /// `None` where tables play no part. The weaker levels must stay beatable.
    pub fn open(&mut self, variant: &Variant, options: &Options) -> Option<&mut Box<dyn Tablebases>> {
        if options.tables == TableSource::Nowhere || options.level != Level::STRONGEST {
            return None;
        }
        let wanted = (options.tables, variant.spec().rules_hash);
        if self.0.as_ref().is_none_or(|(known, _)| *known != wanted) {
            self.0 = Some((wanted, open(variant, options)?));
        }
        let (_, tables) = self.0.as_mut()?;
        tables.refresh();
        Some(tables)
    }
}

impl Engine {
    /// Builds the solved tables for the present position, where that takes about a second at most.
    pub fn prepare_tables(&mut self) {
        if let Some(open) = self.solved.open(self.line.variant(), &self.options) {
            open.make_ready(&self.line, self.options.threads);
        }
    }

    /// The best `count` moves of `position` and their values, if tables have their distances. That is much less work
    /// than their lines.
    pub fn look_up(&mut self, position: &Position, count: usize) -> Option<Report> {
        self.solved.open(self.line.variant(), &self.options)?.look_up(position, count)
    }

    /// Whether the game's digest has a best move in the present position.
    pub fn is_digested(&mut self) -> bool {
        self.solved
            .open(self.line.variant(), &self.options)
            .is_some_and(|open| open.is_digested(self.line.position()))
    }

    /// What a stored proof says of the present position.
    pub fn stored_proof(&mut self) -> Option<Report> {
        self.solved.open(self.line.variant(), &self.options)?.proven(self.line.position())
    }

    /// The command that would prove its value, in a game that can have tables.
    pub fn advice(&mut self) -> Option<Message> {
        Some(
            self.solved
                .open(self.line.variant(), &self.options)?
                .advice(self.line.position(), self.options.threads),
        )
    }
}
