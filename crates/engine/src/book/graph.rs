//! A book with its positions linked, so that a pass over it needs neither moves nor hashing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use qiju_core::container::StoreError;
use qiju_core::game::{Position, Score, WIN, before_move};
use qiju_core::notation::write_move;

use super::key::{Children, Key};
use super::key_list::KeyList;
use super::odds::{Player, Span, odds_of_opening};
use super::packed::MALFORMED;
use super::{Book, Entry, Keys, can_correct, slip};

/// A move that has a score.
#[derive(Clone, Copy)]
struct Edge {
    child: u32,
    /// The child's place among the position's different children.
    slot: u32,
    /// For the side that moves: from a search, or from the child's best move once that is in the book.
    score: Score,
}

#[derive(Clone, Default)]
struct Node {
    /// In `Graph::edges`. A leaf has none.
    edges: Range<u32>,
    /// How many different children there are, with a score or without.
    children: u32,
    depth: u8,
}

impl Node {
    fn is_leaf(&self) -> bool {
        self.edges.is_empty()
    }

    fn is_complete(&self) -> bool {
        !self.is_leaf() && self.edges.len() == self.children as usize
    }

    fn edges(&self) -> Range<usize> {
        self.edges.start as usize..self.edges.end as usize
    }

    fn can_correct(&self, parent: &Self) -> bool {
        !self.is_leaf() && can_correct(self.depth, parent.depth)
    }
}

/// Which of two searches of one depth stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnTie {
    Replace,
    Keep,
}

pub struct Graph {
    pub(super) keys: Keys,
    /// The key of each node.
    node_keys: KeyList,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Graph {
    pub fn new(keys: Keys) -> Self {
        Self { node_keys: KeyList::new(keys.bytes()), keys, nodes: Vec::new(), edges: Vec::new() }
    }

    fn number(&mut self, key: &[u8]) -> u32 {
        let number = self.node_keys.insert(key);
        self.nodes.resize(self.node_keys.len(), Node::default());
        number
    }

    fn best(&self, node: &Node) -> Score {
        self.edges[node.edges()].iter().map(|edge| edge.score).max().unwrap_or(0)
    }

    fn scores(&self, node: &Node) -> Vec<Option<Score>> {
        let mut scores = vec![None; node.children as usize];
        self.edges[node.edges()].iter().for_each(|edge| scores[edge.slot as usize] = Some(edge.score));
        scores
    }

    /// Enters the scores of a position's children. The deeper search stands.
    pub(super) fn link(
        &mut self,
        key: &[u8],
        depth: u8,
        children: &[Key],
        mut scores: Vec<Option<Score>>,
        on_tie: OnTie,
    ) {
        if scores.iter().all(Option::is_none) {
            return;
        }
        let number = self.number(key) as usize;
        let old = self.nodes[number].clone();
        if !old.is_leaf() {
            let mut others = self.scores(&old);
            if old.depth > depth || old.depth == depth && on_tie == OnTie::Keep {
                std::mem::swap(&mut scores, &mut others);
            }
            // A search names its best move, so one that only a shallower search scored is worse than that.
            let best = scores.iter().flatten().max().filter(|_| old.depth != depth);
            let ceiling = best.map_or(Score::MAX, |&best| (best - slip(self.keys.spec())).max(-WIN));
            for (score, other) in scores.iter_mut().zip(others) {
                *score = score.or(other.map(|other| other.min(ceiling)));
            }
        }
        let count = scores.iter().flatten().count();
        let start = if count == old.edges.len() { old.edges().start } else { self.edges.len() };
        self.edges.resize(self.edges.len().max(start + count), Edge { child: 0, slot: 0, score: 0 });
        let scored = (0..).zip(children).zip(scores).filter_map(|(child, score)| Some((child, score?)));
        for (place, ((slot, key), score)) in (start..).zip(scored) {
            self.edges[place] = Edge { child: self.number(key), slot, score };
        }
        let edges = start as u32..(start + count) as u32;
        self.nodes[number] = Node { edges, children: children.len() as u32, depth: depth.max(old.depth) };
    }

    /// Mirror images get the best of their scores. Fails if a move is illegal, but enters the others.
    pub fn enter(&mut self, entry: &Entry) -> Result<(), String> {
        self.enter_with(entry, &self.keys.children(&entry.position))
    }

    /// The same, where the position's `children` are at hand.
    pub(super) fn enter_with(&mut self, entry: &Entry, children: &Children) -> Result<(), String> {
        let (mut scores, mut entered) = (vec![None; children.keys.len()], Ok(()));
        for &(played, score) in &entry.moves {
            match children.moves.iter().find(|(legal, _)| *legal == played) {
                Some(&(_, child)) => scores[child] = scores[child].max(Some(score)),
                None => {
                    let name = write_move(&self.keys.spec().layout, &played);
                    entered = entered.and(Err(format!("{name} is not a legal move there")));
                }
            }
        }
        self.link(&self.keys.key(&entry.position), entry.depth, &children.keys, scores, OnTie::Replace);
        entered
    }

    pub fn take_in(&mut self, book: &Book) -> Result<(), StoreError> {
        self.link_all(book, OnTie::Replace)
    }

    pub(super) fn link_all(&mut self, book: &Book, on_tie: OnTie) -> Result<(), StoreError> {
        for (key, depth, scores) in (0..book.len()).map(|index| book.record(index)) {
            let position = self.keys.position(key);
            if !self.keys.is_possible(&position) || self.keys.key(&position)[..] != *key {
                return Err(MALFORMED);
            }
            let children = self.keys.children(&position).keys;
            if children.len() != scores.len() {
                return Err(MALFORMED);
            }
            self.link(key, depth, &children, scores, on_tie);
        }
        Ok(())
    }

    /// As [`Self::pack`], in less memory.
    pub fn into_book(mut self) -> Book {
        self.node_keys.drop_index();
        self.pack()
    }

    /// The book, with its scores backed up.
    pub fn pack(&mut self) -> Book {
        self.back_up();
        let mut numbers: Vec<u32> =
            (0..).zip(&self.nodes).filter(|(_, node)| !node.is_leaf()).map(|(number, _)| number).collect();
        numbers.sort_unstable_by_key(|&number| self.node_keys.get(number));
        let mut book = Book::empty(self.keys.clone());
        for number in numbers {
            let node = &self.nodes[number as usize];
            book.push(self.node_keys.get(number), node.depth, self.scores(node).into_iter());
        }
        book
    }

    /// The book's positions that `roots` lead to, each after its children unless they lead back to it.
    fn children_first(&self, roots: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let (mut order, mut is_seen, mut stack) = (Vec::new(), vec![false; self.nodes.len()], Vec::new());
        for root in roots {
            stack.push((root, false));
            while let Some((number, has_returned)) = stack.pop() {
                let node = &self.nodes[number as usize];
                if has_returned {
                    order.push(number);
                } else if !node.is_leaf() && !std::mem::replace(&mut is_seen[number as usize], true) {
                    stack.push((number, true));
                    stack.extend(self.edges[node.edges()].iter().map(|edge| (edge.child, false)));
                }
            }
        }
        order
    }

    /// Scores each move that stays in the book by the best reply, if that was searched deeply enough. Every
    /// value starts as a draw and moves only away from that, so the passes come to an end, and going round
    /// in circles is worth a draw.
    pub(super) fn back_up(&mut self) {
        let mut order = self.children_first(0..self.nodes.len() as u32);
        let (mut values, mut has_changed) = (vec![0; self.nodes.len()], true);
        while std::mem::take(&mut has_changed) {
            for &number in &order {
                let node = &self.nodes[number as usize];
                for edge in &mut self.edges[node.edges()] {
                    if self.nodes[edge.child as usize].can_correct(node) {
                        edge.score = before_move(values[edge.child as usize]);
                    }
                }
                let best = self.best(node);
                has_changed |= std::mem::replace(&mut values[number as usize], best) != best;
            }
            // Round a circle, news travels both ways.
            order.reverse();
        }
    }

    pub fn is_complete(&self, key: &Key) -> bool {
        self.node_keys.find(key).is_some_and(|number| self.nodes[number as usize].is_complete())
    }

    /// How many of the positions that `root` leads to have all their moves scored.
    pub fn complete_from(&self, root: &Key) -> usize {
        let reached = self.children_first(self.node_keys.find(root));
        reached.into_iter().filter(|&number| self.nodes[number as usize].is_complete()).count()
    }

    /// The positions with moves left to score that a game from `root` is likeliest to reach, whichever side plays
    /// from the book.
    pub fn likeliest_from(&mut self, root: &Key, count: usize, span: Span) -> Vec<Position> {
        let (first, spec) = (self.number(root), self.keys.spec());
        let (mut found, mut is_seen) = (Vec::new(), vec![[false; 2]; self.nodes.len()]);
        // A chance is ordered as its bits are. Ties go by the key, since the numbers depend on how the book was read.
        let visit = |chance: f64, ply: usize, player: Player, number: u32| {
            (chance.to_bits(), Reverse((ply, self.node_keys.get(number))), player, number)
        };
        let mut queue =
            BinaryHeap::from([Player::Book, Player::Opponent].map(|player| visit(1.0, 0, player, first)));
        while let Some((chance, Reverse((ply, key)), player, number)) =
            queue.pop().filter(|_| found.len() < count)
        {
            let is_seen = &mut is_seen[number as usize];
            if ply >= span.plies || std::mem::replace(&mut is_seen[player as usize], true) {
                continue;
            }
            let node = &self.nodes[number as usize];
            let (edges, best) = (&self.edges[node.edges()], self.best(node));
            let odds = |edge: &Edge| player.odds(spec, best - edge.score);
            let share = f64::from_bits(chance) / edges.iter().map(odds).sum::<f64>();
            let chance_of = |edge: &Edge| match span.random_plies.saturating_sub(ply) {
                0 => share * odds(edge),
                1 => odds_of_opening(spec, edge.score),
                _ => 1.0,
            };
            queue.extend(edges.iter().map(|edge| visit(chance_of(edge), ply + 1, !player, edge.child)));
            if !node.is_complete() && !is_seen[!player as usize] {
                found.extend(Some(self.keys.position(key)).filter(|position| self.keys.has_moves(position)));
            }
        }
        found
    }
}
