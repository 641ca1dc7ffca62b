//! A board that is typed over several lines, a row on each.

use crate::game::{Layout, Place};
use crate::notation::parse_side;

const SYMBOLS: &str = "-._+*xXoObBwW234";

fn visible(text: &str) -> String {
    text.chars().filter(|&c| !c.is_whitespace() && c != '|').collect()
}

/// Whether most of `text` is what boards are made of.
pub fn is_mostly_symbols(text: &str) -> bool {
    let visible = visible(text);
    2 * visible.chars().filter(|&c| c == '/' || SYMBOLS.contains(c) && !c.is_ascii_digit()).count()
        >= visible.chars().count()
}

/// Whether `text` is the letters of the columns.
pub fn is_heading(layout: &Layout, text: &str) -> bool {
    let letters = (0..layout.width()).map(|column| Place { column, row: 0 }.letter());
    text.len() <= 8 * usize::from(layout.width()) && visible(text).to_ascii_lowercase().chars().eq(letters)
}

/// The cells of the row with that index, without its number on either side.
pub fn row(layout: &Layout, index: usize, text: &str) -> Option<String> {
    let points: Vec<_> = layout.rows().nth(index)?.collect();
    let (text, number) = (visible(text), (layout.place(points[0]).row + 1).to_string());
    let unnumbered = text.strip_prefix(&number);
    let forms = [Some(&*text), unnumbered, unnumbered.and_then(|rest| rest.strip_suffix(&number))];
    let is_row = |form: &&str| form.len() == points.len() && form.chars().all(|c| SYMBOLS.contains(c));
    forms.into_iter().flatten().find(is_row).map(str::to_owned)
}

/// The last row's cells, and the side to move if it follows them.
pub fn last_row(layout: &Layout, text: &str) -> Option<(String, Option<String>)> {
    let index = layout.rows().count() - 1;
    let with_turn = |(at, _)| Some((row(layout, index, &text[..at])?, Some(turn(&text[at..])?)));
    let spaces = text.rmatch_indices(char::is_whitespace).take(12);
    row(layout, index, text).map(|cells| (cells, None)).or_else(|| spaces.into_iter().find_map(with_turn))
}

/// `X`, `Black to move` or `白方走`, and any counts after it, as they end a position.
pub fn turn(text: &str) -> Option<String> {
    let text = text.to_lowercase().replace(['(', ')', ':'], " ");
    let filler = ["to move", "to play", "'s turn", "turn", "轮到", "方", "棋", "走", "先"];
    let text = filler.into_iter().fold(text, |text, word| text.replace(word, " "));
    let mut words = text.split_whitespace();
    let side = parse_side(words.next()?.trim_end_matches('.'))?;
    let counts: Vec<_> = words.filter(|&word| word != ".").collect();
    let are_counts = counts.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    are_counts.then(|| format!("{} {}", side.symbol(), counts.join(" ")))
}
