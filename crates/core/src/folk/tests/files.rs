//! Reading game files, right and wrong.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{game, random_states};
use crate::container::Trained;
use crate::folk::catalogue::built_in_texts;
use crate::folk::{Folk, Weights, built_in};

const SMALL: &str = r#"id = "small"
[board]
width = 3
height = 3
[black]
start = "a3..c3"
[white]
start = "a1..c1"
"#;

/// A line of `SMALL`, what replaces it, and how the message starts.
#[rustfmt::skip]
const MISTAKES: &[(usize, &str, &str)] = &[
    (1, "", "line 1: missing key `id`"),
    (1, "id = \"my game\"", "line 1: an id has only letters"),
    (1, "id = 'x'\nname = \"a\\nb\"", "line 2: a name is one line"),
    (1, "id = 'x'\nfirst = 'red'", "line 2: unknown word `red`, expected one of `black`, `white`"),
    (1, "id = 'x'\nquiet_limit = 0", "line 2: `quiet_limit` must be from 1 to 10000, not 0"),
    (3, "widht = 3", "line 3: unknown key `widht`, expected one of `width`"),
    (3, "width = 22", "line 3: a 22x3 grid has 66 points, and a board at most 64"),
    (3, "width = -1", "line 3: `width` must be from 1 to 26, not -1"),
    (3, "width = 'three'", "line 3: `width`: expected a whole number, found 'three'"),
    (3, "width = '3'", "line 3: `width`: expected a whole number, found '3'; leave out the quotes"),
    (3, "width = 3.5", "line 3: `width`: expected a whole number, found 3.5"),
    (9, "flights = 'true'", "line 9: `flights`: expected true or false, found 'true'; leave out"),
    (9, "[custom]\nseconds = [5,\n'25']", "line 11: `seconds`: expected a whole number from 0 to 65535, found"),
    (9, "[drawing]\nplaces = { a1 = [0, '1'] }", "line 10: `a1`: expected a number, found '1'"),
    (3, "", "line 4: a grid needs both"),
    (4, "height = 3\nlines = ['a4..z4',\n'a5..z5',\n'a6..z6']", "line 7: d6 is one point too many"),
    (4, "height = 3\nlines = ['a1..c2']", "line 5: `a1..c2` does not follow a row"),
    (4, "height = 3\nlines = ['a1 b27']", "line 5: `b27` is not a point from a1 to z26"),
    (4, "height = 3\nlines = ['a1']", "line 5: a line needs at least two points"),
    (4, "height = 3\nlines = ['a1 b2 a1']", "line 5: a1 is on this line twice"),
    (4, "height = 3\nlines = ['b1 a1']", "line 5: b1 and a1 are already neighbours"),
    (6, "start = 'a3 d3'", "line 6: d3 is on no line of the board"),
    (6, "start = 'a3 a3'", "line 6: two men start on a3"),
    (6, "start = 'a3 a1'", "line 8: two men start on a1"),
    (6, "start = 'a3*2'", "line 6: only white can have a stack"),
    (6, "", "line 5: black has no men"),
    (6, "start = 'a3'\nnever = ['up', 'right']", "line 5: black moves first, but has no move"),
    (6, "start = 'a3", "line 6: "),
    (8, "start = 'a1*5'", "line 8: a stack has 2 to 4 men, and a1 has 5"),
    (9, "goal = 'a1'", "line 9: white starts on its goal"),
    (9, "goal = 'a3*2'", "line 9: a stack can stand only in `start`"),
    (9, "least = 4", "line 9: `least` must be from 1 to 3, not 4"),
    (9, "hand = 65", "line 9: `hand` must be from 0 to 64"),
    (9, "captures = ['hop']", "line 9: unknown word `hop`, expected one of `jump`"),
    (9, "captures = ['jump', 'figure']", "line 9: a side that captures by \"figure\" cannot also"),
    (9, "captures = ['figure']", "line 9: white's capture \"figure\" needs a list of `figures`"),
    (9, "captures = ['figure']\nfigures = ['a1']", "line 10: a figure needs two points"),
    (9, "figures = ['lines']", "line 9: white's `figures` needs the capture \"figure\""),
    (9, "jumps = 2", "line 9: white's `jumps` needs the capture \"jump\""),
    (9, "captures = ['jump']\njumps = 41", "line 10: `jumps` must be from 1 to 40"),
    (9, "line_of_four = true", "line 9: white's `line_of_four` needs"),
    (9, "least = 2\nlast_man_carries = true", "line 10: white's `last_man_carries` needs `least = 1`"),
    (9, "pressing = true", "line 9: white's `pressing` needs a `hand`"),
    (1, "id = 'x'\nmoves_first = 'white'", "line 2: `moves_first` needs a `hand`"),
    (9, "no_move = 'waits'", "line 9: unknown word `waits`, expected one of `loses`"),
    (9, "win_figures = ['lines']", "line 9: white starts with a winning figure"),
    (9, "win_figures = ['4 in a row']", "line 9: expected a number of points that a line has"),
    (9, "fill = 'a1 b1'", "line 9: white starts with these points filled"),
    (9, "gate = 'b2'", "line 9: white's `gate` needs a `trap`"),
    (9, "no_placing = 'b2'", "line 9: white's `no_placing` needs a `hand`"),
    (9, "waits = true", "line 9: white's `waits` needs an enemy with a `hand`"),
    (9, "one_way = ['a1 b2']", "line 9: this must follow the lines, but a1 and b2"),
    (9, "exact_figures = true", "line 9: white's `exact_figures` needs a figure that is part of a longer line"),
    (9, "must_capture = true", "line 9: white's `must_capture` needs a capture"),
    (9, "captures = ['jump']\njumps = 'all'", "line 10: `jumps`: expected a whole number or \"any\""),
    (9, "captures = ['jump']\nfull_chains = true", "line 10: white's `full_chains` needs `jumps` above 1"),
    (9, "captures = ['leap']\nconverts = true", "line 10: white's `converts` cannot go with \"leap\""),
    (8, "start = 'a1*2'\ncaptures = ['jump']\nconverts = true", "line 10: white's `converts` needs a game without"),
    (9, "captures = ['surround']\none_capture = true", "line 10: white's `one_capture` cannot go with \"surround\""),
    (9, "[drawing]\ncurves = ['a1 b1 c2']", "line 10: this must follow the lines, but b1 and c2"),
    (9, "[drawing.places]\na1 = [0, nan]", "line 10: expected one point and its [x, y]"),
];

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for &(line, replacement, expected) in MISTAKES {
        let mut lines: Vec<_> = SMALL.split('\n').collect();
        lines[line - 1] = replacement;
        let error = Folk::from_toml(&lines.join("\n")).map(|_| ()).expect_err(replacement);
        assert!(error.to_string().starts_with(expected), "{replacement:?} gave {error}");
        assert!(
            !error.cause.text(crate::language::Language::CHINESE).is_ascii(),
            "{replacement:?} has no Chinese: {error}"
        );
    }
}

#[test]
fn a_damaged_file_is_refused_on_one_line_or_plays() {
    let texts: Vec<Vec<char>> = built_in_texts().map(|text| text.chars().collect()).collect();
    let symbols: Vec<char> = "0123456789abcz*.-\"[], \n\0棋".chars().collect();
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..3000 {
        let mut text = texts.choose(&mut rng).unwrap().clone();
        let place = rng.random_range(text.len() * 2 / 3..text.len());
        text[place] = *symbols.choose(&mut rng).unwrap();
        let text = String::from_iter(text);
        match Folk::from_toml(&text) {
            Ok(game) => assert_eq!(random_states(&game, 20).len(), 20),
            Err(error) => {
                assert!(
                    error.line <= text.lines().count() + 1
                        && ![error.to_string(), error.text(crate::language::Language::CHINESE)]
                            .concat()
                            .contains('\n')
                )
            }
        }
    }
}

#[test]
fn the_hash_follows_the_rules_and_not_their_wording() {
    let hash = |text: &str| Folk::from_toml(text).unwrap().spec.rules_hash;
    let reworded = r#"
        id = "other"
        board.lines = ["c3..a3", "a2 b2 c2", "a1..c1", "a1..a3", "b3..b1", "c1..c3"]
        both = { least = 1, flights = false, captures = [] }
        white.start = "c1 b1 a1"
        black.start = "a3..c3"
        drawing.places.a1 = [-1, -1]"#;
    assert_eq!(hash(reworded), hash(SMALL));
    let changes =
        ["", "least = 2", "hand = 1", "goal = 'a3'", "never = ['up']", "flights = true", "fly_at = 1"];
    let hashes = changes.iter().map(|change| hash(&format!("{SMALL}{change}")));
    let hashes: HashSet<_> = hashes.chain(built_in().map(|game| game.spec.rules_hash)).collect();
    assert_eq!(hashes.len(), changes.len() + built_in().count());
    // Users' weights and tables are filed under these.
    assert_eq!(
        ["tiger", "round", "morris"].map(|id| game(id).spec.rules_hash),
        [0x6901703c1011fc82, 0x219366c056ed245f, 0x3eb2e928fdc0fd34]
    );
}

#[test]
fn built_in_games_have_distinct_names_and_both_texts() {
    let mut names = HashSet::new();
    for (game, text) in built_in().zip(built_in_texts()) {
        let (spec, rules) = (&game.spec, &text.parse::<toml::Table>().unwrap()["rules"]);
        assert!(rules.get("en").is_some() && rules.get("zh").is_some(), "{}", spec.id);
        for name in [&spec.id, &spec.chinese].into_iter().chain(&spec.aliases) {
            assert!(!name.is_empty() && names.insert(name.to_lowercase()), "{name}");
        }
    }
}

#[test]
fn a_file_without_rules_in_words_gets_them_from_its_keys() {
    let text =
        format!("{SMALL}captures = ['sandwich']\nconverts = true\n[both]\nslides = true\nno_move = 'passes'");
    let [english, chinese] = Folk::from_toml(&text).unwrap().spec.rules;
    for sentence in
        ["Each side moves a man any distance", "White turns the men", "Each side passes", "Black loses when"]
    {
        assert!(english.contains(sentence), "{english}");
    }
    assert!(
        !english.contains("Black turns") && chinese.contains("白方吃掉的棋子就地换成己方的。"),
        "{chinese}"
    );
}

#[test]
fn the_manuals_examples_load() {
    let blocks = include_str!("../../../../../docs/game-files.md")
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"));
    let games: Vec<_> = blocks.filter(|block| block.contains("id = ")).collect();
    assert!(games.len() >= 2);
    for text in games {
        assert_eq!(Folk::from_toml(text).err(), None, "{text}");
    }
}

#[test]
fn learned_weights_follow_the_rules_of_a_copy() {
    let unfitted = built_in()
        .take(17)
        .filter(|game| Weights::among(game, qiju_weights::files()) == Weights::untrained(game));
    assert!(unfitted.map(|game| game.spec.id).eq(["ox-horn"]));
    for (game, text) in built_in().zip(built_in_texts()) {
        let renamed = Folk::from_toml(&text.replacen("id = \"", "id = \"my-", 1)).unwrap();
        assert_eq!(
            Weights::among(&renamed, qiju_weights::files()),
            Weights::among(&game, qiju_weights::files())
        );
        let changed = Folk::from_toml(&format!("quiet_limit = 50\n{text}")).unwrap();
        assert_eq!(Weights::among(&changed, qiju_weights::files()), Weights::untrained(&changed));
    }
}
