//! One move, made in every position of a row at once.
//!
//! A move fixes a few points before it and a few after it, and leaves the other men as they are. That
//! keeps the order of the positions, so whole words are carried over by a gather and a scatter.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::rc::Rc;

use arrayvec::ArrayVec;
use qiju_core::cpu::Cpu;

use super::shape::{LOW, LOW_POINTS, LOW_SETS, Pattern, Shape, Window};
use crate::bits::{gather, lowest, scatter};
use crate::subsets::{binomial, subsets};

/// All moves are made in one tile, of up to 2^10 blocks, while it is in the cache.
const TILE_POINTS: usize = 10;
const TILE: u64 = (1 << TILE_POINTS) - 1;
/// About 3 KiB each.
const MAX_PROGRAMS: usize = 8192;

/// The first words of the blocks of one size in a tile, before a move and after it.
type Starts = ArrayVec<[u32; 2], { 1 << (TILE_POINTS - 2) }>;

/// Bits of a word before the move, and those of a word after it that answer to them.
#[derive(Clone, Copy)]
struct Pairing {
    masks: [u64; 2],
    words: [u8; 2],
}

/// What a move does within a block: its pairings, by the number of low men that it leaves alone.
struct Program(Vec<Vec<Pairing>>);

impl Program {
    /// The patterns of low points before and after leave as many points free.
    fn new(patterns: [Pattern; 2]) -> Self {
        let free = (LOW & !patterns[0].points).count_ones();
        let mut by_size = vec![Vec::<Pairing>::new(); free as usize + 1];
        let mut others = [0; 2];
        for _ in 0..1 << free {
            let ranks = [0, 1].map(|end| LOW_SETS.ranks[(others[end] | patterns[end].men) as usize]);
            let (words, bits) = (ranks.map(|rank| (rank / 64) as u8), ranks.map(|rank| 1 << (rank % 64)));
            let pairings = &mut by_size[others[0].count_ones() as usize];
            match pairings.last_mut().filter(|last| last.words == words) {
                Some(Pairing { masks, .. }) => *masks = [masks[0] | bits[0], masks[1] | bits[1]],
                None => pairings.push(Pairing { masks: bits, words }),
            }
            others =
                [0, 1].map(|end| ((others[end] | patterns[end].points) + 1) & LOW & !patterns[end].points);
        }
        Self(by_size)
    }

    fn cached(patterns: [Pattern; 2]) -> Rc<Self> {
        type Programs = HashMap<u64, Rc<Program>, BuildHasherDefault<Spread>>;
        thread_local!(static PROGRAMS: RefCell<Programs> = RefCell::default());
        let key =
            patterns.iter().fold(0, |key, end| (key << LOW_POINTS | end.points) << LOW_POINTS | end.men);
        PROGRAMS.with_borrow_mut(|programs| {
            if programs.len() > MAX_PROGRAMS {
                programs.clear();
            }
            programs.entry(key).or_insert_with(|| Self::new(patterns).into()).clone()
        })
    }
}

/// The standard hash would take longer than a short program does.
#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxhash_rust::xxh3::xxh3_64(bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The blocks that fit a pattern, and their share of the men.
#[derive(Clone, Copy)]
struct Blocks {
    /// Of high points.
    free: u64,
    men: u64,
}

impl Blocks {
    #[inline(always)]
    fn new(shape: &Shape, pattern: Pattern) -> Self {
        Self {
            free: (lowest(shape.points.into()) & !pattern.points) >> LOW_POINTS,
            men: pattern.men >> LOW_POINTS,
        }
    }

    /// The first word of the block that has `others` on the free points.
    #[inline(always)]
    fn start(self, cpu: impl Cpu, shape: &Shape, others: u64) -> usize {
        shape.start(scatter(cpu, others, self.free) | self.men)
    }

    /// Shares `men` out between `low_points` and the free high points, in every way that lies in `tile`.
    /// Visits each number of low men with the sets of high ones.
    #[inline(always)]
    fn share(
        self,
        cpu: impl Cpu,
        shape: &Shape,
        tile: u64,
        men: u32,
        low_points: u32,
        mut visit: impl FnMut(usize, u64, &[u16]),
    ) {
        let top = tile << TILE_POINTS;
        let (upper, in_tile) = (gather(cpu, top, self.free), (self.free & TILE).count_ones());
        let Some(men) = men.checked_sub(upper.count_ones()).filter(|_| top & !self.free == self.men & !TILE)
        else {
            return;
        };
        for low_men in men.saturating_sub(in_tile)..men.min(low_points) + 1 {
            let size = men - low_men;
            let sets = &shape.low_sets.by_size[size as usize][..binomial(in_tile as u8, size as u8) as usize];
            visit(low_men as usize, upper, sets);
        }
    }
}

fn tiles(shape: &Shape) -> std::ops::Range<u64> {
    0..1 << shape.points.saturating_sub(LOW_POINTS + TILE_POINTS as u8)
}

#[inline(always)]
fn window(row: &[u64], start: usize) -> &Window {
    row[start..].first_chunk().expect("a row has room for it")
}

#[inline(always)]
fn window_mut(row: &mut [u64], start: usize) -> &mut Window {
    row[start..].first_chunk_mut().expect("a row has room for it")
}

/// A move, or as much of it as takes each block to one block.
pub struct Transfer {
    /// Before the move and after it.
    blocks: [Blocks; 2],
    program: Rc<Program>,
    /// Low points that must be so before the move, and stay so.
    condition: Pattern,
    /// The men that the move leaves alone, and the low ones before it that it does not.
    others: u32,
    fixed_low_men: usize,
}

impl Transfer {
    /// Adds the move between two patterns, which leave as many points of their shapes free. It can be
    /// made where `condition` holds of those points.
    #[inline(always)]
    pub fn add(
        cpu: impl Cpu,
        shapes: [&Shape; 2],
        patterns: [Pattern; 2],
        condition: Pattern,
        found: &mut Vec<Self>,
    ) {
        let free = [
            lowest(shapes[0].points.into()) & !patterns[0].points,
            lowest(shapes[1].points.into()) & !patterns[1].points,
        ];
        let (low_before, low_after) = ((free[0] & LOW).count_ones(), (free[1] & LOW).count_ones());
        // From here on the free points are numbered in order, which is the same before and after.
        let (tested, held) = (gather(cpu, condition.points, free[0]), gather(cpu, condition.men, free[0]));
        let always_low = lowest(low_before.min(low_after) as usize);
        // A point that is low on one side only is tried with a man and without.
        let tried = lowest(low_before.max(low_after) as usize) & !always_low & !tested;
        let pinned = tried | tested & !always_low;
        for choice in 0..1 << tried.count_ones() {
            let men = scatter(cpu, choice, tried) | held & !always_low;
            let (mut fixed, mut low) = (patterns, [Pattern::default(); 2]);
            for end in 0..2 {
                fixed[end].points |= scatter(cpu, pinned, free[end]);
                fixed[end].men |= scatter(cpu, men, free[end]);
                let missing = !lowest(shapes[end].points.into());
                low[end] = Pattern { points: (fixed[end].points | missing) & LOW, men: fixed[end].men & LOW };
            }
            let Some(others) = u32::from(shapes[0].men).checked_sub(fixed[0].men.count_ones()) else {
                continue;
            };
            found.push(Self {
                blocks: [Blocks::new(shapes[0], fixed[0]), Blocks::new(shapes[1], fixed[1])],
                program: Program::cached(low),
                condition: Pattern { points: condition.points & !fixed[0].points, men: condition.men },
                others,
                fixed_low_men: low[0].men.count_ones() as usize,
            });
        }
    }

    /// The blocks that have the men of `upper`, and one of `sets`.
    #[inline(always)]
    fn find_starts(&self, cpu: impl Cpu, shapes: [&Shape; 2], upper: u64, sets: &[u16], starts: &mut Starts) {
        starts.clear();
        for &set in sets {
            let high = upper | u64::from(set);
            starts.push([
                self.blocks[0].start(cpu, shapes[0], high) as u32,
                self.blocks[1].start(cpu, shapes[1], high) as u32,
            ]);
        }
    }

    #[inline(always)]
    fn low_points(&self) -> u32 {
        self.program.0.len() as u32 - 1
    }
}

/// Marks in `before` each position that one of `transfers` takes to a marked bit of `after`, or with
/// `to_unmarked` to another.
pub fn pull(
    cpu: impl Cpu,
    shapes: [&Shape; 2],
    transfers: &[Transfer],
    before: &mut [u64],
    after: &[u64],
    to_unmarked: bool,
) {
    let (inversion, mut starts) = (u64::from(to_unmarked).wrapping_neg(), Starts::new());
    cpu.run(
        #[inline(always)]
        || {
            for tile in tiles(shapes[0]) {
                for transfer in transfers {
                    transfer.blocks[0].share(
                        cpu,
                        shapes[0],
                        tile,
                        transfer.others,
                        transfer.low_points(),
                        #[inline(always)]
                        |low_men, upper, sets| {
                            let allowed =
                                shapes[0].fitting(low_men + transfer.fixed_low_men, transfer.condition);
                            transfer.find_starts(cpu, shapes, upper, sets, &mut starts);
                            if transfer.low_points() < u32::from(LOW_POINTS) {
                                return pull_pairings(
                                    cpu,
                                    &transfer.program.0[low_men],
                                    &starts,
                                    before,
                                    after,
                                    &allowed,
                                    inversion,
                                );
                            }
                            for &[to, from] in &starts {
                                pull_whole(
                                    window_mut(before, to as usize),
                                    window(after, from as usize),
                                    &allowed,
                                    inversion,
                                );
                            }
                        },
                    );
                }
            }
        },
    );
}

/// Going through the blocks for one pairing, no word waits for the one before it.
#[inline(always)]
fn pull_pairings(
    cpu: impl Cpu,
    pairings: &[Pairing],
    starts: &[[u32; 2]],
    before: &mut [u64],
    after: &[u64],
    allowed: &Window,
    inversion: u64,
) {
    for &Pairing { masks, words } in pairings {
        let [to, from] = [usize::from(words[0] % 16), usize::from(words[1] % 16)];
        let (before, after, allowed) = (&mut before[to..], &after[from..], allowed[to]);
        for &[to, from] in starts {
            let bits = gather(cpu, after[from as usize] ^ inversion, masks[1]);
            before[to as usize] |= scatter(cpu, bits, masks[0]) & allowed;
        }
    }
}

#[inline(always)]
fn pull_whole(before: &mut Window, after: &Window, allowed: &Window, inversion: u64) {
    let (mut pulled, after) = (*before, *after);
    for word in 0..pulled.len() {
        pulled[word] |= (after[word] ^ inversion) & allowed[word];
    }
    *before = pulled;
}

/// Marks every position that fits one of `patterns`.
pub fn mark(cpu: impl Cpu, shape: &Shape, patterns: &[Pattern], row: &mut [u64]) {
    let (high_points, mut by_block) = (shape.points.saturating_sub(LOW_POINTS), Vec::new());
    cpu.run(
        #[inline(always)]
        || {
            for size in shape.men.saturating_sub(high_points)..shape.men.min(LOW_POINTS) + 1 {
                let (whole, mut always) = (shape.fitting(size.into(), Pattern::default()), Window::default());
                by_block.clear();
                for &Pattern { points, men } in patterns {
                    let fitting = shape.fitting(size.into(), Pattern { points: points & LOW, men });
                    match (points >> LOW_POINTS, points & LOW) {
                        (0, _) => pull_whole(&mut always, &fitting, &whole, 0),
                        (high, low) => by_block.push((low != 0, high, men >> LOW_POINTS, fitting)),
                    }
                }
                // A pattern with no low point fills a block, and spares trying the rest.
                by_block.sort_by_key(|&(has_low, ..)| has_low);
                for high in subsets(high_points, shape.men - size) {
                    let mut marks = always;
                    for (has_low, points, men, fitting) in &by_block {
                        if high & points == *men {
                            pull_whole(&mut marks, fitting, fitting, 0);
                            if !has_low {
                                break;
                            }
                        }
                    }
                    pull_whole(window_mut(row, shape.start(high)), &marks, &marks, 0);
                }
            }
        },
    );
}

/// Takes the man on each point to its target, in every position of `row`.
pub fn permute(cpu: impl Cpu, shape: &Shape, permutation: &mut [u8], row: &mut [u64]) {
    let mut transfers = Vec::new();
    cpu.run(
        #[inline(always)]
        || {
            for point in 0..permutation.len() {
                while usize::from(permutation[point]) != point {
                    let target = usize::from(permutation[point]);
                    let ends = [point, target]
                        .map(|held| Pattern { points: 1 << point | 1 << target, men: 1 << held });
                    Transfer::add(cpu, [shape; 2], ends, Pattern::default(), &mut transfers);
                    permutation.swap(point, target);
                }
            }
            for transfer in &transfers {
                for tile in tiles(shape) {
                    exchange(cpu, shape, transfer, tile, row);
                }
            }
        },
    );
}

/// Each position before the move changes places with the one after it.
#[inline(always)]
fn exchange(cpu: impl Cpu, shape: &Shape, transfer: &Transfer, tile: u64, row: &mut [u64]) {
    let mut starts = Starts::new();
    transfer.blocks[0].share(
        cpu,
        shape,
        tile,
        transfer.others,
        transfer.low_points(),
        #[inline(always)]
        |low_men, upper, sets| {
            transfer.find_starts(cpu, [shape; 2], upper, sets, &mut starts);
            for &Pairing { masks, words } in &transfer.program.0[low_men] {
                for &[one, other] in &starts {
                    let (one, other) =
                        (one as usize + usize::from(words[0]), other as usize + usize::from(words[1]));
                    let difference = gather(cpu, row[one], masks[0]) ^ gather(cpu, row[other], masks[1]);
                    row[one] ^= scatter(cpu, difference, masks[0]);
                    row[other] ^= scatter(cpu, difference, masks[1]);
                }
            }
        },
    );
}
