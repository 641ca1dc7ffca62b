use std::fmt;
use std::ops::Not;

use crate::language::{Argument, Message, ToArgument, message};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    #[default]
    Black,
    White,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// The place of this side in a `[black, white]` pair.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn symbol(self) -> char {
        match self {
            Side::Black => 'X',
            Side::White => 'O',
        }
    }

    /// As game records and scores write it.
    pub const fn initial(self) -> char {
        match self {
            Side::Black => 'B',
            Side::White => 'W',
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Side::Black => "black",
            Side::White => "white",
        }
    }

    /// As the subject of a sentence, or on its own.
    pub fn title(self) -> Message {
        match self {
            Side::Black => message!("black-name"),
            Side::White => message!("white-name"),
        }
    }
}

impl ToArgument for Side {
    fn to_argument(&self) -> Argument {
        Argument::Message(match self {
            Side::Black => message!("black"),
            Side::White => message!("white"),
        })
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
