//! What solving a unit will take. The constants are fitted to the builds in `docs/solutions.md`.

use super::index::MAX_FRAMES;
use super::{Metric, Recipe, Slice, Tables, Unit, sweep};

const BASE_MEMORY: f64 = (32 << 20) as f64;
const DISK_PER_FILE: f64 = 4096.0;
const SECONDS_PER_SLICE: f64 = 1e-3;
/// How much longer a value takes where captures are taken back too.
const COST_OF_CROSSINGS: f64 = 8.0;

/// Position by position: a value and a count, and a little for the packed copy.
const MEMORY_PER_VALUE: f64 = 3.25;
/// A row with its links.
const MEMORY_PER_ROW: f64 = 400.0;
/// On one core, for one slice and for twins. Without cycles every move is looked up.
const SECONDS_PER_VALUE: [f64; 2] = [400e-9, 250e-9];

/// In a sweep, what stays in memory of each row of a layer, and its links, which need not.
const SWEEP_ROW_BYTES: [f64; 2] = [1200.0, 2000.0];
/// A thread's batch for the file, and its compiled moves.
const SWEEP_THREAD_BYTES: f64 = (16 << 20) as f64;
/// An exit whose rows belong to the other side is copied position by position.
const SECONDS_PER_TURNED_VALUE: f64 = 45e-9;

impl Metric {
    /// Over the files of a whole game.
    fn disk_per_value(self) -> f64 {
        if self == Metric::Dtm { 0.55 } else { 0.1 }
    }

    /// In the files that pack worst, which must still fit in memory while they are read.
    fn most_disk_per_value(self) -> f64 {
        self.disk_per_value().max(0.2)
    }

    /// Of a solved slice that is unpacked into rows.
    fn bytes_per_word(self) -> f64 {
        if self == Metric::Dtm { 128.0 } else { 16.0 }
    }

    /// On one core, for one slice and for twins: for each value, and for each row.
    fn sweep_seconds(self) -> [[f64; 2]; 2] {
        match self {
            Metric::Dtm => [[60e-9, 500e-6], [90e-9, 1e-3]],
            Metric::Wdl => [[8e-9, 200e-6], [15e-9, 700e-6]],
        }
    }
}

/// A unit, and estimates of what solving it takes.
#[derive(Clone, Debug)]
pub struct Step {
    pub unit: Unit,
    pub values: f64,
    pub memory: f64,
    pub disk: f64,
    /// Disk that is free again afterwards.
    pub scratch: f64,
    pub core_seconds: f64,
    pub(super) has_too_many_frames: bool,
}

pub struct SweepMemory {
    /// What cannot go to disk.
    pub fixed: f64,
    pub rows: f64,
}

pub struct Estimator<'a> {
    pub tables: &'a Tables,
    pub recipe: Recipe,
}

impl Estimator<'_> {
    /// A frame that is its own mirror image has a row to itself, and about a square root of them are.
    fn rows(&self, slice: Slice) -> f64 {
        let (frames, _) = slice.shape(self.tables.game());
        frames.min(frames / self.tables.symmetries().len() as f64 + frames.sqrt())
    }

    fn stored_values(&self, slice: Slice) -> f64 {
        self.rows(slice) * slice.shape(self.tables.game()).1
    }

    fn exit_slices(&self, slice: Slice, twins: &[Slice]) -> impl Iterator<Item = Slice> {
        slice.successors(self.tables.game()).into_iter().filter(|exit| !twins.contains(exit))
    }

    /// Whether the rows of the table of `exit` belong to the other side than those of `slice`.
    fn is_turned_over(&self, exit: Slice, slice: Slice) -> bool {
        let stored = exit.stored(self.tables.game());
        (stored.row_side() == slice.row_side()) != (stored == exit)
    }

    fn turned_values(&self, twins: &[Slice]) -> f64 {
        let exits = twins.iter().flat_map(|&twin| self.exit_slices(twin, twins));
        exits.filter(|&exit| self.is_turned_over(exit, twins[0])).map(|exit| self.stored_values(exit)).sum()
    }

    /// Slices that lead to `twins` and back are `unsolved`.
    fn plain_memory(&self, twins: &[Slice], unsolved: &[Slice]) -> f64 {
        let (game, (frames, columns)) = (self.tables.game(), twins[0].shape(self.tables.game()));
        let unpacked = |&twin: &Slice| {
            let exits = self.exit_slices(twin, twins).filter(|exit| !unsolved.contains(&exit.stored(game)));
            exits.map(|exit| self.stored_values(exit)).sum()
        };
        let indexes = 4.0 * frames + MEMORY_PER_ROW * self.rows(twins[0]) + 8.0 * columns;
        let values = self.stored_values(twins[0]) * twins.len() as f64;
        MEMORY_PER_VALUE * values + twins.iter().map(unpacked).fold(0.0, f64::max) + indexes
    }

    pub(super) fn sweep_memory(&self, twins: &[Slice], metric: Metric) -> SweepMemory {
        let (game, slice, layers) = (self.tables.game(), twins[0], twins.len() as f64);
        let exits: Vec<_> = twins.iter().flat_map(|&twin| self.exit_slices(twin, twins)).collect();
        let most = |measure: &dyn Fn(Slice) -> f64| {
            exits.iter().chain([&slice]).map(|&slice| measure(slice)).fold(0.0, f64::max)
        };
        let words = |slice| self.rows(slice) * sweep::row_words(game, slice);
        let copies = |exit: Slice| if self.is_turned_over(exit, slice) { 2.0 } else { 1.0 };
        let stage = exits.iter().map(|&exit| copies(exit) * words(exit)).fold(0.0, f64::max);
        let files =
            exits.iter().map(|&exit| self.stored_values(exit)).sum::<f64>() * metric.most_disk_per_value();
        let row = most(&|slice| sweep::row_words(game, slice)) * (2.0 * metric.bytes_per_word() + 32.0);
        let indexes = 12.0 * most(&|slice| slice.shape(game).0) + 200.0 * most(&|slice| self.rows(slice));
        let [row_bytes, link_bytes] = SWEEP_ROW_BYTES.map(|bytes| bytes * layers * self.rows(slice));
        // Three planes and the frontier for each layer; with distances, the best exits and when they are due.
        let own = 28.0 * layers + if metric == Metric::Dtm { 128.0 + 32.0 * layers } else { 0.0 };
        let threads = self.recipe.threads as f64 * (row + SWEEP_THREAD_BYTES);
        SweepMemory {
            fixed: BASE_MEMORY + sweep::REINDEX_BYTES as f64 + files + indexes + row_bytes + threads,
            rows: own * words(slice) + metric.bytes_per_word() * stage + link_bytes,
        }
    }
}

impl Step {
    pub fn new(tables: &Tables, recipe: Recipe, unit: Unit) -> Self {
        let (game, estimator, circle) =
            (tables.game(), Estimator { tables, recipe }, unit.twins(tables.game()));
        let [values, memory, disk, scratch, core_seconds] = [0.0; 5];
        let mut step = Self { unit, values, memory, disk, scratch, core_seconds, has_too_many_frames: false };
        for twins in &circle {
            let (layers, kind) = (twins.len() as f64, twins.len() - 1);
            let (values, rows) =
                (layers * estimator.stored_values(twins[0]), layers * estimator.rows(twins[0]));
            step.values += values;
            step.disk += recipe.metric.disk_per_value() * values + DISK_PER_FILE * layers;
            step.has_too_many_frames |= twins[0].shape(game).0 > MAX_FRAMES as f64;
            step.core_seconds += SECONDS_PER_SLICE;
            if recipe.sweeps(game, twins, recipe.metric) {
                let need = estimator.sweep_memory(twins, recipe.metric);
                let [per_value, per_row] = recipe.metric.sweep_seconds()[kind];
                step.memory = (need.fixed + need.rows).min(recipe.memory).max(need.fixed);
                let journals = values * kind as f64 * if recipe.metric == Metric::Dtm { 1.0 } else { 0.5 };
                // Disk is not used twice, so every exit may take its share.
                let spilled = if need.fixed + need.rows > step.memory { 2.0 * need.rows } else { 0.0 };
                step.scratch = journals + spilled;
                step.core_seconds += per_value * values + per_row * rows;
                step.core_seconds += SECONDS_PER_TURNED_VALUE * estimator.turned_values(twins);
            } else {
                step.memory = step.memory.max(BASE_MEMORY) + estimator.plain_memory(twins, &step.unit.slices);
                step.core_seconds += SECONDS_PER_VALUE[kind] * values;
            }
        }
        step.scratch += step.disk;
        if circle.len() > 1 {
            step.core_seconds *= COST_OF_CROSSINGS;
        }
        step
    }
}
