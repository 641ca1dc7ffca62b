//! Grows a book, always where play is most likely to go.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::time::Instant;

use qiju_core::container::StoreError;
use qiju_core::game::Position;
use qiju_files::SharedFile;
use rayon::prelude::*;

use super::graph::OnTie;
use super::key::Key;
use super::scorer::{Scored, Scorer, Search};
use super::{BOOK, Book, Graph, Keys, Span};

/// The fewest positions that are scored together.
const ROUND: usize = 32;
/// The work between two saves takes at least this many times as long as a save.
const WORK_PER_SAVE: u32 = 10;

pub struct Plan {
    /// The book grows from what this file already holds.
    pub path: PathBuf,
    pub target: Target,
    pub depth: u32,
}

/// The positions that have all their moves scored in the end.
pub struct Target {
    listed: Vec<Key>,
    tree: Option<Tree>,
}

/// The `count` positions that good play is likeliest to reach within `span` from `root`.
struct Tree {
    root: Key,
    count: usize,
    span: Span,
}

impl Target {
    /// The positions of a line, and `count` from its last one on. The line's moves count towards `span.plies`.
    pub fn after(keys: &Keys, line: &[Position], count: usize, span: Span) -> Self {
        let mut listed: Vec<_> = line.iter().map(|position| keys.key(position)).collect();
        let tree = listed.pop().map(|root| Tree {
            root,
            count,
            span: Span { plies: span.plies.saturating_sub(listed.len()), ..span },
        });
        listed.truncate(span.plies);
        Self { listed, tree }
    }

    /// The `count` positions that most of the games went through. Of those alike, the earliest go first.
    pub fn most_played(keys: &Keys, games: impl Iterator<Item = Vec<Position>>, count: usize) -> Self {
        let mut tally = HashMap::<Key, (Reverse<u64>, usize)>::new();
        for game in games {
            let plies: HashMap<_, _> =
                game.iter().map(|position| keys.key(position)).zip(0..game.len()).rev().collect();
            for (key, ply) in plies {
                let (Reverse(games), earliest) = tally.entry(key).or_insert((Reverse(0), ply));
                (*games, *earliest) = (*games + 1, ply.min(*earliest));
            }
        }
        let mut ranked: Vec<_> = tally.into_iter().map(|(key, rank)| (rank, key)).collect();
        ranked.sort_unstable();
        let unfinished =
            ranked.into_iter().map(|(_, key)| key).filter(|key| keys.has_moves(&keys.position(key)));
        Self { listed: unfinished.take(count).collect(), tree: None }
    }

    pub fn positions(&self) -> usize {
        self.listed.len().saturating_add(self.tree.as_ref().map_or(0, |tree| tree.count))
    }

    /// How many positions are done, and those that are next.
    fn next_round(&self, graph: &mut Graph, depth: u32) -> (usize, Vec<Position>) {
        graph.back_up();
        let open: Vec<_> = self.listed.iter().filter(|key| !graph.is_complete(key)).collect();
        let done = self.listed.len() - open.len();
        match &self.tree {
            Some(Tree { root, count, span }) if open.is_empty() => {
                let grown = graph.complete_from(root);
                let wanted = count.saturating_sub(grown).min(round_size(grown, depth));
                (done + grown, graph.likeliest_from(root, wanted, *span))
            }
            _ => (
                done,
                open.iter().take(round_size(done, depth)).map(|key| graph.keys.position(key)).collect(),
            ),
        }
    }
}

/// How many positions are scored next. Choosing them takes a pass over the whole book, so where searches
/// are cheap the rounds grow with it. Threads and time play no part, or the book would depend on them.
pub(super) fn round_size(done: usize, depth: u32) -> usize {
    ROUND.max(done.checked_shr((depth + 2).min(2 * depth.max(1) - 1)).unwrap_or(0))
}

/// Grows and saves the book, telling `progress` how much of the target is done.
pub fn grow(
    keys: &Keys,
    search: Search,
    plan: &Plan,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Book, StoreError> {
    let (mut file, mut graph) =
        (SharedFile::new(BOOK, &plan.path, keys.spec().rules_hash), Graph::new(keys.clone()));
    graph.take_in_stored(file.read_if_changed()?)?;
    let scorer = Scorer::new(keys, search, plan.depth);
    let next_round = |graph: &mut Graph| {
        let (done, round) = plan.target.next_round(graph, plan.depth);
        progress(done);
        round
    };
    let (mut round, mut next_save) = (next_round(&mut graph), Instant::now());
    if !round.is_empty() {
        // A book that cannot be saved is refused before the work.
        file.lock()?;
    }
    while !round.is_empty() {
        let scored = round.par_iter().map(|position| scorer.score_children(position));
        for (position, Scored { depth, children, scores }) in
            round.iter().zip(scored.collect::<io::Result<Vec<_>>>()?)
        {
            graph.link(&keys.key(position), depth, &children, scores, OnTie::Replace);
        }
        round = next_round(&mut graph);
        let now = Instant::now();
        if round.is_empty() || now >= next_save {
            let mut has_news = false;
            file.update(|stored| {
                has_news = stored.is_some();
                graph.take_in_stored(stored).map(|()| graph.pack().encode())
            })?;
            next_save = Instant::now() + WORK_PER_SAVE * now.elapsed();
            if has_news {
                round = next_round(&mut graph);
            }
        }
    }
    Ok(graph.into_book())
}
