//! The units of work: slices that lead to each other, and so are solved together.

use std::fmt;

use qiju_core::folk::Folk;

use super::Slice;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Those that have files, in order. The first names the unit.
    pub slices: Vec<Slice>,
    /// The slices of other units whose files it reads.
    pub needs: Vec<Slice>,
}

fn stored_in_order(game: &Folk, slices: impl IntoIterator<Item = Slice>) -> Vec<Slice> {
    let mut stored: Vec<_> = slices.into_iter().map(|slice| slice.stored(game)).collect();
    stored.sort_by_key(|slice| slice.order());
    stored.dedup();
    stored
}

impl Unit {
    pub fn of(game: &Folk, slice: Slice) -> Self {
        let slices = stored_in_order(game, slice.circle(game));
        let mut needs = stored_in_order(game, slices.iter().flat_map(|slice| slice.successors(game)));
        needs.retain(|need| !slices.contains(need));
        Self { slices, needs }
    }

    pub fn name(&self) -> Slice {
        self.slices[0]
    }

    /// What is solved at one time: each slice with its twin, if it has one.
    pub(super) fn twins(&self, game: &Folk) -> Vec<Vec<Slice>> {
        let mut all = Vec::new();
        for twins in self.slices.iter().map(|slice| slice.with_twin(game)) {
            if !all.contains(&twins) {
                all.push(twins);
            }
        }
        all
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}
