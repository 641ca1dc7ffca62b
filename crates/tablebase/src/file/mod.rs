//! One slice's values as bytes: a checked head, then blocks that are checked and unpacked singly.

mod block;
mod reader;
mod run;
mod writer;

use std::cell::RefCell;
use std::fs::File;
use std::io;
use std::mem::offset_of;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use block::{Block, Results};
use memmap2::Mmap;
use qiju_core::container::StoreError::Damaged;
use qiju_core::container::{StoreError, stable_hash};
use qiju_core::folk::{Folk, MAX_SYMMETRIES};
use qiju_core::game::{Permutation, Rules};
pub use reader::Reader;
pub use run::Run;
pub use writer::Writer;
use xxhash_rust::xxh3::xxh3_64_with_seed;
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};
use zstd::bulk::Decompressor;

use super::bits::Symmetry;
use super::index::{Index, MAX_FRAMES};
use super::tally::ResultCounts;
use super::{Metric, Slice, TableError};

const MAGIC: [u8; 8] = *b"QIJUTABL";

impl Metric {
    fn version(self) -> u32 {
        if self == Metric::Dtm { 1 } else { 2 }
    }

    /// Smaller blocks unpack sooner, and larger ones pack better.
    fn block_bits(self) -> u8 {
        if self == Metric::Dtm { 12 } else { 14 }
    }

    /// A block of results has its DTZ in a frame of their own, which most readers never unpack.
    fn frames_per_block(self) -> usize {
        if self == Metric::Dtm { 1 } else { 2 }
    }
}

#[derive(Clone)]
pub struct Tablebase {
    pub path: PathBuf,
    pub slice: Slice,
    pub metric: Metric,
    pub tally: ResultCounts,
    /// The number of values.
    pub length: usize,
    /// Otherwise it is held in memory.
    pub is_mapped: bool,
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    block_bits: u8,
    /// Where the list of blocks starts and ends.
    directory: [usize; 2],
    pub symmetries: Arc<[Symmetry]>,
    index: OnceLock<Arc<Index>>,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: U32,
    block_bits: u8,
    points: u8,
    symmetries: u8,
    unused: u8,
    rules_hash: U64,
    checksum: U64,
    slice: [U64; 2],
    length: U64,
    wins: U64,
    losses: U64,
    draws: U64,
    longest: U64,
}

/// A frame's place in the directory.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Entry {
    end: U64,
    checksum: U32,
}

const _: () = assert!(size_of::<Header>() == 88 && size_of::<Entry>() == 12);

impl Header {
    fn metric(&self) -> Metric {
        if self.version == Metric::Wdl.version() { Metric::Wdl } else { Metric::Dtm }
    }

    /// Where the directory starts and ends, if that is within `size` bytes.
    fn directory(&self, size: usize) -> Option<[usize; 2]> {
        let start = size_of::<Self>() + usize::from(self.symmetries) * usize::from(self.points);
        let blocks = self.length.get().div_ceil(1u64.checked_shl(self.block_bits.into())?);
        let per_block = self.metric().frames_per_block() * size_of::<Entry>();
        let end = usize::try_from(blocks).ok()?.checked_mul(per_block)?.checked_add(start)?;
        (end <= size).then_some([start, end])
    }
}

/// `head` is the header, the symmetries and the directory.
fn head_checksum(head: &[u8]) -> U64 {
    let (before, after) = (&head[..offset_of!(Header, checksum)], &head[offset_of!(Header, slice)..]);
    xxh3_64_with_seed(after, stable_hash(before)).into()
}

fn seal(head: &mut [u8]) {
    let checksum = head_checksum(head);
    Header::mut_from_prefix(head).expect("the head starts with it").0.checksum = checksum;
}

fn block_checksum(packed: &[u8]) -> U32 {
    (stable_hash(packed) as u32).into()
}

fn slice_fields(slice: Slice) -> [U64; 2] {
    let (counts, quiet_plies) = slice.key();
    [counts, quiet_plies.into()].map(U64::new)
}

impl Tablebase {
    /// `known` are the game's symmetries, to be shared if the file has the same.
    pub fn open(path: &Path, game: &Folk, slice: Slice, known: &Arc<[Symmetry]>) -> Result<Self, TableError> {
        let map = || {
            // Opening a pipe could wait for ever.
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("not an ordinary file"));
            }
            // SAFETY: tables are replaced by renaming, never changed in place. If another program does
            // change one, its bytes are still only read as checked numbers.
            unsafe { Mmap::map(&File::open(path)?) }
        };
        let bytes = map().map_err(|cause| TableError::in_file(path, cause))?;
        Ok(Self { is_mapped: true, ..Self::new(bytes, path, game, slice, known)? })
    }

    pub fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        path: &Path,
        game: &Folk,
        slice: Slice,
        known: &Arc<[Symmetry]>,
    ) -> Result<Self, TableError> {
        let refuse = |cause| TableError::in_file(path, cause);
        let all = bytes.as_ref();
        let (header, directory) = check_head(all).map_err(refuse)?;
        if header.rules_hash != game.spec().rules_hash || header.points != game.point_count() {
            return Err(refuse(StoreError::OtherRules));
        }
        if header.slice != slice_fields(slice) || slice != slice.stored(game) {
            return Err(refuse(Damaged("it holds other positions than its name says")));
        }
        let stored: Vec<Permutation> =
            all[size_of::<Header>()..directory[0]].chunks(header.points.into()).map(Vec::from).collect();
        let symmetries = if known.iter().map(|symmetry| &symmetry.permutation).eq(&stored) {
            known.clone()
        } else if stored.iter().all(|symmetry| is_plausible(game, symmetry)) {
            stored.into_iter().map(Symmetry::new).collect()
        } else {
            return Err(refuse(Damaged("its symmetries are not this board's")));
        };
        let [wins, losses, draws, longest] =
            [header.wins, header.losses, header.draws, header.longest].map(U64::get);
        Ok(Self {
            path: path.to_owned(),
            slice,
            metric: header.metric(),
            tally: ResultCounts { wins, losses, draws, longest },
            length: header.length.get() as usize,
            block_bits: header.block_bits,
            directory,
            symmetries,
            index: OnceLock::new(),
            is_mapped: false,
            bytes: Arc::new(bytes),
        })
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub fn size(&self) -> u64 {
        self.bytes().len() as u64
    }

    /// Made when first needed.
    pub fn index(&self, game: &Folk) -> Result<&Index, TableError> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let index = self.new_index(game)?;
        Ok(self.index.get_or_init(|| index.into()))
    }

    pub fn new_index(&self, game: &Folk) -> Result<Index, TableError> {
        let (frames, columns) = self.slice.shape(game);
        let fits = columns > 0.0 && (1.0..=MAX_FRAMES as f64).contains(&frames);
        let index = fits.then(|| Index::new(game, self.slice, self.symmetries.clone()));
        index
            .filter(|index| index.len() == self.length)
            .ok_or_else(|| self.damage("it has the wrong number of values"))
    }

    fn damage(&self, cause: &'static str) -> TableError {
        TableError::in_file(&self.path, Damaged(cause))
    }

    fn entries(&self) -> &[Entry] {
        <[Entry]>::ref_from_bytes(&self.bytes()[self.directory[0]..self.directory[1]])
            .expect("they are whole")
    }

    pub fn block_count(&self) -> usize {
        self.entries().len() / self.metric.frames_per_block()
    }

    /// The block of a cell, and its place there.
    #[inline(always)]
    pub fn split(&self, cell: usize) -> (usize, usize) {
        (cell >> self.block_bits, cell & ((1 << self.block_bits) - 1))
    }

    pub fn cells(&self, block: usize) -> Range<usize> {
        block << self.block_bits..self.length.min((block + 1) << self.block_bits)
    }

    fn packed(&self, frame: usize) -> Result<&[u8], TableError> {
        let entries = self.entries();
        let end = |frame: usize| entries[frame].end.get() as usize;
        let start = frame.checked_sub(1).map_or(self.directory[1], end);
        let is_whole = |packed: &&[u8]| entries[frame].checksum == block_checksum(packed);
        let packed = self.bytes().get(start..end(frame)).filter(is_whole);
        packed.ok_or_else(|| self.damage("a block's checksum is wrong"))
    }

    pub fn check_blocks(&self) -> Result<(), TableError> {
        (0..self.entries().len()).try_for_each(|frame| self.packed(frame).map(drop))
    }

    /// The frame must state one of `sizes`.
    fn unpack(&self, packed: &[u8], sizes: &[usize]) -> Result<Vec<u8>, TableError> {
        thread_local!(static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default());
        let size = zstd::zstd_safe::get_frame_content_size(packed).ok().flatten().map(|size| size as usize);
        let unpack = |size| DECOMPRESSOR.with_borrow_mut(|zstd| zstd.decompress(packed, size).ok());
        let bytes = size.filter(|size| sizes.contains(size)).and_then(unpack);
        bytes.ok_or_else(|| self.damage("a block does not decompress"))
    }

    fn numbers(&self, packed: &[u8], length: usize) -> Result<Block, TableError> {
        Ok(Block { bytes: self.unpack(packed, &[length, 2 * length])?.into(), length })
    }

    /// The values; in a WDL table, levels in their place. There every win is at the lowest level,
    /// and a loss at that of its DTZ.
    pub fn block(&self, block: usize) -> Result<Block, TableError> {
        let length = self.cells(block).len();
        if self.metric == Metric::Dtm {
            return self.numbers(self.packed(block)?, length);
        }
        let results = self.results(block)?;
        let dtz = match self.packed(2 * block + 1)? {
            [] => Block::default(),
            packed => self.numbers(packed, Results::count(&results.0)[1])?,
        };
        Ok(Block::new(&results.levels(length, (0..dtz.length).map(|loss| dtz.value(loss).0))))
    }

    pub fn results(&self, block: usize) -> Result<Results, TableError> {
        if self.metric == Metric::Dtm {
            return Ok(Results::of_values(&self.block(block)?));
        }
        let size = self.cells(block).len().div_ceil(64) * size_of::<[u64; 2]>();
        Ok(Results::from_bytes(&self.unpack(self.packed(2 * block)?, &[size])?))
    }
}

/// Returns the header, and where the directory starts and ends.
fn check_head(bytes: &[u8]) -> Result<(&Header, [usize; 2]), StoreError> {
    const CUT_SHORT: StoreError = Damaged("it is cut short");
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(StoreError::WrongKind("table"));
    }
    let (header, _) = Header::ref_from_prefix(bytes).map_err(|_| CUT_SHORT)?;
    if header.version > Metric::Wdl.version() {
        return Err(StoreError::Newer(header.version.get()));
    }
    if !(8..=20).contains(&header.block_bits)
        || !(1..=MAX_SYMMETRIES).contains(&header.symmetries.into())
        || header.length == 0
    {
        return Err(Damaged("its header is impossible"));
    }
    let directory = header.directory(bytes.len()).ok_or(CUT_SHORT)?;
    let head = &bytes[..directory[1]];
    if header.checksum != head_checksum(head) {
        return Err(Damaged("its checksum is wrong"));
    }
    let (_, last) = Entry::ref_from_suffix(head).map_err(|_| CUT_SHORT)?;
    match last.end.get().cmp(&(bytes.len() as u64)) {
        std::cmp::Ordering::Greater => Err(CUT_SHORT),
        std::cmp::Ordering::Less => Err(Damaged("it goes on past its end")),
        std::cmp::Ordering::Equal => Ok((header, directory)),
    }
}

/// Whether an index can be made with `symmetry`: they reorder the points and leave the stacks alike.
fn is_plausible(game: &Folk, symmetry: &[u8]) -> bool {
    let height = |point: u8| game.spec().start.stacked.map(|digits| digits >> point & 1);
    (0..game.point_count()).all(|point| symmetry.contains(&point))
        && symmetry.iter().zip(0..).all(|(&image, point)| height(image) == height(point))
}

/// Makes the checksums of an altered file right again, as far as its header says where they are.
#[cfg(any(test, fuzzing))]
pub fn reseal(bytes: &mut [u8]) -> Option<()> {
    let [start, end] = Header::ref_from_prefix(bytes).ok()?.0.directory(bytes.len())?;
    let (head, blocks) = bytes.split_at_mut(end);
    let mut block_start = 0;
    for entry in <[Entry]>::mut_from_bytes(&mut head[start..]).ok()? {
        let block_end = (entry.end.get() as usize).saturating_sub(end);
        entry.checksum = blocks.get(block_start..block_end).map_or(0.into(), block_checksum);
        block_start = block_end;
    }
    seal(head);
    Some(())
}
