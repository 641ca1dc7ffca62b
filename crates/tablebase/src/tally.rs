//! Counting wins, losses and draws as if no symmetry had been used.

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, Set};
use qiju_core::game::Side;
use rayon::prelude::*;

use super::layer::SEGMENT;
use super::listing::Listing;
use super::value::Value;

/// The positions of one slice, by their result for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResultCounts {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The most plies to the end.
    pub longest: u64,
}

impl ResultCounts {
    /// Counts the `values` of the cells from `first` on.
    pub fn new(game: &Folk, listing: &Listing, turn: Side, first: usize, values: &[u16]) -> Self {
        let segments = values.par_chunks(SEGMENT).enumerate();
        let tallies = segments.map(|(number, mut values)| {
            let (mut tally, mut cell) = (Self::default(), first + number * SEGMENT);
            while !values.is_empty() {
                let in_row = (listing.index.columns - cell % listing.index.columns).min(values.len());
                tally = tally.plus(Self::of_run(game, listing, turn, cell, &values[..in_row]));
                (cell, values) = (cell + in_row, &values[in_row..]);
            }
            tally
        });
        tallies.reduce(Self::default, Self::plus)
    }

    /// Cells of one row. Nobody is ever to move while on his own goal, so those are left out.
    fn of_run(game: &Folk, listing: &Listing, turn: Side, first: usize, values: &[u16]) -> Self {
        let weight = listing.index.rows[first / listing.index.columns].weight.into();
        if game.goal(turn) == 0 {
            return Self::of_values(values, weight);
        }
        let positions = listing.positions(Portable, first..first + values.len(), turn);
        let possible =
            positions.filter(|(_, position)| position.men[turn.index()] as Set & game.goal(turn) == 0);
        Self::of_values(&possible.map(|(cell, _)| values[cell - first]).collect::<Vec<_>>(), weight)
    }

    pub fn of_values(values: &[u16], weight: u64) -> Self {
        let (mut wins, mut losses) = (0, 0);
        for &value in values {
            wins += u32::from(Value(value).is_win());
            losses += u32::from(Value(value).is_loss());
        }
        let (wins, losses) = (u64::from(wins), u64::from(losses));
        Self {
            wins: weight * wins,
            losses: weight * losses,
            draws: weight * (values.len() as u64 - wins - losses),
            longest: Value(values.iter().fold(0, |most, &value| most.max(value)))
                .plies()
                .map_or(0, u64::from),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
            longest: self.longest.max(other.longest),
        }
    }
}
