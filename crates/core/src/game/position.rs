use super::{Point, Side};

/// A position of any game, as it is read, written and drawn. Searches use the game's own `State`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The points that Black and White occupy.
    pub men: [u128; 2],
    /// The height of White's stacks above the first man, as two binary digits for each point.
    pub stacked: [u64; 2],
    pub closed: u128,
    pub hands: [u8; 2],
    /// Plies since the last capture, in games that limit them; otherwise zero.
    pub quiet_plies: u16,
    pub turn: Side,
    /// The last man has just been placed, by the side that also moves first.
    pub must_pass: bool,
}

/// What stands on one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Man(Side),
    /// Two to four White men.
    Stack(u8),
    Closed,
}

impl Cell {
    pub fn owner(self) -> Option<Side> {
        match self {
            Cell::Man(side) => Some(side),
            Cell::Stack(_) => Some(Side::White),
            Cell::Empty | Cell::Closed => None,
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Cell::Empty => '-',
            Cell::Man(side) => side.symbol(),
            Cell::Stack(height) => char::from(b'0' + height),
            Cell::Closed => '+',
        }
    }
}

impl Position {
    pub fn cell(&self, point: Point) -> Cell {
        let has = |set: u128| set >> point & 1 == 1;
        let above = u8::from(has(self.stacked[0].into())) + 2 * u8::from(has(self.stacked[1].into()));
        match Side::BOTH.into_iter().find(|side| has(self.men[side.index()])) {
            Some(_) if above > 0 => Cell::Stack(above + 1),
            Some(side) => Cell::Man(side),
            None if has(self.closed) => Cell::Closed,
            None => Cell::Empty,
        }
    }

    /// Fills an empty point. Stacks exist only on points below 64.
    pub fn put(&mut self, point: Point, cell: Cell) {
        match cell {
            Cell::Empty => {}
            Cell::Man(side) => self.men[side.index()] |= 1 << point,
            Cell::Stack(height) => {
                self.men[Side::White.index()] |= 1 << point;
                self.stacked[0] |= u64::from((height - 1) & 1) << point;
                self.stacked[1] |= u64::from((height - 1) >> 1) << point;
            }
            Cell::Closed => self.closed |= 1 << point,
        }
    }

    /// The points that hold anything but [`Cell::Empty`].
    pub fn filled(&self) -> u32 {
        (self.men[0] | self.men[1] | self.closed).count_ones()
    }

    /// The men on the board and in each hand. Once that has changed, no earlier position can come again.
    pub fn stock(&self) -> (u32, [u8; 2]) {
        (self.count(Side::Black) + self.count(Side::White), self.hands)
    }

    /// What two positions share if they are the same for the repetition rule.
    pub fn for_repetition(&self) -> Self {
        Self { quiet_plies: 0, ..*self }
    }

    /// The men of `side` on the board, counting each man of a stack.
    pub fn count(&self, side: Side) -> u32 {
        let above = self.stacked[0].count_ones() + 2 * self.stacked[1].count_ones();
        self.men[side.index()].count_ones() + if side == Side::White { above } else { 0 }
    }
}
