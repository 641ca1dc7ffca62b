//! A board over several lines, a row on each, as people type it and consoles print it.

use qiju_core::game::{Family, Layout, Place, Spec};
use qiju_core::notation::parse_side;

const SYMBOLS: &str = "-._+*xXoObBwW0234";

pub struct Row {
    pub cells: String,
    /// The side to move, if it stands beside the row.
    pub turn: Option<String>,
}

fn visible(text: &str) -> String {
    text.chars().filter(|&c| !c.is_whitespace() && c != '|').collect()
}

/// Whether most of `text` is what boards are made of.
pub fn is_mostly_symbols(text: &str) -> bool {
    let visible = visible(text);
    2 * visible
        .chars()
        .filter(|&c| matches!(c, '/' | '@') || SYMBOLS.contains(c) && !c.is_ascii_digit())
        .count()
        >= visible.chars().count()
}

pub fn is_short(layout: &Layout, text: &str) -> bool {
    text.len() < 6 * usize::from(layout.width()) + 12
}

/// Whether `text` is a line such as `+---+---+`. In a folk game that could be a row, and so it is in
/// Othello if it has as many symbols as one: `+` is a blocked square.
pub fn is_rule(spec: &Spec, text: &str) -> bool {
    spec.family == Family::Othello
        && text.trim_start().starts_with("+-")
        && text.chars().all(|c| "+- ".contains(c))
        && spec.layout.rows().all(|row| row.count() != visible(text).len())
}

/// Whether `text` is only what stands around a board: space, a prompt, a rule or the letters of the columns.
pub fn is_frame(spec: &Spec, text: &str) -> bool {
    let mut seen =
        text.trim_start_matches(['>', '=']).chars().filter(|&c| !c.is_whitespace() && c != '|').peekable();
    let mut letters = (0..spec.layout.width()).map(|column| Place { column, row: 0 }.letter());
    seen.peek().is_none()
        || letters.all(|letter| seen.next().is_some_and(|c| c.eq_ignore_ascii_case(&letter)))
            && (seen.next().is_none() || text.trim().contains("   "))
        || is_rule(spec, text)
}

/// For a line that is not the row with that index: whether it was meant to be.
pub fn is_like_row(layout: &Layout, index: usize, text: &str) -> bool {
    let start: String = text.chars().take(2 * usize::from(layout.width())).collect();
    let is_numbered = text.trim_start().starts_with(&number(layout, index));
    !text.is_empty()
        && (is_short(layout, text) && is_mostly_symbols(text) || is_numbered && is_mostly_symbols(&start))
}

fn number(layout: &Layout, index: usize) -> String {
    let first = layout.rows().nth(index).and_then(|mut row| row.next());
    first.map_or(0, |point| layout.place(point).row + 1).to_string()
}

pub fn first_row(layout: &Layout, text: &str) -> Option<Row> {
    let may_be = is_short(layout, text) || text.trim_start().starts_with(['1', '|']);
    (may_be && layout.rows().count() > 1).then(|| row(layout, 0, text))?
}

/// The row with that index. Its number may stand on either side, and remarks may follow a numbered row.
pub fn row(layout: &Layout, index: usize, text: &str) -> Option<Row> {
    let (width, number) = (layout.rows().nth(index)?.count(), number(layout, index));
    let is_gap = |c: char| c.is_whitespace() || c == '|';
    let read = |text: &str, is_numbered: bool| {
        let seen: Vec<_> = text.char_indices().filter(|&(_, c)| !is_gap(c)).take(width).collect();
        let (end, _) = *seen.get(width - 1).filter(|_| seen.iter().all(|&(_, c)| SYMBOLS.contains(c)))?;
        let rest = &text[end + 1..];
        let unnumbered = rest.trim_start_matches(is_gap).strip_prefix(&number).filter(|_| is_numbered);
        let aside = unnumbered.unwrap_or(rest).trim_start_matches(is_gap);
        let is_last = index + 1 == layout.rows().count();
        let last_word = (is_last && rest.starts_with(is_gap)).then(|| turn(aside)).flatten();
        let is_remark =
            is_numbered && (unnumbered.is_some() || rest.starts_with("  ") && !is_mostly_symbols(aside));
        (aside.is_empty() || last_word.is_some() || is_remark).then(|| Row {
            cells: seen.iter().map(|&(_, c)| c).collect(),
            turn: last_word.or_else(|| turn_in(aside)),
        })
    };
    read(text, false).or_else(|| read(text.trim_start_matches(is_gap).strip_prefix(&number)?, true))
}

/// The side to move, among a console's other remarks.
fn turn_in(remarks: &str) -> Option<String> {
    let remarks = remarks.to_lowercase();
    let (before, _) =
        [" to move", " to play", "'s turn"].iter().find_map(|words| remarks.split_once(words))?;
    turn(before.split_whitespace().next_back()?)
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
