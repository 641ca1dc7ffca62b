//! Reading the slices that a slice leads to, for work that visits all its positions.

use std::sync::OnceLock;

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Actions, Folk};
use qiju_core::game::Position;

use super::file::{Block, Tablebase};
use super::index::Index;
use super::value::Value;
use super::{Slice, TableError};

/// Keeps every block that it has unpacked. A failure waits for [`Exits::check`].
pub struct Exits<'a> {
    game: &'a Folk,
    sources: Vec<Source<'a>>,
    failure: OnceLock<String>,
}

struct Source<'a> {
    key: (u64, u16),
    is_recoloured: bool,
    table: &'a Tablebase,
    index: &'a Index,
    blocks: Vec<OnceLock<Block>>,
}

impl<'a> Exits<'a> {
    /// Each slice comes with the table that answers for it.
    pub fn new(game: &'a Folk, exits: &'a [(Slice, Tablebase)]) -> Result<Self, TableError> {
        let source = |&(slice, ref table): &'a (Slice, Tablebase)| {
            let blocks = (0..table.block_count()).map(|_| OnceLock::new()).collect();
            Ok(Source {
                key: slice.key(),
                is_recoloured: table.slice != slice,
                table,
                index: table.index(game)?,
                blocks,
            })
        };
        let sources = exits.iter().map(source).collect::<Result<_, TableError>>()?;
        Ok(Self { game, sources, failure: OnceLock::new() })
    }

    /// The value of a position that is in one of the slices or has ended the game.
    #[inline(always)]
    fn value(&self, cpu: impl Cpu, position: &Position) -> Value {
        let key = Slice::of(position).key();
        let Some(source) = self.sources.iter().find(|source| source.key == key) else {
            return self.game.ending(position).map_or_else(
                || {
                    self.fail(TableError::Missing(Slice::of(position)));
                    Value::DRAW
                },
                Value::at_end,
            );
        };
        let (number, place) = source.table.split(source.index.locate(cpu, position, source.is_recoloured));
        let unpack = || source.table.block(number).map_err(|error| self.fail(error)).unwrap_or_default();
        source.blocks[number].get_or_init(unpack).value(place)
    }

    /// The value of the best exit from `position`, and the number of its other moves. With
    /// `every_move`, all count as exits, so the value is the position's own. A move to a position for which
    /// `is_unsolved` holds never does.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        cpu: impl Cpu,
        position: &Position,
        every_move: bool,
        room: &mut Actions,
        mut is_unsolved: impl FnMut(&Position) -> bool,
    ) -> (Value, u32) {
        let (mut best, mut has_exit, mut unsolved) = (Value::LOST, false, 0);
        let quiet = self.game.for_each_exit(
            cpu,
            position,
            every_move,
            room,
            #[inline(always)]
            |exit| {
                if is_unsolved(exit) {
                    unsolved += 1;
                } else {
                    (best, has_exit) = (best.better(self.value(cpu, exit).earlier()), true);
                }
            },
        );
        let others = quiet + unsolved;
        if !has_exit && others == 0 {
            best = self.game.ending(position).map_or(best, Value::at_end);
        }
        (best, others)
    }

    #[cold]
    fn fail(&self, error: TableError) {
        self.failure.get_or_init(|| error.to_string());
    }

    /// Fails if a value could not be read. All the values given are then worthless.
    pub fn check(&self) -> Result<(), TableError> {
        self.failure.get().map_or(Ok(()), |failure| Err(TableError::Unreadable(failure.clone())))
    }
}
