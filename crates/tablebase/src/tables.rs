//! All the tables of one game: those in its folder, opened when needed, and those built in memory.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use qiju_core::cpu::Portable;
use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, Score, Side, WON};

use super::bits::Symmetry;
use super::cache::Cache;
use super::digest::{Digest, Reach};
use super::file::{Block, Results, Tablebase};
use super::steps::successors;
use super::value::Value;
use super::{Metric, Slice, TableError};

const EXTENSION: &str = ".qjt";

pub struct Tables {
    game: Folk,
    folder: Option<PathBuf>,
    entries: HashMap<Slice, Entry>,
    /// No table has more men on the board, which turns most probes away at once.
    most_men: u32,
    serials: u64,
    /// It answers for the slices that have no table, so that all levels within a slice are of one kind.
    digest: Option<Arc<Digest>>,
    symmetries: OnceLock<Arc<[Symmetry]>>,
    /// About 64 MiB each, once they are full.
    values: Cache<Block>,
    results: Cache<Results>,
    levels: Cache<Block>,
}

struct Entry {
    serial: u64,
    table: OnceLock<Option<Tablebase>>,
    is_refused: AtomicBool,
}

impl Entry {
    fn refuse(&self, error: &TableError) {
        if !self.is_refused.swap(true, Relaxed) {
            log::warn!("{error}; not using it");
        }
    }
}

fn folder_name(game: &Folk) -> String {
    format!("{}-{:016x}", game.spec().id, game.spec().rules_hash)
}

impl Tables {
    /// For [`Self::scores_or_endings`]: enough to share the blocks of a middling game, and soon done.
    pub const BATCH: usize = 1 << 18;

    /// `root` has a folder for each game. Neither has to exist.
    pub fn new(game: Folk, root: Option<&Path>) -> Self {
        let mut tables = Self {
            folder: root.map(|root| root.join(folder_name(&game))),
            game,
            entries: HashMap::new(),
            most_men: 0,
            serials: 0,
            digest: None,
            symmetries: OnceLock::new(),
            values: Cache::new(14, Tablebase::block),
            results: Cache::new(14, Tablebase::results),
            levels: Cache::new(12, Tablebase::block),
        };
        tables.look_for_files();
        tables
    }

    pub fn with_digest(self, digest: Option<Arc<Digest>>) -> Self {
        Self { digest, ..self }
    }

    pub fn game(&self) -> &Folk {
        &self.game
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Takes note of the files that have appeared in the folder.
    pub fn look_for_files(&mut self) {
        let files = self.folder.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let slices: Vec<_> = files
            .filter_map(|file| Slice::parse(file.file_name().to_str()?.strip_suffix(EXTENSION)?))
            .collect();
        for slice in slices {
            if !self.entries.contains_key(&slice) {
                self.enter(slice, OnceLock::new());
            }
        }
    }

    pub(super) fn add(&mut self, table: Tablebase) {
        self.enter(table.slice, Some(table).into());
    }

    fn enter(&mut self, slice: Slice, table: OnceLock<Option<Tablebase>>) {
        self.serials += 1;
        self.most_men = self.most_men.max(slice.men().map(u32::from).iter().sum());
        self.entries.insert(slice, Entry { serial: self.serials, table, is_refused: false.into() });
    }

    pub(super) fn symmetries(&self) -> &Arc<[Symmetry]> {
        self.symmetries.get_or_init(|| self.game.symmetries().iter().cloned().map(Symmetry::new).collect())
    }

    /// Where the file of `slice` is below the folder of all games, written alike on every system.
    pub fn relative_path(&self, slice: Slice) -> String {
        format!("{}/{slice}{EXTENSION}", folder_name(&self.game))
    }

    pub(super) fn path(&self, slice: Slice) -> PathBuf {
        self.folder().unwrap_or(Path::new("")).join(format!("{slice}{EXTENSION}"))
    }

    /// Opens the file of `slice` afresh.
    pub(super) fn open(&self, slice: Slice) -> Result<Tablebase, TableError> {
        Tablebase::open(&self.path(slice), &self.game, slice, self.symmetries())
    }

    /// The slices that have a file or a table, sound or not, in the order of solving.
    pub fn slices(&self) -> Vec<Slice> {
        let mut slices: Vec<_> = self.entries.keys().copied().collect();
        slices.sort_by_key(|slice| slice.order());
        slices
    }

    /// `None` if there is no such table, or if it has been refused with a warning.
    pub(super) fn table(&self, stored: Slice) -> Option<&Tablebase> {
        self.usable(stored).map(|(_, table)| table)
    }

    /// A table that has at least that much `metric`, for one piece of work. What that reads of a file, and
    /// its index, leave memory with it.
    pub(super) fn borrow(&self, stored: Slice, metric: Metric) -> Result<Tablebase, TableError> {
        let table = self.table(stored).ok_or(TableError::Missing(stored))?;
        let table = if table.is_mapped { self.open(stored)? } else { table.clone() };
        if table.metric < metric { Err(TableError::NoDtm(stored)) } else { Ok(table) }
    }

    /// The slices that `slice` leads to, but for the `unsolved`, each with the table that answers for it.
    pub(super) fn exits(
        &self,
        slice: Slice,
        unsolved: &[Slice],
        metric: Metric,
    ) -> Result<Vec<(Slice, Tablebase)>, TableError> {
        let exits = slice.successors(self.game()).into_iter().filter(|exit| !unsolved.contains(exit));
        exits.map(|exit| Ok((exit, self.borrow(exit.stored(self.game()), metric)?))).collect()
    }

    fn usable(&self, stored: Slice) -> Option<(&Entry, &Tablebase)> {
        let entry = self.entries.get(&stored).filter(|entry| !entry.is_refused.load(Relaxed))?;
        let open = || self.open(stored).inspect_err(|error| entry.refuse(error)).ok();
        Some((entry, entry.table.get_or_init(open).as_ref()?))
    }

    /// The bytes of all sound tables.
    pub fn size(&self) -> u64 {
        self.entries.keys().filter_map(|&slice| self.table(slice)).map(Tablebase::size).sum()
    }

    /// How many values the files of `slices` hold.
    pub fn count_values(&self, slices: &[Slice]) -> Result<u64, TableError> {
        slices.iter().map(|&slice| Ok(self.open(slice)?.length as u64)).sum()
    }

    /// Reads every file through, and refuses those that are damaged.
    pub fn check_files(&self) {
        for (entry, table) in self.slices().into_iter().filter_map(|slice| self.usable(slice)) {
            if let Err(error) = self.borrow(table.slice, Metric::Wdl).and_then(|table| table.check_blocks()) {
                entry.refuse(&error);
            }
        }
    }

    /// `read` gets the table of `position`, its serial number and the cell.
    fn look_up<R>(
        &self,
        position: &Position,
        metric: Metric,
        read: impl FnOnce(&Tablebase, u64, usize) -> Result<R, TableError>,
    ) -> Option<R> {
        if position.count(Side::Black) + position.count(Side::White) > self.most_men {
            return None;
        }
        let slice = Slice::of(position);
        let (entry, table) =
            self.usable(slice.stored(&self.game)).filter(|(_, table)| table.metric >= metric)?;
        let cell =
            table.index(&self.game).map(|index| index.locate(Portable, position, table.slice != slice));
        cell.and_then(|cell| read(table, entry.serial, cell)).inspect_err(|error| entry.refuse(error)).ok()
    }

    fn digest_for(&self, position: &Position) -> Option<&Digest> {
        self.digest.as_deref().filter(|_| self.usable(Slice::of(position).stored(&self.game)).is_none())
    }

    pub(super) fn reach(&self, position: &Position) -> Reach {
        self.digest.as_ref().map_or(Reach::Leaf, |digest| digest.reach(position))
    }

    /// Whether the digest has a best move in `position`.
    pub fn is_digested(&self, position: &Position) -> bool {
        self.reach(position) > Reach::Leaf
    }

    /// The same, and no table holds it.
    pub fn rests_on_digest(&self, position: &Position) -> bool {
        self.digest_for(position).is_some() && self.is_digested(position)
    }

    fn tabled_value(&self, position: &Position) -> Option<Value> {
        self.look_up(position, Metric::Dtm, |table, serial, cell| {
            self.values.read(table, serial, cell, Block::value)
        })
    }

    pub(super) fn value(&self, position: &Position) -> Option<Value> {
        self.tabled_value(position).or_else(|| self.digest_for(position)?.level(position, Metric::Dtm))
    }

    /// The value, or from a WDL table what [`Tablebase::block`] has in its place.
    pub(super) fn level(&self, position: &Position) -> Option<Value> {
        let tabled = self.look_up(position, Metric::Wdl, |table, serial, cell| {
            let cache = if table.metric == Metric::Dtm { &self.values } else { &self.levels };
            cache.read(table, serial, cell, Block::value)
        });
        tabled.or_else(|| self.untabled_level(position))
    }

    fn untabled_level(&self, position: &Position) -> Option<Value> {
        self.digest_for(position)
            .and_then(|digest| digest.level(position, Metric::Wdl))
            .or_else(|| self.level_of_start(position))
    }

    /// A start that play leaves for good needs no table of results: its successors tell.
    fn level_of_start(&self, position: &Position) -> Option<Value> {
        let is_start = *position == self.game.spec().start && !Slice::of(position).is_cyclic(&self.game);
        let moves = is_start.then(|| successors(&self.game, &self.game.state(position)))?;
        let results = moves.iter().map(|(_, after)| self.result(after)).collect::<Option<Vec<_>>>()?;
        Some(match results.into_iter().min()? {
            Ordering::Less => Value::LOST.earlier(),
            Ordering::Equal => Value::DRAW,
            Ordering::Greater => Value::lost_with_dtz(0),
        })
    }

    /// The exact score of a position that the game can hold, if a sound table has its distance. A search asks at
    /// every node, so the digest, which holds few of those, is left out.
    pub fn probe(&self, position: &Position) -> Option<Score> {
        self.tabled_value(position).map(Value::score)
    }

    /// The exact score, or where only the result is known, one with the right sign.
    pub fn score(&self, position: &Position) -> Option<Score> {
        self.value(position).map(Value::score).or_else(|| Some(WON * self.stored_result(position)? as Score))
    }

    /// The same, and an ended game needs no table.
    pub fn score_or_ending(&self, position: &Position) -> Option<Score> {
        self.score(position).or_else(|| Some(Value::at_end(self.game.ending(position)?).score()))
    }

    /// The same for each, unless it is stopped. They are looked up in the order of their cells, so that each block is
    /// unpacked once.
    pub fn scores_or_endings(
        &self,
        positions: &[Position],
        stop: impl Fn() -> bool,
    ) -> Option<Vec<Option<Score>>> {
        let place = |position| self.look_up(position, Metric::Wdl, |_, serial, cell| Ok((serial, cell)));
        let mut order = Vec::from_iter(positions.iter().map(place).zip(0..));
        order.sort_unstable();
        let mut scores = vec![None; positions.len()];
        for (_, number) in order {
            scores[number] = (!stop()).then(|| self.score_or_ending(&positions[number]))?;
        }
        Some(scores)
    }

    /// `Greater` if the side to move wins. Tables of either kind answer, and an ended game needs none.
    pub fn result(&self, position: &Position) -> Option<Ordering> {
        let at_end = || self.game.ending(position).map(|outcome| Value::at_end(outcome).result());
        self.stored_result(position).or_else(at_end)
    }

    pub(super) fn stored_result(&self, position: &Position) -> Option<Ordering> {
        let tabled = self.look_up(position, Metric::Wdl, |table, serial, cell| match table.metric {
            Metric::Dtm => self.values.read(table, serial, cell, Block::value).map(Value::result),
            Metric::Wdl => self.results.read(table, serial, cell, Results::result),
        });
        tabled.or_else(|| self.untabled_level(position).map(Value::result))
    }
}
