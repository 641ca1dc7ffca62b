//! What each position's exits are worth: the moves to slices that are solved already.

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Effects, points};
use rayon::prelude::*;

use super::links::{Link, Plane, Scratch, by_row, by_symmetry};
use super::pager::Page;
use super::stage::Stage;
use super::{Grid, Sweep};
use crate::bits::{lowest, spread_around, squeeze_out};
use crate::file::Tablebase;
use crate::value::Value;
use crate::{Slice, TableError};

/// A slice with its moves, and the slices that its exits lead to with their tables.
pub struct Seed<'a> {
    pub slice: Slice,
    pub effects: Effects<'a>,
    pub exits: Vec<(Slice, Tablebase)>,
}

impl<'a, C: Cpu> Sweep<'a, C> {
    /// Marks the positions of `row` in which a move leaves the enemy too few men.
    fn mark_last_captures(&self, seed: &Seed, row: usize, marks: &mut [u64]) {
        let enemy = !seed.slice.turn;
        if seed.slice.men()[enemy.index()] == self.game.least(enemy) {
            let mut conditions = Vec::new();
            self.for_each_move(seed.slice, &seed.effects, row, true, |effect, next| {
                if next.is_over(self.game) {
                    conditions.push([effect.tested, effect.filled]);
                }
            });
            self.mark(row, conditions.into_iter(), marks);
        }
    }

    /// For each row, the positions that have an exit that wins, and those that have none but exits that lose.
    pub(super) fn exit_results(&self, seed: &Seed) -> Result<[Vec<Page<'a, u64>>; 2], TableError> {
        let span = self.grid.shape.span();
        let mut wins = self.for_each_row(|row| {
            let mut marks = vec![0; span];
            self.mark_last_captures(seed, row, &mut marks);
            self.pager.put(marks)
        })?;
        let mut safe = self.for_each_row(|_| self.pager.put(vec![0; span]))?;
        for (next, table) in seed.exits.iter().filter(|(_, table)| table.tally.losses + table.tally.draws > 0)
        {
            let stage: Stage<u64> = self.stage(*next, table)?;
            let [won, lost] = [0, 1].map(|part| Plane { grid: stage.grid(), pages: &stage.pages, part });
            let rows = (&mut wins, &mut safe).into_par_iter().enumerate();
            rows.try_for_each_init(Scratch::default, |scratch, (row, (wins, safe))| {
                let links = self.links(seed.slice, &seed.effects, row, *next, stage.grid());
                let needs = [(table.tally.losses, wins, lost, false), (table.tally.draws, safe, won, true)];
                for (_, page, plane, to_unmarked) in needs.into_iter().filter(|need| need.0 > 0) {
                    page.edit(|marks| {
                        by_symmetry(&links)
                            .try_for_each(|links| self.pull(row, links, plane, to_unmarked, marks, scratch))
                    })?;
                }
                self.job.go_on()
            })?;
        }
        (&wins, &mut safe).into_par_iter().try_for_each(|(wins, safe)| {
            let wins = wins.read()?;
            safe.edit(|safe| {
                for word in 0..self.grid.shape.words() {
                    safe[word] = !(safe[word] | wins[word]) & lowest(self.grid.shape.length(word));
                }
                Ok(())
            })
        })?;
        Ok([wins, safe])
    }

    /// For each row, the [`Value::merit`] of each position's best exit. `None` stands for a row of zeros.
    pub(super) fn exit_merits(&self, seed: &Seed) -> Result<Vec<Option<Page<'a, u16>>>, TableError> {
        let shape = self.grid.shape;
        let blank = || vec![0; 64 * shape.words()];
        let mut best = self.for_each_row(|row| {
            let mut marks = vec![0; shape.span()];
            self.mark_last_captures(seed, row, &mut marks);
            if marks.iter().all(|&word| word == 0) {
                return Ok(None);
            }
            let mut merits = blank();
            super::for_each_bit(&marks, |bit| merits[bit] = Value::LOST.earlier().merit());
            self.pager.put(merits).map(Some)
        })?;
        for (next, table) in &seed.exits {
            let stage: Stage<u16> = self.stage(*next, table)?;
            let grid = stage.grid();
            best.par_iter_mut().enumerate().try_for_each_init(
                || vec![0; shape.span()],
                |marks, (row, best)| {
                    let links = self.links(seed.slice, &seed.effects, row, *next, grid);
                    if links.is_empty() {
                        return Ok(());
                    }
                    let page = match best {
                        Some(page) => page,
                        None => best.insert(self.pager.put(blank())?),
                    };
                    page.edit(|best| {
                        for links in by_row(&links) {
                            let merits = stage.pages[links[0].row as usize].read()?;
                            for links in links.chunk_by(|one, other| one.change == other.change) {
                                self.mark_allowed(row, links, marks);
                                self.improve(row, &links[0], marks, (grid, &merits), best);
                            }
                        }
                        self.job.go_on()
                    })
                },
            )?;
        }
        Ok(best)
    }

    /// Follows `link` from the positions of `marks`, which it clears, to a row of merits.
    fn improve(
        &self,
        row: usize,
        link: &Link,
        marks: &mut [u64],
        (grid, merits): (Grid, &[u16]),
        best: &mut [u16],
    ) {
        let (cpu, shape, change) = (self.cpu, self.grid.shape, link.change);
        let takens = [self.grid.index.rows[row].taken, grid.index.rows[link.row as usize].taken];
        let (back, is_turned) = (&self.symmetry(link).back, link.symmetry != 0);
        cpu.run(
            #[inline(always)]
            move || {
                for (word, best) in best.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                    let men_of = shape.men_of(word);
                    for place in points(std::mem::take(&mut marks[word])) {
                        let men = spread_around(cpu, men_of(place), takens[0]);
                        let after = if is_turned { back.of(men) } else { men } ^ change;
                        let merit = merits[grid.shape.bit(squeeze_out(cpu, after, takens[1]))];
                        best[usize::from(place)] = best[usize::from(place)].max(merit);
                    }
                }
            },
        );
    }
}
