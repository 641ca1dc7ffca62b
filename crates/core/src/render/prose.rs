//! Text laid out for a terminal, where Chinese characters are twice as wide.

use textwrap::core::display_width;

use crate::game::{Layout, Move, Score, Spec};
use crate::language::{Language, message};
use crate::notation::write_move;

const WIDTH: usize = 78;

/// Aligned columns, to the right unless `is_left` says so of a column's index. Empty columns are left out.
pub fn columns(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> String {
    let widest = |column: usize| rows.iter().map(|cells| display_width(&cells[column])).max().unwrap_or(0);
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widest(column) - display_width(cell));
        (widest(column) > 0)
            .then(|| if is_left(column) { format!("{cell}{padding}") } else { format!("{padding}{cell}") })
    };
    let line =
        |cells: &Vec<String>| cells.iter().enumerate().filter_map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|cells| line(cells).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// Broken into lines between its words, and so never within a move.
pub fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("  ");
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false))
}

/// Each move beside its score, in reading order and in as many columns as fit.
pub fn scored_moves(layout: &Layout, scores: &[(Move, Score)], write: impl Fn(Score) -> String) -> String {
    let pairs = scores.iter().map(|(scored, score)| vec![write_move(layout, scored), write(*score)]);
    let pairs = columns(&Vec::from_iter(pairs), |column| column == 0);
    let (pairs, gap) = (Vec::from_iter(pairs.lines()), "    ");
    let across = pairs.first().map_or(1, |pair| (WIDTH + gap.len()) / (display_width(pair) + gap.len()));
    pairs.chunks(across.max(1)).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n")
}

/// A game's names and rules. Chinese has no spaces to break at, so it keeps its own lines.
pub fn rules(spec: &Spec, language: Language) -> String {
    let text = spec.rules_in(language);
    let is_chinese = text == spec.rules[1];
    let text = if is_chinese { textwrap::fill(text, 80) } else { textwrap::refill(text, 80) };
    let source = match spec.source.as_str() {
        "" => String::new(),
        source => {
            format!("\n{}\n", textwrap::fill(&language.say(message!("source", source = source.trim())), 80))
        }
    };
    format!("{} {} ({})\n\n{text}\n{source}", spec.name, spec.chinese, spec.footing.name_in(language))
}
