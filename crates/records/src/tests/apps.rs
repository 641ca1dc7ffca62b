//! Made-up games as Sanmill, NineChess, Othello Sensei, Reversatile, Egaroucid and `baghchal` save them.

use super::*;

fn one_by_one(id: &str, text: &str) -> Vec<usize> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let entries = RecordReader::open(file.path(), game(id), Lines::StandAlone);
    entries.map(|entry| entry.record.unwrap().line.moves().len()).collect()
}

#[test]
fn numbered_moves_are_one_game_without_tags_too() {
    for text in [
        " 1.    d7    a1\r\n 2.    a7    d1\r\n 3.    g7xa1    b2\r\n",
        "1. d7 a1\n\n2. a7 d1\n\n3. g7xa1 b2\n",
        "1) d7 a1\n2) a7 d1\n3) g7xa1 b2\n",
        "{Club\nevening} 1. d7 a1\n2. a7 d1\n3. g7xa1 b2 *",
        "{Club} 1. d7 a1 2. a7 d1 3. g7!xa1 b2",
        "1. d7 {[%eval 1]; usual} a1 (1... d6\n2. a7)\n2. a7 d1 3.\ng7 $14xa1\nb2 1-0",
    ] {
        assert_eq!(moves("morris", text), ["d7 a1 a7 d1 g7xa1 b2"], "{text}");
        assert_eq!(one_by_one("morris", &format!("{text}\n{text}")), [6, 6], "{text}");
    }
    assert_eq!(one_by_one("othello", "1. f5d6\n2. f5f6e6\n3. f5f4"), [2, 3, 2]);
    assert_eq!(moves("othello", "{My games}\nf5d6\n1. f5 f6 Diagonal\nd3"), ["f5 d6", "f5 f6", "d3"]);
}

#[test]
fn a_game_may_end_before_its_last_victim_is_taken() {
    let resigned = "[Variant \"Nine Men's Morris\"]\n1. d7 a1 2. a7 d1 3. g7 1-0";
    let record = only("othello", resigned);
    assert_eq!((record.line.moves().len(), &*result(&record)), (4, "B+"));
    assert!(warnings("othello", resigned).contains("'g7', is left out"));
    assert!(moves("othello", resigned.replace("1-0", "b2"))[0].contains("illegal move"));

    let double_mill = |whites: &str| format!("-XX/X--/OOO/X----X/X-{whites}/---/XXX X 0 0 moves b2-a1xc3");
    assert_eq!(result(&only("twelve-three", double_mill("-"))), "B+");
    assert!(moves("twelve-three", double_mill("O"))[0].contains("illegal move"));
}

#[test]
fn sanmills_names_stand_only_for_the_games_that_it_plays() {
    let pgn = |variant: &str| format!("[Variant \"{variant}\"]\n1. d7 a1 *");
    for (variant, id, warning) in [
        ("Cheng San Qi", "three", ""),
        ("Cham Gonu", "castle", ""),
        ("Morabaraba", "morabaraba", "may not step straight back"),
        ("Twelve Men's Morris", "morabaraba", "loses on a full board"),
    ] {
        let (record, said) = (only("othello", pgn(variant)), warnings("othello", &pgn(variant)));
        assert!(
            record.line.spec().id == id && said.contains(warning) && said.is_empty() == warning.is_empty()
        );
        let written = Format::Pgn.write(&record, &mut Lost::default()).unwrap();
        assert_eq!(written.contains("[Variant "), warning.is_empty(), "{written}");
        assert_eq!((&*only("othello", &*written).line.spec().id, &*warnings("othello", &written)), (id, ""));
    }
    assert!(moves("othello", pgn("Dooz"))[0].contains("unknown game"));
    assert!(warnings("castle", &pgn("Dooz")).contains("read as castle, whose rules may differ"));
}

#[test]
fn sgf_may_give_points_for_a_result() {
    for (points, read) in [("1-0", "B+"), ("0-1", "W+"), ("1/2-1/2", "0")] {
        assert_eq!(result(&only("othello", format!("(;GM[2]RE[{points}];B[fe])"))), read);
    }
}

#[test]
fn sensei_and_reversatile_describe_their_transcripts() {
    let sensei = |discs: u8| {
        format!(
            "f5d6\nRound: 2\nBlack: Ann\nWhite: B. Ob; Jr\nTournament: Cup\nYear: 2021\nBlack disks: {discs}\n\
             White disks: {}\nNotes: lost on time\nc3 was next\n",
            64 - discs
        )
    };
    let games: Vec<_> = read("othello", sensei(20) + &sensei(0)).into_iter().map(Result::unwrap).collect();
    let about = &games[0].about;
    assert_eq!([&about.players[1], &about.event, &about.date], ["B. Ob; Jr", "Cup", "2021"]);
    assert_eq!(about.comment, "round 2\nlost on time\nc3 was next");
    assert_eq!(games.iter().map(result).collect::<Vec<_>>(), ["W+24", ""]);

    for [date, sequence] in
        [["Date", "Move sequence"], ["Дата", "Последовательность ходов"], ["日付", "棋譜"]]
    {
        let mail = format!(
            "Reversatile (id=de.earthlingz.oerszebra)\r\n{date}: Mon Mar 04 10:00:00 GMT+01:00 2024\r\n\r\n\
             {sequence}: f5d6c3\r\n\r\nPlayer  (B)  5:2  (W)  DroidZebra-1/1/1\n"
        );
        for record in read("othello", mail.repeat(2)).into_iter().map(Result::unwrap) {
            assert_eq!((record.player(Side::White), record.result()), ("DroidZebra-1/1/1", None));
            assert_eq!((record.line.moves().len(), record.about.iso_date()), (3, Some("2024-03-04".into())));
        }
    }
}

#[test]
fn egaroucid_saves_a_board_for_each_number_of_discs() {
    let mut line = GameLine::new(game("othello"));
    line.play_text("d3c3b3b2f5a3a1c1e3").unwrap();
    let mut saved = serde_json::json!({ "black_player": "Ann", "black_discs": 40, "white_discs": 24 });
    for position in line.positions() {
        let [own, other] =
            [position.turn, !position.turn].map(|side| (position.men[side.index()] as u64).reverse_bits());
        saved[position.filled().to_string()] = serde_json::json!({ "board_player": own, "board_opponent": other as i64, "player": position.turn.index() });
    }
    let record = only("othello", format!("{saved:#}"));
    assert_eq!(
        (record.line.moves(), record.player(Side::Black), &*result(&record)),
        (line.moves(), "Ann", "B+16")
    );
    saved.as_object_mut().unwrap().remove("6");
    assert!(moves("othello", saved.to_string())[0].contains("the board with 7 discs"));
}

#[test]
fn baghchal_names_a_point_by_its_row_and_its_column() {
    for text in [" 1. G54 Bx5553 2. G31 B1524", "1.G54 Bx5553\n2.G31 B1524# 0-1"] {
        assert_eq!(moves("bagh-chal", text), ["d5 e5-c5 a3 e1-d2"]);
    }
    for (fen, own) in [("B3B/5/2G2/5/B3B B 1", "O 19 0"), ("B3B/GGGGG/GGGGG/GGGGG/BGG1B G 31", "X 0 0")] {
        let Record { line, .. } = only("bagh-chal", fen);
        assert!(write_position(line.spec(), line.position()).ends_with(own));
    }
}

#[test]
fn a_board_of_ggf_may_stand_alone() {
    for board in ["[4 ---- -O*- -*O- ---- *]", "BO[4 -----O*--*O----- *]"] {
        assert_eq!(*only("othello-4", board).line.position(), game("othello-4").spec().start);
        assert!(moves("othello", board)[0].contains("name the game with --game"));
    }
}
