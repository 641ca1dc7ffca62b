//! GGF, the format of the Generic Game Server and of NBoard.

use std::fmt::Write;

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, char, multispace0};
use nom::combinator::iterator;
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use qiju_core::game::{Family, Side};
use qiju_core::notation::{parse_move, write_move, write_position};
use qiju_core::variant::{GameLine, Variant};

use super::games::{Board, Games, board_of};
use super::lost::Lost;
use super::{Cause, Error, Extra, Flaw, Format, GameResult, Note, Record, finite, one_line};

/// GGF has no escapes, so these are written as in a URL.
const ENCODED: [(&str, &str); 3] = [("%", "%25"), ("]", "%5D"), ("\n", "%0A")];

/// The result that Edax gives a game that is not over.
const UNFINISHED: f64 = -127.0;
/// The name under which the rest of a result is kept, such as the `s` of a score by agreement.
const OTHER_ENDING: &str = "RE:";

fn encode(text: &str) -> String {
    ENCODED.iter().fold(text.to_owned(), |text, (plain, code)| text.replace(plain, code))
}

fn decode(text: &str) -> String {
    ENCODED.iter().rev().fold(text.to_owned(), |text, (plain, code)| text.replace(code, plain))
}

/// Only GGF names its game `Othello` and has its board and moves in the first node.
pub fn is_ggf(tree: &str) -> bool {
    let Ok((rest, _)) = opening(tree) else { return false };
    let (mut found, mut is_othello, mut has_board) = (iterator(rest, property), false, false);
    for (name, value) in &mut found {
        is_othello |= name.eq_ignore_ascii_case("GM") && value.trim().eq_ignore_ascii_case("Othello");
        has_board |= name.eq_ignore_ascii_case("BO") || name.eq_ignore_ascii_case("TY");
        if is_othello && has_board {
            return true;
        }
    }
    is_othello && found.finish().is_ok_and(|(rest, ())| is_end(rest))
}

fn is_end(rest: &str) -> bool {
    rest.trim_matches(|c: char| c.is_whitespace() || c == ';') == ")"
}

fn opening(input: &str) -> IResult<&str, &str> {
    preceded((char('('), multispace0), tag(";")).parse(input)
}

fn property(input: &str) -> IResult<&str, (&str, &str)> {
    let value = delimited(char('['), take_till(|c| c == ']'), char(']'));
    (delimited(multispace0, alpha1, multispace0), value).parse(input)
}

pub fn read<'a>(tree: &'a str, games: &mut Games) -> Result<Record, Flaw<'a>> {
    let (rest, found) =
        preceded(opening, many0(property)).parse(tree).map_err(|_| Flaw::expected("'(;'", tree))?;
    if !is_end(rest) {
        return Err(Flaw::expected("a property such as B[f5]", rest));
    }
    let value = |wanted: &str| {
        found.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
    };
    let mut record = Record::new(
        start(value("TY"), value("BO"), games)
            .map_err(|cause| Flaw::at(value("BO").unwrap_or(tree), cause))?,
    );
    let mut kind = None;
    for &(name, value) in &found {
        let (about, text) = (&mut record.about, || one_line(&decode(value)));
        match *name.as_bytes() {
            [b'B' | b'b'] => play(&mut record, Side::Black, value)?,
            [b'W' | b'w'] => play(&mut record, Side::White, value)?,
            _ => match name.to_ascii_uppercase().as_str() {
                "GM" | "BO" => {}
                "TY" => kind = kind.or(Some(text())),
                "PB" => about.players[0] = text(),
                "PW" => about.players[1] = text(),
                "RB" => about.ratings[0] = text(),
                "RW" => about.ratings[1] = text(),
                "PC" => about.place = text(),
                "DT" => about.date = text(),
                "CO" => about.comment += &decode(value),
                "KM" if finite(value).is_some() => about.komi = finite(value),
                "RE" if value.trim() == "?" || finite(value) == Some(UNFINISHED) => {}
                "RE" if result(value).is_some() => {
                    about.result = result(value);
                    let how = value.split_once(':').map_or("", |(_, how)| how.trim());
                    if !matches!(how, "" | "r" | "R" | "t" | "T") {
                        about.extras.push(extra(OTHER_ENDING, decode(how)));
                    }
                }
                name => about.extras.push(extra(name, decode(value))),
            },
        }
    }
    let plain = plain_type(&record).map_err(|cause| Flaw::at(tree, cause))?;
    record
        .about
        .extras
        .extend(kind.filter(|kind| !kind.is_empty() && *kind != plain).map(|kind| extra("TY", kind)));
    Ok(record)
}

fn extra(name: &str, value: String) -> Extra {
    Extra { format: Format::Ggf, name: name.to_owned(), values: vec![value] }
}

/// The type, as far as the game and the komi imply it.
fn plain_type(record: &Record) -> Result<String, Error> {
    let &Board { size, is_anti, .. } = board(record.line.variant())?;
    Ok(format!(
        "{size}{}{}",
        if record.about.komi.is_some() { "k" } else { "" },
        if is_anti { "a" } else { "" }
    ))
}

/// A type such as `s8r20` is the board between flags, of which `a` means that fewer discs win.
fn start(kind: Option<&str>, board: Option<&str>, games: &mut Games) -> Result<GameLine, Error> {
    let kind = kind.unwrap_or("8");
    let digits = |text: &str| text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let sized = board.unwrap_or(kind).trim_start_matches(|c: char| !c.is_ascii_digit());
    let (size, cells) = sized.split_at(digits(sized));
    let variant = games.othello(size, kind.contains(['a', 'A']))?;
    let start = board.map_or(Ok(variant.spec().start), |_| variant.parse_position(cells));
    Ok(GameLine::starting_at(variant, start.map_err(|error| Error::from(error).at("BO"))?))
}

/// Black's lead, then `:r` after a resignation or `:t` after a loss on time.
fn result(text: &str) -> Option<GameResult> {
    let (lead, how) = text.split_once(':').unwrap_or((text, ""));
    let cause = match how.trim() {
        "r" | "R" => Cause::Resignation,
        "t" | "T" => Cause::Time,
        _ => Cause::Play,
    };
    Some(GameResult::with_black_lead(finite(lead)?, cause))
}

/// Seconds, or minutes and hours before them as in `1:05:30`.
pub fn seconds(text: &str) -> Option<f64> {
    text.splitn(3, ':')
        .try_fold(0.0, |sum, part| Some(60.0 * sum + finite(part)?))
        .filter(|&sum| (0.0..1e9).contains(&sum))
}

/// `value` is the move, its score and its seconds, between slashes.
fn play<'a>(record: &mut Record, side: Side, value: &'a str) -> Result<(), Flaw<'a>> {
    let (mut parts, before) = (value.split('/'), record.line.moves().len());
    let played = match parts.next().unwrap_or_default() {
        "--" => parse_move(&record.line.spec().layout, "pass"),
        text => parse_move(&record.line.spec().layout, text),
    };
    let played = played.map_err(|error| Error::from(error).in_move(record.line.next_number()));
    played.and_then(|played| record.play(side, played)).map_err(|cause| Flaw::at(value, cause))?;
    let note = Note {
        score: parts.next().and_then(finite),
        seconds: parts.next().and_then(seconds),
        ..Note::default()
    };
    if note != Note::default()
        && let Some(last) = record.note_since(before)
    {
        *last = note;
    }
    Ok(())
}

pub fn board(variant: &Variant) -> Result<&'static Board, Error> {
    let (spec, board) = (variant.spec(), board_of(variant));
    board.ok_or_else(|| match spec.family {
        Family::Othello => Error::ShapeNotForGgf,
        Family::Folk => Error::NotForGgf(spec.id.clone()),
    })
}

pub fn write(record: &Record, lost: &mut Lost) -> Result<String, Error> {
    let (line, about, spec) = (&record.line, &record.about, record.line.spec());
    let size = board(line.variant())?.size;
    // The octagon's holes follow from its type and are left out of `BO`: there is no symbol for one.
    if line.start().closed != 0 {
        return Err(Error::ShapeNotForGgf);
    }
    let mut text = "(;GM[Othello]".to_owned();
    let mut put = |name: &str, value: &str| {
        if !value.is_empty() {
            let _ = write!(text, "{name}[{}]", encode(value));
        }
    };
    lost.note_if(!about.event.is_empty() && !about.place.is_empty(), "an event beside a place");
    put("PC", if about.place.is_empty() { &about.event } else { &about.place });
    put("DT", &about.date);
    ["PB", "PW"].iter().zip(&about.players).for_each(|(name, player)| put(name, player));
    for (name, rating) in ["RB", "RW"].iter().zip(&about.ratings) {
        finite(rating).map_or_else(
            || lost.note_if(!rating.is_empty(), "ranks that are not numbers"),
            |_| put(name, rating),
        );
    }
    let extras = lost.extras_for(Format::Ggf, about);
    let kept = |name: &str| extras.iter().find(|extra| extra.name == name).map(|extra| extra.values.concat());
    put("TY", &kept("TY").map_or_else(|| plain_type(record), Ok)?);
    for extra in extras.iter().filter(|extra| !["TY", OTHER_ENDING].contains(&&*extra.name)) {
        put(&extra.name, &extra.values.concat());
    }
    let result = record.result().filter(|_| kept("RE").is_none());
    put("KM", &about.komi.map(|komi| komi.to_string()).unwrap_or_default());
    if let Some(result) = result {
        lost.note_if(result.cause == Cause::Forfeit, "forfeits, which become resignations");
        let on_board = line.outcome().map(|outcome| GameResult::of(outcome, about.komi));
        let margin = on_board.and_then(|found| found.margin).unwrap_or(spec.layout.points().count() as f64);
        let how = match result.cause {
            Cause::Play => &kept(OTHER_ENDING).map(|how| format!(":{how}")).unwrap_or_default(),
            Cause::Time => ":t",
            Cause::Resignation | Cause::Forfeit => ":r",
        };
        put("RE", &format!("{:+}{how}", result.black_lead(margin)));
    }
    put("CO", &about.comment.replace('\r', ""));
    put("BO", &format!("{size} {}", write_position(spec, line.start()).replace('/', " ").replace('X', "*")));
    for (side, played, note) in record.moves() {
        lost.note_if(!note.comment.is_empty(), "comments on moves");
        let played = if played.is_pass() { "PA".to_owned() } else { write_move(&spec.layout, played) };
        let _ = write!(text, "{}[{played}", side.initial());
        let _ = match (note.score, note.seconds) {
            (None, None) => Ok(()),
            (Some(score), None) => write!(text, "/{score}"),
            (None, Some(seconds)) => write!(text, "//{seconds}"),
            (Some(score), Some(seconds)) => write!(text, "/{score}/{seconds}"),
        };
        text.push(']');
    }
    Ok(text + ";)\n")
}
