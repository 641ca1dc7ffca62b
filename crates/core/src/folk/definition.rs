//! The rules of a game as checked plain data: what a file says, before it becomes tables.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::board::Board;
use super::set::{Set, points};
use crate::container::stable_hash;
use crate::game::{Place, Point, Position, Side};

#[derive(Clone, Debug)]
pub struct Definition {
    pub board: Board,
    pub start: Position,
    pub sides: [SideRules; 2],
    pub quiet_limit: Option<u16>,
    pub draws_when_full: bool,
    pub moves_first: Option<Side>,
}

/// How one side moves, captures, wins and loses. `docs/game-files.md` explains each field.
#[derive(Clone, Debug, Default)]
pub struct SideRules {
    pub no_placing: Set,
    pub no_first_placing: Set,
    pub places_per_turn: u8,
    pub waits: bool,
    pub moves_while_placing: bool,
    pub captures_while_placing: bool,
    pub figures_while_placing: bool,
    pub pressing: bool,

    pub never: BTreeSet<Direction>,
    /// The steps that `one_way` rules out.
    pub wrong_ways: BTreeSet<[Point; 2]>,
    pub slides: bool,
    pub flights: bool,
    /// Zero if the side never flies freely.
    pub fly_at: u8,
    pub entry_beside_enemy: Set,

    pub captures: BTreeSet<Capture>,
    pub must_capture: bool,
    pub one_capture: bool,
    pub converts: bool,
    pub jumps: u8,
    pub full_chains: bool,
    pub long_jumps: bool,
    pub jumps_any_way: bool,
    pub long_sandwich: bool,
    pub sandwich_lines: BTreeSet<Set>,
    pub between_lines: BTreeSet<Set>,
    pub line_of_four: bool,
    pub last_man_carries: bool,
    pub figures: BTreeSet<Set>,
    pub exact_figures: bool,
    /// The rows that are one point longer than an exact figure.
    pub overlines: BTreeSet<Set>,
    pub victim_per_figure: bool,
    pub protection: Protection,

    pub least: u8,
    pub goal: Set,
    pub win_figures: BTreeSet<Set>,
    pub fill: Set,
    pub trap: Set,
    pub gate: Set,
    pub no_move: NoMove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Capture {
    Jump,
    Leap,
    Vault,
    Between,
    Sandwich,
    TwoAgainstOne,
    Surround,
    Figure,
}

impl Capture {
    pub fn name(self) -> &'static str {
        match self {
            Capture::Jump => "jump",
            Capture::Leap => "leap",
            Capture::Vault => "vault",
            Capture::Between => "between",
            Capture::Sandwich => "sandwich",
            Capture::TwoAgainstOne => "two-against-one",
            Capture::Surround => "surround",
            Capture::Figure => "figure",
        }
    }
}

/// When a man in a complete figure cannot be chosen as a victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protection {
    #[default]
    Never,
    WhileOthersAreLoose,
    Always,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoMove {
    #[default]
    Loses,
    Draws,
    Passes,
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
    pub fn name(self) -> &'static str {
        match self {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        }
    }

    /// Whether a move goes this way at all, even on a slant.
    fn is_taken(self, from: Place, to: Place) -> bool {
        match self {
            Direction::Up => to.row < from.row,
            Direction::Down => to.row > from.row,
            Direction::Left => to.column < from.column,
            Direction::Right => to.column > from.column,
        }
    }
}

impl SideRules {
    pub fn may_head(&self, board: &Board, from: Point, to: Point) -> bool {
        !self.never.iter().any(|way| way.is_taken(board.layout.place(from), board.layout.place(to)))
    }

    /// The runs of that many points along which a man may go from end to end.
    pub fn ways(&self, board: &Board, lengths: RangeInclusive<usize>) -> impl Iterator<Item = Vec<Point>> {
        board.runs(lengths).filter(|run| {
            self.may_head(board, run[0], run[run.len() - 1])
                && !run.windows(2).any(|step| self.wrong_ways.contains(step))
        })
    }

    /// The sets of points of which the side must hold one to win.
    pub fn winning_sets(&self) -> BTreeSet<Set> {
        self.win_figures.iter().copied().chain((self.fill != 0).then_some(self.fill)).collect()
    }

    /// The points that rules name, by their keys.
    pub fn regions(&self) -> [(&'static str, Set); 7] {
        [
            ("goal", self.goal),
            ("fill", self.fill),
            ("trap", self.trap),
            ("gate", self.gate),
            ("no_placing", self.no_placing),
            ("no_first_placing", self.no_first_placing),
            ("entry_beside_enemy", self.entry_beside_enemy),
        ]
    }

    /// The lists of sets that rules name.
    pub fn families(&self) -> [(&'static str, &BTreeSet<Set>); 5] {
        [
            ("figure", &self.figures),
            ("win_figure", &self.win_figures),
            ("overline", &self.overlines),
            ("sandwich_line", &self.sandwich_lines),
            ("between_line", &self.between_lines),
        ]
    }
}

impl Definition {
    /// How many `side` starts with, board and hand together.
    pub fn men(&self, side: Side) -> u8 {
        self.start.count(side) as u8 + self.start.hands[side.index()]
    }

    pub fn has_conversions(&self) -> bool {
        self.sides.iter().any(|rules| rules.converts)
    }

    /// Stored files depend on this value: never reword a fact, and leave out every default.
    pub fn hash(&self) -> u64 {
        let cells: String = points(self.board.all).map(|point| self.start.cell(point).symbol()).collect();
        let mut facts = vec![format!("start {cells} {}", self.start.turn.symbol())];
        for line in self.board.lines() {
            let kind = if line.is_ring() { "ring" } else { "line" };
            facts.push(format!("{kind} {}", self.names(line.points().iter().copied())));
        }
        facts.extend(self.quiet_limit.map(|plies| format!("quiet_limit {plies}")));
        facts.extend(self.draws_when_full.then(|| "draw_when_full".to_owned()));
        facts.extend(self.moves_first.map(|side| format!("moves_first {}", side.symbol())));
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
            && self.moves_first.is_none()
    }

    fn facts_of(&self, side: Side) -> Vec<String> {
        let rules = &self.sides[side.index()];
        let numbers = [
            ("hand", self.start.hands[side.index()], 0),
            ("least", rules.least, 1),
            ("fly_at", rules.fly_at, 0),
            ("jumps", rules.jumps, 1),
            ("places_per_turn", rules.places_per_turn, 1),
            ("protection", rules.protection as u8, 0),
            ("no_move", rules.no_move as u8, 0),
            ("captures_while_placing", rules.captures_while_placing.into(), 1),
            ("figures_while_placing", rules.figures_while_placing.into(), 1),
        ];
        let switches = [
            ("flights", rules.flights),
            ("line_of_four", rules.line_of_four),
            ("last_man_carries", rules.last_man_carries),
            ("pressing", rules.pressing),
            ("waits", rules.waits),
            ("moves_while_placing", rules.moves_while_placing),
            ("slides", rules.slides),
            ("must_capture", rules.must_capture),
            ("one_capture", rules.one_capture),
            ("converts", rules.converts),
            ("full_chains", rules.full_chains),
            ("long_jumps", rules.long_jumps),
            ("jumps_any_way", rules.jumps_any_way),
            ("long_sandwich", rules.long_sandwich),
            ("victim_per_figure", rules.victim_per_figure),
        ];
        let numbers = numbers.into_iter().chain(switches.map(|(name, is_on)| (name, is_on.into(), 0)));
        let chosen = numbers.filter(|(_, value, default)| value != default);
        let mut facts: Vec<_> = chosen.map(|(name, value, _)| format!("{name} {value}")).collect();
        for (name, region) in rules.regions() {
            facts.extend(points(region).map(|point| format!("{name} {}", self.names([point]))));
        }
        for (name, sets) in rules.families() {
            facts.extend(sets.iter().map(|&set| format!("{name} {}", self.names(points(set)))));
        }
        facts.extend(rules.never.iter().map(|direction| format!("never {}", direction.name())));
        facts.extend(rules.wrong_ways.iter().map(|&step| format!("wrong_way {}", self.names(step))));
        facts.extend(rules.captures.iter().map(|capture| format!("capture {}", capture.name())));
        facts
    }

    pub fn names(&self, points: impl IntoIterator<Item = Point>) -> String {
        let names = points.into_iter().map(|point| self.board.layout.place(point).to_string());
        names.collect::<Vec<_>>().join(" ")
    }
}
