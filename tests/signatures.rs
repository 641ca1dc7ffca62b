//! Each game's `bench` signature. A change that alters one has changed the search, and must say so.

use rayon::prelude::*;

const SIGNATURES: [(&str, u64); 44] = [
    ("othello", 7_096_375),
    ("othello-10", 5_654_749),
    ("othello-octagon", 5_871_896),
    ("anti-othello", 3_799_033),
    ("othello-6", 3_607_151),
    ("othello-4", 888),
    ("ox-horn", 109_161),
    ("qu", 7_724),
    ("trousers", 10_695),
    ("tiger", 6_020_698),
    ("monk", 6_612_365),
    ("wolves", 7_015_317),
    ("six", 4_243_080),
    ("six-fly", 5_829_858),
    ("four", 4_349_699),
    ("field", 9_519),
    ("watermelon", 4_365_176),
    ("round", 6_569_257),
    ("eel", 7_020_472),
    ("three", 3_953_827),
    ("castle", 3_677_422),
    ("square", 6_146_147),
    ("morris", 4_998_915),
    ("chuxiong-castle", 7_007_961),
    ("chuxiong-square", 6_427_078),
    ("three-open", 4_971_389),
    ("monk-den", 4_122_173),
    ("five-horses", 5_747_576),
    ("twelve-three", 5_523_564),
    ("zhi", 5_334_757),
    ("general", 9_998),
    ("diagonal", 1_507_549),
    ("big-wolves", 5_851_973),
    ("tic-tac-toe", 110_571),
    ("tapatan", 121_873),
    ("mu-torere", 129_168),
    ("teeko", 6_262_947),
    ("hare-and-hounds", 195_107),
    ("bagh-chal", 5_865_115),
    ("fox-and-geese", 6_559_458),
    ("alquerque", 4_872_601),
    ("six-morris", 4_220_732),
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
