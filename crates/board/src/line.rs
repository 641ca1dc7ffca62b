//! A game as a page holds it, and what the page shows of its last position.

use qiju_core::game::{Move, Side, Spec};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::{parse_move, write_moves, write_position};
use qiju_core::render::svg;
use qiju_core::variant::GameLine;
use qiju_records::{Cause, GameResult};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::games::{Game, Games, Named};
use crate::refusal::{Answer, require};

pub const MAX_PLIES: usize = 10_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub game: Named,
    /// `None` for the game's own.
    pub start: Option<String>,
    /// Passes included.
    pub moves: Vec<String>,
}

impl Line {
    pub fn of(game: Named, line: &GameLine) -> Self {
        let spec = line.spec();
        let start = (*line.start() != spec.start).then(|| write_position(spec, line.start()));
        Self { game, start, moves: write_moves(&spec.layout, line.moves()) }
    }

    pub fn play(&self, games: &Games) -> Answer<(Game, GameLine)> {
        require(self.moves.len() <= MAX_PLIES, || message!("host-too-long", most = MAX_PLIES))?;
        let game = games.find(&self.game)?;
        let start = game.variant.parse_position(self.start.as_deref().unwrap_or("start"))?;
        let layout = &game.variant.spec().layout;
        let moves = self.moves.iter().map(|text| parse_move(layout, text)).collect::<Result<Vec<_>, _>>()?;
        let mut line = GameLine::starting_at(game.variant.clone(), start);
        line.play_all(moves)?;
        Ok((game, line))
    }
}

/// An end that the board does not show.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ending {
    /// 0 for Black.
    pub loser: usize,
    pub is_on_time: bool,
}

pub fn side(index: usize) -> Side {
    Side::BOTH[index.min(1)]
}

impl Ending {
    pub fn result(self) -> GameResult {
        GameResult::by(
            Some(!side(self.loser)),
            if self.is_on_time { Cause::Time } else { Cause::Resignation },
        )
    }

    fn why(self) -> Message {
        if self.is_on_time { message!("ending-time") } else { message!("ending-resignation") }
    }
}

fn outcome(spec: &Spec, winner: Option<Side>, why: Message, language: Language) -> Value {
    let text = match winner {
        Some(winner) => message!("host-won", winner = spec.side_name(winner, language), why),
        None => message!("play-draw", why),
    };
    json!({ "winner": winner.map(Side::index), "text": text.text(language) })
}

pub fn view(line: &GameLine, ending: Option<Ending>, language: Language) -> Value {
    let (spec, position, legal) = (line.spec(), line.position(), line.legal_moves());
    let mut starts: Vec<_> = legal.iter().filter_map(|legal| legal.path().first().copied()).collect();
    starts.sort_unstable();
    starts.dedup();
    let last = line.moves().iter().rfind(|played| !played.is_pass());
    let on_board = line.outcome().map(|outcome| (outcome.winner, outcome.why()));
    let end = on_board.or(ending.map(|ending| (ending.result().winner, ending.why())));
    json!({
        "moves": write_moves(&spec.layout, line.moves()),
        "position": write_position(spec, position),
        "cells": svg::symbols(&spec.layout, position),
        "first": line.start().turn.index(),
        "turn": position.turn.index(),
        "counts": Side::BOTH.map(|side| position.count(side)),
        "hands": position.hands,
        "last": svg::numbers(&spec.layout, last.map_or(&[], Move::path)),
        "starts": svg::numbers(&spec.layout, &starts),
        "mustPass": legal == [Move::PASS],
        "opening": line.opening().map(|opening| opening.name(language)),
        "outcome": end.map(|(winner, why)| outcome(spec, winner, why, language)),
    })
}
