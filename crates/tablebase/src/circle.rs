//! The slices that are solved together, and the moves that lead from one to another.
//!
//! A circle is one slice, or twins, unless men change sides. Then a capture can be undone by another, so it
//! is no exit, but a *crossing* to a slice that is still being solved.

use qiju_core::folk::Folk;
use qiju_core::game::Position;

use super::Slice;
use super::listing::Listing;

pub struct Member<'a> {
    pub slice: Slice,
    pub listing: &'a Listing<'a>,
    /// The twin's place among the circle's members.
    pub twin: Option<usize>,
    pub crossings: Vec<Crossing>,
}

/// Where some moves of a member lead.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub slice: Slice,
    key: (u64, u16),
    /// The member that answers for that slice.
    pub member: usize,
    pub is_recoloured: bool,
}

impl<'a> Member<'a> {
    /// Those of `circle`, which has a listing for each slice or pair of twins.
    pub fn all(game: &Folk, circle: &[Vec<Slice>], listings: &'a [Listing<'a>]) -> Vec<Self> {
        let slices = circle.concat();
        let number = |slice: Slice| slices.iter().position(|&other| other == slice);
        let crossing = |next: Slice| {
            let stored = next.stored(game);
            Some(Crossing {
                slice: next,
                key: next.key(),
                member: number(stored)?,
                is_recoloured: stored != next,
            })
        };
        let mut members = Vec::new();
        for (twins, listing) in circle.iter().zip(listings) {
            members.extend(twins.iter().map(|&slice| {
                let beyond = slice.successors(game).into_iter().filter(|next| !twins.contains(next));
                let twin = twins.iter().find(|&&twin| twin != slice).and_then(|&twin| number(twin));
                Self { slice, listing, twin, crossings: beyond.filter_map(crossing).collect() }
            }));
        }
        members
    }

    /// Which of its crossings leads to `next`.
    #[inline(always)]
    pub fn crossing_to(&self, next: &Position) -> Option<usize> {
        let key = Slice::of(next).key();
        self.crossings.iter().position(|crossing| crossing.key == key)
    }
}
