//! Numbered moves without tags: a score sheet, or what is left of a PGN game.

/// What only PGN has among its moves.
pub const MARKS: [char; 6] = ['{', '(', '!', '?', '$', '#'];

/// The number of `12.`, `12...` or `12.d3`, and what follows its dots.
fn numbered(word: &str) -> Option<(u32, &str)> {
    let (number, rest) = word.split_once('.')?;
    Some((number.parse().ok()?, rest.trim_start_matches('.')))
}

/// The words before any comment or variation.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(['{', '(', ';', '%']).next().unwrap_or_default().split_whitespace()
}

/// Whether `word` may be a move in some notation, and not several that are run together.
fn is_one_move(word: &str) -> bool {
    let word = word.trim_end_matches(['!', '?', '#']);
    let is_point = |name: &str| {
        let digits = name.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(name);
        digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    word.split(['-', 'x', '!', '?', '$']).all(is_point) && word.contains(|c: char| c.is_ascii_digit())
        || ["--", "pass", "pa"].iter().any(|pass| pass.eq_ignore_ascii_case(word))
}

/// Whether `line` has move 1 of a game, and is not item 1 of a list of games.
pub fn starts(line: &str) -> bool {
    let mut words = words(line);
    let Some((1, joined)) = words.next().and_then(numbered) else { return false };
    let others = words.take_while(|word| numbered(word).is_none() && !super::extent::is_termination(word));
    let moves = Some(joined)
        .into_iter()
        .chain(others)
        .filter(|word| !word.is_empty() && !word.starts_with(['$', 'x']));
    let moves: Vec<_> = moves.take(3).collect();
    matches!(moves.len(), 1 | 2) && moves.into_iter().all(is_one_move)
}

/// How well a line goes on with such moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Not,
    /// Moves without a number, which could as well be the next game.
    Loose,
    Surely,
}

pub fn fit(line: &str, has_moves: bool) -> Fit {
    let line = line.trim_start().strip_prefix('{').and_then(|rest| rest.split_once('}')).map_or(
        line,
        |(_, rest)| {
            if starts(rest) { rest } else { line }
        },
    );
    let is_lone_result = words(line).next().is_some_and(super::extent::is_termination);
    match words(line).find_map(numbered) {
        Some((1, _)) if has_moves && !line.contains("1...") => Fit::Not,
        Some(_) if words(line).next().is_some_and(|word| numbered(word).is_some() || is_one_move(word)) => {
            Fit::Surely
        }
        None if is_lone_result || line.trim_start().starts_with(['{', '(', ')', '$']) => Fit::Surely,
        None if has_moves && words(line).next().is_some_and(is_one_move) => Fit::Loose,
        _ => Fit::Not,
    }
}
