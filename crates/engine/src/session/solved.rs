//! The tablebases of the game that was searched last.

use qiju_core::variant::Variant;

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
