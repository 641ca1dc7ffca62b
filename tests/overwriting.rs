//! A command replaces a file unasked only if that is its own kind of output, and can be made again.

use std::fs;

use crate::common::command;

#[test]
fn only_a_commands_own_output_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: String| {
        let output = command(&words.split(' ').collect::<Vec<_>>()).current_dir(&folder).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    for (name, text) in [("a", "f5d6"), ("b", "f5f6"), ("a.lines", "start; f5:0"), ("b.lines", "f5; d6:0")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (words, output) in [
        ("convert IN", "out.sgf"),
        ("convert IN", "out.pgn"),
        ("convert IN", "out.ggf"),
        ("review IN --depth 1 --out", "review.sgf"),
        ("review IN --depth 1 --html", "page.html"),
        ("book export IN.lines", "book.txt"),
        ("book export IN.lines", "book.dat"),
        ("show --moves IN4 --svg", "board.svg"),
    ] {
        let from = |input: &str| format!("{} {output}", words.replace("IN4", "f5").replace("IN", input));
        assert_eq!([run(from("a")).0, run(from("b")).0], [0, 0], "{words}");
        let (path, own) = (folder.path().join(output), "(;GM[2]PB[Ann];B[fe])");
        fs::write(&path, own).unwrap();
        let (status, said) = run(from("a"));
        assert!(
            status == 1 && said.contains("--force") && fs::read_to_string(&path).unwrap() == own,
            "{words}: {said}"
        );
        assert!(run(from("a") + " --force").0 == 0 && fs::read(&path).unwrap() != own.as_bytes());
    }
    // A transcript may be anyone's, so it is replaced only if nothing in it is lost.
    assert_eq!(["a", "a", "b"].map(|input| run(format!("convert {input} out.txt")).0), [0, 0, 1]);
    for words in ["show --svg x.png", "review a --html x.pdf", "book export a.lines x.book"] {
        assert_eq!(run(words.into()).0, 2, "{words}");
    }
}
