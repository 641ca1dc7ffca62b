//! The moves of a row, as links to the rows that they lead to, and the ways to follow them.

use bytemuck::{Pod, Zeroable};
use qiju_core::cpu::Cpu;
use qiju_core::folk::{Effect, Effects, Set, points};

use super::pager::Page;
use super::shape::{Pattern, Shape};
use super::transfer::{self, Transfer};
use super::{Grid, Sweep};
use crate::bits::{Symmetry, spread_around, squeeze_out};
use crate::index::{Frame, Index};
use crate::{Slice, TableError};

/// One move in the columns of a row that allow it. The sets are turned to suit the row that it leads to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Link {
    /// The points that matter, the frame's among them, and those of them that must hold a column's men.
    tested: Set,
    filled: Set,
    /// Where the column's men come and go.
    pub change: Set,
    pub row: u32,
    /// Takes the sets back to the points of the row that moves.
    pub symmetry: u32,
}

impl Link {
    #[inline(always)]
    fn allows(&self, men: Set) -> bool {
        men & self.tested == self.filled
    }
}

/// Links are sorted, so that a row is turned once for each symmetry and read once for each turn.
pub fn by_symmetry(links: &[Link]) -> impl Iterator<Item = &[Link]> {
    links.chunk_by(|one, other| one.symmetry == other.symmetry)
}

pub fn by_row(links: &[Link]) -> impl Iterator<Item = &[Link]> {
    links.chunk_by(|one, other| (one.symmetry, one.row) == (other.symmetry, other.row))
}

/// One bit for each position of a slice: a part of each of its pages.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub grid: Grid<'a>,
    pub pages: &'a [Page<'a, u64>],
    pub part: usize,
}

impl Plane<'_> {
    fn row(&self, row: u32) -> Result<std::borrow::Cow<'_, [u64]>, TableError> {
        let span = self.grid.shape.span();
        self.pages[row as usize].read_part(self.part * span..(self.part + 1) * span)
    }
}

/// What a thread keeps from one row to the next.
#[derive(Default)]
pub struct Scratch {
    /// A row that is all zeros between uses.
    turned: Vec<u64>,
    transfers: Vec<Transfer>,
    allowed: Vec<Set>,
    unpacked: Vec<Set>,
}

impl<C: Cpu> Sweep<'_, C> {
    /// Visits the moves of `row` that take a man, or those that take none, each with the slice that it leads to.
    pub(super) fn for_each_move(
        &self,
        slice: Slice,
        effects: &Effects,
        row: usize,
        takes: bool,
        mut visit: impl FnMut(&Effect, Slice),
    ) {
        let Index { row_side, ref rows, .. } = *self.grid.index;
        let hidden = (!row_side).index();
        effects.for_each(&rows[row].frame.position(row_side, 0, slice), takes, &mut |effect| {
            self.cpu.run(
                #[inline(always)]
                || {
                    let mut next = Slice::of(&effect.after);
                    next.lone[hidden] += slice.lone[hidden] - effect.filled.count_ones() as u8;
                    visit(effect, next);
                },
            );
        });
    }

    /// The moves of `row` to the slice `next`, whose rows are those of `grid`.
    pub(super) fn links(
        &self,
        slice: Slice,
        effects: &Effects,
        row: usize,
        next: Slice,
        grid: Grid,
    ) -> Vec<Link> {
        let (side, enemy) = (self.grid.index.row_side, (!slice.turn).index());
        let (taken, mut links) = (self.grid.index.rows[row].taken, Vec::new());
        let takes = next.men()[enemy] < slice.men()[enemy];
        self.for_each_move(
            slice,
            effects,
            row,
            takes,
            #[inline(always)]
            |&Effect { tested, filled, ref after }, reached| {
                if reached == next {
                    let (frame, men) = Frame::split(after, side);
                    let (row, symmetry) = grid.index.home(self.cpu, &frame);
                    let back = &grid.index.symmetries[symmetry].back;
                    links.push(Link {
                        tested: back.of(tested | taken),
                        filled: back.of(filled),
                        change: back.of(filled ^ men),
                        row: row as u32,
                        symmetry: symmetry as u32,
                    });
                }
            },
        );
        links.sort_unstable_by_key(|link| (link.symmetry, link.row, link.change));
        links
    }

    #[inline(always)]
    pub(super) fn symmetry(&self, link: &Link) -> &Symmetry {
        &self.grid.index.symmetries[link.symmetry as usize]
    }

    /// Marks the positions of `row` that meet one of `conditions`: to have the men of its second set, and no
    /// others, on its first.
    pub(super) fn mark(&self, row: usize, conditions: impl Iterator<Item = [Set; 2]>, marks: &mut [u64]) {
        let taken = self.grid.index.rows[row].taken;
        let patterns: Vec<_> =
            conditions.map(|[tested, filled]| pattern(self.cpu, tested, filled, taken)).collect();
        transfer::mark(self.cpu, self.grid.shape, &patterns, marks);
    }

    pub(super) fn mark_allowed(&self, row: usize, links: &[Link], marks: &mut [u64]) {
        let condition = |link: &Link| [link.tested, link.filled].map(|set| self.symmetry(link).forth.of(set));
        self.mark(row, links.iter().map(condition), marks);
    }

    /// Marks each position of `row` that one of `links`, which share a symmetry, takes to a marked
    /// position of `plane`, or with `to_unmarked` to another.
    pub(super) fn pull(
        &self,
        row: usize,
        links: &[Link],
        plane: Plane,
        to_unmarked: bool,
        marks: &mut [u64],
        scratch: &mut Scratch,
    ) -> Result<(), TableError> {
        let (cpu, shapes) = (self.cpu, [self.grid.shape, plane.grid.shape]);
        let (symmetry, taken) = (self.symmetry(&links[0]), self.grid.index.rows[row].taken);
        let (turned_taken, is_turned) = (symmetry.back.of(taken), links[0].symmetry != 0);
        let Scratch { turned, transfers, .. } = scratch;
        turned.resize(marks.len(), 0);
        for links in by_row(links) {
            let takens = [turned_taken, plane.grid.index.rows[links[0].row as usize].taken];
            transfers.clear();
            cpu.run(
                #[inline(always)]
                || {
                    for link in links {
                        add_transfers(cpu, link, takens, shapes, transfers);
                    }
                },
            );
            let before = if is_turned { &mut turned[..] } else { &mut *marks };
            transfer::pull(cpu, shapes, transfers, before, &plane.row(links[0].row)?, to_unmarked);
        }
        if is_turned && turned.iter().any(|&word| word != 0) {
            let rank = |point: u8| (!taken & ((1 << point) - 1)).count_ones() as u8;
            let free = points(!turned_taken).take(shapes[0].points.into());
            let mut permutation: Vec<_> =
                free.map(|point| rank(symmetry.permutation[usize::from(point)])).collect();
            transfer::permute(cpu, shapes[0], &mut permutation, turned);
            marks.iter_mut().zip(turned).for_each(|(word, turned)| *word |= std::mem::take(turned));
        }
        Ok(())
    }

    /// Marks each position of `row` that one of `links`, which lead to one row of the twin, takes to one of `reached`.
    pub(super) fn pull_few(
        &self,
        row: usize,
        links: &[Link],
        reached: &[u32],
        marks: &mut [u64],
        scratch: &mut Scratch,
    ) {
        let (cpu, Grid { index, shape }) = (self.cpu, self.grid);
        let (taken, taken_after) = (index.rows[row].taken, index.rows[links[0].row as usize].taken);
        let (forth, is_turned) = (&self.symmetry(&links[0]).forth, links[0].symmetry != 0);
        let Scratch { allowed, unpacked, .. } = scratch;
        allowed.resize(reached.len(), 0);
        unpacked.resize(reached.len(), 0);
        cpu.run(
            #[inline(always)]
            || {
                let (allowed, unpacked) = (&mut allowed[..], &mut unpacked[..]);
                for (unpacked, &men) in unpacked.iter_mut().zip(reached) {
                    *unpacked = spread_around(cpu, men.into(), taken_after);
                }
                for &link in links {
                    let mut count = 0;
                    for &after in &*unpacked {
                        allowed[count] = after ^ link.change;
                        count += usize::from(link.allows(after ^ link.change));
                    }
                    for &men in &allowed[..count] {
                        let bit =
                            shape.bit(squeeze_out(cpu, if is_turned { forth.of(men) } else { men }, taken));
                        marks[bit / 64] |= 1 << (bit % 64);
                    }
                }
            },
        );
    }

    /// Keeps those of `candidates` that `links`, which lead to one row, take only to marked positions of `plane`.
    pub(super) fn keep_confined(
        &self,
        links: &[Link],
        plane: Plane,
        candidates: &mut Vec<Set>,
    ) -> Result<(), TableError> {
        let (cpu, Grid { index, shape }) = (self.cpu, plane.grid);
        let (marks, taken) = (plane.row(links[0].row)?, index.rows[links[0].row as usize].taken);
        let (back, is_turned) = (&self.symmetry(&links[0]).back, links[0].symmetry != 0);
        let kept = cpu.run(
            #[inline(always)]
            || {
                let (marks, mut candidates) = (&marks[..], &mut candidates[..]);
                for &link in links {
                    let mut count = 0;
                    for place in 0..candidates.len() {
                        let men = candidates[place];
                        let turned = if is_turned { back.of(men) } else { men };
                        // A bit that is looked up in vain costs less than a mispredicted branch.
                        let bit = shape.bit(squeeze_out(cpu, turned ^ link.change, taken));
                        candidates[count] = men;
                        count += usize::from(!link.allows(turned) | (marks[bit / 64] >> (bit % 64) & 1 == 1));
                    }
                    candidates = &mut candidates[..count];
                }
                candidates.len()
            },
        );
        candidates.truncate(kept);
        Ok(())
    }
}

/// `takens` and `shapes` are those of the rows before the move and after it.
#[inline(always)]
fn add_transfers(
    cpu: impl Cpu,
    link: &Link,
    takens: [Set; 2],
    shapes: [&Shape; 2],
    found: &mut Vec<Transfer>,
) {
    let changed = link.change | (takens[0] ^ takens[1]);
    let patterns = [
        pattern(cpu, changed, link.filled, takens[0]),
        pattern(cpu, changed, link.filled ^ link.change, takens[1]),
    ];
    Transfer::add(cpu, shapes, patterns, pattern(cpu, link.tested & !changed, link.filled, takens[0]), found);
}

#[inline(always)]
fn pattern(cpu: impl Cpu, points: Set, men: Set, taken: Set) -> Pattern {
    Pattern { points: squeeze_out(cpu, points, taken), men: squeeze_out(cpu, men & points, taken) }
}
