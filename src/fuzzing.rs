//! What the targets in `fuzz/` do with their bytes. Each may refuse them, but must not panic or hang.
//!
//! A stored file's checksum would turn nearly every input away, so those targets go past it.

use std::sync::{Arc, LazyLock};

use qiju_core::container::Trained;
use qiju_core::folk::Folk;
use qiju_core::notation::write_position;
use qiju_core::othello::network::flat::{FlatNetwork, Inputs};
use qiju_core::othello::network::pooled::PooledNetwork;
use qiju_core::othello::network::{Evaluation, Network, Shape, phase_count};
use qiju_core::othello::{ErrorModel, Fitted, OthelloEvaluator, Patterns};
use qiju_core::render::{svg, terminal};
use qiju_core::search::{Goal, Limits};
use qiju_core::variant::{GameLine, Variant, all_games, built_in_game};
use qiju_core::{folk, render};
use qiju_engine::book::BOOK;
use qiju_engine::{Engine, Knowledge, Options, Weights};
use qiju_records::{Format, Lost, RecordReader};

use crate::protocol::{Protocol, Session};

static GAMES: LazyLock<Vec<Arc<Variant>>> = LazyLock::new(|| all_games().map(Arc::new).collect());

/// The first byte chooses the game.
fn game_and_rest(bytes: &[u8]) -> (Arc<Variant>, &[u8]) {
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    (GAMES[usize::from(first) % GAMES.len()].clone(), rest)
}

fn small_engine(line: GameLine) -> Engine {
    let limits = Limits { depth: Some(3), nodes: Some(300), ..Limits::default() };
    Engine::new(line, Options { threads: 1, hash_mib: 1, limits, seed: Some(0), ..Options::default() })
        .unwrap()
}

/// Whatever is accepted can be drawn and searched.
fn exercise(line: GameLine) {
    let (spec, position, legal) = (line.spec(), line.position(), line.legal_moves());
    render::draw(spec, position);
    terminal::draw(spec, position, &terminal::Marks { last: None, legal: &legal, scores: &[] });
    let mut engine = small_engine(line.clone());
    let report = engine.search(Goal::Best, engine.limits(), 2, &|| false, &mut |_| {});
    assert_eq!(report.best().is_some_and(|best| legal.contains(&best)), !legal.is_empty());
    svg::draw(spec, position, None, &report.first_moves().collect::<Vec<_>>());
}

pub fn positions(bytes: &[u8]) {
    let (variant, text) = game_and_rest(bytes);
    if let Ok(position) = variant.parse_position(&String::from_utf8_lossy(text)) {
        assert_eq!(variant.parse_position(&write_position(variant.spec(), &position)).unwrap(), position);
        exercise(GameLine::starting_at(variant, position));
    }
}

/// Whatever is read can be written, and then reads the same.
pub fn records(bytes: &[u8]) {
    let (variant, bytes) = game_and_rest(bytes);
    for record in RecordReader::of_bytes("first", bytes, variant).filter_map(|entry| entry.record.ok()) {
        for format in [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript] {
            let Ok(text) = format.write(&record, &mut Lost::default()) else { continue };
            let again: Vec<_> =
                RecordReader::of_bytes("second", &*text, record.line.variant().clone()).collect();
            assert_eq!(again.len(), 1, "{text}");
            let again = again[0].record.as_ref().unwrap_or_else(|cause| panic!("{cause}: {text}"));
            assert_eq!(again.line.positions(), record.line.positions(), "{text}");
            // In PGN, a name of "?" is no name.
            assert!(
                matches!(format, Format::Pgn | Format::Transcript)
                    || again.about.players == record.about.players,
                "{text}"
            );
        }
    }
}

pub fn game_files(bytes: &[u8]) {
    if let Ok(game) = Folk::from_toml(&String::from_utf8_lossy(bytes)) {
        exercise(GameLine::new(Arc::new(Variant::Folk(Box::new(game)))));
    }
}

/// Leaves out the lines that could name a file or ask for the machine's memory, and stops every search.
pub fn protocols(bytes: &[u8]) {
    let (variant, bytes) = game_and_rest(bytes);
    let Some((&kind, bytes)) = bytes.split_first() else { return };
    let is_harmless = |line: &&[u8]| {
        let letters: String = String::from_utf8_lossy(line).to_lowercase().replace(char::is_control, "");
        let words = ["tables", "hash", "threads", "loadsgf", "set_game", "value"];
        !words.iter().any(|word| letters.contains(word))
    };
    let lines = bytes.split(|&byte| byte == b'\n').filter(is_harmless).take(200);
    let script: Vec<u8> =
        lines.flat_map(|line| [line, b"\n"]).chain([&b"stop\nping 1\n"[..]]).flatten().copied().collect();
    let protocol = [Protocol::Gtp, Protocol::GoGui, Protocol::NBoard, Protocol::Ugi][usize::from(kind) % 4];
    let session = Session { engine: small_engine(GameLine::new(variant)), protocol: Some(protocol) };
    session.serve(std::io::Cursor::new(script), std::io::sink()).unwrap();
}

/// The bytes are the start of a payload that is otherwise that of blank weights.
pub fn weights(bytes: &[u8]) {
    let Some((&first, bytes)) = bytes.split_first() else { return };
    let variant = built_in_game(["othello-4", "tiger"][usize::from(first & 1)]).unwrap();
    let (format, blank) = match &variant {
        Variant::Othello(game) if first & 4 != 0 => {
            let geometry = game.geometry();
            let evaluation = match first & 8 {
                0 => Evaluation::Flat(FlatNetwork::zeroed(Inputs::usual(geometry), phase_count(geometry))),
                _ => Evaluation::Pooled(PooledNetwork::zeroed(geometry, Shape::usual(geometry))),
            };
            let network = Network { evaluation, work: None };
            let payload = Fitted::Network(Box::new(network)).encode(ErrorModel::UNMEASURED);
            (OthelloEvaluator::<u64>::FORMAT, payload)
        }
        Variant::Othello(game) => (
            OthelloEvaluator::<u64>::FORMAT,
            vec![0; 26 + 2 * Patterns::new(game.geometry()).parameter_count()],
        ),
        Variant::Folk(game) if first & 4 != 0 => {
            let network = folk::network::Network::zeroed(game, folk::network::Inputs::usual(game));
            let weights = folk::Weights { sum: folk::Sum::untrained(game), network: Some(network.into()) };
            (folk::Weights::FORMAT, weights.encode())
        }
        _ => (folk::Weights::FORMAT, vec![0; size_of::<folk::Sum>()]),
    };
    let mut payload = bytes.to_vec();
    if first & 2 == 0 {
        payload.extend(blank.iter().skip(bytes.len()));
    }
    let file = stored(format, &variant, &payload);
    if let Ok(knowledge) = Knowledge::new(&variant, Weights::File(file.path().to_owned()), None) {
        play_out(variant, knowledge);
    }
}

pub fn books(bytes: &[u8]) {
    let variant = built_in_game("othello-4").unwrap();
    let _ = BOOK.unpack(variant.spec().rules_hash, bytes);
    if let Ok(knowledge) = Knowledge::new(&variant, Weights::None, Some(stored(BOOK, &variant, bytes).path()))
    {
        play_out(variant, knowledge);
    }
}

fn stored(
    format: qiju_core::container::Format,
    variant: &Variant,
    payload: &[u8],
) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    let packed =
        qiju_core::container::Format { compression: 1, ..format }.pack(variant.spec().rules_hash, payload);
    std::fs::write(&file, packed.unwrap()).unwrap();
    file
}

/// The engine finds a move until the game is over, or for as long as the smallest Othello can last.
fn play_out(variant: Variant, knowledge: Knowledge) {
    let mut engine = small_engine(GameLine::new(Arc::new(variant)));
    engine.set_knowledge(knowledge);
    while engine.line().moves().len() < 24 && engine.line().outcome().is_none() {
        assert!(engine.play_best(&|| false).is_some());
    }
}

#[cfg(fuzzing)]
pub fn tables(bytes: &[u8]) {
    qiju_tablebase::fuzzing::read(bytes);
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// A taste of fuzzing: each sample, and many copies with a few bytes changed, moved or lost.
    fn survive(target: fn(&[u8]), samples: &[&[u8]], rounds: usize) {
        let mut random = Pcg64::seed_from_u64(1);
        for round in 0..rounds {
            let mut bytes = samples[round % samples.len()].to_vec();
            for _ in 0..round / samples.len() % 4 {
                let [at, from] = [(); 2].map(|()| random.random_range(0..bytes.len()));
                match random.random_range(0..4) {
                    0 => bytes[at] = random.random(),
                    1 => bytes[at] = bytes[from],
                    2 => bytes.insert(at, bytes[from]),
                    _ => drop(bytes.remove(at)),
                }
            }
            target(&bytes);
        }
    }

    #[test]
    fn every_target_survives_damaged_samples() {
        survive(
            positions,
            &[b"\x05----/-OX-/-XO-/---- X", b"\x13XXX/+O-/---/------/---/---/--- O 6 7"],
            2000,
        );
        survive(
            records,
            &[
                b"\0(;GM[Othello]PB[a%5Db]TY[4]RE[-2:r]BO[4 ---- -O*- -*O- ---- *]B[A2//7.50]W[A1/1];)",
                b"\0(;GM[2]SZ[8]PB[a\\]b]AB[ed][de]AW[dd][ee];B[fe]C[x](;W[df])(;W[ff]))",
                b"\x05a b c d\n1 ----\n2 -OX-\n3 -XO-\n4 ----\nBlack to move\n1. a2 a1\n2. c4\n",
            ],
            6000,
        );
        survive(game_files, &[include_bytes!("../assets/games/01-ox-horn.toml")], 1000);
        survive(
            protocols,
            &[
                b"\x09\x01play b c5\ngenmove w\ngenmove b\nundo\nqiju-scores\ngogui-rules_board\n",
                b"\x05\x02set depth 2\nmove a2/1/2\nhint 3\ngo\nanalyze\nlearn\n",
                b"\x06\x03position startpos moves a1-b2\ngo p2time 50 p2inc 1\nquery result\n",
            ],
            300,
        );
        survive(
            weights,
            &[
                b"\0\x06\x01 some weights",
                b"\x01 other weights",
                b"\x04\0\x02 a network, and the first of its error model",
            ],
            200,
        );
        survive(books, &[b"\x00\x04\x02\0\0\0\0\0\x00\x02\x04\0\0\0\0\0\x80\0\x01\x01"], 200);
    }
}
