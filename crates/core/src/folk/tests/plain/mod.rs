//! The rules of `docs/game-files.md` once more, point by point, with no mask or table.

mod captures;
mod endings;
mod journeys;

use std::collections::{BTreeMap, BTreeSet};

use journeys::Journey;

use super::recipe::{Recipe, SideRecipe};
use crate::game::{Cell, Layout, Move, Outcome, Place, Point, Position, Side};

pub struct Plain<'a> {
    recipe: &'a Recipe,
    layout: &'a Layout,
    lines: Vec<Vec<Point>>,
    /// From each point: every run of two points or more along a line, with the index of that line.
    runs: BTreeMap<Point, Vec<(Vec<Point>, usize)>>,
}

#[derive(Clone)]
struct Board {
    cells: Vec<Cell>,
    hands: [u8; 2],
}

impl Board {
    fn owner(&self, point: Point) -> Option<Side> {
        match self.cells[usize::from(point)] {
            Cell::Man(side) => Some(side),
            Cell::Stack(_) => Some(Side::White),
            Cell::Empty | Cell::Closed => None,
        }
    }

    fn is_empty(&self, point: Point) -> bool {
        self.cells[usize::from(point)] == Cell::Empty
    }

    fn is_full(&self) -> bool {
        self.men(Side::Black).len() + self.men(Side::White).len() == self.cells.len()
    }

    fn men(&self, side: Side) -> Vec<Point> {
        (0..self.cells.len() as Point).filter(|&point| self.owner(point) == Some(side)).collect()
    }

    fn holds(&self, side: Side, points: &[Point]) -> bool {
        !points.is_empty() && points.iter().all(|&point| self.owner(point) == Some(side))
    }

    fn with(&self, point: Point, side: Side) -> Self {
        let mut board = self.clone();
        board.cells[usize::from(point)] = Cell::Man(side);
        board
    }

    fn without(&self, points: &[Point]) -> Self {
        let mut board = self.clone();
        for &point in BTreeSet::from_iter(points) {
            board.cells[usize::from(point)] = match self.cells[usize::from(point)] {
                Cell::Stack(2) => Cell::Man(Side::White),
                Cell::Stack(height) => Cell::Stack(height - 1),
                _ => Cell::Empty,
            };
        }
        board
    }
}

fn total(position: &Position, side: Side) -> u8 {
    position.count(side) as u8 + position.hands[side.index()]
}

impl<'a> Plain<'a> {
    pub fn new(recipe: &'a Recipe, layout: &'a Layout) -> Self {
        let mut plain = Self { recipe, layout, lines: vec![], runs: BTreeMap::new() };
        for (index, line) in recipe.lines.iter().enumerate() {
            let line = plain.points(line);
            let is_ring = line.first() == line.last();
            let length = line.len() - usize::from(is_ring);
            let twice_round = if is_ring { line[..length].repeat(2) } else { line.clone() };
            for way in [twice_round.clone(), twice_round.into_iter().rev().collect()] {
                for start in 0..length {
                    let ends = start + 2..=way.len().min(start + length);
                    let runs = ends.map(|end| (way[start..end].to_vec(), index));
                    plain.runs.entry(way[start]).or_default().extend(runs);
                }
            }
            plain.lines.push(line);
        }
        plain
    }

    fn points(&self, places: &[Place]) -> Vec<Point> {
        places.iter().map(|&place| self.layout.point_at(place).unwrap()).collect()
    }

    fn rules(&self, side: Side) -> &SideRecipe {
        &self.recipe.sides[side.index()]
    }

    fn board(&self, position: &Position) -> Board {
        Board {
            cells: self.layout.points().map(|point| position.cell(point)).collect(),
            hands: position.hands,
        }
    }

    fn runs_from(&self, from: Point) -> impl Iterator<Item = &[Point]> {
        self.runs[&from].iter().map(|(run, _)| &run[..])
    }

    fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> {
        self.runs_from(point).map(|run| run[1])
    }

    fn has_figure(&self, board: &Board, side: Side, figure: &[Point]) -> bool {
        let is_too_long = |(run, _): &(Vec<Point>, usize)| {
            board.holds(side, run) && BTreeSet::from_iter(&run[1..]) == BTreeSet::from_iter(figure)
        };
        board.holds(side, figure)
            && !(self.rules(side).has("exact_figures") && self.runs.values().flatten().any(is_too_long))
    }

    /// Every legal move with the position after it, or how the game has ended.
    pub fn successors(&self, position: &Position) -> Result<Vec<(Move, Position)>, Outcome> {
        let side = position.turn;
        let journeys = if position.must_pass { vec![] } else { self.journeys(position) };
        if let Some(outcome) = self.outcome(position, journeys.is_empty() && !position.must_pass) {
            return Err(outcome);
        }
        if journeys.is_empty() {
            let quiet_plies = position.quiet_plies + u16::from(self.recipe.quiet_limit.is_some());
            return Ok(vec![(
                Move::PASS,
                Position { turn: !side, must_pass: false, quiet_plies, ..*position },
            )]);
        }
        let mut successors: Vec<_> =
            journeys.iter().flat_map(|journey| self.finish(position, journey)).collect();
        let captures = |(_, after): &(Move, Position)| total(after, !side) < total(position, !side);
        if self.rules(side).has("must_capture") && successors.iter().any(captures) {
            successors.retain(captures);
        }
        Ok(successors)
    }

    fn finish(&self, before: &Position, (path, hopped): &Journey) -> Vec<(Move, Position)> {
        let (side, to, is_placement) = (before.turn, path[path.len() - 1], path.len() == 1);
        let rules = self.rules(side);
        let lifted = if is_placement { &[] } else { &path[..1] };
        let mut board = self.board(before).without(lifted).without(hopped).with(to, side);
        board.hands[side.index()] -= u8::from(is_placement);
        let (fallen, choices) = match is_placement && !rules.has("captures_while_placing") {
            true => (vec![], vec![vec![]]),
            false => self.captures(&board, side, to, total(before, side)),
        };
        let endings = choices.into_iter().map(|chosen| {
            let taken = [&fallen[..], &chosen].concat();
            let mut after = Position { hands: board.hands, turn: !side, ..Position::default() };
            for (point, cell) in (0..).zip(board.without(&taken).cells) {
                let is_taken = taken.contains(&point) || hopped.contains(&point);
                let cell = match cell {
                    Cell::Empty if is_taken && rules.has("converts") => Cell::Man(side),
                    Cell::Empty if is_taken && is_placement && rules.has("pressing") => Cell::Closed,
                    cell => cell,
                };
                after.put(
                    point,
                    if cell == Cell::Closed && after.hands == [0, 0] { Cell::Empty } else { cell },
                );
            }
            if self.recipe.quiet_limit.is_some() && !is_placement && taken.is_empty() && hopped.is_empty() {
                after.quiet_plies = before.quiet_plies + 1;
            }
            after.must_pass = is_placement && self.goes_on(&after, side);
            (Move::new(path, chosen), after)
        });
        endings.collect()
    }

    /// Whether the turn comes straight back to the side that has just placed a man.
    fn goes_on(&self, after: &Position, placer: Side) -> bool {
        let (rules, own, enemy) =
            (self.rules(placer), after.hands[placer.index()], after.hands[(!placer).index()]);
        let is_in_mid_turn = own > 0 && (rules.hand - own) % rules.places_per_turn > 0;
        let is_waited_for = own > 0 && enemy == 0 && self.rules(!placer).has("waits");
        let opens_moving =
            own + enemy == 0 && self.recipe.moves_first == Some(placer) && !self.board(after).is_full();
        is_in_mid_turn || is_waited_for || opens_moving
    }
}
