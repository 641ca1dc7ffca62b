//! A side's `start` and `hand`.

use super::SideReader;
use crate::folk::set::MAX_POINTS;
use crate::game::{Cell, Position, Side};
use crate::game_file::{Checked, Fault, Text, number, places, require};
use crate::language::message;

pub const MAX_HAND: u8 = MAX_POINTS as u8;
const MAX_MEN: u32 = 128;
const MAX_STACK: u8 = 4;

impl SideReader<'_> {
    pub fn read_men(&self, start: &mut Position) -> Checked<()> {
        let side = self.side;
        if let Some(list) = self.get(|table| &table.start) {
            self.put_men(list, start)?;
        }
        start.hands[side.index()] = number("hand", self.get(|table| &table.hand), 0..=MAX_HAND)?.unwrap_or(0);
        let cause = match start.count(side) + u32::from(start.hands[side.index()]) {
            0 => message!("file-no-men", side),
            1..=MAX_MEN => return Ok(()),
            men => message!("file-too-many-men", side, men, max_men = MAX_MEN),
        };
        Err(Fault::new(self.span(), cause))
    }

    /// Board and hand together.
    pub(super) fn men(&self, start: &Position) -> u8 {
        start.count(self.side) as u8 + start.hands[self.side.index()]
    }

    fn put_men(&self, list: &Text, start: &mut Position) -> Checked<()> {
        for (place, height) in places::stacks(list)? {
            let point = places::point(&self.board.layout, list, place)?;
            require(start.cell(point) == Cell::Empty, list.span(), || message!("file-two-men", place))?;
            let cell = match height.unwrap_or(1) {
                1 => Ok(Cell::Man(self.side)),
                _ if self.side == Side::Black => Err(message!("file-black-stack", place)),
                height @ 2..=MAX_STACK => Ok(Cell::Stack(height)),
                height => Err(message!("file-stack-height", max_stack = MAX_STACK, place, height)),
            };
            start.put(point, cell.map_err(|cause| Fault::new(list.span(), cause))?);
        }
        Ok(())
    }
}
