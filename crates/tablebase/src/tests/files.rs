use std::fs;

use qiju_core::cpu::Portable;
use qiju_core::game::{Rules, Side};

use super::{built, game, verify};
use crate::bits::{spread_around, squeeze_out};
use crate::build::Builder;
use crate::file::Tablebase;
use crate::index::Index;
use crate::tally::ResultCounts;
use crate::{Keep, Scope, Slice, Tables};

const SLICE: &str = "b3-w3-x";

/// The values of a table, if all of it is sound.
fn read(tables: &Tables, bytes: Vec<u8>) -> Result<Vec<u16>, String> {
    let slice = Slice::parse(SLICE).unwrap();
    let table = Tablebase::new(bytes, &tables.path(slice), tables.game(), slice, tables.symmetries());
    let table = table.map_err(|error| error.to_string())?;
    let mut values = Vec::new();
    for number in 0..table.block_count() {
        let block = table.block(number).map_err(|error| error.to_string())?;
        values.extend((0..table.cells(number).len()).map(|place| block.value(place).0));
    }
    Ok(values)
}

#[test]
fn any_changed_or_missing_byte_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let tables = built(&game("field"), Scope::Whole, Some(folder.path()));
    let bytes = fs::read(tables.path(Slice::parse(SLICE).unwrap())).unwrap();
    assert!(read(&tables, bytes.clone()).is_ok());
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        for damaged in [changed, bytes[..place].to_vec()] {
            assert!(read(&tables, damaged).unwrap_err().contains("b3-w3-x.qjt: "), "byte {place}");
        }
    }
    let foreign = read(&Tables::new(game("four"), None), bytes);
    assert!(foreign.unwrap_err().contains("other rules"));
}

fn builder(tables: &Tables, keep: Keep) -> Builder<'_> {
    Builder { tables, recipe: Default::default(), keep, job: &super::JOB }
}

#[test]
fn long_distances_survive_packing() {
    let (tables, slice) = (Tables::new(game("four"), None), Slice::parse(SLICE).unwrap());
    let index = Index::new(tables.game(), slice, tables.symmetries().clone());
    let values: Vec<_> = (0..index.len()).map(|cell| (cell / 17) as u16).collect();
    let table =
        builder(&tables, Keep::InMemory).table_of(slice, &index, &values, ResultCounts::default()).unwrap();
    assert_eq!(read(&tables, table.bytes().into()), Ok(values));
}

#[test]
fn verify_finds_a_wrong_value_behind_right_checksums() {
    let (folder, slice) = (tempfile::tempdir().unwrap(), Slice::parse(SLICE).unwrap());
    let tables = built(&game("field"), Scope::Whole, Some(folder.path()));
    let (table, path) = (tables.open(slice).unwrap(), tables.path(slice));
    let mut values = read(&tables, fs::read(&path).unwrap()).unwrap();
    values[100] += 2;
    builder(&tables, Keep::InFolder)
        .table_of(slice, table.index(tables.game()).unwrap(), &values, table.tally)
        .unwrap();
    let error = verify(&Tables::new(game("field"), Some(folder.path())), &[slice]).unwrap_err();
    assert!(error.to_string().contains("is stored as"), "{error}");
}

/// Files that users have built must go on opening. These bytes may never be replaced.
#[test]
fn a_file_of_the_first_version_still_reads() {
    let tables = built(&game("field"), Scope::Whole, None);
    let (game, slice) = (tables.game(), Slice::parse(SLICE).unwrap());
    let bytes = include_bytes!("field-b3-w3-x.v1");
    let mut old = Tables::new(game.clone(), None);
    old.add(Tablebase::new(bytes, &old.path(slice), game, slice, old.symmetries()).unwrap());
    let sets = || (0..1u128 << 9).filter(|set| set.count_ones() == 3);
    for men in sets()
        .flat_map(|black| sets().filter(move |white| black & white == 0).map(move |white| [black, white]))
    {
        let position = qiju_core::game::Position { men, turn: Side::White, ..game.spec().start };
        assert_eq!(old.probe(&position), Some(tables.probe(&position).unwrap()));
    }
}

#[test]
fn names_are_read_only_as_they_are_written() {
    let name = "b1-w2-h3-i4-s2-a5-c1-q17-o";
    assert_eq!(Slice::parse(name).unwrap().to_string(), name);
    for name in ["", "b3-w3", "w3-b3-x", "b03-w3-x", "b3-w3-h0-x", "b200-w3-x", "b3-w64-i64-a9-x", "棋"] {
        assert_eq!(Slice::parse(name), None, "{name}");
    }
}

#[test]
fn portable_bit_moves_close_and_open_gaps() {
    let (taken, set, packed) = (0b0100_1001 | 1 << 63, 0b1011_0010 | 1 << 62, 0b1_1101 | 1 << 59);
    assert_eq!(squeeze_out(Portable, set, taken), packed);
    assert_eq!(spread_around(Portable, packed, taken), set);
}
