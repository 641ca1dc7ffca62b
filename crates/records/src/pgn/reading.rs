use std::borrow::Cow;
use std::sync::Arc;

use qiju_core::game::{Move, Side};
use qiju_core::notation::{excerpt, parse_moves};
use qiju_core::variant::{GameLine, Variant};

use super::syntax::{Tag, Token, main_line, tags, unescape};
use super::{OWN_GAME, RULES, SCORE, TERMINATIONS, TIME, colours};
use crate::date::Date;
use crate::extent::is_termination;
use crate::games::{Games, check_rules, is_called};
use crate::{Error, Extra, Flaw, Format, GameResult, Record, finite, ggf, listing, mill, one_line, sanmill};

/// Values of `Variant` that name no game.
const ANY_GAME: [&str; 6] = ["", "?", "xot", "standard", "custom", "reversi"];
/// PlayOK's number for nine men's morris.
const MILL_TYPE: &str = "70";

/// A move as written, and what goes with it.
struct Ply<'a> {
    text: &'a str,
    /// Each `xd6` that stands apart.
    victims: String,
    comments: Vec<&'a str>,
}

fn value<'a>(tags: &[Tag<'a>], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| tag.value.trim())
}

pub fn read<'a>(text: &'a str, games: &mut Games) -> Result<Record, Flaw<'a>> {
    let (tags, movetext) = tags(text)?;
    let (variant, caveat) = variant(&tags, games).map_err(|cause| Flaw::at(text, cause))?;
    let start = match value(&tags, "FEN").filter(|fen| !fen.is_empty()) {
        Some(fen) => listing::position(&variant, fen).map_err(|cause| Flaw::at(fen, cause.at("FEN")))?,
        None => variant.spec().start,
    };
    let is_mill = mill::is_mill(variant.spec());
    let mut record = Record::new(GameLine::starting_at(variant, start));
    tags.iter().for_each(|tag| describe(&mut record, tag));
    let plies = plies(&mut record, main_line(movetext)?, is_mill);
    for (index, ply) in plies.iter().enumerate() {
        play(&mut record, ply, index + 1 == plies.len()).map_err(|cause| match &caveat {
            Some(caveat) => Flaw::at(ply.text, Error::Explained { cause: cause.into(), why: caveat.clone() }),
            None => Flaw::at(ply.text, cause),
        })?;
    }
    if let Some(result) = &mut record.about.result {
        let termination = value(&tags, "Termination").unwrap_or_default();
        let known = TERMINATIONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(termination));
        result.cause = known.map_or(result.cause, |&(cause, _)| cause);
    }
    record.about.caveats.extend(caveat);
    record.complete_result();
    Ok(record)
}

/// The game, and how its rules differ from those that the record was played by.
fn variant(tags: &[Tag], games: &mut Games) -> Result<(Arc<Variant>, Option<String>), Error> {
    let named = value(tags, OWN_GAME).or(value(tags, "Variant"));
    let named = named.filter(|name| !ANY_GAME.contains(&&*name.to_lowercase())).map(unescape);
    let sanmills = named.as_deref().and_then(sanmill::Rules::named);
    let (hash, chosen) = (value(tags, RULES), games.chosen().clone());
    let is_playoks_mill =
        value(tags, "GameType").is_some_and(|kind| kind.split(',').next() == Some(MILL_TYPE));
    let variant = match (named, sanmills.map(|rules| rules.nearest)) {
        (Some(name), _) if is_called(chosen.spec(), &name) => chosen,
        (_, Some(Some(nearest))) => games.named(nearest)?,
        (_, Some(None)) if mill::is_mill(chosen.spec()) => chosen,
        (Some(name), _) => games.named(&name)?,
        (None, _) if is_playoks_mill => games.named("morris")?,
        (None, _) => chosen,
    };
    check_rules(variant.spec(), hash)?;
    let caveat = sanmills.filter(|_| hash.is_none()).and_then(|rules| rules.caveat(variant.spec()));
    Ok((variant, caveat))
}

fn describe(record: &mut Record, Tag { name, value }: &Tag) {
    let (text, key) = (one_line(&unescape(value)), name.to_ascii_lowercase());
    let mut colours = colours(record.line.spec()).into_iter().enumerate();
    let of_side = colours.find_map(|(index, colour)| {
        Some((index, key.get(colour.len()..).filter(|_| key[..colour.len()].eq_ignore_ascii_case(colour))?))
    });
    let about = &mut record.about;
    match (&*key, of_side) {
        _ if matches!(&*text, "" | "?") => {}
        ("result", _) if text == "0" => {}
        (_, Some((index, ""))) => about.players[index] = text,
        (_, Some((index, "elo" | "rating"))) => about.ratings[index] = text,
        ("event", _) => about.event = text,
        ("site", _) => about.place = text,
        ("date", _) => match Date::parse(&text) {
            Some(date) if !date.is_abridged => about.date = date.to_string(),
            _ if text.chars().all(|c| "?0.".contains(c)) => {}
            _ => about.date = text,
        },
        ("result", _) => record.set_result(&text),
        ("komi", _) if finite(&text).is_some() => about.komi = finite(&text),
        ("termination", _) if TERMINATIONS.iter().any(|(_, name)| name.eq_ignore_ascii_case(&text)) => {}
        ("variant", _) if !text.eq_ignore_ascii_case("xot") => {}
        ("round", _) if text == "-" => {}
        ("fen" | "setup" | "plycount", _) => {}
        _ if [RULES, OWN_GAME].iter().any(|own| name.eq_ignore_ascii_case(own)) => {}
        _ => about.extras.push(Extra { format: Format::Pgn, name: name.to_string(), values: vec![text] }),
    }
}

/// Sorts the words into moves, and what is said of the game as a whole.
fn plies<'a>(record: &mut Record, tokens: Vec<Token<'a>>, is_mill: bool) -> Vec<Ply<'a>> {
    let (mut plies, is_misere, about) =
        (Vec::<Ply>::new(), record.line.variant().is_misere(), &mut record.about);
    for token in tokens {
        let word = match (token, plies.last_mut()) {
            (Token::Word(word), _) => word,
            (Token::Comment(comment), Some(last)) => {
                last.comments.push(comment);
                continue;
            }
            (Token::Comment(comment), None) => {
                add_line(&mut about.comment, comment);
                continue;
            }
            (Token::Mark, _) => {
                about.unread.insert("marks such as ! and ?".to_owned());
                continue;
            }
            (Token::Variation, _) => {
                about.unread.insert("variations".to_owned());
                continue;
            }
        };
        let unnumbered = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let text = if unnumbered.starts_with('.') { unnumbered.trim_start_matches('.') } else { word };
        let may_be_result = text.starts_with(|c: char| c.is_ascii_digit() || c == '½') && text.contains('-');
        let result = may_be_result.then(|| GameResult::parse(text, is_misere)).flatten();
        match plies.last_mut() {
            _ if matches!(text, "" | "*") || !is_mill && unnumbered.is_empty() => {}
            // PlayOK's steps are pairs of numbers too.
            _ if result.is_some() && (!is_mill || is_termination(text)) => {
                about.result = about.result.or(result);
            }
            Some(last) if is_mill && text.starts_with('x') => last.victims += text,
            _ => plies.push(Ply { text, victims: String::new(), comments: Vec::new() }),
        }
    }
    plies
}

fn add_line(text: &mut String, line: &str) {
    text.extend((!text.is_empty() && !line.trim().is_empty()).then_some('\n'));
    *text += line.trim();
}

fn play(record: &mut Record, ply: &Ply, is_last: bool) -> Result<(), Error> {
    let spec = record.line.spec();
    let written: Cow<str> =
        if ply.victims.is_empty() { ply.text.into() } else { [ply.text, &ply.victims].concat().into() };
    let moves = match ply.text {
        "--" | "-" | "@@@@" => Ok(vec![Move::PASS]),
        _ => parse_moves(&spec.layout, &listing::in_own_notation(spec, &written)),
    };
    for played in moves.map_err(|error| Error::from(error).in_move(record.line.next_number()))? {
        match record.play_next(played) {
            // A player may resign or run out of time between making a mill and taking a man.
            Err(_) if is_last && record.line.completions(played).next().is_some() => {
                let caveat =
                    format!("the last move, {}, is left out: it takes no man yet", excerpt(&written));
                record.about.caveats.push(caveat);
                return Ok(());
            }
            played => played?,
        }
    }
    let is_blacks = record.line.position().turn == Side::White;
    for comment in &ply.comments {
        let Some(note) = record.last_note() else { break };
        let mut comment = comment.to_string();
        let score = take_command(&mut comment, SCORE, finite);
        note.score = score.map(|black| if is_blacks { black } else { 0.0 - black }).or(note.score);
        note.seconds = take_command(&mut comment, TIME, ggf::seconds).or(note.seconds);
        add_line(&mut note.comment, &comment);
    }
    Ok(())
}

/// Cuts a command such as `[%emt 0:00:03]` out of a comment.
fn take_command(comment: &mut String, command: &str, read: fn(&str) -> Option<f64>) -> Option<f64> {
    let (before, rest) = comment.split_once(command)?;
    let (value, after) = rest.split_once(']')?;
    let value = read(value)?;
    *comment = format!("{before}{after}");
    Some(value)
}
