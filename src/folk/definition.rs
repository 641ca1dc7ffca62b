//! The rules of a game as checked plain data: what a file says, before it becomes tables.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::board::Board;
use super::set::{Set, points};
use crate::game::{Place, Point, Position, Side};
use crate::store::stable_hash;

#[derive(Clone, Debug)]
pub struct Definition {
    pub board: Board,
    pub start: Position,
    pub sides: [SideRules; 2],
    pub quiet_limit: Option<u16>,
}

/// How one side moves, captures, wins and loses. `docs/game-files.md` explains each field.
#[derive(Clone, Debug)]
pub struct SideRules {
    pub least: u8,
    pub goal: Set,
    pub never: BTreeSet<Direction>,
    pub flights: bool,
    /// Zero if the side never flies freely.
    pub fly_at: u8,
    pub captures: BTreeSet<Capture>,
    pub jumps: u8,
    pub line_of_four: bool,
    pub last_man_carries: bool,
    pub figures: BTreeSet<Set>,
    pub pressing: bool,
    pub protection: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Capture {
    Jump,
    Leap,
    Between,
    TwoAgainstOne,
    Surround,
    Figure,
}

impl Capture {
    pub fn name(self) -> &'static str {
        match self {
            Capture::Jump => "jump",
            Capture::Leap => "leap",
            Capture::Between => "between",
            Capture::TwoAgainstOne => "two-against-one",
            Capture::Surround => "surround",
            Capture::Figure => "figure",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    fn name(self) -> &'static str {
        match self {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        }
    }

    /// Whether a move goes this way at all, even on a slant.
    pub fn is_taken(self, from: Place, to: Place) -> bool {
        match self {
            Direction::Up => to.row < from.row,
            Direction::Down => to.row > from.row,
            Direction::Left => to.column < from.column,
            Direction::Right => to.column > from.column,
        }
    }
}

impl Definition {
    /// Stored files depend on this value: never reword a fact, and leave out every default.
    pub fn hash(&self) -> u64 {
        let cells: String = points(self.board.all).map(|point| self.start.cell(point).symbol()).collect();
        let mut facts = vec![format!("start {cells} {}", self.start.turn.symbol())];
        for line in self.board.lines() {
            let kind = if line.is_ring() { "ring" } else { "line" };
            facts.push(format!("{kind} {}", self.names(line.points().iter().copied())));
        }
        facts.extend(self.quiet_limit.map(|plies| format!("quiet_limit {plies}")));
        for side in Side::BOTH {
            facts.extend(self.facts_of(side).into_iter().map(|fact| format!("{} {fact}", side.symbol())));
        }
        facts.sort();
        stable_hash(facts.join("\n").as_bytes())
    }

    /// Whether the sides differ in nothing but where they start.
    pub fn treats_sides_alike(&self) -> bool {
        self.facts_of(Side::Black) == self.facts_of(Side::White)
            && self.start.count(Side::Black) == self.start.count(Side::White)
            && self.start.stacked == [0; 2]
    }

    fn facts_of(&self, side: Side) -> Vec<String> {
        let rules = &self.sides[side.index()];
        let numbers = [
            ("hand", self.start.hands[side.index()], 0),
            ("least", rules.least, 1),
            ("fly_at", rules.fly_at, 0),
            ("jumps", rules.jumps, 1),
            ("flights", rules.flights.into(), 0),
            ("line_of_four", rules.line_of_four.into(), 0),
            ("last_man_carries", rules.last_man_carries.into(), 0),
            ("pressing", rules.pressing.into(), 0),
            ("protection", rules.protection.into(), 0),
        ];
        let chosen = numbers.into_iter().filter(|(_, value, default)| value != default);
        chosen
            .map(|(name, value, _)| format!("{name} {value}"))
            .chain(points(rules.goal).map(|point| format!("goal {}", self.names([point]))))
            .chain(rules.never.iter().map(|direction| format!("never {}", direction.name())))
            .chain(rules.captures.iter().map(|capture| format!("capture {}", capture.name())))
            .chain(rules.figures.iter().map(|&figure| format!("figure {}", self.names(points(figure)))))
            .collect()
    }

    fn names(&self, points: impl IntoIterator<Item = Point>) -> String {
        let names = points.into_iter().map(|point| self.board.layout.place(point).to_string());
        names.collect::<Vec<_>>().join(" ")
    }
}
