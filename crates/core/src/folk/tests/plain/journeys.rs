use std::collections::BTreeMap;

use super::{Board, Plain, total};
use crate::game::{Cell, Point, Position, Side};

/// A man's path, and whom he jumps over or leaps on.
pub type Journey = (Vec<Point>, Vec<Point>);

impl Plain<'_> {
    pub(super) fn journeys(&self, position: &Position) -> Vec<Journey> {
        let (side, board) = (position.turn, &self.board(position));
        let (rules, hand) = (self.rules(side), position.hands[side.index()]);
        let empty = || self.layout.points().filter(|&point| board.is_empty(point));
        let placements = empty().filter(|&to| hand > 0 && self.may_place(board, side, to));
        let mut journeys: Vec<_> = placements.map(|to| (vec![to], vec![])).collect();
        for from in board.men(side).into_iter().filter(|_| hand == 0 || rules.has("moves_while_placing")) {
            let (lifted, start) = (board.without(&[from]), (vec![from], vec![]));
            let landings = self.landings(&lifted, side, &start);
            let steps = empty().filter(|to| !landings.contains_key(to));
            let steps = steps.filter(|&to| self.may_step(board, side, total(position, side), from, to));
            journeys.extend(steps.map(|to| (vec![from, to], vec![])));
            journeys.extend(self.leaps(board, side, from).map(|to| (vec![from, to], vec![to])));
            journeys.extend(self.chains(&lifted, side, &start));
        }
        journeys.sort();
        journeys.dedup();
        journeys
    }

    fn may_place(&self, board: &Board, side: Side, to: Point) -> bool {
        let rules = self.rules(side);
        let is_in = |key| self.points(rules.region(key)).contains(&to);
        let figures = rules.list("figures").iter().chain(rules.list("win_figures")).map(Vec::as_slice);
        let mut figures = figures.chain([rules.region("fill")]).map(|figure| self.points(figure));
        let is_barred =
            is_in("no_placing") || is_in("no_first_placing") && board.hands[side.index()] == rules.hand;
        !is_barred
            && (rules.has("figures_while_placing")
                || !figures.any(|figure| figure.contains(&to) && board.with(to, side).holds(side, &figure)))
    }

    fn may_head(&self, side: Side, from: Point, to: Point) -> bool {
        let (from, to) = (self.layout.place(from), self.layout.place(to));
        let ways = [
            ("up", to.row < from.row),
            ("down", to.row > from.row),
            ("left", to.column < from.column),
            ("right", to.column > from.column),
        ];
        !ways.iter().any(|(way, is_taken)| *is_taken && self.rules(side).never.contains(way))
    }

    /// The runs that `side` may follow from a point: what each crosses, and where it ends.
    fn ways(&self, side: Side, from: Point, is_free: bool) -> impl Iterator<Item = (&[Point], Point)> {
        let streets: Vec<_> = self.rules(side).list("one_way").iter().map(|run| self.points(run)).collect();
        let is_wrong = move |step: &[Point]| {
            streets.iter().any(|street| street.windows(2).any(|right| right == [step[1], step[0]]))
        };
        let runs = self.runs_from(from).filter(move |run| is_free || !run.windows(2).any(&is_wrong));
        let ways = runs.map(|run| (&run[1..run.len() - 1], run[run.len() - 1]));
        ways.filter(move |&(_, to)| is_free || self.may_head(side, from, to))
    }

    fn may_step(&self, board: &Board, side: Side, men: u8, from: Point, to: Point) -> bool {
        let rules = self.rules(side);
        let is_beside_enemy = self.neighbours(from).any(|next| board.owner(next) == Some(!side));
        let joins = |line: &Vec<Point>| [[from, to], [to, from]].contains(&[line[0], line[line.len() - 1]]);
        let flies = rules.fly_at >= Some(men) || rules.has("flights") && self.lines.iter().any(joins);
        let is_clear =
            |over: &[Point]| over.iter().all(|&point| rules.has("slides") && board.is_empty(point));
        (is_beside_enemy || !self.points(rules.region("entry_beside_enemy")).contains(&to))
            && (flies && self.may_head(side, from, to)
                || self.ways(side, from, false).any(|(over, end)| end == to && is_clear(over)))
    }

    fn leaps(&self, board: &Board, side: Side, from: Point) -> impl Iterator<Item = Point> {
        let has = move |capture| self.rules(side).captures.contains(&capture);
        self.ways(side, from, false).filter_map(move |(over, to)| {
            let &[over] = over else { return None };
            let may_cross = has("leap") && board.is_empty(over) || has("vault") && board.holds(side, &[over]);
            (may_cross && board.cells[usize::from(to)] == Cell::Man(!side)).then_some(to)
        })
    }

    /// Where one more jump leads, and over whom.
    fn landings(&self, board: &Board, side: Side, (path, jumped): &Journey) -> BTreeMap<Point, Vec<Point>> {
        let (rules, mut landings) = (self.rules(side), BTreeMap::<Point, Vec<Point>>::new());
        if rules.captures.contains(&"jump") && path.len() <= rules.jumps.into() {
            for (over, to) in self.ways(side, path[path.len() - 1], rules.has("jumps_any_way")) {
                let is_prey = board.holds(!side, over) && !over.iter().any(|man| jumped.contains(man));
                if is_prey && board.is_empty(to) && (over.len() == 1 || rules.has("long_jumps")) {
                    landings.entry(to).or_default().extend(over);
                }
            }
        }
        landings
    }

    fn chains(&self, board: &Board, side: Side, so_far: &Journey) -> Vec<Journey> {
        let mut journeys = Vec::new();
        for (to, over) in self.landings(board, side, so_far) {
            let journey = ([&so_far.0[..], &[to]].concat(), [so_far.1.clone(), over].concat());
            let longer = self.chains(board, side, &journey);
            journeys.extend((longer.is_empty() || !self.rules(side).has("full_chains")).then_some(journey));
            journeys.extend(longer);
        }
        journeys
    }
}
