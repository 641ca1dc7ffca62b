//! Flags, opening files and engine files.

use serde_json::json;

use super::support::Desk;

const MATCH: &str = "match --engine ./qiju --engine ./qiju --depth 1 --hash 1";

#[test]
fn opening_files_read_alike_however_they_were_saved() {
    let desk = Desk::new();
    let position = format!("{0}OX------XO{0} O", "-".repeat(27));
    let clean = format!("f5d6c3\nf5f6e6f4\n{position}\n");
    let untidy =
        format!("\u{feff}Best openings\r\n\r\nF5 D6 C3 ; Tiger\r\n# next\r\nf5,f6,e6,f4\r\n{position};");
    desk.write("clean", clean);
    desk.write("wide", untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.write("untidy", untidy);
    let play = |file| desk.results(&format!("{MATCH} --games 6 --max-moves 2 --openings {file}"));
    let mut plies: Vec<_> = play("clean").games.iter().map(|game| game["opening_plies"].as_u64()).collect();
    plies.sort();
    assert_eq!(plies, [0, 0, 3, 3, 4, 4].map(Some));
    assert_eq!(play("clean").column("reason"), json!(vec!["move-limit"; 6]));
    assert_eq!(play("untidy").untimed(), play("clean").untimed());
    assert_eq!(play("wide").untimed(), play("clean").untimed());
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    let desk = Desk::new();
    for (content, cause) in [
        ("f5d6\nf5a1\n", "book:2: illegal move: white cannot play a1"),
        ("f5z9\nf5\n", "book:1: 'z9' is not on the board"),
        ("---XO--- X\nf5\n", "book:1: expected 64 squares"),
        ("f5\nnot a title\n", "book:2:"),
        ("e6f4e3f6g5d6e7f5c5\n", "book:1: the game is already over"),
        ("\n# nothing\n", "no opening"),
        (&"f5".repeat(40_000), "book:1: line longer than the limit"),
    ] {
        desk.write("book", content);
        desk.refuses(&format!("{MATCH} --openings book"), 1, cause);
    }
}

#[test]
#[cfg(unix)]
fn each_engine_is_told_its_own_terms() {
    let desk = Desk::new();
    desk.write("spy.sh", "tee -a \"$1\" | ./qiju");
    let engines = r#"
        [[engine]]
        name = '甲 "</b>'
        command = "sh spy.sh first"
        depth = 2
        clock = "600+0.5"
        options = { threads = 2, book = false }
        setup = ["komi 0"]

        [[engine]]
        command = "sh spy.sh second"
    "#;
    desk.write("engines.toml", format!("\u{feff}{}", engines.replace('\n', "\r\n")));
    let results =
        desk.results("match --engines engines.toml --game othello-4 --games 2 --depth 1 --time 90.5");
    assert_eq!(results.column("black"), json!(["甲 \"</b>", "qiju"]));
    let (first, second) = (desk.read("first"), desk.read("second"));
    for told in
        ["depth 2", "threads 2", "book false", "komi 0", "time_settings 600 0.5 1", "time_left black 600 0"]
    {
        assert!(first.contains(told), "{told}: {first}");
    }
    for told in ["depth 1", "threads 1", "set_option time 90.5", "quit"] {
        assert!(second.contains(told) && (told == "quit" || !first.contains(told)), "{told}: {second}");
    }
}

#[test]
fn a_bad_engine_file_is_refused_with_its_line() {
    let desk = Desk::new();
    for (content, cause) in [
        ("[[engine]]\ncommand = 'a'\ndepht = 3\n", "list:3: unknown key `depht`"),
        ("\n[[engine]]\ncommand = 'a'\ntime = 'soon'\n", "list:2: time: expected seconds"),
        (
            "[[engine]]\ncommand = 'a'\ndepth = '4'\n",
            "list:3: `depth`: expected a whole number from 0 up, found",
        ),
        ("[[engine]]\ncommand = 'a'\nsetup = [\"komi 0\\nquit\"]\n", "list:1: an engine cannot be sent"),
    ] {
        desk.write("list", content);
        desk.refuses("match --engines list", 1, cause);
    }
}

#[test]
fn wrong_usage_is_status_2() {
    let desk = Desk::new();
    desk.refuses("match --engine ./qiju", 2, "2 to 64 engines, found 1");
    for (flags, cause) in [
        ("--games 0", "--games"),
        ("--engine ''", "command is empty"),
        ("--engine \"a 'b\"", "open quote"),
        ("--time 1 --clock 5", "cannot go with"),
        ("--nodes many", "--nodes"),
        ("--sprt 5,0", "--sprt"),
        ("--sprt 0,5 --engine ./qiju", "two engines"),
        ("--shard 3/2", "K/N"),
    ] {
        desk.refuses(&format!("{MATCH} {flags}"), 2, cause);
    }
}

#[test]
#[cfg(unix)]
fn edax_is_told_its_time_in_its_own_words() {
    let desk = Desk::new();
    // It answers to the name, and resigns.
    let script = r#"tee heard | while read -r command _; do
        case $command in
        name) echo "= Edax" ;;
        list_commands) echo "= time_settings time_left" ;;
        genmove) echo "= resign" ;;
        *) echo "=" ;;
        esac; echo; done"#;
    desk.write("edax.sh", script);
    for (time, words) in [
        ("--time 2", "time_settings 2 2 1\ntime_left black 2 1\ngenmove black"),
        ("--clock 5+1", "time_settings 5 0 0\nclear_board\ntime_left black 6 0\ngenmove black"),
    ] {
        desk.output(&format!(
            "match --engine 'sh edax.sh' --engine ./qiju --opening-plies 0 --games 1 {time}"
        ));
        assert!(desk.read("heard").contains(words), "{}", desk.read("heard"));
    }
}

#[test]
fn an_engine_that_leaves_most_of_its_time_draws_a_warning() {
    let desk = Desk::new();
    let engines = "[[engine]]\ncommand = './qiju --depth 1'\nname = 'hasty'\ntime = 600\n\
        [[engine]]\ncommand = './qiju --depth 1'\nname = 'unclocked'\n\
        [[engine]]\ncommand = './qiju --no-book'\nname = 'thorough'\ntime = 0.02\n";
    desk.write("engines.toml", engines);
    let output = desk
        .command("match --engines engines.toml --games 1 --max-moves 4 --margin 60 --hash 1")
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success()
            && said.contains("'hasty' used under a quarter")
            && said.contains("of 2400.0 s"),
        "{said}"
    );
    assert_eq!(said.matches("under a quarter").count(), 1, "{said}");
}
