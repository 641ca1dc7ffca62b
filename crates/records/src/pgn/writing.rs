use std::fmt::Write;

use qiju_core::game::{Family, Side};
use qiju_core::notation::write_move;

use super::syntax::escape;
use super::{OWN_GAME, RULES, SCORE, TERMINATIONS, TIME, colours};
use crate::games::rules_of;
use crate::lost::Lost;
use crate::{Cause, Format, GameResult, Note, Record, fen, mill, one_line, sanmill};

const LINE_WIDTH: usize = 79;

pub fn write(record: &Record, lost: &mut Lost) -> String {
    let (result, spec) = (result(record, lost), record.line.spec());
    let (mut words, mut number) = (Vec::from_iter(comment(&record.about.comment, lost)), 0);
    for (side, played, note) in record.moves() {
        // Edax stumbles over any other word for a pass.
        let mut word = if played.is_pass() { "--".to_owned() } else { write_move(&spec.layout, played) };
        if side == spec.start.turn || number == 0 {
            number += 1;
            word = format!("{number}{} {word}", if side == spec.start.turn { "." } else { "..." });
        }
        words.push(word);
        words.extend(comment(&remark(side, note), lost));
    }
    let (mut text, mut width) = (tags(record, &result, lost), LINE_WIDTH);
    for word in words.into_iter().chain([result]) {
        let fits = width + word.len() < LINE_WIDTH;
        width = if fits { width + 1 + word.len() } else { word.len() };
        text.push(if fits { ' ' } else { '\n' });
        text += &word;
    }
    text + "\n\n"
}

fn tags(record: &Record, result: &str, lost: &mut Lost) -> String {
    let (about, spec, mut text) = (&record.about, record.line.spec(), String::new());
    let mut put = |name: &str, value: &str| {
        if !value.is_empty() {
            let _ = writeln!(text, "[{name} \"{}\"]", escape(&one_line(value)));
        }
    };
    let or_unknown = |value: &str| if value.is_empty() { "?" } else { value }.to_owned();
    let (rounds, extras): (Vec<_>, Vec<_>) =
        lost.extras_for(Format::Pgn, about).into_iter().partition(|extra| extra.name == "Round");
    put("Event", &or_unknown(&about.event));
    put("Site", &or_unknown(&about.place));
    put("Date", &lost.date_of(about).map_or("????.??.??".to_owned(), |date| date.as_pgn()));
    put("Round", rounds.first().map_or("?", |round| &round.values[0]));
    let colours = colours(spec);
    colours.iter().zip(&about.players).for_each(|(colour, name)| put(colour, &or_unknown(name)));
    put("Result", result);
    colours.iter().zip(&about.ratings).for_each(|(colour, rating)| put(&format!("{colour}Elo"), rating));
    match &*spec.id {
        "othello" => {}
        id if mill::is_mill(spec) => match sanmill::Rules::of(spec) {
            Some(rules) => put("Variant", rules.name),
            None => put(OWN_GAME, id),
        },
        id => put("Variant", id),
    }
    put(RULES, &rules_of(record.line.variant()));
    put("Komi", &about.komi.map(|komi| komi.to_string()).unwrap_or_default());
    let cause = about.result.map(|result| result.cause);
    TERMINATIONS
        .iter()
        .filter(|(known, _)| Some(*known) == cause)
        .for_each(|(_, name)| put("Termination", name));
    extras.iter().for_each(|extra| put(&extra.name, &extra.values[0]));
    if *record.line.start() != spec.start {
        put("SetUp", "1");
        put("FEN", &fen::write(spec, record.line.start()));
    }
    text
}

/// In Othello the counts of discs, with the empty squares given to the winner; otherwise points.
fn result(record: &Record, lost: &mut Lost) -> String {
    let Some(result) = record.result() else { return "*".to_owned() };
    let line = &record.line;
    let squares = f64::from(line.spec().layout.points().count() as u32 - line.start().closed.count_ones());
    let counts_discs = line.spec().family == Family::Othello && !line.variant().is_misere();
    let black = (squares + result.black_lead(f64::NAN)) / 2.0;
    if counts_discs && black.fract() == 0.0 && (0.0..=squares).contains(&black) {
        return format!("{black}-{}", squares - black);
    }
    let on_board = record.line.outcome().map(|outcome| GameResult::of(outcome, record.about.komi));
    lost.note_if(
        result.margin.is_some() && (on_board != Some(result) || result.cause != Cause::Play),
        "margins that are no count of discs",
    );
    result.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()]).to_owned()
}

fn remark(side: Side, note: &Note) -> String {
    let mut text = String::new();
    if let Some(score) = note.score {
        let _ = write!(text, "{SCORE}{}] ", if side == Side::Black { score } else { 0.0 - score });
    }
    if let Some(seconds) = note.seconds {
        let (minutes, rest) = ((seconds / 60.0) as u64, (seconds % 60.0 * 1000.0).round() / 1000.0);
        let zero = if rest < 10.0 { "0" } else { "" };
        let _ = write!(text, "{TIME}{}:{:02}:{zero}{rest}] ", minutes / 60, minutes % 60);
    }
    text + &note.comment
}

/// A comment has no escapes, and no line of it may look like a tag.
fn comment(text: &str, lost: &mut Lost) -> Option<String> {
    lost.note_if(text.contains('}'), "a '}' in a comment, which becomes ')'");
    let text = text.trim().replace('\r', "").replace('}', ")").replace("\n[", "\n [");
    (!text.is_empty()).then(|| format!("{{{text}}}"))
}
