//! The runner's side of the Universal Game Interface.

use std::collections::HashMap;

use qiju_core::game::Side;
use qiju_core::notation::{write_moves, write_position};
use qiju_core::search::Clock;
use qiju_core::variant::GameLine;

use super::channel::{Channel, Wait};
use super::{Answer, Briefing, Controller, Fault, Offer};
use crate::arena::Entrant;
use crate::arena::names::Identity;
use crate::arena::thought::{Thought, number};

/// The options that are words of `go`.
const LIMITS: [&str; 2] = ["depth", "nodes"];
/// For an engine that nothing limits, since a bare `go` may never end.
const USUAL_LIMIT: &str = "movetime 1000";
/// A longer game is sent from the position this many moves back, so that it fits in a pipe.
const MAX_MOVES_SENT: usize = 1000;

pub struct Ugi<'a> {
    channel: Channel<'a>,
    entrant: &'a Entrant,
    name: String,
    options: Options,
    /// The words of `go` that never change.
    limits: Vec<String>,
    player_1: Side,
}

/// What the `info` lines of one search have said.
#[derive(Default)]
struct Infos {
    best: Thought,
    /// By the first move of each line of a multi-PV. An engine may play another than its best.
    scores: HashMap<String, f64>,
}

impl Infos {
    fn hear(&mut self, words: &[&str]) {
        let words = words.split(|&word| word == "string").next().unwrap_or_default();
        let after = |name| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
        let mut own = Thought::default();
        own.hear(words);
        self.scores.extend(after("pv").map(str::to_ascii_lowercase).zip(own.score));
        if after("multipv").is_none_or(|rank| rank == "1") {
            self.best.hear(words);
        }
    }

    fn answer(self, text: &str) -> Answer {
        let score = self.scores.get(&text.to_ascii_lowercase()).copied().or(self.best.score);
        Answer { text: text.to_owned(), thought: Thought { score, ..self.best } }
    }
}

/// An engine's options, by their names as it spells them.
struct Options(Vec<(String, Offer)>);

/// `words` follow an option's `type`.
fn offer(words: &[&str]) -> Offer {
    let after = |name| number(words.windows(2).find(|pair| pair[0] == name)?[1]);
    match ["default", "min", "max"].map(after) {
        [Some(default), Some(least), Some(most)] => Offer::Spin([default, least, most]),
        _ => Offer::Takes,
    }
}

impl Options {
    /// Also the engine's own name.
    fn learn(channel: &mut Channel) -> Result<(Self, String), Fault> {
        channel.send(["ugi"])?;
        let (wait, mut names, mut own_name) = (channel.patience(), Vec::new(), String::new());
        loop {
            match channel.receive("ugi", wait)?.split_whitespace().collect::<Vec<_>>()[..] {
                ["ugiok"] => return Ok((Self(names), own_name)),
                ["id", "name", ref words @ ..] => own_name = words.join(" "),
                ["option", "name", ref words @ ..] => {
                    let (name, rest) =
                        words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
                    names.push((name.join(" "), offer(rest)));
                }
                _ => {}
            }
        }
    }

    fn find(&self, name: &str) -> Option<&(String, Offer)> {
        self.0.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name))
    }

    /// `None` unless the engine lists it.
    fn setting(&self, name: &str, value: &str) -> Option<String> {
        self.find(name).map(|(name, _)| setoption(name, value))
    }
}

fn setoption(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}")
}

fn position(game: &GameLine) -> String {
    let (spec, skipped) = (game.spec(), game.moves().len().saturating_sub(MAX_MOVES_SENT));
    let start = match &game.positions()[skipped] {
        start if *start == spec.start => "startpos".to_owned(),
        start => format!("fen {}", write_position(spec, start)),
    };
    match &game.moves()[skipped..] {
        [] => format!("position {start}"),
        moves => format!("position {start} moves {}", write_moves(&spec.layout, moves).join(" ")),
    }
}

/// The words of `go` for the clocks of the mover and its opponent.
fn time_limits([own, other]: [&Clock; 2], is_player_1: bool) -> Option<String> {
    // Here an increment comes as a move begins, and there as it ends.
    let milliseconds = |clock: &Clock| {
        let (left, increment) = (clock.time_left()?.0, clock.control.increment);
        Some([left + increment, increment].map(|time| time.as_millis()))
    };
    if own.control.has_byo_yomi() {
        return Some(format!("movetime {}", own.share_of_next_move().as_millis().max(1)));
    }
    let own = milliseconds(own)?;
    let other = milliseconds(other).unwrap_or(own);
    let [[time_1, increment_1], [time_2, increment_2]] =
        if is_player_1 { [own, other] } else { [other, own] };
    let [time_1, time_2] = [time_1.max(1), time_2.max(1)];
    Some(format!("p1time {time_1} p2time {time_2} p1inc {increment_1} p2inc {increment_2}"))
}

impl<'a> Ugi<'a> {
    /// `game` is an id or a path. An engine without the option `Game` is taken to play it already.
    pub fn start(
        mut channel: Channel<'a>,
        entrant: &'a Entrant,
        game: &str,
        briefing: &mut Briefing,
    ) -> Result<Self, Fault> {
        let (options, name) = Options::learn(&mut channel)?;
        let limit = |name| entrant.value_of(name).map(|value| format!("{name} {value}"));
        let mut limits: Vec<_> = LIMITS.into_iter().filter_map(limit).collect();
        if limits.is_empty() && briefing.time_control.is_unlimited() {
            briefing
                .caveats
                .push("it has no clock, depth or nodes, so it gets a second for each move".into());
            limits.push(USUAL_LIMIT.into());
        }

        let mut commands = Vec::from_iter(options.setting("game", entrant.option("game").unwrap_or(game)));
        commands.extend(options.setting("threads", "1").filter(|_| !entrant.sets("threads")));
        for (name, value) in &entrant.options {
            let listed = match (&*name.to_ascii_lowercase(), &**value) {
                (name, _) if name == "game" || LIMITS.contains(&name) => continue,
                ("book", "off") => options.setting("ownbook", "false"),
                ("book", _) => options.setting("ownbook", value),
                _ => None,
            };
            commands.push(listed.or_else(|| options.setting(name, value)).unwrap_or_else(|| {
                briefing.caveats.push(format!("it lists no option {name}, and may ignore it"));
                setoption(name, value)
            }));
        }
        commands.extend(entrant.setup.iter().cloned());
        let mut ugi = Self { channel, entrant, name, options, limits, player_1: Side::Black };
        ugi.settle(commands)?;
        Ok(ugi)
    }

    /// Sends `commands` and waits until the engine is ready. Returns its response to a query among them.
    fn settle(&mut self, mut commands: Vec<String>) -> Result<Option<String>, Fault> {
        commands.push("isready".into());
        self.channel.send(commands)?;
        let (wait, mut response) = (self.channel.patience(), None);
        loop {
            let line = self.channel.receive("isready", wait)?;
            if line == "readyok" {
                return Ok(response);
            } else if let Some(cause) = line.strip_prefix("info string error:") {
                return Err(Fault::complaint(cause));
            } else if let Some(answer) = line.strip_prefix("response") {
                response = Some(answer.trim().to_owned());
            }
        }
    }
}

impl Controller for Ugi<'_> {
    fn begin(&mut self, opening: &GameLine, seed: u64) -> Result<(), Fault> {
        // Most engines read a number as a signed integer of 32 bits.
        let seed = self.options.setting("seed", &(seed % i32::MAX as u64).to_string());
        let mut commands = Vec::from_iter(seed.filter(|_| !self.entrant.sets("seed")));
        commands.extend(["uginewgame".into(), position(opening), "query p1turn".into()]);
        self.player_1 = match self.settle(commands)?.as_deref() {
            Some("true") => opening.position().turn,
            Some("false") => !opening.position().turn,
            _ => opening.spec().start.turn,
        };
        Ok(())
    }

    fn choose(&mut self, game: &GameLine, clocks: &[Clock; 2], wait: Wait) -> Result<Answer, Fault> {
        let side = game.position().turn;
        let time = time_limits([side, !side].map(|side| &clocks[side.index()]), side == self.player_1);
        let limits: Vec<_> = time.iter().chain(&self.limits).map(String::as_str).collect();
        self.channel.send([position(game), format!("go {}", limits.join(" "))])?;
        let mut infos = Infos::default();
        loop {
            match self.channel.receive("go", wait)?.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", ref rest @ ..] => return Ok(infos.answer(rest.first().unwrap_or(&""))),
                ["info", ref words @ ..] => infos.hear(words),
                _ => {}
            }
        }
    }

    fn option(&self, name: &str) -> Offer {
        let listed = self.options.find(name).map(|&(_, offer)| offer);
        if LIMITS.contains(&name) { Offer::Takes } else { listed.unwrap_or(Offer::Lacks) }
    }

    fn identity(&mut self) -> Result<Identity, Fault> {
        Ok(Identity { name: self.name.clone(), ..Identity::default() })
    }

    fn quit(self: Box<Self>) {
        self.channel.quit();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use qiju_core::search::TimeControl;
    use qiju_engine::find_game;

    use super::*;

    #[test]
    fn each_clock_is_told_as_its_own_players() {
        let clock = |time, main, byo_yomi| Clock::new(TimeControl::parse(time, main, byo_yomi).unwrap());
        let (mut short, long) = (clock(None, Some("5+1"), None), clock(None, Some("60"), None));
        short.spend(Duration::from_millis(2500));
        let none = clock(None, None, None);
        for (clocks, is_player_1, words) in [
            ([&short, &long], true, "p1time 4500 p2time 60000 p1inc 1000 p2inc 0"),
            ([&short, &long], false, "p1time 60000 p2time 4500 p1inc 0 p2inc 1000"),
            ([&long, &none], true, "p1time 60000 p2time 60000 p1inc 0 p2inc 0"),
            ([&clock(Some("0.25"), None, None), &long], true, "movetime 250"),
            ([&clock(None, Some("40"), Some("6/2")), &long], true, "movetime 5000"),
            ([&none, &long], true, ""),
        ] {
            assert_eq!(time_limits(clocks, is_player_1).unwrap_or_default(), words);
        }
    }

    #[test]
    fn a_long_game_is_sent_from_a_later_position() {
        let mut game = GameLine::new(Arc::new(find_game("six").unwrap()));
        assert_eq!(position(&game), "position startpos");
        while game.moves().len() <= MAX_MOVES_SENT {
            let is_playable = |played: &_| {
                let mut next = game.clone();
                next.play(*played).is_ok() && next.outcome().is_none()
            };
            let moves = game.legal_moves();
            let played =
                moves.iter().cycle().skip(game.moves().len()).take(moves.len()).find(|m| is_playable(m));
            game.play(*played.unwrap()).unwrap();
        }
        let (second, sent) = (write_position(game.spec(), &game.positions()[1]), position(&game));
        let moves = sent.strip_prefix(&format!("position fen {second} moves ")).unwrap();
        assert_eq!(moves.split(' ').count(), MAX_MOVES_SENT);
    }
}
