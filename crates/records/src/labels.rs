//! Tells the moves on a line from a name, a number or a score beside them.

use qiju_core::notation::looks_like_moves;

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",:=|\"".contains(c)
}

fn start_of(word: &str, text: &str) -> usize {
    nom::Offset::offset(text, word)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// How many points `text` names, if it is nothing else.
fn points_named(text: &str) -> usize {
    let is_point = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_word = text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    if has_word && !text.to_ascii_lowercase().contains("pa") {
        return 0;
    }
    text.as_bytes().windows(2).filter(|pair| is_point(pair)).count()
}

/// Whether `text` has moves run together somewhere in it, as no title has.
pub fn has_transcript(text: &str) -> bool {
    words(text).any(|word| looks_like_moves(word) && points_named(word) > 2)
}

/// Whether `text` is a name rather than a mistyped move.
pub fn is_name(text: &str) -> bool {
    let is_mixed = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic())
    };
    !words(text).next().is_some_and(is_mixed)
        && (text.chars().filter(|c| c.is_alphabetic()).count() > 2 || !text.is_ascii())
}

/// The moves in `text`, and what stands before and after them, if that cannot be a slip in the moves.
pub fn split(text: &str) -> Option<(&str, String)> {
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).bytes().all(|byte| byte.is_ascii_digit());
    let from_first = words(text).skip_while(|word| !looks_like_moves(word));
    let run = from_first.take_while(|word| looks_like_moves(word) || is_number(word) || *word == "--");
    let mut run = run.filter(|word| looks_like_moves(word));
    let (first, last) = (run.next()?, run.last());
    let (start, end) = (
        start_of(first, text),
        last.map_or(start_of(first, text) + first.len(), |last| start_of(last, text) + last.len()),
    );
    let (before, moves, after) = (&text[..start], &text[start..end], &text[end..]);
    let is_one_word = last.is_none() && points_named(moves) > 1;
    let is_set_apart = before.contains([':', '=', '|', ',', '\t']) || before.ends_with("  ");
    let labels = [before, after].map(|label| label.trim_matches(is_gap));
    let fits_before = words(before).all(is_number) || is_one_word || is_set_apart && points_named(moves) > 1;
    let is_scores = || words(after).all(|word| word.parse::<f64>().is_ok());
    let fits_after = match is_one_word {
        true => !has_transcript(after) && (is_scores() || is_name(after)),
        false => labels[1].is_empty() || is_name(after) && !words(after).any(looks_like_moves),
    };
    (fits_before && fits_after).then(|| (moves, labels.join(" ").trim().to_owned()))
}
