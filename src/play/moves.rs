//! What is typed and is no command: a move, several, an opening's name, or a pasted game.

use std::io;

use qiju_core::game::{Family, Move};
use qiju_core::language::{Message, message};
use qiju_core::notation::{excerpt, looks_like_moves, narrowed, parse_move, parse_moves, write_move};
use qiju_core::variant::{GameLine, Opening};
use qiju_records::{Record, RecordReader};

use super::{Sitting, words};

/// Shorter text that cannot be read is more likely a slip than a record.
const SHORTEST_RECORD: usize = 16;

impl Sitting {
    /// The error is why not, if `typed` is like a move at all.
    pub(super) fn legal_move(&self, typed: &str) -> Result<Move, Option<Message>> {
        let line = self.engine.line();
        let (layout, legal, typed) = (&line.spec().layout, line.legal_moves(), narrowed(typed));
        // `a1 b1` and `a1b1` can mean nothing but `a1-b1`.
        let bare = |text: &str| text.to_lowercase().replace([' ', '-'], "");
        if let Some(&played) = legal.iter().find(|legal| bare(&write_move(layout, legal)) == bare(&typed)) {
            return Ok(played);
        }
        let parsed = parse_move(layout, &typed.split_whitespace().collect::<Vec<_>>().join("-"));
        let lone = parsed.as_ref().ok().filter(|lone| lone.is_placement() && lone.victims().is_empty());
        if let Some(only) = lone.and_then(|lone| line.only_move_at(lone.path()[0])) {
            return Ok(only);
        }
        Err(match parsed {
            Ok(played) if legal.contains(&played) => return Ok(played),
            Ok(played) => Some(message!(
                "play-illegal",
                played = write_move(layout, &played),
                cause = line.objection(played).message()
            )),
            Err(error) => looks_like_moves(&typed)
                .then(|| message!("play-no-such-move", typed = excerpt(&typed), cause = error.cause)),
        })
    }

    /// Whether `typed` is meant as more than one move.
    fn is_game(&self, typed: &str) -> bool {
        let spec = self.engine.line().spec();
        let is_step = spec.family == Family::Folk && !typed.contains('-');
        match parse_moves(&spec.layout, typed) {
            Ok(moves) => moves.len() > if is_step { 2 } else { 1 },
            Err(_) => {
                let is_named = |name| Opening::named(spec, name).is_some();
                typed.chars().count() >= SHORTEST_RECORD
                    || is_named(typed)
                    || typed.match_indices(' ').any(|(end, _)| is_named(&typed[..end]))
            }
        }
    }

    pub(super) fn take_moves(&mut self, typed: &str) -> io::Result<()> {
        let refusal = match self.legal_move(typed) {
            Ok(played) if !self.is_over() => return self.make_move(played),
            Err(_) if self.is_game(typed) => return self.paste(typed),
            Err(refusal) if !self.is_over() => refusal,
            _ => return self.tell(message!("play-is-over")),
        };
        self.tell(refusal.unwrap_or_else(|| message!("play-unknown", typed = excerpt(typed))))?;
        self.list_moves()
    }

    /// Moves go on from here if they can. Otherwise the text is a game of its own.
    fn paste(&mut self, text: &str) -> io::Result<()> {
        let mut line = self.engine.line().clone();
        let refusal = match line.play_named(text) {
            Ok(()) if !self.is_over() => {
                (*self.engine.line_mut(), self.turn_began) = (line, None);
                return Ok(());
            }
            played => played.err(),
        };
        let first = parse_moves(&line.spec().layout, text).ok().and_then(|moves| moves.first().copied());
        let begins_here = first.is_some_and(|first| line.legal_moves().contains(&first));
        let mut named = GameLine::new(line.variant().clone());
        let game = match named.play_named(text) {
            Ok(()) => Some(Ok(Record::new(named))),
            Err(_) => {
                RecordReader::of_bytes("", text, line.variant().clone()).next().map(|entry| entry.record)
            }
        };
        match (game, refusal) {
            (Some(Ok(game)), _) => self.offer(game, text),
            (_, Some(refusal)) if begins_here => self.tell(words::failed(refusal)),
            (Some(Err(cause)), _) => self.tell(words::failed(cause)),
            (None, _) => self.tell(message!("play-unknown", typed = excerpt(text))),
        }
    }

    /// A slip must not wipe out a game in progress.
    fn offer(&mut self, game: Record, text: &str) -> io::Result<()> {
        let line = self.engine.line();
        let is_lost = !(line.moves().is_empty()
            || self.is_over()
            || game.line.positions().starts_with(line.positions()));
        if is_lost && !self.is_confirmed(text) {
            return self.tell(message!("play-other-game"));
        }
        self.take_up(game)
    }
}
