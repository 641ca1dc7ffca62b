//! The JSON in which Othello Quest sends its games.

use qiju_core::game::{Move, Side};
use qiju_core::notation::{excerpt, parse_move};
use qiju_core::variant::GameLine;
use serde::Deserialize;
use serde_json::Value;

use super::games::Games;
use super::{Cause, Error, GameResult, Record, one_line};

#[derive(Deserialize)]
struct Game {
    gtype: Option<String>,
    created: Option<String>,
    /// Black, then White.
    #[serde(default)]
    players: Vec<Account>,
    position: Play,
}

#[derive(Deserialize)]
struct Account {
    id: Option<String>,
    name: Option<String>,
    #[serde(rename = "oldR")]
    rating: Option<f64>,
}

#[derive(Deserialize)]
struct Play {
    /// The opening that an XOT game is dealt.
    #[serde(rename = "startPos")]
    opening: Option<String>,
    moves: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(rename = "m")]
    played: Option<String>,
    #[serde(rename = "t")]
    milliseconds: Option<f64>,
    /// How the game ended for the side to move, as in `LOSE:RESIGN`.
    #[serde(rename = "s")]
    ending: Option<String>,
}

pub fn is_game(value: &Value) -> bool {
    value["position"]["moves"].is_array()
}

pub fn read(value: &Value, games: &mut Games) -> Result<Record, Error> {
    let game = Game::deserialize(value)?;
    if let Some(kind) = game.gtype.filter(|kind| !kind.starts_with("reversi")) {
        return Err(Error::ForeignGame(excerpt(&kind)));
    }
    let mut record = Record::new(GameLine::new(games.othello("8", false)?));
    let opening = game.position.opening.unwrap_or_default();
    record.line.play_text(&opening).map_err(|error| Error::from(error).at("startPos"))?;
    for (index, player) in game.players.into_iter().take(2).enumerate() {
        record.about.players[index] = one_line(&player.name.or(player.id).unwrap_or_default());
        record.about.ratings[index] = player.rating.map(|rating| format!("{rating:.0}")).unwrap_or_default();
    }
    record.about.place = "Othello Quest".to_owned();
    record.about.date = one_line(&game.created.unwrap_or_default());
    for turn in game.position.moves {
        if let Some(text) = turn.played {
            let (layout, before) = (&record.line.spec().layout, record.line.moves().len());
            let played = if text == "-" { Ok(Move::PASS) } else { parse_move(layout, &text) };
            record
                .play_next(played.map_err(|error| Error::from(error).in_move(record.line.next_number()))?)?;
            if let Some(note) = record.note_since(before) {
                note.seconds =
                    turn.milliseconds.map(|time| time / 1000.0).filter(|time| (0.0..1e9).contains(time));
            }
        }
        if let Some(ending) = turn.ending.filter(|_| record.line.outcome().is_none()) {
            record.about.result = result(&ending, record.line.position().turn);
        }
    }
    Ok(record)
}

fn result(ending: &str, mover: Side) -> Option<GameResult> {
    let (verdict, reason) = ending.split_once(':').unwrap_or((ending, ""));
    let winner = match verdict {
        "WIN" => mover,
        "LOSE" => !mover,
        _ => return verdict.starts_with("DRAW").then_some(GameResult::by(None, Cause::Play)),
    };
    let cause = match reason {
        "RESIGN" => Cause::Resignation,
        "TIMEUP" | "TIMEOUT" => Cause::Time,
        _ => Cause::Forfeit,
    };
    Some(GameResult::by(Some(winner), cause))
}
