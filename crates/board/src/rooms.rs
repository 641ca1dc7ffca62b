//! Games between two devices. A device is known by a token of its own choosing, and asks for news now and then.

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;
use qiju_core::Instant;
use qiju_core::game::Side;
use qiju_core::language::{Language, message};
use qiju_core::notation::parse_move;
use qiju_core::variant::GameLine;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::Named;
use crate::line::{Ending, Line, MAX_PLIES};
use crate::refusal::{Answer, Refusal, require};
use crate::timing::Timing;

const MAX_ROOMS: usize = 500;
const MAX_TOKEN_BYTES: usize = 64;
/// A room that nobody has looked at for so long is no longer offered, and makes way when there are too many.
const DESERTED: Duration = Duration::from_secs(60);
/// What a move may be late by, on its way here.
const MARGIN: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Act {
    Look,
    /// Takes the free seat, if there is one.
    Join,
    /// It names the ply, so that a move which is sent twice is played once.
    Move {
        ply: usize,
        played: String,
    },
    Resign,
    /// Asks for another game, which starts when both have.
    Again,
}

struct Room {
    game: Named,
    line: GameLine,
    timing: Option<Timing>,
    ending: Option<Ending>,
    /// The tokens of Black and White.
    seats: [Option<String>; 2],
    /// Who has asked for another game.
    eager: Option<Side>,
    turn_began: Instant,
    last_visit: Instant,
}

impl Room {
    fn is_full(&self) -> bool {
        self.seats.iter().all(Option::is_some)
    }

    fn is_over(&self) -> bool {
        self.ending.is_some() || self.line.outcome().is_some()
    }

    fn side_of(&self, token: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.seats[side.index()].as_deref() == Some(token))
    }

    /// The clocks start with the first move.
    fn thinking_time(&self) -> Duration {
        if self.line.moves().is_empty() { Duration::ZERO } else { self.turn_began.elapsed() }
    }

    fn check_flag(&mut self) -> Answer<()> {
        let (Some(timing), loser) = (&self.timing, self.line.position().turn.index()) else { return Ok(()) };
        let allowed = timing.clocks(&self.line)?[loser].allowance(MARGIN);
        if !self.is_over() && allowed.is_some_and(|allowed| self.thinking_time() > allowed) {
            self.ending = Some(Ending { loser, is_on_time: true });
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Answer<()> {
        require(self.line.moves().len() < MAX_PLIES, || message!("host-too-long", most = MAX_PLIES))?;
        let used = self.thinking_time();
        self.line.play(parse_move(&self.line.spec().layout, text)?)?;
        while self.line.pass_if_forced() {}
        if let Some(timing) = &mut self.timing {
            timing.used.push(used.as_millis().try_into().unwrap_or(u32::MAX));
            timing.used.resize(self.line.moves().len(), 0);
        }
        self.turn_began = Instant::now();
        Ok(())
    }

    fn act(&mut self, token: &str, act: Act) -> Answer<()> {
        self.check_flag()?;
        let is_running = self.is_full() && !self.is_over();
        match (act, self.side_of(token)) {
            (Act::Join, None) => self
                .seats
                .iter_mut()
                .filter(|seat| seat.is_none())
                .for_each(|seat| *seat = Some(token.into())),
            (Act::Look | Act::Join, _) => {}
            (Act::Move { ply, played }, Some(side))
                if is_running && side == self.line.position().turn && ply == self.line.moves().len() =>
            {
                self.play(&played)?;
            }
            (Act::Resign, Some(side)) if is_running => {
                self.ending = Some(Ending { loser: side.index(), is_on_time: false })
            }
            (Act::Again, Some(side)) if self.is_over() && self.eager != Some(!side) => {
                self.eager = Some(side)
            }
            (Act::Again, Some(_)) if self.is_over() => {
                self.line.truncate(0);
                self.timing.iter_mut().for_each(|timing| timing.used.clear());
                (self.ending, self.eager) = (None, None);
                self.seats.rotate_left(self.line.spec().custom.swaps_colours.into());
            }
            // What comes too late is answered with the game as it stands.
            (_, Some(_)) => {}
            (_, None) => return Err(Refusal::Said(message!("host-not-seated"))),
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Rooms(Mutex<BTreeMap<u32, Room>>);

fn check_token(token: &str) -> Answer<()> {
    require(token.len() <= MAX_TOKEN_BYTES, || message!("host-not-seated"))
}

impl Rooms {
    /// Returns its number.
    pub fn open(
        &self,
        game: Named,
        line: GameLine,
        control: Option<String>,
        side: Side,
        token: String,
    ) -> Answer {
        check_token(&token)?;
        let timing = control.map(|control| Timing { control, used: Vec::new() });
        timing.iter().try_for_each(|timing| timing.clocks(&line).map(drop))?;
        let mut rooms = self.0.lock();
        let number = rooms.last_key_value().map_or(1, |(last, _)| last + 1);
        if rooms.len() >= MAX_ROOMS {
            let oldest = rooms.iter().min_by_key(|(_, room)| room.last_visit);
            let deserted =
                oldest.filter(|(_, room)| room.last_visit.elapsed() > DESERTED).map(|(&number, _)| number);
            rooms.remove(
                &deserted.ok_or_else(|| Refusal::Said(message!("host-many-rooms", most = MAX_ROOMS)))?,
            );
        }
        let (mut seats, now) = ([None, None], Instant::now());
        seats[side.index()] = Some(token);
        rooms.insert(
            number,
            Room { game, line, timing, ending: None, seats, eager: None, turn_began: now, last_visit: now },
        );
        Ok(number.into())
    }

    /// Those that somebody is in, and those where `token` has a game to finish.
    pub fn list(&self, token: &str, language: Language) -> Value {
        let row = |(number, room): (&u32, &Room)| {
            let (spec, is_own) = (room.line.spec(), room.side_of(token).is_some());
            let free = Side::BOTH.into_iter().find(|side| room.seats[side.index()].is_none());
            (room.last_visit.elapsed() < DESERTED || is_own && !room.is_over()).then(|| {
                json!({ "room": number, "name": spec.name_in(language), "isOwn": is_own, "free": free.map(|side| spec.side_name(side, language)) })
            })
        };
        self.0.lock().iter().filter_map(row).collect()
    }

    pub fn visit(&self, number: u32, token: &str, act: Act) -> Answer {
        check_token(token)?;
        let mut rooms = self.0.lock();
        let room = rooms.get_mut(&number).ok_or_else(|| Refusal::Said(message!("host-no-room", number)))?;
        room.last_visit = Instant::now();
        room.act(token, act)?;
        Ok(json!({
            "line": Line::of(room.game.clone(), &room.line),
            "timing": room.timing,
            "ending": room.ending,
            "side": room.side_of(token).map(Side::index),
            "eager": room.eager.map(Side::index),
            "isFull": room.is_full(),
            "spent": room.thinking_time().as_millis() as u64,
        }))
    }
}
