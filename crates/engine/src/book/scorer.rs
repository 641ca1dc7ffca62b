//! Scores every move of a position, spending the deep searches on those that may be the best.

use std::io;

use parking_lot::Mutex;
use qiju_core::game::{Position, Score, before_move};
use qiju_core::search::{Goal, Limits, Request, Searcher};

use super::key::Key;
use super::{Keys, slip};
use crate::SOLVED_EMPTIES;

/// Each of the shallower searches, as fifths of the full depth, and the half slips within which of the best a
/// move goes on to the next.
const SCREENINGS: [(u32, Score); 3] = [(2, 12), (3, 6), (4, 3)];

/// The score of a position for the side to move.
pub(super) type Search<'a> = &'a (dyn Fn(&mut Searcher, &Position, Request) -> Score + Sync);

/// The moves of one position.
pub(super) struct Scored {
    pub depth: u8,
    pub children: Vec<Key>,
    pub scores: Vec<Option<Score>>,
}

pub(super) struct Scorer<'a> {
    keys: &'a Keys,
    search: Search<'a>,
    depth: u32,
    /// Setting one up costs more than a shallow search.
    idle: Mutex<Vec<Searcher>>,
}

impl<'a> Scorer<'a> {
    pub fn new(keys: &'a Keys, search: Search<'a>, depth: u32) -> Self {
        Self { keys, search, depth, idle: Mutex::default() }
    }

    /// How deeply the moves of `position` are searched. A large solve would take as long as hundreds of other
    /// positions, so the search stops short of it, unless the depth is meant to solve the whole game.
    pub fn depth(&self, position: &Position) -> u32 {
        let spec = self.keys.spec();
        let solves_game = spec.empties(&spec.start) <= Some(self.depth);
        match spec.empties(position).map(|empties| empties.saturating_sub(1)) {
            Some(after_move) if after_move > SOLVED_EMPTIES && !solves_game => self.depth.min(after_move - 1),
            _ => self.depth,
        }
    }

    pub fn score_children(&self, position: &Position) -> io::Result<Scored> {
        let idle = self.idle.lock().pop();
        let mut searcher = idle.map_or_else(|| Searcher::new(1, 16 << 20), Ok)?;
        // Past one ply of Othello, a score depends on what the searcher remembers.
        if self.depth > 1 || !self.keys.is_othello() {
            searcher.clear();
        }
        let (children, depth) = (self.keys.children(position).keys, self.depth(position));
        let scores = screen(children.len(), depth, slip(self.keys.spec()), |child, depth| {
            let request = Request::new(Goal::Best, Limits { depth: Some(depth), ..Limits::default() });
            before_move((self.search)(&mut searcher, &self.keys.position(&children[child]), request))
        });
        self.idle.lock().push(searcher);
        Ok(Scored { depth: depth as u8, children, scores: scores.into_iter().map(Some).collect() })
    }
}

/// The scores of `count` moves, of which the best and those near it come from the `full` depth.
fn screen(count: usize, full: u32, slip: Score, mut search: impl FnMut(usize, u32) -> Score) -> Vec<Score> {
    let depth = |stage: usize| SCREENINGS.get(stage).map_or(full, |(fifths, _)| (full * fifths / 5).max(1));
    let (mut scores, mut stages): (Vec<_>, Vec<_>) =
        (0..count).map(|index| (search(index, depth(0)), 0)).unzip();
    // The best may fall when it is searched further, which lets in moves that were put aside.
    while let Some(&best) = scores.iter().max()
        && let Some(index) = (0..count)
            .filter(|&index| {
                SCREENINGS
                    .get(stages[index])
                    .is_some_and(|(_, halves)| best - scores[index] <= halves * slip / 2)
            })
            .min_by_key(|&index| (stages[index], -scores[index]))
    {
        stages[index] += 1;
        if depth(stages[index]) > depth(stages[index] - 1) {
            scores[index] = search(index, depth(stages[index]));
        }
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_moves_that_may_be_the_best_are_searched_in_full() {
        // By depth 4, 6, 8 and 10. The first falls late, and the second then has to be searched after all.
        let moves = [[0, 0, 0, -50], [-40, -40, -40, -41], [-70, -80, -81, -82], [-200, -201, -202, -203]];
        let scores = screen(4, 10, 10, |index, depth| moves[index][depth as usize / 2 - 2]);
        assert_eq!(scores, [-50, -41, -80, -200]);
    }
}
