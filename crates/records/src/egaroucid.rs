//! The JSON in which Egaroucid saves a game: each of its boards, under its number of discs.

use qiju_core::game::{Position, Side};
use qiju_core::notation::write_position;
use qiju_core::variant::GameLine;
use serde::Deserialize;
use serde_json::Value;

use super::games::Games;
use super::{Cause, Error, GameResult, Record, one_line};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    date: String,
    black_player: String,
    white_player: String,
    memo: String,
    /// Negative in an unfinished game.
    black_discs: Option<i8>,
    white_discs: Option<i8>,
}

#[derive(Deserialize)]
struct Board {
    /// The mover's discs. The highest bit is a1, and the number may be written with a sign.
    board_player: i128,
    board_opponent: i128,
    /// 0 for Black. A pass is made at once, so this side can move unless the game is over.
    player: u8,
}

impl Board {
    fn position(&self) -> Position {
        let mut men =
            [self.board_player, self.board_opponent].map(|discs| (discs as u64).reverse_bits().into());
        men.rotate_left(usize::from(self.player & 1));
        Position { men, turn: Side::BOTH[usize::from(self.player & 1)], ..Position::default() }
    }
}

fn boards(value: &Value) -> impl Iterator<Item = &Value> {
    (0..=64).filter_map(|discs| value.get(discs.to_string()))
}

pub fn is_game(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| fields.values().any(|field| field["board_opponent"].is_number()))
}

pub fn read(value: &Value, games: &mut Games) -> Result<Record, Error> {
    let boards: Vec<_> = boards(value).map(Board::deserialize).collect::<Result<_, _>>()?;
    let (variant, mut positions) = (games.othello("8", false)?, boards.iter().map(Board::position));
    let start = write_position(variant.spec(), &positions.next().ok_or(Error::NoJsonGame)?);
    let mut record = Record::new(GameLine::starting_at(variant.clone(), variant.parse_position(&start)?));
    for next in positions {
        record.line.pass_if_forced();
        let step =
            variant.successors(record.line.position()).into_iter().find(|(_, after)| after.men == next.men);
        record.line.play(step.ok_or(Error::Gap(next.filled()))?.0)?;
    }
    let (heading, about) = (Heading::deserialize(value)?, &mut record.about);
    about.players = [heading.black_player, heading.white_player].map(|name| one_line(&name));
    (about.date, about.comment) = (one_line(&heading.date), heading.memo.trim().to_owned());
    // Its counts of a finished board leave the empty squares out.
    if let (Some(black @ 0..), Some(white @ 0..), None) =
        (heading.black_discs, heading.white_discs, record.line.outcome())
    {
        about.result = Some(GameResult::with_black_lead((black - white).into(), Cause::Play));
    }
    Ok(record)
}
