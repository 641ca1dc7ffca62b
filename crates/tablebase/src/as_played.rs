//! Values in a game that has a history, where a position that has stood twice is a draw.
//!
//! No other part of the history matters, since a winner who hurries comes to no position twice. Those
//! draws can only delay a win or undo it, so a table's value is the best that the winner can hope for.
//! The winner's shortest ways are followed for as long as they could meet such a draw. Where one does,
//! the positions looked at so far are solved again, and the ways that are shortest now are followed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use qiju_core::cpu::Portable;
use qiju_core::game::{Position, Rules};
use qiju_core::search::Stop;

use super::value::Value;
use super::{Slice, Tables};

/// Past either limit the values stay unproven.
const MAX_NODES: usize = 100_000;
const MAX_NODES_SOLVED: usize = 5_000_000;
/// So many probes take a few milliseconds, and are not worth stopping.
const GRACE_PROBES: u64 = 5_000;

struct Node {
    position: Position,
    value: Value,
    /// Empty while `value` is the table's.
    children: Vec<usize>,
    parents: Vec<usize>,
}

/// A position that has stood twice, and that the tables do not call drawn anyway.
struct Obstacle {
    position: Position,
    /// `None` if no table holds it.
    value: Option<Value>,
}

impl Obstacle {
    /// Whether the winner's shortest ways from `node` could lead here. Each ply shortens them, and
    /// brings a man to one new point at most.
    fn may_block(&self, node: &Node) -> bool {
        let (here, there) = (&self.position, &node.position);
        let steps = (here.men[0] & !there.men[0]).count_ones() + (here.men[1] & !there.men[1]).count_ones();
        let is_on_the_way = |value: Value| {
            let has_same_winner = (value.is_win() == node.value.is_win()) == (here.turn == there.turn);
            has_same_winner && u32::from(value.0) + steps.max(1) <= node.value.0.into()
        };
        self.value.is_none_or(is_on_the_way) && Slice::of(here).phase() == Slice::of(there).phase()
    }
}

pub struct AsPlayed<'a> {
    pub tables: &'a Tables,
    pub probes: u64,
    stop: Stop<'a>,
    seen_twice: HashSet<Position>,
    nodes: Vec<Node>,
    numbers: HashMap<Position, usize>,
}

impl<'a> AsPlayed<'a> {
    /// `seen_twice` have their quiet plies forgotten.
    pub fn new(tables: &'a Tables, seen_twice: &[Position], stop: Stop<'a>) -> Self {
        let seen_twice = seen_twice.iter().copied().collect();
        Self { tables, probes: 0, stop, seen_twice, nodes: Vec::new(), numbers: HashMap::new() }
    }

    pub fn repeats(&self, position: &Position) -> bool {
        self.seen_twice.contains(&position.for_repetition())
    }

    pub fn is_stopped(&self) -> bool {
        self.probes > GRACE_PROBES && (self.stop)()
    }

    /// Exact along the lines that [`Self::settle`] has proven.
    pub fn value(&mut self, position: &Position) -> Option<Value> {
        self.probes += 1;
        match self.numbers.get(position) {
            Some(&number) => Some(self.nodes[number].value),
            None if self.repeats(position) => Some(Value::DRAW),
            None => self.stored(position),
        }
    }

    fn stored(&self, position: &Position) -> Option<Value> {
        self.tables.game().ending(position).map(Value::at_end).or_else(|| self.tables.value(position))
    }

    /// Works out the values of the best `count` moves of `root`, and says whether they are proven.
    pub fn settle(&mut self, root: &Position, count: usize) -> bool {
        let obstacles = self.obstacles(root);
        if obstacles.is_empty() {
            return true;
        }
        let Some(moves) = self.children(root) else { return false };
        let mut nodes_solved = 0;
        loop {
            let values_hold = self.follow(self.in_doubt(&moves, count), &obstacles);
            if values_hold == Some(true) {
                return true;
            }
            self.solve();
            nodes_solved += self.nodes.len();
            if values_hold.is_none() || nodes_solved > MAX_NODES_SOLVED || self.is_stopped() {
                return false;
            }
        }
    }

    fn obstacles(&self, root: &Position) -> Vec<Obstacle> {
        let limit = self.tables.game().quiet_limit().unwrap_or(0);
        let can_recur = |seen: &&Position| Slice::of(seen).phase() == Slice::of(root).phase();
        let obstacles = self.seen_twice.iter().filter(can_recur).map(|seen| {
            // The sooner it comes again, the more quiet plies its winner has to spare.
            let quiet_plies = limit.min(root.quiet_plies + if seen.turn == root.turn { 2 } else { 1 });
            Obstacle { position: *seen, value: self.stored(&Position { quiet_plies, ..*seen }) }
        });
        obstacles.filter(|obstacle| obstacle.value != Some(Value::DRAW)).collect()
    }

    fn children(&mut self, position: &Position) -> Option<Vec<usize>> {
        let game = self.tables.game();
        let state = game.state(position);
        let child = |action| {
            let position = game.position(&game.play(Portable, &state, action));
            let value = self.value(&position)?;
            Some(*self.numbers.entry(position).or_insert_with(|| {
                self.nodes.push(Node { position, value, children: Vec::new(), parents: Vec::new() });
                self.nodes.len() - 1
            }))
        };
        game.actions(&state).into_iter().map(child).collect()
    }

    /// The wins among the best `count` moves, which may fail; and if a loss is among those, every loss,
    /// since any may turn out better.
    fn in_doubt(&self, moves: &[usize], count: usize) -> VecDeque<usize> {
        let score = |&number: &usize| self.nodes[number].value.earlier().score();
        let mut scores: Vec<_> = moves.iter().map(score).collect();
        scores.sort_unstable_by_key(|&score| Reverse(score));
        let least = scores.into_iter().take(count).next_back().unwrap_or(0);
        moves.iter().copied().filter(|number| least < 0 || score(number) >= least).collect()
    }

    /// Goes down the winner's shortest ways and all the loser's replies, the nearest first. Says whether
    /// each value on them is borne out by its children; `None` if it has to give up.
    fn follow(&mut self, mut waiting: VecDeque<usize>, obstacles: &[Obstacle]) -> Option<bool> {
        let (mut seen, mut values_hold, enough) = (HashSet::new(), true, 2 * self.nodes.len());
        while let Some(number) = waiting.pop_front().filter(|_| values_hold || self.nodes.len() < enough) {
            let node @ &Node { position, value, .. } = &self.nodes[number];
            if value == Value::DRAW || value == Value::LOST || !seen.insert(number) {
                continue;
            }
            if node.children.is_empty() {
                if !obstacles.iter().any(|obstacle| obstacle.may_block(node)) {
                    continue;
                }
                if self.nodes.len() > MAX_NODES || self.is_stopped() {
                    return None;
                }
                let children = self.children(&position)?;
                children.iter().for_each(|&child| self.nodes[child].parents.push(number));
                self.nodes[number].children = children;
            }
            let children = self.nodes[number].children.iter().copied();
            let worth = |child: usize| self.nodes[child].value.earlier();
            if children.clone().map(worth).reduce(Value::better) == Some(value) {
                waiting.extend(children.filter(|&child| value.is_loss() || worth(child) == value));
            } else {
                values_hold = false;
            }
        }
        Some(values_hold)
    }

    /// Retrograde analysis of the nodes that have children, from the values of the others.
    fn solve(&mut self) {
        let mut open_moves: Vec<_> = self.nodes.iter().map(|node| node.children.len()).collect();
        let mut settled = BinaryHeap::new();
        for (number, node) in self.nodes.iter_mut().enumerate() {
            if !node.children.is_empty() {
                node.value = Value::DRAW;
            } else if node.value != Value::DRAW {
                settled.push(Reverse((node.value.0, number)));
            }
        }
        while let Some(Reverse((_, number))) = settled.pop() {
            let value = self.nodes[number].value;
            for place in 0..self.nodes[number].parents.len() {
                let parent = self.nodes[number].parents[place];
                open_moves[parent] -= 1;
                if self.nodes[parent].value == Value::DRAW && (value.is_loss() || open_moves[parent] == 0) {
                    self.nodes[parent].value = value.earlier();
                    settled.push(Reverse((value.earlier().0, parent)));
                }
            }
        }
    }
}
