//! What an agent sees: planes of small numbers over the grid, from the side to move.

use qiju_core::game::{Position, Side};
use qiju_core::variant::Variant;

use crate::Grid;
use crate::actions::Begun;

#[derive(Clone, Copy)]
pub enum Plane {
    /// A stack counts its men.
    Own,
    Other,
    Black,
    Closed,
    OwnHand,
    OtherHand,
    QuietPlies,
    /// How often the position has stood before.
    Repeats,
    /// 1 where the begun move has been, and 2 where it is.
    Path,
    Taken,
}

/// All that the planes show.
pub struct View<'a> {
    pub position: Position,
    pub repeats: u8,
    pub begun: &'a Begun,
}

impl Plane {
    /// Those that can tell anything in this game.
    pub fn of(variant: &Variant) -> Vec<Self> {
        let mut planes = vec![Self::Own, Self::Other, Self::Black];
        if let Variant::Folk(game) = variant {
            let spec = variant.spec();
            let further = [
                (Self::Repeats, true),
                (Self::Closed, game.closes_points()),
                (Self::OwnHand, spec.has_hands),
                (Self::OtherHand, spec.has_hands),
                (Self::QuietPlies, spec.has_quiet_limit),
                (Self::Path, game.chooses_victims() || game.has_chains()),
                (Self::Taken, game.chooses_victims()),
            ];
            planes.extend(further.into_iter().filter_map(|(plane, tells)| tells.then_some(plane)));
        }
        planes
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Other => "other",
            Self::Black => "black",
            Self::Closed => "closed",
            Self::OwnHand => "own_hand",
            Self::OtherHand => "other_hand",
            Self::QuietPlies => "quiet_plies",
            Self::Repeats => "repeats",
            Self::Path => "path",
            Self::Taken => "taken",
        }
    }

    /// `cells` are zero before.
    #[inline]
    pub(crate) fn draw(self, grid: &Grid, View { position, repeats, begun }: &View, cells: &mut [u8]) {
        let side = if matches!(self, Self::Other | Self::OtherHand) { !position.turn } else { position.turn };
        match self {
            Self::Own | Self::Other => {
                grid.mark(position.men[side.index()], cells);
                if position.stacked != [0; 2] && side == Side::White {
                    for (digits, worth) in position.stacked.into_iter().zip([1, 2]) {
                        grid.for_each_cell(digits.into(), |cell| cells[cell] += worth);
                    }
                }
            }
            Self::Black => cells.fill((side == Side::Black).into()),
            Self::Closed => grid.for_each_cell(position.closed, |cell| cells[cell] = 1),
            Self::OwnHand | Self::OtherHand => cells.fill(position.hands[side.index()]),
            Self::QuietPlies => cells.fill(position.quiet_plies.try_into().unwrap_or(u8::MAX)),
            Self::Repeats => cells.fill(*repeats),
            Self::Path => {
                begun.path.iter().for_each(|&point| cells[grid.cell(point)] = 1);
                begun.path.last().into_iter().for_each(|&point| cells[grid.cell(point)] = 2);
            }
            Self::Taken => grid.for_each_cell(begun.taken, |cell| cells[cell] = 1),
        }
    }
}
