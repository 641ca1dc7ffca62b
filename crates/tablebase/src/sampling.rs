//! Positions drawn at random from the tables, each as likely as any other.

use qiju_core::game::{Position, Rules};
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::file::Tablebase;
use super::{TableError, Tables};

/// After so many misses in a row, the tables are taken to hold nothing but finished games.
const MOST_TRIES: usize = 1_000_000;

pub struct Sampler<'a> {
    tables: &'a Tables,
    sound: Vec<&'a Tablebase>,
    sizes: WeightedIndex<f64>,
}

fn recoloured(position: Position) -> Position {
    let Position { men: [black, white], hands: [black_hand, white_hand], turn, .. } = position;
    Position { men: [white, black], hands: [white_hand, black_hand], turn: !turn, ..position }
}

impl<'a> Sampler<'a> {
    /// `None` if there is no table.
    pub fn new(tables: &'a Tables) -> Option<Self> {
        let sound: Vec<_> = tables.slices().into_iter().filter_map(|slice| tables.table(slice)).collect();
        let size = |table: &&Tablebase| table.length as f64 * table.symmetries.len() as f64;
        Some(Self { tables, sizes: WeightedIndex::new(sound.iter().map(size)).ok()?, sound })
    }

    /// A position in which the game goes on. Play need not be able to reach it.
    pub fn draw(&self, random: &mut impl Rng) -> Result<Option<Position>, TableError> {
        (0..MOST_TRIES).find_map(|_| self.try_to_draw(random).transpose()).transpose()
    }

    fn try_to_draw(&self, random: &mut impl Rng) -> Result<Option<Position>, TableError> {
        let (game, table) = (self.tables.game(), self.sound[random.sample(&self.sizes)]);
        let (index, cell) = (table.index(game)?, random.random_range(0..table.length));
        // A symmetric frame stands for fewer positions than the others.
        if !random.random_ratio(index.rows[cell / index.columns].weight.into(), table.symmetries.len() as u32)
        {
            return Ok(None);
        }
        let symmetry = table.symmetries.choose(random).expect("the identity is one");
        let position = index.position(table.slice, cell).transformed(&symmetry.permutation);
        // There a table also answers for the positions with the colours exchanged.
        let position =
            if game.treats_sides_alike() && random.random() { recoloured(position) } else { position };
        Ok((game.check(&position).is_ok() && game.ending(&position).is_none()).then_some(position))
    }
}
