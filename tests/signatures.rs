//! Each game's `bench` signature. A change that alters one has changed the search, and must say so.

use rayon::prelude::*;

const SIGNATURES: [(&str, u64); 44] = [
    ("othello", 5_736_145),
    ("othello-10", 5_715_518),
    ("othello-octagon", 7_017_166),
    ("anti-othello", 5_732_930),
    ("othello-6", 3_312_047),
    ("othello-4", 888),
    ("ox-horn", 107_868),
    ("qu", 8_227),
    ("trousers", 11_166),
    ("tiger", 5_095_795),
    ("monk", 6_933_875),
    ("wolves", 6_493_241),
    ("six", 3_531_607),
    ("six-fly", 5_275_988),
    ("four", 4_582_706),
    ("field", 9_579),
    ("watermelon", 6_414_334),
    ("round", 6_844_691),
    ("eel", 7_241_265),
    ("three", 4_169_172),
    ("castle", 4_988_799),
    ("square", 7_074_499),
    ("morris", 4_788_423),
    ("chuxiong-castle", 6_807_990),
    ("chuxiong-square", 7_112_319),
    ("three-open", 5_014_615),
    ("monk-den", 6_083_406),
    ("five-horses", 5_890_369),
    ("twelve-three", 4_223_658),
    ("zhi", 4_912_818),
    ("general", 11_579),
    ("diagonal", 2_071_387),
    ("big-wolves", 6_663_100),
    ("tic-tac-toe", 117_045),
    ("tapatan", 276_277),
    ("mu-torere", 154_849),
    ("teeko", 5_575_750),
    ("hare-and-hounds", 262_220),
    ("bagh-chal", 5_304_791),
    ("fox-and-geese", 5_591_028),
    ("alquerque", 4_611_579),
    ("six-morris", 3_759_076),
    ("lasker-morris", 6_832_454),
    ("morabaraba", 6_088_013),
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
