//! Each game's `bench` signature. A change that alters one has changed the search, and must say so.

use rayon::prelude::*;

const SIGNATURES: [(&str, u64); 44] = [
    ("othello", 5_736_145),
    ("othello-10", 5_715_518),
    ("othello-octagon", 7_017_166),
    ("anti-othello", 5_732_930),
    ("othello-6", 3_312_047),
    ("othello-4", 888),
    ("ox-horn", 109_155),
    ("qu", 7_724),
    ("trousers", 10_695),
    ("tiger", 4_305_385),
    ("monk", 4_728_436),
    ("wolves", 5_030_326),
    ("six", 260_302),
    ("six-fly", 1_845_781),
    ("four", 4_349_699),
    ("field", 9_519),
    ("watermelon", 752_293),
    ("round", 1_615_507),
    ("eel", 7_020_472),
    ("three", 2_710_535),
    ("castle", 3_677_422),
    ("square", 6_146_147),
    ("morris", 3_641_564),
    ("chuxiong-castle", 5_034_910),
    ("chuxiong-square", 3_199_150),
    ("three-open", 3_471_733),
    ("monk-den", 2_885_392),
    ("five-horses", 4_262_832),
    ("twelve-three", 5_523_564),
    ("zhi", 5_334_757),
    ("general", 9_998),
    ("diagonal", 1_507_549),
    ("big-wolves", 5_851_973),
    ("tic-tac-toe", 110_571),
    ("tapatan", 121_873),
    ("mu-torere", 129_168),
    ("teeko", 4_350_689),
    ("hare-and-hounds", 195_107),
    ("bagh-chal", 3_645_489),
    ("fox-and-geese", 3_232_009),
    ("alquerque", 4_872_601),
    ("six-morris", 760_202),
    ("lasker-morris", 6_526_335),
    ("morabaraba", 6_112_153),
];

#[test]
fn every_game_searches_the_nodes_that_it_did() {
    let games = crate::common::json(&["games"]);
    let found = games.par_iter().map(|game| {
        let id = game["id"].as_str().unwrap();
        (id, crate::common::json(&["bench", "--game", id])[0]["nodes"].as_u64().unwrap())
    });
    assert_eq!(found.collect::<Vec<_>>(), SIGNATURES);
}
