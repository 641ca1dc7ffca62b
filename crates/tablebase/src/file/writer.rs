//! Making a table from its values in order, with little of it in memory at a time.

use std::cell::RefCell;
use std::io::{self, Read, Seek, Write};

use qiju_core::game::Rules;
use qiju_files::write_whole_from;
use rayon::prelude::*;
use tempfile::SpooledTempFile;
use zerocopy::IntoBytes;
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::block::{Block, Results};
use super::{Entry, Header, MAGIC, Run, Tablebase, block_checksum, seal, slice_fields};
use crate::index::Index;
use crate::tally::ResultCounts;
use crate::{Keep, Metric, Slice, TableError, Tables};

/// Nearly all the gain is in the Huffman stage, which higher levels do no better.
const COMPRESSION: i32 = 1;
/// Shorter matches among DTZ cost time, and more bits than they save.
const DTZ_MATCH: u32 = 7;
/// Larger files wait for their head on disk.
const SPOOL_BYTES: usize = 4 << 20;

pub struct Writer<'a> {
    tables: &'a Tables,
    slice: Slice,
    index: &'a Index,
    metric: Metric,
    keep: Keep,
    pending: Run,
    blocks: SpooledTempFile,
    /// Where each ends among `blocks`.
    entries: Vec<Entry>,
}

/// A `min_match` of zero is the level's own.
fn compress(bytes: &[u8], min_match: u32) -> io::Result<Vec<u8>> {
    thread_local!(static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default());
    COMPRESSOR.with_borrow_mut(|zstd| {
        zstd.set_parameter(CParameter::CompressionLevel(COMPRESSION))?;
        zstd.set_parameter(CParameter::MinMatch(min_match))?;
        zstd.compress(bytes)
    })
}

fn pack(metric: Metric, results: &[[u64; 2]], numbers: &[u16]) -> io::Result<Vec<Vec<u8>>> {
    let numbers = Block::new(numbers).bytes;
    if metric == Metric::Dtm {
        return Ok(vec![compress(&numbers, 0)?]);
    }
    let has_dtz = numbers.iter().any(|&byte| byte != 0);
    let dtz = if has_dtz { compress(&numbers, DTZ_MATCH)? } else { Vec::new() };
    Ok(vec![compress(&Results::bytes_of(results), 0)?, dtz])
}

impl<'a> Writer<'a> {
    pub fn new(tables: &'a Tables, slice: Slice, index: &'a Index, metric: Metric, keep: Keep) -> Self {
        let blocks = match tables.folder().filter(|_| keep == Keep::InFolder) {
            Some(folder) => SpooledTempFile::new_in(SPOOL_BYTES, folder),
            None => SpooledTempFile::new(usize::MAX),
        };
        Self { tables, slice, index, metric, keep, pending: Run::default(), blocks, entries: Vec::new() }
    }

    fn fail(&self, cause: io::Error) -> TableError {
        TableError::in_file(&self.tables.path(self.slice), cause)
    }

    pub fn write(&mut self, runs: impl IntoIterator<Item = Run>) -> Result<(), TableError> {
        runs.into_iter().for_each(|run| self.pending.append(run));
        let bits = self.metric.block_bits();
        self.flush(self.pending.length >> bits << bits).map_err(|cause| self.fail(cause))
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        let (metric, mut bytes) = (self.metric, Vec::new());
        let blocks = self.pending.blocks(length, 1 << metric.block_bits(), metric);
        let packed = blocks.par_iter().map(|(results, numbers)| pack(metric, results, numbers));
        let start = self.entries.last().map_or(0, |entry| entry.end.get());
        for frame in packed.collect::<io::Result<Vec<_>>>()?.into_iter().flatten() {
            bytes.extend(&frame);
            self.entries
                .push(Entry { end: (start + bytes.len() as u64).into(), checksum: block_checksum(&frame) });
        }
        self.pending.advance(length, blocks.iter().map(|(_, numbers)| numbers.len()).sum());
        self.blocks.write_all(&bytes)
    }

    /// All the values have been written.
    pub fn finish(mut self, tally: ResultCounts) -> Result<Tablebase, TableError> {
        let (tables, slice, path) = (self.tables, self.slice, self.tables.path(self.slice));
        self.flush(self.pending.length)
            .and_then(|()| self.blocks.rewind())
            .map_err(|cause| self.fail(cause))?;
        let mut head = self.head(tally);
        if self.keep == Keep::InFolder {
            write_whole_from(&path, head.chain(&mut self.blocks)).map_err(|cause| self.fail(cause))?;
            return tables.open(slice);
        }
        self.blocks.read_to_end(&mut head).map_err(|cause| self.fail(cause))?;
        Tablebase::new(head, &path, tables.game(), slice, tables.symmetries())
    }

    fn head(&self, tally: ResultCounts) -> Vec<u8> {
        let (game, symmetries) = (self.tables.game(), &self.index.symmetries);
        let header = Header {
            magic: MAGIC,
            version: self.metric.version().into(),
            block_bits: self.metric.block_bits(),
            points: game.point_count(),
            symmetries: symmetries.len() as u8,
            unused: 0,
            rules_hash: game.spec().rules_hash.into(),
            checksum: 0.into(),
            slice: slice_fields(self.slice),
            length: (self.index.len() as u64).into(),
            wins: tally.wins.into(),
            losses: tally.losses.into(),
            draws: tally.draws.into(),
            longest: tally.longest.into(),
        };
        let mut head = header.as_bytes().to_vec();
        head.extend(symmetries.iter().flat_map(|symmetry| &symmetry.permutation));
        let start = (head.len() + size_of_val(&*self.entries)) as u64;
        for &Entry { end, checksum } in &self.entries {
            head.extend(Entry { end: end + start, checksum }.as_bytes());
        }
        seal(&mut head);
        head
    }
}
