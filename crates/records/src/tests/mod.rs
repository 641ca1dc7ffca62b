mod apps;
mod saved;
mod sheets;

use std::sync::Arc;

use qiju_core::game::Family;
use qiju_core::notation::{write_moves, write_position};
use qiju_core::variant::{Variant, all_games, built_in_game};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::error::{MAX_NESTING, MAX_RECORD_BYTES};
use super::*;

fn game(id: &str) -> Arc<Variant> {
    Arc::new(built_in_game(id).unwrap())
}

fn read(id: &str, bytes: impl Into<Vec<u8>>) -> Vec<Result<Record, String>> {
    RecordReader::of_bytes("f", bytes, game(id))
        .map(|entry| entry.into_record().map_err(|error| error.to_string()))
        .collect()
}

fn only(id: &str, bytes: impl Into<Vec<u8>>) -> Record {
    let mut records = read(id, bytes);
    assert_eq!(
        records.len(),
        1,
        "{:?}",
        records.iter().map(|record| record.as_ref().err()).collect::<Vec<_>>()
    );
    records.remove(0).unwrap()
}

/// Each record's moves, or its error.
fn moves(id: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let text = |Record { line, .. }| write_moves(&line.spec().layout, line.moves()).join(" ");
    read(id, bytes).into_iter().map(|record| record.map_or_else(|cause| cause, text)).collect()
}

fn warnings(id: &str, text: &str) -> String {
    RecordReader::of_bytes("f", text, game(id))
        .flat_map(|entry| entry.warnings)
        .collect::<Vec<_>>()
        .join("\n")
}

fn result(record: &Record) -> String {
    record.result().map(|result| result.to_string()).unwrap_or_default()
}

fn random_record(mut line: GameLine, random: &mut Pcg64) -> Record {
    const NAMES: [&str; 9] =
        ["</script>", "a]b", "=1+1", "back\\", "%5D 100%", "x;)(;GM[2]", "李明", "\"] {x", "René (FR)"];
    for ply in 0..random.random_range(1..120) {
        if ply == 7 && random.random() && line.outcome().is_none() {
            line = GameLine::starting_at(line.variant().clone(), *line.position());
        }
        line.legal_moves().choose(random).into_iter().for_each(|&played| line.play(played).unwrap());
    }
    let mut record = Record::new(line);
    let mut name = || NAMES.choose(random).unwrap().to_string();
    (record.about.players, record.about.place) = ([name(), name()], name());
    record.about.comment = format!("{}\n(;GM[Othello] {}", name(), name());
    let given_up = GameResult::with_black_lead(-12.0, Cause::Resignation);
    record.about.result = Some(record.result().unwrap_or(given_up));
    record
}

#[test]
fn random_games_come_back_whole_from_every_format() {
    let (random, othello) = (&mut Pcg64::seed_from_u64(1), game("othello"));
    for variant in all_games().map(Arc::new) {
        let records: Vec<_> =
            (0..20).map(|_| random_record(GameLine::new(variant.clone()), random)).collect();
        check_round_trips(&records, &othello, variant.spec().family == Family::Othello);
    }
}

fn othello_file(id: &str, board: &str, winner: &str) -> Arc<Variant> {
    let text = format!("id = '{id}'\nfamily = 'othello'\nboard = '{board}'\nwinner = '{winner}'");
    Arc::new(Variant::from_toml(&text).unwrap())
}

#[test]
fn games_on_any_shape_come_back_and_are_never_taken_for_others() {
    let (random, long) = (&mut Pcg64::seed_from_u64(2), "-".repeat(22));
    let files = [
        othello_file("othello", "##-##/#-OX#/--XO-/#---#/##-##", "more"),
        othello_file("reversi", "#---/-OX-/-XO-/----", "fewer"),
        othello_file("long", &format!("{long}----/{long}-OX-/{long}-XO-/{long}----"), "more"),
    ];
    for variant in files {
        let records: Vec<_> =
            (0..10).map(|_| random_record(GameLine::new(variant.clone()), random)).collect();
        check_round_trips(&records, &variant, false);
        for format in [Format::Sgf, Format::Pgn] {
            let text = format.write(&records[0], &mut Lost::default()).unwrap();
            assert!(moves("othello", text)[0].contains("with --game"), "{format:?}");
        }
        let usual = RecordReader::of_bytes("f", "(;GM[2];B[fe])", variant).next().unwrap().record.unwrap();
        assert!(usual.line.spec().is_same_game(game("othello").spec()));
    }
}

#[test]
fn blocked_squares_come_back_from_every_format_but_ggf() {
    let random = &mut Pcg64::seed_from_u64(3);
    for variant in ["othello", "othello-6", "othello-10", "othello-octagon", "anti-othello"].map(game) {
        let text = write_position(variant.spec(), &variant.spec().start).replacen('-', "+", 3);
        let line = GameLine::starting_at(variant.clone(), variant.parse_position(&text).unwrap());
        let records: Vec<_> = (0..5).map(|_| random_record(line.clone(), random)).collect();
        check_round_trips(&records, &game("othello"), false);
    }
    let framed = only("othello-4", "+----+\n|+--+|\n|-OX-|\n|-XO-|\n+ - - -\n+----+\nX");
    assert_eq!(write_position(framed.line.spec(), framed.line.position()), "+--+/-OX-/-XO-/+--- X");
}

/// The records are of one game. The formats that name it are read with the game `chosen`.
fn check_round_trips(records: &[Record], chosen: &Arc<Variant>, suit_ggf: bool) {
    let variant = records[0].line.variant();
    for format in [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript, Format::Obf] {
        let is_held = format != Format::Ggf || suit_ggf;
        let mut lost = Lost::default();
        let text =
            records.iter().map(|record| format.write(record, &mut lost)).collect::<Result<String, _>>();
        assert_eq!(text.is_ok(), is_held);
        let Ok(text) = text else { continue };
        let is_named = matches!(format, Format::Sgf | Format::Ggf | Format::Pgn);
        let again: Vec<_> =
            RecordReader::of_bytes("f", text, if is_named { chosen } else { variant }.clone()).collect();
        assert_eq!(again.len(), records.len(), "{} {format:?}", variant.spec().id);
        for (entry, record) in again.into_iter().zip(records) {
            assert_eq!(entry.warnings, [""; 0]);
            let mut again = entry.into_record().unwrap();
            if lost.0.contains("margins that are no count of discs") {
                let winner = |record: &Record| record.result().map(|result| (result.winner, result.cause));
                assert_eq!(winner(&again), winner(record));
                again.about.result = record.about.result;
            }
            assert_eq!(again.line.position(), record.line.position());
            assert!(format == Format::Obf || again.line.positions() == record.line.positions());
            assert!(!is_named || again.about == record.about, "{:?}\n{:?}", again.about, record.about);
        }
    }
}

#[test]
fn transcripts_read_alike_however_they_are_typed() {
    let forms = [
        "f5d6c3d3c4",
        "F5 D6, C3 d3 c4  33-31",
        "1. f5 d6 2. c3 d3 3. c4",
        "Club night\n\n1. f5 d6\r\n2. c3 d3\r\n3. c4\r\n",
        "f5\nd6\nc3\nd3\nc4\n",
        "f5d6\rc3d3c4\r",
        "f5-d6-c3-d3-c4",
        "１．ｆ５　Ｄ６，ｃ３、ｄ３ ｃ４；虎",
    ];
    for form in forms {
        assert_eq!(moves("othello", form), ["f5 d6 c3 d3 c4"], "{form}");
    }
    assert_eq!(moves("othello", "f5d6\nf5f6\nd3\n"), ["f5 d6", "f5 f6", "d3"]);
    let passing = "a2 a1 c4 d2 d1 d4 d3 a3 b1 c1 pass b4 a4";
    for form in [
        passing.to_owned(),
        passing.replace("pass", ""),
        passing.replace("pass", "PA"),
        passing.replace("pass", "--"),
    ] {
        assert_eq!(moves("othello-4", form), [passing]);
    }
}

#[test]
fn a_bad_game_costs_only_itself() {
    let found = moves(
        "othello",
        "f5d6\nf5a1\n1. f5 d6\n2. c3 a1\n3. c4 f4\n1. d3\n(;GM[Othello]TY[8]B[f5]W[d\n(;GM[2];B[fe]\n;W[aa])\nc4",
    );
    let flips_nothing = "illegal move: white cannot play a1: it flips no disc (move 2)";
    let expected = [
        "f5 d6",
        &format!("f:2: {flips_nothing}"),
        "f:4: illegal move: white cannot play a1: it flips no disc (move 4)",
        "d3",
        "f:7: the record is cut short: a ']' is missing",
        &format!("f:9: {flips_nothing}"),
        "c4",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_board_may_be_typed_row_by_row() {
    let forms = [
        "----\n-OX-\n-XXX\n----\nO\n",
        "  A B C D\n1 . . . . 1\n2 . W B . 2\n3 . B B B 3\n4 . . . . 4\n  A B C D\n\nWhite to move\n",
        "Problem one\n|-|-|-|-|\n|-|o|*|-|\n|-|*|*|*|\n|-|-|-|-| O",
        "白方走\n－－－－\n－○●－\n－●●●\n－－－－\n",
    ];
    for form in forms {
        let Record { line, .. } = only("othello-4", form);
        assert_eq!(write_position(line.spec(), line.position()), "----/-OX-/-XXX/---- O", "{form}");
    }
    let found = moves("othello-4", "----\n-OX-\n-XO-\n----\n\n----\n-OX\n-XO-\n----\nX\n----\n-OX-\n");
    assert!(found[0].starts_with("f:1: the board does not say who is to move"), "{found:?}");
    assert!(found[1].starts_with("f:7: expected 4 of X, O or - in row 2"), "{found:?}");
    assert!(found[2].starts_with("f:11: the board has 2 rows, not 4"), "{found:?}");
}

#[test]
fn names_read_alike_in_every_encoding() {
    for (name, legacy) in [("朱镕基", encoding_rs::GBK), ("Amédée", encoding_rs::WINDOWS_1252)] {
        let text = format!("(;GM[2]\r\nPB[{name}]PW[x];B[fe])");
        let wide = |order: fn(u16) -> [u8; 2], mark| {
            format!("{mark}{text}").encode_utf16().flat_map(order).collect()
        };
        let forms: [Vec<u8>; 4] = [
            format!("\u{feff}{text}").into(),
            legacy.encode(&text).0.into(),
            wide(u16::to_le_bytes, "\u{feff}"),
            wide(u16::to_be_bytes, "\u{feff}"),
        ];
        for form in forms {
            assert_eq!(only("othello", form).about.players, [name, "x"]);
        }
        assert!(moves("othello", wide(u16::to_le_bytes, ""))[0].ends_with("needs --encoding"));
    }
    // The encoding is settled once, so a line in another one far on is pointed out.
    let mixed = ["(;GM[2]PB[朱镕基])\n".repeat(5000).as_bytes(), b"(;GM[2]PB[\xd6\xec])"].concat();
    let last = RecordReader::of_bytes("f", mixed, game("othello")).last().unwrap();
    assert!(last.warnings[0].starts_with("line 5001 has bytes that are not UTF-8"));
    // In Shift JIS the second byte of 表 is a backslash.
    let declared = encoding_rs::SHIFT_JIS.encode("(;GM[2]CA[Shift_JIS]\nPB[表];B[fe])").0;
    assert_eq!(only("othello", declared).about.players[0], "表");
}

#[test]
fn sgf_gives_its_main_line_and_says_what_it_leaves() {
    let record =
        only("othello", "(\n;GaMe[2]SZ[8]RE[W+Resign]GN[x](;B[fe]BL[3];W[df](;B[cc])(;B[ce]))(;B[dc]))");
    assert_eq!(write_moves(&record.line.spec().layout, record.line.moves()), ["f5", "d6", "c3"]);
    assert_eq!(record.about.result, Some(GameResult::by(Some(Side::White), Cause::Resignation)));
    assert_eq!(Vec::from_iter(&record.about.unread), ["SGF's 'BL' on moves", "variations"]);
    let mut lost = Lost::default();
    Format::Ggf.write(&record, &mut lost).unwrap();
    assert_eq!(Vec::from_iter(lost.0), ["SGF's 'GN'"]);
}

#[test]
fn goguis_clicks_become_moves() {
    assert_eq!(moves("tiger", "(;FF[4]AP[GoGui:1.6]SZ[9];B[ce];W[];B[ag];W[bf];W[be])"), ["c5-a3 b4-b5"]);
}

#[test]
fn a_record_of_other_rules_is_refused() {
    for (text, cause) in [
        ("(;GM[1]SZ[19];B[dd])", "GM[1] is not a game of qiju's"),
        ("(;GM[village.toml])", "unknown game 'village.toml'"),
        ("(;GM[six]QH[0])", "other rules of six"),
        ("(;GM[2]SZ[12])", "no Othello on a board of size '12'"),
        (
            "(;GM[tiger]QP[X/XX-/-----/-4-4-/-----/-4-4-/-----/---/- X])",
            "black has 3 men, but starts with only 1",
        ),
    ] {
        assert!(moves("othello", text)[0].contains(cause), "{:?}", moves("othello", text));
    }
}

#[test]
fn limits_refuse_one_record_and_spare_the_next() {
    let nested = |depth: usize| format!("(;GM[2]{}{}\nf5", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(moves("othello", nested(MAX_NESTING)), ["", "f5"]);
    let large = format!("(;GM[2]C[{}])\nf5", "x".repeat(MAX_RECORD_BYTES));
    for (text, cause) in [
        (nested(100 * MAX_NESTING), "nested deeper"),
        (large, "larger"),
        ("f5".repeat(99_000) + "\nf5", "longer"),
    ] {
        let found = moves("othello", text);
        assert!(found.len() == 2 && found[0].contains(cause) && found[1] == "f5", "{cause}: {}", found.len());
    }
    assert_eq!(read("othello", "(;GM[2];B[fe])".repeat(20_000)).iter().flatten().count(), 20_000);
}

#[test]
fn a_result_is_checked_against_the_board_and_the_komi() {
    let warnings = |tags: &str| {
        let moves = "B[a2]W[a1]B[c4]W[d2]B[d1]W[d4]B[d3]W[a3]B[b1]W[c1]B[pa]W[b4]B[a4]";
        RecordReader::of_bytes("f", format!("(;GM[Othello]TY[4]{tags}{moves};)"), game("othello"))
            .next()
            .unwrap()
            .warnings
    };
    assert!(warnings("RE[-2.00]").is_empty() && warnings("KM[-3.133]RE[+1.13]").is_empty());
    assert_eq!(warnings("RE[+4]"), ["the result is recorded as B+4, but the game ends W+2"]);
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let header = |games: u8, names: u8| vec![20, 20, 1, 1, games, 0, 0, 0, names, 0, 0xe3, 7, 8, 0, 24, 0];
    let padded = |bytes: &[u8], width: usize| [bytes, &vec![0; width - bytes.len()]].concat();
    let (folder, played) = (tempfile::tempdir().unwrap(), padded(&[0, 0, 1, 0, 0, 0, 40, 30, 56, 64], 68));
    let path = folder.path().join("games.wtb");
    std::fs::write(&path, [header(3, 0), played.clone(), padded(&[0, 0, 0, 0, 0, 0, 0, 0, 11], 68)].concat())
        .unwrap();
    let names = || load(&path, 1, game("othello")).unwrap().about.players;
    assert_eq!(names(), ["player 1", "player 0"]);
    std::fs::write(
        folder.path().join("wthor.jou"),
        [header(0, 2), padded(b"A", 20), padded(b"Ren\xe9", 20)].concat(),
    )
    .unwrap();
    assert_eq!(names(), ["René", "A"]);
    assert_eq!(load(&path, 1, game("othello")).unwrap().result().unwrap().to_string(), "B+16");
    let found = moves("othello", std::fs::read(&path).unwrap());
    assert_eq!(found[0], "f5 d6");
    assert!(
        found[1].starts_with("f: game 2: illegal move") && found[2] == "f: it ends after 2 of its 3 games",
        "{found:?}"
    );
}
