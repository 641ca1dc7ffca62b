//! The records of a text file, in which lines, typed boards and whole games may be mixed.

use std::collections::VecDeque;
use std::io;

use qiju_core::notation::looks_like_moves;
use qiju_core::variant::GameLine;

use super::extent::Syntax;
use super::games::Games;
use super::headings::Headings;
use super::remarks::{self, Remark};
use super::scanner::{Input, Piece, Scanner};
use super::sheet::Sheet;
use super::source::{Found, Lines, Source};
use super::{Error, board, ggf, json, labels, listing, movetext, pgn, sgf};

/// No game is joined from lines past this many moves.
const MAX_MOVES: usize = 100_000;
const MAX_REMARKS: usize = 1000;
/// Such as a title, its source and the number of records.
const MAX_TITLE_LINES: usize = 3;

pub struct TextRecords {
    scanner: Scanner,
    peeked: Option<(u64, Piece)>,
    /// The other games of the last piece.
    waiting: VecDeque<Found>,
    /// After a row of headings, the rest of the file.
    sheet: Option<Sheet>,
    games: Games,
    lines: Lines,
    /// What has been said of the game that is to come.
    remarks: Vec<Remark>,
    title_lines: usize,
    has_records: bool,
}

impl TextRecords {
    pub fn new(input: Input, games: Games, lines: Lines) -> Self {
        Self {
            scanner: Scanner::new(input),
            peeked: None,
            waiting: VecDeque::new(),
            sheet: None,
            games,
            lines,
            remarks: Vec::new(),
            title_lines: 0,
            has_records: false,
        }
    }

    fn piece(&mut self) -> io::Result<Option<(u64, Piece)>> {
        self.peeked.take().map_or_else(|| self.scanner.next_piece(), |piece| Ok(Some(piece)))
    }

    /// Takes the next line if `read` makes something of its number and text.
    fn line_if<T>(&mut self, read: impl FnOnce(u64, &str) -> Option<T>) -> io::Result<Option<T>> {
        let piece = self.piece()?;
        let found = match &piece {
            Some((number, Piece::Line { text, .. })) => read(*number, text),
            _ => None,
        };
        self.peeked = piece.filter(|_| found.is_none());
        Ok(found)
    }

    /// The same for a line with its annotation.
    fn whole_line_if<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> io::Result<Option<T>> {
        let piece = self.piece()?;
        let found = match &piece {
            Some((_, Piece::Line { text, annotation })) => read(&format!("{text}{annotation}")),
            _ => None,
        };
        self.peeked = piece.filter(|_| found.is_none());
        Ok(found)
    }

    fn whole(&mut self, number: u64, syntax: Syntax, text: &str) -> Option<Found> {
        let read = match syntax {
            Syntax::Json => {
                self.waiting.extend(json::read(text, &mut self.games).into_iter().map(|game| (number, game)));
                return self.waiting.pop_front();
            }
            Syntax::Pgn | Syntax::Movetext => pgn::read,
            Syntax::Ggf | Syntax::Sgf if ggf::is_ggf(text) => ggf::read,
            Syntax::Ggf | Syntax::Sgf => sgf::read,
        };
        Some(match read(text, &mut self.games) {
            Ok(record) => (number, Ok(record)),
            Err(flaw) => {
                let before = &text[..nom::Offset::offset(text, flaw.part)];
                (number + before.matches('\n').count() as u64, Err(flaw.cause))
            }
        })
    }

    fn skip_lines(&mut self, is_skipped: impl Fn(&str) -> bool) -> io::Result<()> {
        while self.line_if(|_, text| is_skipped(text).then_some(()))?.is_some() {}
        Ok(())
    }

    /// The board whose first row has been read. `turn` is the side to move, if it came before.
    fn board(&mut self, number: u64, first: board::Row, turn: Option<String>) -> io::Result<Found> {
        let variant = self.games.chosen().clone();
        let (spec, layout) = (variant.spec(), &variant.spec().layout);
        let (count, mut rows, mut flaw) = (layout.rows().count(), vec![first.cells], None);
        let mut turn = first.turn.or(turn);
        for index in 1..count {
            self.skip_lines(|text| board::is_rule(spec, text))?;
            let line = self.line_if(|at, text| match board::row(layout, index, text) {
                Some(row) => Some(Ok(row)),
                None => board::is_like_row(layout, index, text).then(|| Err((at, text.trim().to_owned()))),
            })?;
            match line {
                Some(Ok(row)) => {
                    rows.push(row.cells);
                    turn = row.turn.or(turn);
                }
                Some(Err((at, found))) => {
                    let width = layout.rows().nth(index).map_or(0, Iterator::count);
                    flaw.get_or_insert((at, Err(Error::BadRow { row: index + 1, width, found })));
                }
                None => {
                    let cause = Error::RowCount { found: index, wanted: count, game: spec.id.clone() };
                    return Ok(flaw.unwrap_or((number, Err(cause))));
                }
            }
        }
        if turn.is_none() {
            self.skip_lines(|text| board::is_frame(spec, text))?;
            turn = self.line_if(|_, text| board::turn(text))?;
        }
        if turn.is_none() {
            // `qiju show` gives the position again on one line, and then the legal moves.
            let again = format!("{} ", rows.join("/"));
            turn = self.line_if(|_, text| board::turn(text.strip_prefix(&again)?))?;
            self.skip_lines(|text| {
                turn.is_some() && (text.contains(" to move: ") || text.starts_with("result: "))
            })?;
        }
        let read = |turn| listing::read(&variant, &format!("{} {turn}", rows.join("/")));
        Ok(flaw.unwrap_or((number, turn.ok_or(Error::NoTurn).and_then(read))))
    }

    /// Adds the lines that go on with a transcript: those that are numbered so or cannot start a
    /// game, and after one such line all that can go on with it.
    fn join(&mut self, game: &mut GameLine) -> io::Result<Option<Found>> {
        let (mut is_joined, mut flaw) = (false, None);
        while game.outcome().is_none() && game.moves().len() < MAX_MOVES {
            let joined = self.line_if(|at, text| {
                let number = listing::first_number(text);
                let starts_anew = || number == Some(1) || listing::read(game.variant(), text).is_ok();
                let is_claimed = is_joined || number > Some(1);
                let is_moves = looks_like_moves(&listing::in_own_notation(game.spec(), text));
                if !is_moves || number == Some(1) || !is_claimed && starts_anew() {
                    return None;
                }
                // After a mistake, the rest of its game would only give more.
                if flaw.is_some() {
                    return listing::read(game.variant(), text).is_err().then_some(());
                }
                match listing::play(game, text) {
                    Ok(()) => Some(()),
                    Err(_)
                        if !is_claimed || number.is_none() && listing::read(game.variant(), text).is_ok() =>
                    {
                        None
                    }
                    Err(error) => {
                        flaw = Some((at, Err(error.into())));
                        Some(())
                    }
                }
            })?;
            if joined.is_none() {
                break;
            }
            is_joined = true;
        }
        Ok(flaw)
    }

    /// `None` for a title.
    fn listing(&mut self, number: u64, text: &str, annotation: &str) -> io::Result<Option<Found>> {
        let mut record = match listing::read(self.games.chosen(), text) {
            Ok(record) => record,
            Err(_)
                if !self.has_records
                    && self.title_lines < MAX_TITLE_LINES
                    && listing::looks_like_title(text) =>
            {
                self.title_lines += 1;
                return Ok(None);
            }
            Err(error) => return Ok(Some((number, Err(error)))),
        };
        let is_score_sheet = listing::first_number(text) == Some(1)
            && record.line.moves().len() < text.split_whitespace().count().min(3);
        if (self.lines == Lines::MayJoin || is_score_sheet)
            && !record.line.moves().is_empty()
            && let Some(flaw) = self.join(&mut record.line)?
        {
            return Ok(Some(flaw));
        }
        if self.lines != Lines::Prompt && !record.line.moves().is_empty() {
            self.read_remarks()?;
        }
        let remarks = std::mem::take(&mut self.remarks);
        let annotated = listing::annotate(&mut record, annotation);
        remarks::apply(&mut record, remarks);
        Ok(Some((number, annotated.map(|()| record))))
    }

    /// Takes what the lines after a transcript say of it.
    fn read_remarks(&mut self) -> io::Result<()> {
        while self.remarks.len() < MAX_REMARKS {
            self.skip_lines(str::is_empty)?;
            let is_in_notes = self.remarks.last().is_some_and(Remark::is_notes);
            let remark = self.whole_line_if(|line| match Remark::parse(line) {
                _ if is_in_notes => {
                    let is_sentence = line.trim().contains(' ') && !labels::has_transcript(line);
                    (is_sentence || labels::is_name(line) || !looks_like_moves(line))
                        .then(|| remarks::note(line))
                }
                remark => remark.filter(|_| !Remark::is_dated_ahead(line)),
            })?;
            let Some(remark) = remark else { break };
            self.remarks.push(remark);
        }
        Ok(())
    }

    fn find(&mut self) -> Result<Option<Found>, Error> {
        if let Some(sheet) = &mut self.sheet {
            return sheet.next_row();
        } else if let Some(found) = self.waiting.pop_front() {
            return Ok(Some(found));
        }
        let mut announced = None;
        while let Some((number, piece)) = self.piece()? {
            let (text, annotation) = match piece {
                Piece::Bad(cause) => return Ok(Some((number, Err(cause)))),
                Piece::Whole(syntax, whole) => return Ok(self.whole(number, syntax, &whole)),
                Piece::Line { text, annotation } => (text, annotation),
            };
            let spec = self.games.chosen().spec();
            if board::is_frame(spec, &text) || Remark::is_signature(&text) {
                continue;
            } else if let Some(remark) = Remark::parse(&text).filter(|_| self.remarks.len() < MAX_REMARKS) {
                // Where no line waits for the next, these come too late for their game.
                self.remarks.extend((!self.has_records || Remark::is_dated_ahead(&text)).then_some(remark));
            } else if let Some(first) =
                board::first_row(&spec.layout, &text).filter(|_| !movetext::starts(&text))
            {
                return Ok(Some(self.board(number, first, announced.map(|(_, turn)| turn))?));
            } else if !self.has_records
                && let Some(headings) = Headings::parse(&format!("{text}{annotation}"))
                && listing::read(self.games.chosen(), &text).is_err()
            {
                self.title_lines += 1;
                let sheet = Sheet::new(headings, self.scanner.hand_over(), self.games.chosen().clone());
                return self.sheet.insert(sheet).next_row();
            } else if announced.is_none()
                && board::is_short(&spec.layout, &text)
                && let Some(turn) = board::turn(&text)
            {
                announced = Some((number, turn));
            } else if let Some(found) = self.listing(number, &text, &annotation)? {
                return Ok(Some(found));
            }
        }
        Ok(announced.map(|(number, _)| (number, Err(Error::NoBoard))))
    }
}

impl Source for TextRecords {
    fn next_record(&mut self) -> Result<Option<Found>, Error> {
        let found = self.find()?;
        self.has_records |= found.is_some();
        if self.title_lines > 0 && !self.has_records { Err(Error::NoRecords) } else { Ok(found) }
    }

    fn caveat(&self) -> Option<String> {
        self.sheet.as_ref().map_or(&self.scanner.text, Sheet::text).caveat()
    }
}
