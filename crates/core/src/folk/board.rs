//! A board: points joined by lines.

use std::ops::RangeInclusive;

use super::set::{PerPoint, Set, bit, set_of};
use crate::game::{Layout, Point};

/// Points that follow each other on a line are neighbours.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    points: Vec<Point>,
    /// The last point is joined to the first.
    is_ring: bool,
}

impl Line {
    /// A ring ends on the point where it starts. However a line is written, it comes out the same.
    pub(super) fn new(mut points: Vec<Point>) -> Self {
        let is_ring = points.first() == points.last();
        if is_ring {
            points.pop();
            let lowest = (0..points.len()).min_by_key(|&index| points[index]).unwrap_or(0);
            points.rotate_left(lowest);
        }
        let reversible = &mut points[usize::from(is_ring)..];
        if reversible.first() > reversible.last() {
            reversible.reverse();
        }
        Self { points, is_ring }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn is_ring(&self) -> bool {
        self.is_ring
    }

    /// Every `N` points in a row, read one way.
    pub fn runs<const N: usize>(&self) -> impl Iterator<Item = [Point; N]> {
        let length = self.points.len();
        let starts = if self.is_ring { length } else { (length + 1).saturating_sub(N) };
        (0..starts).map(move |start| std::array::from_fn(|step| self.points[(start + step) % length]))
    }

    /// Every three points in a row, read both ways.
    pub(super) fn triples(&self) -> impl Iterator<Item = [Point; 3]> {
        self.runs().flat_map(|[first, middle, last]| [[first, middle, last], [last, middle, first]])
    }

    pub(super) fn ends(&self) -> Option<[Point; 2]> {
        (!self.is_ring).then(|| [self.points[0], self.points[self.points.len() - 1]])
    }

    pub(super) fn set(&self) -> Set {
        set_of(self.points.iter().copied())
    }
}

/// Points are numbered from zero in reading order. No two lines share a segment.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) layout: Layout,
    pub(super) all: Set,
    pub(super) neighbours: PerPoint<Set>,
    lines: Vec<Line>,
    /// The neighbours of each value of each byte of a set.
    around_bytes: Box<[[Set; 256]; 8]>,
}

impl Board {
    pub(super) fn new(layout: Layout, mut lines: Vec<Line>) -> Self {
        lines.sort();
        let mut neighbours = PerPoint::<Set>::default();
        for [one, other] in lines.iter().flat_map(Line::runs) {
            neighbours[one] |= bit(other);
            neighbours[other] |= bit(one);
        }
        let mut around_bytes = Box::new([[0; 256]; 8]);
        for (first, table) in (0..).step_by(8).zip(around_bytes.iter_mut()) {
            for byte in 1..table.len() {
                table[byte] = table[byte & (byte - 1)] | neighbours[first + byte.trailing_zeros() as Point];
            }
        }
        Self { all: set_of(layout.points()), layout, neighbours, lines, around_bytes }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Every run of that many points on one line, read both ways. None goes round a ring to its start.
    pub(super) fn runs(&self, lengths: RangeInclusive<usize>) -> impl Iterator<Item = Vec<Point>> {
        self.lines.iter().flat_map(move |Line { points, is_ring }| {
            (*lengths.start()..=points.len().min(*lengths.end())).flat_map(move |length| {
                let starts = if *is_ring { points.len() } else { points.len() + 1 - length };
                (0..starts).flat_map(move |start| {
                    let run = (start..start + length).map(|index| points[index % points.len()]);
                    [run.clone().collect(), run.rev().collect()]
                })
            })
        })
    }

    /// The points that would make `row` one longer, if it is a run on a line.
    pub(super) fn rim(&self, row: Set) -> Set {
        let length = row.count_ones() as usize + 1;
        set_of(
            self.runs(length..=length)
                .filter(|run| set_of(run[1..].iter().copied()) == row)
                .map(|run| run[0]),
        )
    }

    /// Every point that has a neighbour in `set`.
    #[inline(always)]
    pub(super) fn around(&self, set: Set) -> Set {
        let byte = |index: usize| self.around_bytes[index][usize::from((set >> (8 * index)) as u8)];
        let low = byte(0) | byte(1) | byte(2) | byte(3);
        if self.all >> 32 == 0 { low } else { low | byte(4) | byte(5) | byte(6) | byte(7) }
    }
}
