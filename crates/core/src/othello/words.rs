//! The rules in words, for a file that gives none.

use super::file::Setup;
use crate::game::{Cell, Layout, Side};
use crate::language::{Language, message};

pub fn rules(setup: &Setup, layout: &Layout) -> [String; 2] {
    let (width, height, count) = (layout.width(), layout.height(), setup.squares.len());
    let board = match usize::from(width) * usize::from(height) == count {
        true => message!("othello-rectangle", width, height),
        false => message!("othello-shape", count, width, height),
    };
    let [black, white] = Side::BOTH.map(|side| {
        let discs = setup.squares.iter().filter(|&&(_, cell)| cell == Cell::Man(side));
        discs.map(|(place, _)| place.to_string()).collect::<Vec<_>>().join(" ")
    });
    let sentences = [
        board,
        message!("othello-start", black, white),
        match setup.first {
            Side::Black => message!("othello-black-first"),
            Side::White => message!("othello-white-first"),
        },
        message!("othello-move"),
        message!("othello-pass"),
        if setup.misere { message!("othello-fewer-wins") } else { message!("othello-more-wins") },
    ];
    [(Language::ENGLISH, " "), (Language::CHINESE, "\n")]
        .map(|(language, gap)| sentences.each_ref().map(|sentence| sentence.text(language)).join(gap))
}
