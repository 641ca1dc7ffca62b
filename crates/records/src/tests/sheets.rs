//! CSV as people type it and spreadsheets save it.

use super::*;

#[test]
fn black_is_black_in_a_mill_game_too() {
    let record = only("morris", "black,white,result,moves\nAnn,Bob,B+R,a1 d1 g1");
    assert_eq!((record.player(Side::Black), &*result(&record)), ("Ann", "B+R"));
}

#[test]
fn a_stray_quote_swallows_no_game() {
    let far = format!("moves,black\nf5d6,\"Ann\n{}f5f6,Cy\nf5f4,Ed", "\n".repeat(2 * MAX_RECORD_BYTES));
    for text in [
        "moves,black,white\nf5d6,Ann,\"Bob\nf5f6,Cy,Di\nf5f4,Ed,Flo",
        "black,white,moves\n\"Big Al,Bob,f5d6\nCy,Di,f5f6\n\"Ed\",Flo,f5f4",
        "moves,black\nf5d6,\"Ann\nf5f6,Cy\"\nf5f4,Ed",
        &far,
    ] {
        assert_eq!(moves("othello", text), ["f5 d6", "f5 f6", "f5 f4"]);
        assert!(warnings("othello", text).contains("a quote on line 2 is never closed"));
    }
    let sound = "moves,event\n\"f5\nd6\",\"a \"\"b\"\",\nc, d\"\nf5f6,e";
    assert_eq!(
        (moves("othello", sound), &*warnings("othello", sound)),
        (vec!["f5 d6".into(), "f5 f6".into()], "")
    );
}

#[test]
fn a_result_is_read_in_any_usual_form_or_draws_a_warning() {
    let sheet = |cell: &str| format!("black,white,result,moves\nAnn,Bob,{cell},f5d6");
    for (cells, read) in [
        (&["黑胜", "黑方胜", "black", "Black wins", "1-0", "2:0", "Ann"][..], "B+"),
        (&["33–31", "３３：３１", "黑胜2子", "b+2"], "B+2"),
        (&["白中盘胜", "W+Resign"], "W+R"),
        (&["draw", "和", "½-½", "0.5-0.5", "32-32"], "0"),
    ] {
        cells.iter().for_each(|cell| assert_eq!(result(&only("othello", sheet(cell))), read, "{cell}"));
    }
    for unclear in ["1", "0", "won", "Jan-00"] {
        assert!(warnings("othello", &sheet(unclear)).contains(&format!("'{unclear}' is not read")));
    }
}

#[test]
fn the_side_with_fewer_discs_wins_anti_othello_in_every_format() {
    for text in
        ["result,moves\n20-44,f5d6", "[Result \"20-44\"]\n1. f5 d6", "(;GM[anti-othello]RE[20-44];B[f5])"]
    {
        assert_eq!(result(&only("anti-othello", text)), "B+24", "{text}");
    }
}

#[test]
fn of_two_columns_of_moves_the_one_so_named_counts() {
    assert_eq!(moves("othello", "opening,sequence,moves\nTiger,f5d6,f5d6c3"), ["f5 d6 c3"]);
    assert!(moves("othello", "sequence,record\nf5d6,f5d6c3")[0].contains("'sequence' and 'record' differ"));
}
