//! The rules of `docs/game-files.md` once more, point by point, with no mask or table.

use std::collections::{BTreeMap, BTreeSet};

use super::recipe::{Recipe, SideRecipe};
use crate::game::{Cell, Layout, Move, Outcome, Place, Point, Position, Reason, Side};

pub struct Plain<'a> {
    recipe: &'a Recipe,
    layout: &'a Layout,
    lines: Vec<Vec<Point>>,
    /// Read both ways, each with the index of its line.
    triples: Vec<([Point; 3], usize)>,
    neighbours: BTreeMap<Point, BTreeSet<Point>>,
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

    fn men(&self, side: Side) -> Vec<Point> {
        (0..self.cells.len() as Point).filter(|&point| self.owner(point) == Some(side)).collect()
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

/// A man's path, and whom he jumps over or leaps on.
type Journey = (Vec<Point>, Vec<Point>);

impl<'a> Plain<'a> {
    pub fn new(recipe: &'a Recipe, layout: &'a Layout) -> Self {
        let mut plain = Self { recipe, layout, lines: vec![], triples: vec![], neighbours: BTreeMap::new() };
        for (index, line) in recipe.lines.iter().enumerate() {
            let mut line = plain.points(line);
            plain.lines.push(line.clone());
            if line.first() == line.last() {
                line.push(line[1]);
            }
            for line in [line.clone(), line.into_iter().rev().collect()] {
                plain.triples.extend(line.windows(3).map(|run| ([run[0], run[1], run[2]], index)));
                for pair in line.windows(2) {
                    plain.neighbours.entry(pair[0]).or_default().insert(pair[1]);
                }
            }
        }
        plain
    }

    fn points(&self, places: &[Place]) -> Vec<Point> {
        places.iter().map(|&place| self.layout.point_at(place).unwrap()).collect()
    }

    fn rules(&self, side: Side) -> &SideRecipe {
        &self.recipe.sides[side.index()]
    }

    /// Every legal move with the position after it, or how the game has ended.
    pub fn successors(&self, position: &Position) -> Result<Vec<(Move, Position)>, Outcome> {
        let side = position.turn;
        let board =
            Board { cells: self.layout.points().map(|p| position.cell(p)).collect(), hands: position.hands };
        let lost = |reason| Err(Outcome { winner: Some(!side), reason });
        if self.points(&self.rules(!side).goal).iter().any(|&goal| board.owner(goal) == Some(!side)) {
            return lost(Reason::GoalReached);
        }
        let men = position.count(side) as u8 + position.hands[side.index()];
        if men < self.rules(side).least {
            return lost(Reason::TooFewMen);
        }
        let journeys = self.journeys(&board, side, men);
        if journeys.is_empty() {
            return lost(Reason::NoMove);
        }
        if self.recipe.quiet_limit == Some(position.quiet_plies) {
            return Err(Outcome { winner: None, reason: Reason::NoCapture });
        }
        Ok(journeys.iter().flat_map(|journey| self.finish(position, &board, journey, men)).collect())
    }

    fn may_go(&self, side: Side, from: Point, to: Point) -> bool {
        let (from, to) = (self.layout.place(from), self.layout.place(to));
        let ways = [
            ("up", to.row < from.row),
            ("down", to.row > from.row),
            ("left", to.column < from.column),
            ("right", to.column > from.column),
        ];
        !ways.iter().any(|(way, is_taken)| *is_taken && self.rules(side).never.contains(way))
    }

    fn journeys(&self, board: &Board, side: Side, men: u8) -> Vec<Journey> {
        let rules = self.rules(side);
        let empty = self.layout.points().filter(|&point| board.is_empty(point));
        if board.hands[side.index()] > 0 {
            return empty.map(|to| (vec![to], vec![])).collect();
        }
        let mut journeys = BTreeMap::new();
        for to in empty {
            for from in board.men(side).into_iter().filter(|&from| self.may_go(side, from, to)) {
                let joins =
                    |line: &Vec<Point>| [[from, to], [to, from]].contains(&[line[0], line[line.len() - 1]]);
                let flies = rules.fly_at >= Some(men) || rules.flights && self.lines.iter().any(joins);
                if flies || self.neighbours[&from].contains(&to) {
                    journeys.insert(vec![from, to], vec![]);
                }
            }
        }
        for &([from, over, to], _) in self.triples.iter().filter(|_| rules.captures.contains(&"leap")) {
            let is_prey = board.cells[usize::from(to)] == Cell::Man(!side);
            if board.owner(from) == Some(side)
                && board.is_empty(over)
                && is_prey
                && self.may_go(side, from, to)
            {
                journeys.insert(vec![from, to], vec![to]);
            }
        }
        for from in board.men(side).into_iter().filter(|_| rules.captures.contains(&"jump")) {
            journeys.extend(self.jumps(&board.without(&[from]), side, &(vec![from], vec![])));
        }
        journeys.into_iter().collect()
    }

    fn jumps(&self, board: &Board, side: Side, (path, jumped): &Journey) -> Vec<Journey> {
        let mut landings = BTreeMap::<Point, Vec<Point>>::new();
        for &([from, over, to], _) in self.triples.iter().filter(|(run, _)| Some(&run[0]) == path.last()) {
            let is_prey = board.owner(over) == Some(!side) && !jumped.contains(&over);
            if is_prey && board.is_empty(to) && self.may_go(side, from, to) {
                landings.entry(to).or_default().push(over);
            }
        }
        let mut journeys = Vec::new();
        for (to, over) in landings.into_iter().filter(|_| path.len() <= self.rules(side).jumps.into()) {
            let journey = ([&path[..], &[to]].concat(), [jumped.clone(), over].concat());
            journeys.extend(self.jumps(board, side, &journey));
            journeys.push(journey);
        }
        journeys
    }

    fn finish(
        &self,
        before: &Position,
        board: &Board,
        (path, hopped): &Journey,
        men: u8,
    ) -> Vec<(Move, Position)> {
        let (side, to, is_placement) = (before.turn, path[path.len() - 1], path.len() == 1);
        let mut board = board.without(if is_placement { &[] } else { &path[..1] }).without(hopped);
        board.hands[side.index()] -= u8::from(is_placement);
        board.cells[usize::from(to)] = Cell::Man(side);
        let fallen = self.fallen(&board, side, to, men);
        let endings = self.choices(&board, side, to).into_iter().map(|victim| {
            let taken: Vec<_> = fallen.iter().copied().chain(victim).collect();
            let mut after = Position { hands: board.hands, turn: !side, ..Position::default() };
            for (point, cell) in (0..).zip(board.without(&taken).cells) {
                let is_pressed = is_placement && self.rules(side).pressing && taken.contains(&point);
                let cell = if is_pressed && cell == Cell::Empty { Cell::Closed } else { cell };
                after.put(
                    point,
                    if cell == Cell::Closed && after.hands == [0, 0] { Cell::Empty } else { cell },
                );
            }
            if self.recipe.quiet_limit.is_some() && !is_placement && taken.is_empty() && hopped.is_empty() {
                after.quiet_plies = before.quiet_plies + 1;
            }
            (Move::new(path, victim), after)
        });
        endings.collect()
    }

    fn fallen(&self, board: &Board, side: Side, to: Point, men: u8) -> Vec<Point> {
        let rules = self.rules(side);
        let carries = rules.captures.contains(&"between") || rules.last_man_carries && men == 1;
        let (own, enemy) = (Some(side), Some(!side));
        let mut fallen = Vec::new();
        for &(run, line) in self.triples.iter().filter(|(run, _)| run.contains(&to)) {
            let owners = run.map(|point| board.owner(point));
            if carries && owners == [enemy, own, enemy] {
                fallen.push(run[0]);
            }
            if rules.captures.contains(&"two-against-one") && owners == [own, own, enemy] {
                let held =
                    BTreeSet::from_iter(self.lines[line].iter().filter(|&&p| board.owner(p).is_some()));
                fallen.extend((held.len() == 3 || rules.line_of_four && held.len() == 4).then_some(run[2]));
            }
        }
        if rules.captures.contains(&"surround") {
            fallen
                .extend(board.men(!side).into_iter().filter(|&man| !self.breathes(board, man, &mut vec![])));
        }
        fallen
    }

    fn breathes(&self, board: &Board, man: Point, seen: &mut Vec<Point>) -> bool {
        seen.push(man);
        self.neighbours[&man].iter().any(|&next| {
            board.is_empty(next)
                || board.owner(next) == board.owner(man)
                    && !seen.contains(&next)
                    && self.breathes(board, next, seen)
        })
    }

    fn choices(&self, board: &Board, side: Side, to: Point) -> Vec<Option<Point>> {
        let is_in_figure = |side, man| {
            let mut figures = self.rules(side).figures.iter().map(|figure| self.points(figure));
            figures
                .any(|figure| figure.contains(&man) && figure.iter().all(|&p| board.owner(p) == Some(side)))
        };
        let mut victims = board.men(!side);
        if victims.is_empty() || !is_in_figure(side, to) {
            return vec![None];
        }
        if self.rules(!side).protection && !victims.iter().all(|&man| is_in_figure(!side, man)) {
            victims.retain(|&man| !is_in_figure(!side, man));
        }
        victims.into_iter().map(Some).collect()
    }
}
