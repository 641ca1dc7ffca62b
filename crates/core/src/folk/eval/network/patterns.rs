//! Choosing the small sets of points that a new network looks at.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use crate::folk::Folk;
use crate::folk::board::{Board, Line};
use crate::folk::set::{PerPoint, Set, bit, contains, permuted, points, set_of};
use crate::game::Rules;

/// What stands on this many points fits a byte.
pub const PATTERN_POINTS: usize = 5;
pub const MAX_PATTERNS: usize = 16;

/// Patterns that cover the board evenly, two or three times. Each of the board's symmetries shows them other
/// points, so no seed is taken while its mirror images have been taken more often than another's.
pub fn choose(game: &Folk) -> Vec<Set> {
    let board = &game.board;
    let canonical = |seed: Set| game.symmetries().iter().map(|symmetry| permuted(symmetry, seed)).min();
    let seeds: Vec<_> = seeds(game).into_iter().map(|seed| (seed, canonical(seed))).collect();
    let (mut cover, mut taken) = (PerPoint::<u32>::default(), HashMap::<_, u32>::new());
    let next = || {
        let grown = seeds.iter().map(|&(seed, orbit)| (grow(board, seed, &cover), orbit));
        let (pattern, orbit) = grown.min_by_key(|&(pattern, orbit)| {
            (taken.get(&orbit).copied(), points(pattern).map(|point| cover[point]).sum::<u32>())
        })?;
        *taken.entry(orbit).or_default() += 1;
        points(pattern).for_each(|point| cover[point] += 1);
        Some(pattern)
    };
    let count = usize::from(game.point_count().div_ceil(2));
    std::iter::from_fn(next).take(count.min(MAX_PATTERNS)).collect()
}

/// Each point with its neighbours, the stretches of each line, and the figures.
fn seeds(game: &Folk) -> BTreeSet<Set> {
    let board = &game.board;
    let some_of = |set, count| set_of(points(set).take(count));
    let stars =
        points(board.all).map(|point| bit(point) | some_of(board.neighbours[point], PATTERN_POINTS - 1));
    let stretches = board.lines().iter().flat_map(|line| line.runs::<PATTERN_POINTS>().map(set_of));
    let short_lines = board.lines().iter().filter(|line| line.points().len() < PATTERN_POINTS).map(Line::set);
    let figures = game.armies.iter().flat_map(|army| [&army.figures, &army.win_figures]).flatten();
    let figures =
        figures.flat_map(|figures| figures.everywhere.iter()).map(|[figure]| some_of(figure, PATTERN_POINTS));
    stars.chain(stretches).chain(short_lines).chain(figures).collect()
}

/// Fills a pattern up with the neighbours that are in line with most of it.
fn grow(board: &Board, mut pattern: Set, cover: &PerPoint<u32>) -> Set {
    while (pattern.count_ones() as usize) < PATTERN_POINTS {
        let in_line = |point| {
            let through = board.lines().iter().map(Line::set).filter(|&line| contains(line, point));
            through.map(|line| (line & pattern).count_ones().pow(2)).sum::<u32>()
        };
        let neighbours = points(board.around(pattern) & !pattern);
        let Some(best) = neighbours.min_by_key(|&point| (Reverse(in_line(point)), cover[point])) else {
            break;
        };
        pattern |= bit(best);
    }
    pattern
}
