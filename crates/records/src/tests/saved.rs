//! Made-up games in the forms that other programs and sites write.

use super::*;

/// After f5.
const BOARD: &str = "---------------------------OX------XXX--------------------------";

fn position(id: &str, text: &str) -> String {
    let Record { line, .. } = only(id, text);
    write_position(line.spec(), line.position())
}

fn after(id: &str, moves: &str) -> String {
    let mut line = GameLine::new(game(id));
    line.play_text(moves).unwrap();
    write_position(line.spec(), line.position())
}

fn written(record: &Record, format: Format) -> (String, Vec<String>) {
    let mut lost = Lost::default();
    (format.write(record, &mut lost).unwrap(), Vec::from_iter(lost.0))
}

#[test]
fn a_board_may_be_followed_by_moves_or_by_an_annotation() {
    for form in ["O;D6C3", "O d6c3", "O moves d6 c3", "O 1. d6 2. c3", "White d6 c3 Tiger"] {
        assert_eq!(moves("othello", format!("{BOARD} {form}")), ["d6 c3"], "{form}");
    }
    assert_eq!(moves("othello", format!("{BOARD} O;D6")), ["d6"]);
    for form in ["O;", "O; d6", "O; D6C3", "O;d6", "O;D6:+0; F6:+0;", "O;Problem1", "0 % d6c3", "O Problem 1"]
    {
        assert_eq!(position("othello", &format!("{BOARD} {form}")), after("othello", "f5"), "{form}");
    }
    assert!(moves("othello", format!("{BOARD} O;A1"))[0].contains("illegal move"));
    assert!(moves("othello", format!("{BOARD}X White to move"))[0].starts_with("f:1: "));
}

#[test]
fn moves_may_have_signs_and_a_label_on_either_side() {
    for (form, label) in [
        ("+f5-d6+c3", ""),
        ("+f5-d6+c3: -04 10", "-04 10"),
        ("3\nF5d6C3      Tiger, the b3 line", "Tiger, the b3 line"),
        ("f5 d6 c3 虎", "虎"),
        ("Tiger: f5 d6 c3", "Tiger"),
        ("Tiger Opening f5d6c3", "Tiger Opening"),
        ("17,\"f5d6c3\",1", "17 1"),
    ] {
        assert_eq!(moves("othello", form), ["f5 d6 c3"], "{form}");
        assert_eq!(only("othello", form).about.comment, label);
    }
    for slip in
        ["f5 d6 3c", "f5 d6 c", "f5 d6 oops c3", "f5d6 cc3", "Tiger: f5d6a1", "x f5d6c3 y4", "1. 21 10"]
    {
        let found = moves("othello", format!("{slip}\nd3"));
        assert!(found.len() == 2 && found[0].starts_with("f:1: "), "{slip}: {found:?}");
    }
    assert_eq!(moves("othello", "Group A1, the best moves of 2020\nf5"), ["f5"]);
}

#[test]
fn a_board_may_be_pasted_from_a_console() {
    let forms = [
        ">\n  A B C D      BLACK     A  B  C  D\n1 - - - - 1   0:00.000  1 |  |  |  |  | 1\n\
         2 - O * . 2  White's turn (O)  2 |  |()|##|  | 2\n3 - * * * 3   3 |  |##|()| 1| 3\n\
         4 - . - . 4\n  A B C D      WHITE     A  B  C  D\n>\n",
        "  a b c d\n1 . . . .\n2 . O X .   WHITE to move\n3 . X X X   BLACK: 4 WHITE: 1\n4 . . . .\n",
        "  +---------+\n1 | - - - - |\n2 | - O X - |\n  +---------+\n3 | - X X X |\n4 | - - - - |\n  +---------+\nO",
        "   a b c d\n 1 - - - -\n 2 - O X -\n 3 - X X X\n 4 - - - -\n\n----/-OX-/-XXX/---- O\nwhite to move: d2 b4 d4\n",
    ];
    for form in forms {
        assert_eq!(position("othello-4", form), "----/-OX-/-XXX/---- O", "{form}");
    }
    let wide = moves("othello-4", "1 . . . .\n2 . O X . X   White to move\n3 . X X X\n4 . . . .\nO");
    assert!(wide[0].starts_with("f:2: expected 4 of X, O or - in row 2"), "{wide:?}");
}

#[test]
fn pgn_gives_its_main_line_and_a_bad_game_costs_only_itself() {
    let text = "[Event \"Open \"A\"\"]\r\n[Black \"a \\\\ b\"] [White \"?\"]\n[Date \"2020.1.??\"]\n[Result \"*\"]\n\n\
        {before} 1.f5 d6!? {two\n[lines \"x\"] 1-0\n[%emt 0:01:02.5]} 2.\n\nc3 (2. c5 (2. c4) f4) 2... d3 ; rest\n$1 0-1\n\
        [Event \"?\"]\n1. F5 F6\n2. A1\n[Event \"?\"]\n1. f5 {open\n[Event \"?\"]\n[Event \"?\"]\n1. d3 33-31\nc4";
    let found = moves("othello", text);
    assert_eq!(found[0], "f5 d6 c3 d3");
    assert!(found[1].starts_with("f:14: illegal move: black cannot play a1"), "{found:?}");
    assert_eq!(found[2..], ["f:15: the record is cut short: a '}' is missing", "", "d3", "c4"]);
    let Record { about, notes, .. } = read("othello", text).remove(0).unwrap();
    assert_eq!([about.event, about.date, about.comment], ["Open \"A\"", "2020-01", "before"]);
    assert_eq!(about.players, ["a \\ b", ""]);
    assert_eq!(about.result, Some(GameResult::by(Some(Side::White), Cause::Play)));
    assert_eq!((&*notes[1].comment, notes[1].seconds), ("two\n[lines \"x\"] 1-0", Some(62.5)));
    assert_eq!(Vec::from_iter(&about.unread), ["marks such as ! and ?", "variations"]);
}

#[test]
fn pgn_is_written_as_sites_and_edax_read_it() {
    let mut record = only("othello-4", "a2a1c4d2d1d4d3a3b1c1b4a4");
    record.notes.push(Note { score: Some(-1.5), seconds: Some(3.0), comment: "a}b".into() });
    let (text, lost) = written(&record, Format::Pgn);
    assert!(text.contains("[Result \"7-9\"]") && text.ends_with("6. -- b4 7. a4 7-9\n\n"), "{text}");
    assert!(text.contains("1. a2 {[%eval -1.5] [%emt 0:00:03] a)b} a1") && lost.len() == 1, "{text}");
    assert_eq!(only("othello", text).notes, [Note { comment: "a)b".into(), ..record.notes.remove(0) }]);
}

#[test]
fn fen_is_edaxs_in_othello_and_sanmills_in_the_mill_games() {
    let edaxs = "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1";
    let sanmills = "O*******/********/*@****O* b p p 2 7 1 8 0 0 0 0 0 0 0 0 1";
    for (id, fen, played) in [("othello", edaxs, "f5"), ("morris", sanmills, "a4 g7 d5")] {
        assert_eq!(position(id, fen), after(id, played));
        assert!(written(&only(id, fen), Format::Pgn).0.contains(&format!("[FEN \"{fen}\"]")));
    }
    assert!(moves("othello", sanmills)[0].contains("name the game with --game"));
    assert!(moves("morris", sanmills.replace("p p", "p r"))[0].contains("a man is still to be taken"));
}

#[test]
fn in_the_mill_games_points_may_be_numbers_and_white_moves_first() {
    let tags = "[White \"first\"]\n[Black \"second\"]\n[GameType \"70,0\"]\n\n";
    let played = "a7 b6 d7 d6 g7xb6 f6";
    for form in ["1. 1 4 2. 2 5 3. 3x4 6 1-0", "1. 1 4 2.\n2 5 3. 3x4\n6"] {
        assert_eq!(moves("morris", form), [played], "{form}");
    }
    for form in ["1. 1 4 2.\n2 5 3. 3 x4 6 1-0", "1. a7 b6 2. d7 d6 3. g7 {a mill} xb6 f6 1-0"] {
        let record = only("othello", format!("{tags}{form}"));
        assert_eq!(write_moves(&record.line.spec().layout, record.line.moves()).join(" "), played);
        assert_eq!(
            (record.player(Side::Black), record.result().unwrap().winner),
            ("first", Some(Side::Black))
        );
        assert!(written(&record, Format::Pgn).0.contains("[White \"first\"]"));
    }
}

#[test]
fn csv_has_a_game_in_each_row() {
    let text = "Club games\nid,Black,White,game_moves,result\n1,\"Li,\nMing\",B,f5d6,0-1\n\n,,,,\n2,C,D,f5a1,\n3,E,F,,\n4,G,H,d3";
    for delimiter in [",", ";", "\t"] {
        let text = text.replace(',', delimiter);
        let found = moves("othello", &*text);
        assert!(
            found[1].starts_with("f:7: illegal move") && found[2].starts_with("f:8: the row has neither")
        );
        assert_eq!([&found[0], &found[3]], ["f5 d6", "d3"]);
        let first = read("othello", text).remove(0).unwrap();
        assert_eq!((first.player(Side::White), first.result().unwrap().winner), ("B", Some(Side::White)));
    }
    assert_eq!(position("othello", &format!("position,score\n{BOARD} O,2")), after("othello", "f5"));
    let endless = format!("id,moves\n1,\"{}", "a ".repeat(MAX_RECORD_BYTES));
    assert!(moves("othello", endless)[0].contains("larger than the limit"));
}

#[test]
fn othello_quests_games_come_alone_in_messages_and_in_lists() {
    let game = r#"{"gtype":"reversix","created":"2024-05-06T07:08:09Z","players":[{"name":"a}","oldR":1500.4},{"id":"b"}],
        "position":{"startPos":"f5d6","moves":[{"t":1500,"m":"c3"},{"t":9,"s":"LOSE:RESIGN"}]}}"#;
    let record = only("othello", format!("5:::{{\"name\":\"x\",\"args\":[{game}]}}"));
    assert_eq!([record.player(Side::Black), record.player(Side::White)], ["a}", "b"]);
    assert_eq!((record.result().unwrap().to_string(), record.notes[2].seconds), ("B+R".into(), Some(1.5)));
    let many = vec![game.replace('\n', ""); 1_000].join(",");
    assert_eq!(moves("othello", format!("[{many}]")), ["f5 d6 c3"; 1_000]);
    let found = moves(
        "othello",
        format!("{{\"error\":1}}\n{{\"cut\n[\n{game}\n]\n{}", game.replace("reversix", "go9")),
    );
    assert!(found[0].contains("no game of Othello Quest") && found[1].contains("cut short"), "{found:?}");
    assert_eq!(found[2..], ["f5 d6 c3", "f:7: 'go9' is not a game of qiju's"]);
}

#[test]
fn edaxs_unfinished_games_have_no_result() {
    let sgf = "(;FF[4]GM[2]\nSZ[8]AB[e4][d5]AW[d4][e5]PL[B]\nRE[Void]\nB[f5];W[d6];\n)";
    let pgn = "[Date \"0.0.0\"]\n[Result \"*\"]\n\n 1. f5 d6\n{? wins -31-95} *";
    for text in [sgf, pgn, "(;GM[othello]RE[-127.000]TY[8]B[F5]W[D6];)", "(;GM[2]RE[W+127];B[fe];W[df])"] {
        let record = only("othello", text);
        assert_eq!((record.line.moves().len(), record.result()), (2, None), "{text}");
    }
}

#[test]
fn ggf_keeps_its_type_and_its_ending_or_says_so() {
    let record = only("othello", "(;GM[Othello]TY[s8r18]RE[+4.000:s]B[f5];)");
    let (text, lost) = written(&record, Format::Ggf);
    assert!(text.contains("TY[s8r18]RE[+4:s]") && lost.is_empty(), "{text}");
    assert_eq!(written(&record, Format::Sgf).1, ["GGF's 'RE:'", "GGF's 'TY'"]);
}

#[test]
fn sgf_gets_a_date_of_its_own_form_or_none() {
    for (given, date, losses) in [
        ("2003.12.15_12:33:18.MST", "DT[2003-12-15]", 1),
        ("951868799", "DT[2000-02-29]", 1),
        ("2020/1/2", "DT[2020-01-02]", 0),
        ("1996-05-06,07", "DT[1996-05-06,07]", 0),
        ("2019", "DT[2019]", 0),
        ("01/02/2020", "", 1),
        ("25/12/2020", "DT[2020-12-25]", 0),
        ("May 12, 2019", "DT[2019-05-12]", 0),
        ("20190512", "DT[2019-05-12]", 0),
        ("43597", "DT[2019-05-12]", 0),
        ("2020-13-01", "", 1),
    ] {
        let (text, lost) = written(&only("othello", format!("(;GM[Othello]DT[{given}]TY[8];)")), Format::Sgf);
        assert!(text.contains(&format!("PL[B]{date})")) && lost.len() == losses, "{given}: {text}");
    }
}

#[test]
fn a_declared_encoding_holds_for_its_own_game_even_where_the_bytes_could_be_utf_8() {
    let gbk = |text| encoding_rs::GBK.encode(text).0.into_owned();
    let text =
        [gbk("(;GM[2]CA[GBK]PB[谢伟])\n(;GM[2]PB[谢伟]\nCA[gb2312])\n"), "(;GM[2]PB[谢伟])".into()].concat();
    let names: Vec<_> =
        read("othello", text).into_iter().map(|record| record.unwrap().about.players).collect();
    assert_eq!(names, [["谢伟", ""]; 3]);
    assert_eq!(only("othello", "\u{feff}(;GM[2]CA[GBK]PB[谢伟])").about.players[0], "谢伟");
    assert_eq!(only("othello", gbk("[Black \"谢伟\"]\n[White \"王芳\"]\n*")).about.players, ["谢伟", "王芳"]);
}

#[test]
fn wthor_has_ten_by_ten_games_and_other_names_for_its_lists() {
    let folder = tempfile::tempdir().unwrap();
    let (mut games, mut names) = (vec![0; 16 + 104], vec![0; 16 + 20]);
    games[..16].copy_from_slice(&[20, 20, 1, 1, 1, 0, 0, 0, 0, 0, 0xe3, 7, 10, 0, 24, 0]);
    (games[24], names[16]) = (6 * 12 + 7, b'A');
    std::fs::write(folder.path().join("games.wtd"), games).unwrap();
    std::fs::write(folder.path().join("WTH.JOU"), names).unwrap();
    let Record { line, about, .. } = load(&folder.path().join("games.wtd"), 1, game("othello")).unwrap();
    assert_eq!(
        (write_moves(&line.spec().layout, line.moves()).concat(), &*about.players[0]),
        ("g6".into(), "A")
    );
}

#[test]
fn no_damage_to_a_file_makes_a_reader_panic() {
    let samples = [
        "[Event \"é\"]\n[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w\"]\n1... d6 {[%eval 1]} (f6) 2. c3! 1-0\n[Bläck \"x\"]",
        "[GameType \"70\"]\n1. 1 4 2. 2 5 3. 3 x4\nO*******/********/*@****O* b p p 2 7 1 8 0",
        "[{\"players\":[{\"name\":\"é\"}],\"position\":{\"moves\":[{\"m\":\"f5\"},{\"s\":\"WIN:X\"}]}}]",
        "id;moves;date\n1;\"f5 d6\";2020.1.2_é\n",
        "虎: f5d6 é；x\n1 - - - - - - - - 1 é to move\n2 --------\n(;GM[2]DT[1071491598]AB[d4]CA[GBK])",
    ];
    let (mut random, games) = (Pcg64::seed_from_u64(2), [game("othello"), game("morris")]);
    let alphabet: Vec<char> = samples.concat().chars().collect();
    for round in 0..3_000 {
        let mut text: Vec<char> = samples[round % samples.len()].chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..text.len());
            text.splice(at..at + usize::from(random.random::<bool>()), alphabet.choose(&mut random).copied());
        }
        let variant = games.choose(&mut random).unwrap();
        for record in RecordReader::of_bytes("f", String::from_iter(text), variant.clone())
            .flat_map(|entry| entry.record)
        {
            let (text, _) = written(&record, Format::Pgn);
            let again = RecordReader::of_bytes("f", &*text, record.line.variant().clone());
            let again: Vec<_> = again.map(|entry| entry.record.unwrap().line.positions().to_vec()).collect();
            assert_eq!(again, [record.line.positions()], "{text}");
        }
    }
}
