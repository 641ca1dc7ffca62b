//! Plain lines: positions as in OBF, transcripts of moves, and the one followed by the other.

use std::borrow::Cow;
use std::sync::Arc;

use qiju_core::game::{Family, Position, Spec};
use qiju_core::notation::{looks_like_moves, parse_moves, parse_side, write_moves, write_position};
use qiju_core::variant::{GameLine, RulesError, Variant};

use super::{Error, Record, bagh_chal, board, fen, labels, mill};

/// Stands between a position and the moves that are played from it.
const MOVES: &str = " moves ";
/// A position has at most a word for each point, and three after them.
const MAX_POSITION_WORDS: usize = 128 + 3;

/// For a line that cannot be read. A record with mistakes is no title: it must be reported.
pub fn looks_like_title(text: &str) -> bool {
    let is_board = |word: &str| word.len() > 15 && board::is_mostly_symbols(word);
    let is_numbered = first_number(text) == Some(1) && text.contains(". ") && !labels::is_name(text);
    !(board::is_mostly_symbols(text)
        || text.split_whitespace().any(is_board)
        || looks_like_moves(text)
        || labels::has_transcript(text)
        || is_numbered
        || text.split_once(MOVES).is_some_and(|(_, moves)| looks_like_moves(moves)))
}

/// The number before the first move, if there is one.
pub fn first_number(text: &str) -> Option<u32> {
    let text = text.trim_start();
    text[..text.find(|c: char| !c.is_ascii_digit())?].parse().ok()
}

/// `text` in qiju's notation.
pub fn in_own_notation<'a>(spec: &Spec, text: &'a str) -> Cow<'a, str> {
    match spec {
        _ if mill::is_mill(spec) => mill::with_named_points(text),
        _ if bagh_chal::is_its_board(spec) => bagh_chal::with_own_moves(text),
        _ => text.into(),
    }
}

/// Plays the moves in `text`, which may end in a result such as `33-31`.
pub fn play(line: &mut GameLine, text: &str) -> Result<(), RulesError> {
    let is_result = |word: &str| {
        let is_count =
            |(black, white): (&str, &str)| black.parse::<u8>().is_ok() && white.parse::<u8>().is_ok();
        word.split_once(['-', ':']).is_some_and(is_count) || matches!(word, "*" | "1/2-1/2")
    };
    let text = in_own_notation(line.spec(), text);
    match text.trim_end().rsplit_once(char::is_whitespace) {
        Some((moves, last)) if is_result(last) => line.play_text(moves),
        _ => line.play_text(&text),
    }
}

/// In qiju's notation, or as FEN.
pub fn position(variant: &Variant, text: &str) -> Result<Position, Error> {
    variant.parse_position(text).or_else(|error| fen::read(variant, text).unwrap_or(Err(error.into())))
}

/// Any name or score beside the moves becomes the record's comment.
pub fn read(variant: &Arc<Variant>, text: &str) -> Result<Record, Error> {
    let usual_start = variant.spec().start;
    let not_a_position = match variant.parse_position(text) {
        Err(error @ RulesError::Parse(_)) => error,
        start => return play_from(variant, start?, ""),
    };
    let (position, moves) = text.split_once(MOVES).unwrap_or((text, ""));
    if let Some(start) = fen::read(variant, position) {
        return play_from(variant, start?, moves);
    }
    let is_numbered = || text.trim_start().starts_with("1.");
    if looks_like_moves(text) || is_numbered() && looks_like_moves(&in_own_notation(variant.spec(), text)) {
        return play_from(variant, usual_start, text);
    }
    if let Some((start, moves)) =
        text.split_once(MOVES).filter(|(_, moves)| !labels::is_name(moves) || looks_like_moves(moves))
    {
        return play_from(variant, variant.parse_position(start)?, moves);
    }
    if let Some((start, rest)) = leading_position(variant, text) {
        return play_from(variant, start?, rest);
    }
    match labels::split(text) {
        Some((_, label)) if looks_like_title(&label) => play_from(variant, usual_start, text),
        _ => Err(not_a_position.into()),
    }
}

/// The position that some first words of `text` are, and the moves or the name after it.
fn leading_position<'a>(variant: &Variant, text: &'a str) -> Option<(Result<Position, RulesError>, &'a str)> {
    let starts =
        text.split_whitespace().skip(1).take(MAX_POSITION_WORDS).map(|word| nom::Offset::offset(text, word));
    starts.map(|at| text.split_at(at)).find_map(|(position, rest)| {
        let starts_anew = !rest.starts_with(|c: char| c.is_ascii_digit()) || rest.starts_with("1.");
        let is_named = || {
            labels::is_name(rest)
                && rest.split_whitespace().next().and_then(parse_side).is_none()
                && board::is_mostly_symbols(position)
        };
        let start = (starts_anew && (looks_like_moves(rest) || is_named()))
            .then(|| variant.parse_position(position))?;
        (!matches!(start, Err(RulesError::Parse(_)))).then_some((start, rest))
    })
}

fn play_from(variant: &Arc<Variant>, start: Position, text: &str) -> Result<Record, Error> {
    let mut record = Record::new(GameLine::starting_at(variant.clone(), start));
    match play(&mut record.line, text) {
        Err(error @ RulesError::Parse(_)) => {
            let is_only_name = labels::is_name(text) && !text.split_whitespace().any(looks_like_moves);
            let (moves, label) =
                labels::split(text).or(is_only_name.then(|| ("", text.to_owned()))).ok_or(error)?;
            play(&mut record.line, moves)?;
            record.about.comment = label.trim().to_owned();
        }
        played => played?,
    }
    Ok(record)
}

/// Gives a record the annotation of its line, from its mark on. Edax saves a game from another start as
/// `POSITION;D7F4`, with no space, and that is no annotation.
pub fn annotate(record: &mut Record, annotation: &str) -> Result<(), Error> {
    let Some(mark) = annotation.chars().next() else { return Ok(()) };
    let (text, spec) = (annotation[mark.len_utf8()..].trim_end(), record.line.spec());
    let may_be_saved = spec.family == Family::Othello
        && record.line.moves().is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (text.len() > 3 || text.starts_with(|c: char| c.is_ascii_uppercase()));
    match may_be_saved.then(|| parse_moves(&spec.layout, text)) {
        Some(Ok(moves)) if mark == ';' => record.line.play_all(moves)?,
        _ => record.about.comment = format!("{} {}", record.about.comment, text.trim()).trim().to_owned(),
    }
    Ok(())
}

pub fn write_transcript(Record { line, .. }: &Record) -> String {
    let spec = line.spec();
    let mut moves = write_moves(&spec.layout, line.moves());
    let last = moves.pop();
    // Only a pass at the very end is not implied by the next move.
    moves.retain(|written| written != "pass");
    let moves = moves.into_iter().chain(last).collect::<Vec<_>>();
    let moves = moves.join(if spec.family == Family::Othello { "" } else { " " });
    match (*line.start() == spec.start, moves.is_empty()) {
        (true, false) => format!("{moves}\n"),
        (_, true) => format!("{}\n", write_position(spec, line.start())),
        (false, false) => format!("{}{MOVES}{moves}\n", write_position(spec, line.start())),
    }
}

/// The last position. Other Othello programs take no slashes.
pub fn write_obf(Record { line, about, .. }: &Record) -> String {
    let mut position = write_position(line.spec(), line.position());
    position.retain(|c| c != '/' || line.spec().family == Family::Folk);
    format!("{position}; {}", super::one_line(&about.comment)).trim_end().to_owned() + "\n"
}
