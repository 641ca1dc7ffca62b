//! A digest as bytes. No position is written: each is named by the move that first leads to it. `docs/tables.md`
//! gives the format.

use qiju_core::container::{Payload, StoreError};
use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules};

use super::{Digest, Entry, Reach};
use crate::Metric;
use crate::steps::{read_number, successors, write_number};
use crate::value::{MAX_PLIES, Value};

const METRICS: [Metric; 2] = [Metric::Wdl, Metric::Dtm];
const REACHES: [Reach; 3] = [Reach::Leaf, Reach::Open, Reach::Planned];
/// Stands for a successor that is not held, or has been met before.
const NOTHING_NEW: usize = 0;

impl Entry {
    /// A level is near its `parent`'s, or a draw.
    fn code(self, parent: Value) -> usize {
        let change = i32::from(self.level.0) - i32::from(parent.0);
        let level = if self.level == Value::DRAW { 0 } else { 1 + ((change << 1) ^ (change >> 31)) as usize };
        1 + level * REACHES.len() + self.reach as usize
    }

    fn of_code(code: usize, parent: Value) -> Option<Self> {
        let (level, reach) = ((code - 1) / REACHES.len(), REACHES[(code - 1) % REACHES.len()]);
        let level = level
            .checked_sub(1)
            .map_or(0, |change| i64::from(parent.0) + ((change >> 1) as i64 ^ -((change & 1) as i64)));
        Some(Self { level: Value(u16::try_from(level).ok().filter(|&level| level <= MAX_PLIES + 1)?), reach })
    }
}

/// Shows `meet` the start, and then every successor of each open position, depth first, with its parent's level.
/// That answers with the entry, the first time that it meets a position that is held.
fn walk<E>(game: &Folk, mut meet: impl FnMut(&Position, Value) -> Result<Option<Entry>, E>) -> Result<(), E> {
    let (mut waiting, mut met) = (Vec::new(), (vec![game.spec().start], Value::DRAW));
    loop {
        for position in met.0 {
            let open = meet(&position, met.1)?.filter(|entry| entry.reach > Reach::Leaf);
            waiting.extend(open.map(|entry| (position, entry.level)));
        }
        let Some((parent, level)) = waiting.pop() else { return Ok(()) };
        met = (successors(game, &game.state(&parent)).into_iter().map(|(_, after)| after).collect(), level);
    }
}

impl Digest {
    pub(crate) fn encode(&self, game: &Folk) -> Vec<u8> {
        let (mut bytes, mut unwritten) = (vec![self.metric as u8], self.entries.clone());
        bytes.extend((self.entries.len() as u32).to_le_bytes());
        let Ok(()) = walk::<std::convert::Infallible>(game, |position, parent| {
            let entry = unwritten.remove(&self.classes.of(position));
            write_number(&mut bytes, entry.map_or(NOTHING_NEW, |entry| entry.code(parent)));
            Ok(entry)
        });
        bytes
    }

    pub(crate) fn decode(game: &Folk, payload: &[u8]) -> Result<Self, StoreError> {
        const UNFIT: StoreError = StoreError::Damaged("its values do not fit the game's moves");
        let mut payload = Payload(payload);
        let ([metric], count) = (payload.take()?, u32::from_le_bytes(payload.take()?) as usize);
        if count > Self::MAX_POSITIONS.min(payload.0.len()) {
            return Err(StoreError::Damaged("it claims too many positions"));
        }
        let mut digest = Self::empty(game, *METRICS.get(usize::from(metric)).ok_or(UNFIT)?, count);
        walk(game, |position, parent| match read_number(&mut payload.0).ok_or(UNFIT)? {
            NOTHING_NEW => Ok(None),
            code => {
                let entry =
                    Entry::of_code(code, parent).filter(|_| digest.entries.len() < count).ok_or(UNFIT)?;
                digest
                    .entries
                    .insert(digest.classes.of(position), entry)
                    .map_or(Ok(Some(entry)), |_| Err(UNFIT))
            }
        })?;
        payload.finish().map(|()| digest)
    }
}
