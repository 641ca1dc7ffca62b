//! The lines that Othello Sensei and Reversatile put around a transcript.

use super::{About, Cause, GameResult, Record, finite, one_line};

/// Reversatile's word for the date, in each of its languages.
const DATE: [&str; 5] = ["date", "datum", "日付", "날짜", "дата"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Player(usize),
    Discs(usize),
    Event,
    Date,
    Round,
    Notes,
}

/// One line that says something of a game.
pub struct Remark(Vec<(Key, String)>);

impl Remark {
    /// `Black: Ann`, or `Ann  (B)  43:21  (W)  Bob`.
    pub fn parse(line: &str) -> Option<Self> {
        if let Some((black, rest)) = line.split_once(" (B) ")
            && let Some((counts, white)) = rest.split_once(" (W)")
            && let Some((black_discs, white_discs)) = counts.split_once(':')
        {
            let keys = [Key::Player(0), Key::Player(1), Key::Discs(0), Key::Discs(1)];
            return Some(Self(
                keys.into_iter().zip([black, white, black_discs, white_discs].map(one_line)).collect(),
            ));
        }
        let (key, value) = line.split_once(':')?;
        let key = match &*key.trim().to_lowercase() {
            "black" => Key::Player(0),
            "white" => Key::Player(1),
            "black disks" => Key::Discs(0),
            "white disks" => Key::Discs(1),
            "tournament" => Key::Event,
            "round" => Key::Round,
            "notes" => Key::Notes,
            key if key == "year" || DATE.contains(&key) => Key::Date,
            _ => return None,
        };
        // A transcript may have any label, and so one of these.
        (key == Key::Notes || !super::labels::has_transcript(value))
            .then(|| Self(vec![(key, one_line(value))]))
    }

    /// Sensei saves the notes last, as they were typed, on any number of lines.
    pub fn is_notes(&self) -> bool {
        self.0[0].0 == Key::Notes
    }

    /// Reversatile's date comes before the moves, and so belongs to the next game.
    pub fn is_dated_ahead(line: &str) -> bool {
        line.split_once(':').is_some_and(|(key, _)| DATE.contains(&&*key.trim().to_lowercase()))
    }

    /// Whether `line` is the first of Reversatile's mail, which names the program's page in a shop.
    pub fn is_signature(line: &str) -> bool {
        line.contains("de.earthlingz.oerszebra")
    }
}

fn add_comment(about: &mut About, text: &str) {
    about.comment = format!("{}\n{text}", about.comment).trim().to_owned();
}

pub fn apply(record: &mut Record, remarks: Vec<Remark>) {
    let (about, mut discs) = (&mut record.about, [None; 2]);
    for (key, value) in remarks.into_iter().flat_map(|remark| remark.0).filter(|(_, value)| !value.is_empty())
    {
        match key {
            Key::Player(index) => about.players[index] = value,
            Key::Discs(index) => discs[index] = finite(&value),
            Key::Event => about.event = value,
            Key::Date => about.date = value,
            Key::Round => add_comment(about, &format!("round {value}")),
            Key::Notes => add_comment(about, &value),
        }
    }
    // Of an unfinished game Reversatile gives the discs so far, and Sensei all 64 to the side that moved last.
    if let ([Some(black), Some(white)], None) = (discs, record.line.outcome())
        && black + white == record.line.spec().layout.points().count() as f64
        && black * white != 0.0
    {
        about.result = Some(GameResult::with_black_lead(black - white, Cause::Play));
    }
}

/// A further line of the notes.
pub fn note(line: &str) -> Remark {
    Remark(vec![(Key::Notes, one_line(line))])
}
