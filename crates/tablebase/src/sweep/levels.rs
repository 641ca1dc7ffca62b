//! Play between a slice and its twin, settled one level at a time. A level is a [`Value`]: the odd ones
//! are losses.
//!
//! A position wins if a move leads to a loss of the level before. It loses if a move leads to a win of
//! the level before and none escapes the wins so far. The positions that the last level settled are its
//! *frontier*. Each row reads the frontier of the rows that its moves lead to: 64 positions at a time where that is
//! dense, and one by one where it is sparse.

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Set, points};
use rayon::prelude::*;

use super::Sweep;
use super::journal::{Gaps, Journal, Schedule};
use super::links::{Link, Plane, Scratch, by_row, by_symmetry};
use super::pager::Page;
use super::seed::Seed;
use super::solved::PIECE_WORDS;
use crate::bits::{lowest, spread_around, squeeze_out};
use crate::value::{MAX_PLIES, Value};
use crate::{Event, Metric, Slice, TableError};

/// Up to this many positions to 16 words, going through them is quicker than a sweep: a frontier for
/// moves within a row, one for moves between rows, and positions that may have lost.
const FEW_WITHIN_ROW: usize = 5;
const FEW_ACROSS_ROWS: usize = 16;
const FEW_CANDIDATES: usize = 16;

/// One of the twins.
pub struct Layer<'a> {
    pub slice: Slice,
    pub won: Vec<Page<'a, u64>>,
    pub lost: Vec<Page<'a, u64>>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// The unsettled positions that no exit saves, or none does any longer.
    losable: Page<'a, u64>,
    links: Page<'a, Link>,
    /// The rows of `links`.
    neighbours: Box<[u32]>,
    schedule: Option<Schedule<'a>>,
    /// Exits win from the start here, and the twin has yet to hear of it.
    has_early_wins: bool,
    /// One for each piece.
    pub journals: Vec<Journal<'a>>,
}

/// The positions of a row that were settled at the last level.
enum Frontier<'a> {
    None,
    /// Their men.
    Few(Page<'a, u32>),
    Many,
}

/// What one layer knows of the other.
struct Twin<'a> {
    /// Its losses at a level of wins, and its wins at a level of losses.
    plane: Plane<'a>,
    frontier: &'a [Frontier<'a>],
    has_frontier: Vec<bool>,
}

#[derive(Default)]
struct Worker {
    /// Two rows that are all zeros between uses.
    marks: Vec<u64>,
    escapes: Vec<u64>,
    scratch: Scratch,
}

impl<'a, C: Cpu> Sweep<'a, C> {
    /// With results alone, an exit ends the game for the count of levels.
    pub(super) fn layer(&self, seed: &Seed) -> Result<Layer<'a>, TableError> {
        let (slice, span) = (seed.slice, self.grid.shape.span());
        let blank = || self.for_each_row(|_| self.pager.put(vec![0; span]));
        let (won, starts): (_, Vec<_>) = if self.metric == Metric::Dtm {
            let merits = self.exit_merits(seed)?.into_par_iter();
            let starts = merits.map(|merits| self.schedule(merits)).collect::<Result<_, _>>()?;
            (blank()?, starts)
        } else {
            let [won, losable] = self.exit_results(seed)?;
            (won, losable.into_iter().map(|losable| (losable, None)).collect())
        };
        let rows = (starts, &won).into_par_iter().enumerate().map(|(row, ((losable, schedule), won))| {
            let links = self.links(slice, &seed.effects, row, slice.with_turn(!slice.turn), self.grid);
            Ok(Row {
                losable,
                neighbours: by_row(&links).map(|links| links[0].row).collect(),
                links: self.pager.put(links)?,
                schedule,
                has_early_wins: won.read()?.iter().any(|&word| word != 0),
                journals: (0..self.grid.shape.words().div_ceil(PIECE_WORDS))
                    .map(|_| Journal::default())
                    .collect(),
            })
        });
        Ok(Layer { slice, rows: rows.collect::<Result<_, TableError>>()?, won, lost: blank()? })
    }

    /// The positions of a row that have no exit, and when those of the others come due.
    fn schedule(
        &self,
        merits: Option<Page<u16>>,
    ) -> Result<(Page<'a, u64>, Option<Schedule<'a>>), TableError> {
        let shape = self.grid.shape;
        let mut losable = vec![0; shape.span()];
        (0..shape.words()).for_each(|word| losable[word] = lowest(shape.length(word)));
        let Some(merits) = merits else { return Ok((self.pager.put(losable)?, None)) };
        let mut by_level = Vec::<Gaps>::new();
        for (word, merits) in merits.read()?.as_chunks::<64>().0.iter().enumerate() {
            let (mut has_exit, mut is_drawn) = (0, 0);
            for &merit in merits.iter().rev() {
                has_exit = has_exit << 1 | u64::from(merit != Value::LOST.merit());
                is_drawn = is_drawn << 1 | u64::from(merit == Value::DRAW.merit());
            }
            losable[word] &= !has_exit;
            for place in points(has_exit & !is_drawn).map(usize::from) {
                let level = usize::from(Value::of_merit(merits[place]).0);
                if level >= by_level.len() {
                    by_level.resize(level + 1, Gaps::default());
                }
                by_level[level].push(64 * word + place);
            }
        }
        drop(merits);
        Ok((self.pager.put(losable)?, Some(Schedule::new(self.pager, &by_level)?)))
    }

    pub(super) fn propagate(&self, layers: &mut [Layer<'a>; 2]) -> Result<(), TableError> {
        let schedules = layers.iter().flat_map(|layer| &layer.rows).flat_map(|row| &row.schedule);
        let end = schedules.map(Schedule::end).max().unwrap_or(0).max(3);
        let mut frontier =
            [(); 2].map(|()| self.grid.index.rows.iter().map(|_| Frontier::None).collect::<Vec<_>>());
        for level in 1.. {
            if usize::from(level) >= end
                && frontier.iter().flatten().all(|frontier| matches!(frontier, Frontier::None))
            {
                break;
            }
            if level > MAX_PLIES + 1 {
                return Err(TableError::too_long(layers[0].slice));
            }
            let [black, white] = layers;
            frontier = [
                self.pass(level, black, white, &frontier[1])?,
                self.pass(level, white, black, &frontier[0])?,
            ];
        }
        Ok(())
    }

    /// Settles the positions of `layer` that are worth `level`, given the `frontier` of `other`.
    fn pass(
        &self,
        level: u16,
        layer: &mut Layer<'a>,
        other: &Layer,
        frontier: &[Frontier],
    ) -> Result<Vec<Frontier<'a>>, TableError> {
        let is_loss = Value(level).is_loss();
        let twin = Twin {
            plane: Plane { grid: self.grid, pages: if is_loss { &other.won } else { &other.lost }, part: 0 },
            frontier,
            has_frontier: frontier.iter().map(|frontier| !matches!(frontier, Frontier::None)).collect(),
        };
        let is_heard_within_row = other.slice.turn != self.grid.index.row_side;
        let few = self.few(if is_heard_within_row { FEW_WITHIN_ROW } else { FEW_ACROSS_ROWS });
        let rows = (&mut layer.rows, &mut layer.won, &mut layer.lost).into_par_iter().enumerate();
        let settled = rows.map_init(Worker::default, |worker, (number, (row, won, lost))| {
            let is_due = row.schedule.as_ref().is_some_and(|schedule| schedule.is_due(level));
            let has_early_wins = level == 2 && row.has_early_wins;
            if level > 1 && !is_due && !row.neighbours.iter().any(|&other| twin.has_frontier[other as usize])
            {
                return Ok(if has_early_wins { Frontier::Many } else { Frontier::None });
            }
            self.job.go_on()?;
            worker.marks.resize(self.grid.shape.span(), 0);
            if let Some(schedule) = row.schedule.as_ref().filter(|_| is_due) {
                schedule.for_each(level, |bit| worker.marks[bit / 64] |= 1 << (bit % 64))?;
            }
            if is_due && is_loss {
                let won = won.read()?;
                row.losable.edit(|losable| {
                    losable
                        .iter_mut()
                        .zip(&worker.marks)
                        .zip(&*won)
                        .for_each(|((word, due), won)| *word |= due & !won);
                    Ok(())
                })?;
            }
            if is_loss {
                self.find_losses(level, number, row, &twin, worker)?;
            } else {
                self.find_wins(number, &row.links.read()?, &twin, worker)?;
            }
            let frontier =
                self.settle(level, row, if is_loss { lost } else { won }, few, &mut worker.marks)?;
            Ok(if has_early_wins { Frontier::Many } else { frontier })
        });
        settled.collect()
    }

    fn few(&self, to_16_words: usize) -> usize {
        self.grid.shape.words() * to_16_words / 16
    }

    /// Marks the positions that lead to the twin's frontier, where that is sparse, and returns the other links.
    fn follow_few(
        &self,
        row: usize,
        links: &[Link],
        twin: &Twin,
        worker: &mut Worker,
    ) -> Result<Vec<Link>, TableError> {
        let mut others = Vec::new();
        for links in by_row(links) {
            match &twin.frontier[links[0].row as usize] {
                Frontier::None => {}
                Frontier::Few(men) => {
                    self.pull_few(row, links, &men.read()?, &mut worker.marks, &mut worker.scratch)
                }
                Frontier::Many => others.extend(links),
            }
        }
        Ok(others)
    }

    fn find_wins(
        &self,
        row: usize,
        links: &[Link],
        twin: &Twin,
        worker: &mut Worker,
    ) -> Result<(), TableError> {
        let links = self.follow_few(row, links, twin, worker)?;
        by_symmetry(&links).try_for_each(|links| {
            self.pull(row, links, twin.plane, false, &mut worker.marks, &mut worker.scratch)
        })
    }

    fn find_losses(
        &self,
        level: u16,
        number: usize,
        row: &Row,
        twin: &Twin,
        worker: &mut Worker,
    ) -> Result<(), TableError> {
        let (links, losable) = (row.links.read()?, row.losable.read()?);
        if level == 1 {
            self.mark_allowed(number, &links, &mut worker.marks);
            worker.marks.iter_mut().zip(&*losable).for_each(|(word, losable)| *word = losable & !*word);
            return Ok(());
        }
        if row.neighbours.iter().any(|&other| matches!(twin.frontier[other as usize], Frontier::Many)) {
            worker.marks.copy_from_slice(&losable);
        } else {
            self.follow_few(number, &links, twin, worker)?;
            worker.marks.iter_mut().zip(&*losable).for_each(|(word, losable)| *word &= losable);
        }
        let (Worker { marks, escapes, scratch }, mut links) = (worker, &links[..]);
        while let Some(group) = by_symmetry(links).next() {
            if self.count(marks) <= self.few(FEW_CANDIDATES) {
                return self.keep_losses(number, links, twin.plane, marks);
            }
            escapes.resize(marks.len(), 0);
            self.pull(number, group, twin.plane, true, escapes, scratch)?;
            marks.iter_mut().zip(&mut *escapes).for_each(|(word, escapes)| *word &= !std::mem::take(escapes));
            links = &links[group.len()..];
        }
        Ok(())
    }

    /// Unmarks the positions that one of `links` takes outside `won`, one at a time.
    fn keep_losses(
        &self,
        row: usize,
        links: &[Link],
        won: Plane,
        marks: &mut [u64],
    ) -> Result<(), TableError> {
        let (cpu, shape, taken) = (self.cpu, self.grid.shape, self.grid.index.rows[row].taken);
        let mut candidates = Vec::<Set>::with_capacity(self.few(FEW_CANDIDATES));
        cpu.run(
            #[inline(always)]
            || {
                let mut room = vec![0; marks.len().min(PIECE_WORDS)];
                for (first, marks) in (0..).step_by(PIECE_WORDS).zip(marks.chunks_mut(PIECE_WORDS)) {
                    for &word in nonzero(marks, &mut room) {
                        let men_of = shape.men_of(first + usize::from(word));
                        for place in points(std::mem::take(&mut marks[usize::from(word)])) {
                            candidates.push(spread_around(cpu, men_of(place), taken));
                        }
                    }
                }
            },
        );
        for links in by_row(links) {
            if !candidates.is_empty() {
                self.keep_confined(links, won, &mut candidates)?;
            }
        }
        for bit in candidates.into_iter().map(|men| shape.bit(squeeze_out(cpu, men, taken))) {
            marks[bit / 64] |= 1 << (bit % 64);
        }
        Ok(())
    }

    /// Adds `marks` to `plane`, and clears them. Those that are new to it are the frontier.
    fn settle(
        &self,
        level: u16,
        row: &mut Row<'a>,
        plane: &mut Page<u64>,
        few: usize,
        marks: &mut [u64],
    ) -> Result<Frontier<'a>, TableError> {
        if marks.iter().all(|&word| word == 0) {
            return Ok(Frontier::None);
        }
        let is_kept = self.metric == Metric::Dtm || level > 1 && Value(level).is_loss();
        let (shape, mut count, mut men, mut bits) = (self.grid.shape, 0, Vec::new(), Gaps::default());
        let mut busy = vec![0; shape.words().min(PIECE_WORDS)];
        plane.edit(|plane| {
            row.losable.edit(|losable| {
                for (first, journal) in (0..).step_by(PIECE_WORDS).zip(&mut row.journals) {
                    let words = first..shape.words().min(first + PIECE_WORDS);
                    let frontier = &mut marks[words.clone()];
                    self.cpu.run(
                        #[inline(always)]
                        || {
                            count += absorb(frontier, &mut plane[words.clone()], &mut losable[words]);
                            let busy =
                                if is_kept || count <= few { nonzero(frontier, &mut busy) } else { &[] };
                            if is_kept {
                                bits.extend(frontier, busy);
                            }
                            for &word in if count <= few { busy } else { &[] } {
                                let men_of = shape.men_of(first + usize::from(word));
                                for place in points(frontier[usize::from(word)]) {
                                    men.push(men_of(place) as u32);
                                }
                            }
                        },
                    );
                    frontier.fill(0);
                    journal.record(self.pager, level, &mut bits)?;
                }
                Ok(())
            })
        })?;
        (self.job.report)(Event::Advanced(count / 2));
        Ok(match count {
            0 => Frontier::None,
            _ if count > few => Frontier::Many,
            _ => self.pager.hold(men).map_or(Frontier::Many, Frontier::Few),
        })
    }
}

/// Leaves in `marks` what is new to `settled`, and counts it.
#[inline(always)]
fn absorb(marks: &mut [u64], settled: &mut [u64], losable: &mut [u64]) -> usize {
    let (settled, losable, mut count) = (&mut settled[..marks.len()], &mut losable[..marks.len()], 0);
    for word in 0..marks.len() {
        marks[word] &= !settled[word];
        settled[word] |= marks[word];
        losable[word] &= !marks[word];
        count += marks[word].count_ones() as usize;
    }
    count
}

/// The numbers of the words that have a mark, found without a branch.
#[inline(always)]
fn nonzero<'a>(marks: &[u64], room: &'a mut [u16]) -> &'a [u16] {
    let mut count = 0;
    for (word, &marks) in (0..).zip(marks) {
        room[count] = word;
        count += usize::from(marks != 0);
    }
    &room[..count]
}
