//! Reads any bytes as a table of `field`, after making their checksums right.

use std::path::Path;
use std::sync::LazyLock;

use qiju_core::folk::{Folk, built_in};
use qiju_core::game::Rules;

use super::file::{Tablebase, reseal};
use super::{Slice, Tables};
use crate::DtmPlay;

pub fn read(bytes: &[u8]) {
    static GAME: LazyLock<Folk> = LazyLock::new(|| built_in().find(|game| game.point_count() == 9).unwrap());
    let (mut tables, mut bytes, start) = (Tables::new(GAME.clone(), None), bytes.to_vec(), GAME.spec().start);
    reseal(&mut bytes);
    let slice = Slice::of(&start).stored(&GAME);
    if let Ok(table) = Tablebase::new(bytes, Path::new("fuzzed"), &GAME, slice, tables.symmetries()) {
        tables.add(table);
        tables.probe(&start);
        DtmPlay(&tables).report(&start, usize::MAX, &[start], &|| false);
        tables.check_files();
    }
}

#[test]
fn a_table_with_any_one_byte_changed_is_survived() {
    let sample = include_bytes!("tests/field-b3-w3-x.v1");
    for (place, change) in (0..sample.len()).zip([1, 0x10, 0x80, 0xff].into_iter().cycle()) {
        let mut bytes = sample.to_vec();
        bytes[place] ^= change;
        read(&bytes);
    }
}
