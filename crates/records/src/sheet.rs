//! CSV: a game or a position in each row, under a row of headings.

use std::sync::Arc;

use csv::StringRecord;
use qiju_core::game::Side;
use qiju_core::notation::{excerpt, narrowed};
use qiju_core::variant::{GameLine, Variant};

use super::headings::{Column, Headings, dialect};
use super::rows::Rows;
use super::scanner::Input;
use super::source::Found;
use super::{Cause, Error, GameResult, Record, listing, one_line};

pub struct Sheet {
    rows: csv::Reader<Rows>,
    variant: Arc<Variant>,
}

impl Sheet {
    /// `text` has been read as far as the headings.
    pub fn new(headings: Headings, text: Input, variant: Arc<Variant>) -> Self {
        Self { rows: dialect(headings.delimiter).from_reader(Rows::new(text, headings)), variant }
    }

    pub fn text(&self) -> &Input {
        &self.rows.get_ref().text
    }

    pub fn next_row(&mut self) -> Result<Option<Found>, Error> {
        let mut row = StringRecord::new();
        while self.rows.read_record(&mut row)? {
            let (all, rows) = (row.as_slice(), self.rows.get_ref());
            if !(all.is_empty() || row.len() == 1 && all.starts_with('#') || row == rows.headings.names) {
                let mut record = self.record(&rows.headings, &row);
                if let (Ok(record), true) = (&mut record, rows.had_stray_quote) {
                    record
                        .about
                        .caveats
                        .push(format!("a quote on line {} is never closed, and is left out", rows.line));
                }
                return Ok(Some((rows.line, record)));
            }
        }
        Ok(None)
    }

    fn record(&self, headings: &Headings, row: &StringRecord) -> Result<Record, Error> {
        if let Some(surplus) = row.iter().skip(headings.names.len()).find(|cell| !cell.is_empty()) {
            return Err(Error::expected("no more cells than headings", surplus));
        }
        let mut is_read = vec![false; row.len()];
        let mut cell = |wanted| {
            let index = headings.find(wanted, row)?.inspect(|&index| is_read[index] = true);
            Ok::<_, Error>(index.map_or("", |index| &row[index]))
        };
        let (start, moves) = (narrowed(cell(Column::Start)?), narrowed(cell(Column::Moves)?));
        let start = match &*start {
            "" if moves.is_empty() => return Err(Error::EmptyRow),
            "" => self.variant.spec().start,
            start => listing::position(&self.variant, start)?,
        };
        let mut record = Record::new(GameLine::starting_at(self.variant.clone(), start));
        listing::play(&mut record.line, &moves)?;
        for side in Side::BOTH {
            record.about.players[side.index()] = one_line(cell(Column::Player(side))?);
        }
        (record.about.event, record.about.date) =
            (one_line(cell(Column::Event)?), one_line(cell(Column::Date)?));
        set_result(&mut record, cell(Column::Result)?);
        let unread =
            headings.names.iter().zip(row).zip(is_read).filter(|((_, cell), read)| !read && !cell.is_empty());
        record.about.unread.extend(unread.map(|((name, _), _)| format!("the column {}", excerpt(name))));
        Ok(record)
    }
}

fn set_result(record: &mut Record, cell: &str) {
    let is_named = |side: Side| !cell.is_empty() && record.about.players[side.index()] == cell;
    match Side::BOTH.into_iter().find(|&side| is_named(side) && !is_named(!side)) {
        Some(winner) => record.about.result = Some(GameResult::by(Some(winner), Cause::Play)),
        // Beside 1 and -1 it is a draw, but beside 1 and 0.5 a loss.
        None if cell == "0" => {
            record.about.caveats.push("the result '0' is not read: it may be a draw or a loss".into())
        }
        None => record.set_result(cell),
    }
    record.complete_result();
}
