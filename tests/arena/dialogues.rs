//! What NBoard and UGI engines are told, and how their answers are read.

use super::support::Desk;

/// Logs what it hears, and answers as the examples in the protocols' own manuals do.
const SCRIPTED: &str = r#"
while read -r line; do
    echo "$line" >>heard
    case $line in
    ping*) printf 'set myname Scripted\r\npong 0\r\npong %s\r\n' "${line#ping }" ;;
    go) printf 'status thinking\n=== %s -1.00 0.0\nstatus waiting\n' "$1" && shift ;;
    ugi) printf 'id name Scripted\noption name HASH type spin default 1 min 1 max 9\noption name Move Overhead type spin\nugiok\n' ;;
    isready) echo readyok ;;
    query*) echo response false ;;
    go\ *) printf 'info depth 1 pv a1\nbestmove %s ponder a1\n' "$1" && shift ;;
    quit) exit ;;
    esac
done
"#;

/// What an engine hears in one game as Black, in which it answers with `moves`, and how the game ends.
fn dialogue(protocol: &str, moves: &str, flags: &str) -> (Vec<String>, String) {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("home")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", desk.path("home/sh")).unwrap();
    desk.write("home/scripted", SCRIPTED);
    let first = format!("command = './sh scripted {moves}'\nfolder = 'home'\nprotocol = '{protocol}'");
    let first = first + if flags.contains("--depth 1") { "\noptions = { 'move  overhead' = 9 }" } else { "" };
    desk.write("list", format!("[[engine]]\n{first}\n[[engine]]\ncommand = './qiju --depth 1'"));
    let results = desk.results(&format!("match --engines list --games 1 --hash 1 --game othello-4 {flags}"));
    let heard = desk.read("home/heard");
    let (_, game) = heard.split_once("quit\n").expect("the engine is tried before the game");
    let untimed = |line: &str| line.split_inclusive("//").next().unwrap().to_owned();
    (game.lines().map(untimed).collect(), results.games[0]["reason"].as_str().unwrap().to_owned())
}

/// After c1 White must pass, and c3 then ends the game.
const PASSING: &str = "--position 'XO--/----/XO--/---- X'";

#[test]
fn an_nboard_engine_hears_its_own_moves_and_the_passes() {
    let (heard, ending) = dialogue("NBoard", "c1 C3", &format!("{PASSING} --depth 3 --clock 3599.5+2"));
    let game = "set game (;GM[Othello]TY[4]TI[60:00/0:02]BO[4 *O-- ---- *O-- ---- *];)";
    let expected =
        ["nboard 2", "set depth 3", "ping 1", game, "ping 2", "go", "move C1//", "move PA", "go", "quit"];
    assert_eq!((heard, &*ending), (expected.map(String::from).into(), "rules"));
}

#[test]
fn a_ugi_engine_hears_its_own_options_and_which_clock_is_its_own() {
    let (heard, ending) = dialogue("ugi", "c1 c3", &format!("{PASSING} --nodes 50 --clock 3600"));
    let position = "position fen XO--/----/XO--/---- X";
    let start = ["ugi", "setoption name HASH value 1", "isready", "uginewgame", position, "query p1turn"];
    assert_eq!((&heard[..6], &*ending), (&start.map(String::from)[..], "rules"));
    assert_eq!(heard[9], format!("{position} moves c1 pass"));
    // It said that it is not player 1, so only the second clock has run.
    assert!(heard[10].starts_with("go p1time 3600000 p2time 35"), "{heard:?}");
    assert!(heard[10].ends_with("p1inc 0 p2inc 0 nodes 50"), "{heard:?}");
}

#[test]
fn a_bad_move_is_a_fault_in_any_protocol() {
    for protocol in ["nboard", "ugi"] {
        for (answer, ending) in [("d4", "illegal"), ("0000", "garbled")] {
            assert_eq!(dialogue(protocol, answer, PASSING).1, ending, "{protocol} {answer}");
        }
    }
}

#[test]
fn silence_at_the_start_may_be_the_wrong_protocol() {
    let silent = "match --engine 'sleep 600' --engine ./qiju --timeout 0.01";
    Desk::new().refuses(silent, 1, "it was taken to speak GTP");
}

#[test]
fn a_ugi_option_may_have_spaces_in_its_name() {
    let (heard, _) = dialogue("ugi", "c1 c3", &format!("{PASSING} --depth 1"));
    assert!(heard.contains(&"setoption name Move Overhead value 9".to_owned()), "{heard:?}");
}

#[test]
fn an_nboard_engine_gets_a_fraction_of_an_increment_as_time_that_it_did_not_take() {
    let desk = Desk::new();
    desk.write("scripted", SCRIPTED);
    let engines = "--engine 'sh scripted c1 c3' --engine ./qiju --protocol nboard --protocol gtp --hash 1";
    let run = format!("match {engines} --games 1 --game othello-4 {PASSING} --clock 600+0.999");
    let output = desk.command(&run).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("'Scripted': NBoard's increment is in whole seconds")
    );
    assert!(desk.read("heard").contains("move C1//0.000\n"), "{}", desk.read("heard"));
}

#[test]
fn an_engine_is_judged_by_the_time_that_it_was_given_and_hears_of_its_hash_first() {
    let desk = Desk::new();
    let run = "match -vv --engine 'sh faulty.sh resign log' --engine ./qiju --games 2 --time 0.1 --hash 1 --moves f5";
    let said = String::from_utf8(desk.command(run).output().unwrap().stderr).unwrap();
    // In the second game only qiju moves, and half of that move counts for each side.
    assert!(said.contains("engine 'engine' used under a quarter of its time, 0.0 of 0.5 s"), "{said}");
    assert!(said.find("set_option hash 1").unwrap() < said.find("set_game othello").unwrap());
}
