//! The wins and draws of a game's tables, by the numbers of men.

use std::collections::BTreeMap;

use qiju_core::game::Side;

use super::file::Tablebase;
use super::tally::ResultCounts;
use super::{Metric, Slice, TableError, Tables};

/// The positions with one pair of piece counts, with either side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub black: u8,
    pub white: u8,
    pub black_wins: u64,
    pub white_wins: u64,
    pub draws: u64,
    /// `None` if a table has no distances.
    pub longest: Option<u64>,
}

impl Counts {
    fn add(&mut self, turn: Side, table: &Tablebase) {
        let ResultCounts { wins, losses, draws, longest } = table.tally;
        let (black_wins, white_wins) = if turn == Side::Black { (wins, losses) } else { (losses, wins) };
        self.black_wins += black_wins;
        self.white_wins += white_wins;
        self.draws += draws;
        self.longest = self.longest.filter(|_| table.metric == Metric::Dtm).map(|most| most.max(longest));
    }

    /// The counts in the files of `slices` and of their mirror images, before any quiet ply.
    pub fn of(tables: &Tables, slices: &[Slice]) -> Result<Vec<Counts>, TableError> {
        let mut pairs = BTreeMap::new();
        for &stored in slices.iter().filter(|slice| slice.quiet_plies == 0) {
            let table = tables.open(stored)?;
            table.check_blocks()?;
            let mirror = tables.game().treats_sides_alike().then(|| stored.recoloured());
            for slice in [stored].into_iter().chain(mirror) {
                let [black, white] = slice.men();
                let counts = pairs.entry([black, white]).or_insert(Counts {
                    black,
                    white,
                    longest: Some(0),
                    ..Counts::default()
                });
                counts.add(slice.turn, &table);
            }
        }
        Ok(pairs.into_values().collect())
    }
}
