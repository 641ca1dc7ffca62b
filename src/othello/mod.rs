//! The Othello family: one implementation over two widths of bitboard.

mod bits;
mod board;
mod book;
mod endgame;
mod eval;
mod geometry;
mod kernel;
mod knowledge;
mod ordering;
mod rules;
mod stability;
mod symmetry;
mod variants;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use bits::Bits;
pub use board::Board;
pub use book::{BOOK, Book, BookEntry};
use eval::Model;
pub use eval::{Coefficients, Patterns, Phases, SpreadModel, WEIGHTS};
use geometry::Geometry;
pub use rules::{PASS, State};
pub use variants::{DEFINITIONS, Definition};

use crate::game::{Custom, Drawing, Family, Footing, Position, Spec};
use crate::store::{StoreError, stable_hash};

#[derive(Clone)]
pub struct Othello<B: Bits> {
    spec: Spec,
    geometry: Geometry<B>,
    misere: bool,
    /// The learned evaluation, if there is one. Built-in weights are unpacked on first use.
    model: OnceLock<Option<Arc<Model<B>>>>,
    is_untrained: bool,
    book: OnceLock<Arc<parking_lot::RwLock<Book<B>>>>,
}

impl<B: Bits> Othello<B> {
    /// The board must fit `B`.
    pub fn new(definition: &Definition) -> Self {
        let &Definition { id, name, chinese, aliases, shape, misere } = definition;
        let geometry = Geometry::new(shape);
        let centre = (shape.size / 2 - 1) * (B::WIDTH + 1);
        let black = 1 << (centre + 1) | 1 << (centre + B::WIDTH);
        let white = 1 << centre | 1 << (centre + B::WIDTH + 1);
        let rules = format!("othello size {} cut {} misere {misere}", shape.size, shape.cut);
        let spec = Spec {
            id: id.to_owned(),
            name: name.to_owned(),
            chinese: chinese.to_owned(),
            aliases: aliases.iter().map(|&alias| alias.to_owned()).collect(),
            footing: Footing::Documented,
            rules: [definition.english_rules(), definition.chinese_rules()],
            custom: Custom::default(),
            drawing: Drawing::default(),
            family: Family::Othello,
            layout: geometry.layout(),
            start: Position { men: [black, white], ..Position::default() },
            has_hands: false,
            has_quiet_limit: false,
            rules_hash: stable_hash(rules.as_bytes()),
        };
        Self { spec, geometry, misere, model: OnceLock::new(), is_untrained: false, book: OnceLock::new() }
    }

    pub fn geometry(&self) -> &Geometry<B> {
        &self.geometry
    }

    #[inline(always)]
    fn model(&self) -> Option<&Model<B>> {
        let built_in = || self.decode(&WEIGHTS.embedded(self.spec.rules_hash)?).ok();
        self.model.get_or_init(built_in).as_deref()
    }

    fn decode(&self, payload: &[u8]) -> Result<Arc<Model<B>>, StoreError> {
        Model::decode(Patterns::new(&self.geometry), self.geometry.square_count, payload).map(Arc::new)
    }

    pub fn load_weights(&mut self, path: &Path) -> Result<(), StoreError> {
        self.set_weights(&WEIGHTS.read(path, self.spec.rules_hash)?)
    }

    /// Evaluates with the payload of a weights file.
    pub fn set_weights(&mut self, payload: &[u8]) -> Result<(), StoreError> {
        (self.model, self.is_untrained) = (Some(self.decode(payload)?).into(), false);
        Ok(())
    }

    /// Evaluates by rules of thumb, without learned weights.
    pub fn forget_weights(&mut self) {
        (self.model, self.is_untrained) = (None.into(), true);
    }

    pub fn is_untrained(&self) -> bool {
        self.is_untrained
    }
}
