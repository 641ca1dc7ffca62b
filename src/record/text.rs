//! The records of a text file, in which lines, typed boards and bracketed games may be mixed.

use std::io::{self, BufRead};

use super::games::Games;
use super::reader::{Found, Lines, Source};
use super::scanner::{Piece, Scanner};
use super::{Record, board, ggf, listing, sgf};
use crate::engine::GameLine;
use crate::notation::{excerpt, looks_like_moves};

/// No game is joined from lines past this many moves.
const MAX_MOVES: usize = 100_000;

pub struct TextRecords<R> {
    scanner: Scanner<R>,
    peeked: Option<(u64, Piece)>,
    games: Games,
    lines: Lines,
    has_title: bool,
    has_records: bool,
}

impl<R: BufRead> TextRecords<R> {
    pub fn new(input: R, games: Games, lines: Lines) -> Self {
        Self {
            scanner: Scanner::new(input),
            peeked: None,
            games,
            lines,
            has_title: false,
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

    fn tree(&mut self, number: u64, tree: &str) -> Found {
        let read = if ggf::is_ggf(tree) { ggf::read } else { sgf::read };
        match read(tree, &mut self.games) {
            Ok(record) => (number, Ok(record)),
            Err(flaw) => {
                let before = &tree[..nom::Offset::offset(tree, flaw.part)];
                (number + before.matches('\n').count() as u64, Err(flaw.cause))
            }
        }
    }

    /// The board whose first row has been read. `turn` is the side to move, if it came before.
    fn board(&mut self, number: u64, first: String, mut turn: Option<String>) -> io::Result<Found> {
        let variant = self.games.chosen().clone();
        let layout = &variant.spec().layout;
        let (count, mut rows, mut flaw) = (layout.rows().count(), vec![first], None);
        let is_row = |text: &str| {
            !text.is_empty() && text.len() < 6 * usize::from(layout.width()) && board::is_mostly_symbols(text)
        };
        for index in 1..count {
            let read = |text: &str| match index + 1 == count {
                true => board::last_row(layout, text),
                false => board::row(layout, index, text).map(|cells| (cells, None)),
            };
            let line = self
                .line_if(|at, text| (read(text).is_some() || is_row(text)).then(|| (at, text.to_owned())))?;
            let Some((at, text)) = line else {
                let cause = format!(
                    "the board has {index} rows, not {count}; is --game {} right?",
                    variant.spec().id
                );
                return Ok(flaw.unwrap_or((number, Err(cause))));
            };
            match read(&text) {
                Some((cells, after)) => {
                    rows.push(cells);
                    turn = after.or(turn);
                }
                None => {
                    let width = layout.rows().nth(index).map_or(0, Iterator::count);
                    let cause = format!(
                        "expected {width} of X, O or - in row {}, found {}",
                        index + 1,
                        excerpt(text.trim())
                    );
                    flaw.get_or_insert((at, Err(cause)));
                }
            }
        }
        if turn.is_none() {
            while self
                .line_if(|_, text| (text.is_empty() || board::is_heading(layout, text)).then_some(()))?
                .is_some()
            {}
            turn = self.line_if(|_, text| board::turn(text))?;
        }
        let record = turn
            .ok_or_else(|| "the board does not say who is to move: add X or O after it".to_owned())
            .and_then(|turn| {
                listing::read(&variant, &format!("{} {turn}", rows.join("/")))
                    .map_err(|error| error.to_string())
            });
        Ok(flaw.unwrap_or((number, record.map(Record::new))))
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
                if !looks_like_moves(text) || number == Some(1) || !is_claimed && starts_anew() {
                    return None;
                }
                // After a mistake, the rest of its game would only give more.
                if flaw.is_some() {
                    return listing::read(game.variant(), text).is_err().then_some(());
                }
                match game.play_text(listing::moves_in(text)) {
                    Ok(()) => Some(()),
                    Err(_)
                        if !is_claimed || number.is_none() && listing::read(game.variant(), text).is_ok() =>
                    {
                        None
                    }
                    Err(error) => {
                        flaw = Some((at, Err(error.to_string())));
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

    fn listing(&mut self, number: u64, text: &str, annotation: String) -> io::Result<Found> {
        let mut line = match listing::read(self.games.chosen(), text) {
            Ok(line) => line,
            Err(error) => return Ok((number, Err(error.to_string()))),
        };
        if self.lines == Lines::MayJoin
            && !line.moves().is_empty()
            && let Some(flaw) = self.join(&mut line)?
        {
            return Ok(flaw);
        }
        let mut record = Record::new(line);
        record.about.comment = annotation;
        Ok((number, Ok(record)))
    }

    fn find(&mut self) -> io::Result<Option<Found>> {
        let mut announced = None;
        while let Some((number, piece)) = self.piece()? {
            let (text, annotation) = match piece {
                Piece::Bad(cause) => return Ok(Some((number, Err(cause)))),
                Piece::Tree(tree) => return Ok(Some(self.tree(number, &tree))),
                Piece::Line { text, annotation } => (text, annotation),
            };
            let layout = &self.games.chosen().spec().layout;
            let is_short = text.len() < 6 * usize::from(layout.width()) + 12;
            if text.is_empty() || board::is_heading(layout, &text) {
                continue;
            } else if is_short
                && layout.rows().count() > 1
                && let Some(first) = board::row(layout, 0, &text)
            {
                return self.board(number, first, announced.map(|(_, turn)| turn)).map(Some);
            } else if is_short
                && announced.is_none()
                && let Some(turn) = board::turn(&text)
            {
                announced = Some((number, turn));
            } else if !self.has_title && !self.has_records && listing::looks_like_title(&text) {
                self.has_title = true;
            } else {
                return self.listing(number, &text, annotation).map(Some);
            }
        }
        Ok(announced.map(|(number, _)| (number, Err("no board follows the side to move".to_owned()))))
    }
}

impl<R: BufRead + Send> Source for TextRecords<R> {
    fn next_record(&mut self) -> io::Result<Option<Found>> {
        let found = self.find()?;
        self.has_records |= found.is_some();
        if self.has_title && !self.has_records {
            return Err(io::Error::other("there is no position or game in it"));
        }
        Ok(found)
    }

    fn caveat(&self) -> Option<String> {
        self.scanner.text.guessed().map(|encoding| format!("not UTF-8; read as {encoding}"))
    }
}
