//! Two sets of weights against each other, at equal time.

use std::collections::HashMap;
use std::time::Duration;

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State, Weights};
use qiju_core::game::{Key, Rules};
use qiju_core::search::{Goal, Limits, Request, Searcher};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::self_play::searcher;

const OPENING_PLIES: usize = 6;
/// A longer game is drawn.
const LONGEST_GAME: usize = 160;
const TIMED_POSITIONS: u64 = 24;
const TIMED_NODES: u64 = 3000;
const TIMINGS: usize = 5;

/// The games of the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    /// Its lead, in standard deviations of that between equals.
    pub fn lead(self) -> f64 {
        (self.wins as f64 - self.losses as f64) / ((self.wins + self.losses).max(1) as f64).sqrt()
    }
}

/// After so many random moves, or fewer if the game would end.
fn opening(game: &Folk, number: u64, plies: usize) -> State {
    let mut random = Pcg64::seed_from_u64(number);
    let step = |state: &State| {
        let next = game.play(Portable, state, *game.actions(state).choose(&mut random)?);
        game.outcome(&next).is_none().then_some(next)
    };
    std::iter::successors(Some(game.state(&game.spec().start)), step)
        .take(plies + 1)
        .last()
        .expect("there is the start")
}

fn within(nodes: u64) -> Request<'static> {
    Request::new(Goal::Best, Limits { nodes: Some(nodes), ..Limits::default() })
}

/// Nodes a second. Each search is timed several times and the quickest counts, so other work hardly disturbs it.
fn speed(game: &Folk, weights: &Weights) -> std::io::Result<f64> {
    let (mut searcher, mut nodes, mut time) = (searcher()?, 0, Duration::ZERO);
    for number in 0..TIMED_POSITIONS {
        let state = opening(game, number, 2 * number as usize);
        let search = |_| {
            searcher.clear();
            searcher.search(game, weights, state, within(TIMED_NODES), &mut |_| {})
        };
        let quickest = (0..TIMINGS).map(search).min_by_key(|report| report.elapsed).expect("it was timed");
        (nodes, time) = (nodes + quickest.nodes, time + quickest.elapsed);
    }
    Ok(nodes as f64 / time.as_secs_f64().max(1e-9))
}

struct Player<'a> {
    weights: &'a Weights,
    nodes: u64,
    searcher: Searcher,
}

/// Which of the `players` wins, if `first` is to move.
fn play(game: &Folk, mut state: State, players: &mut [Player; 2], first: usize) -> Option<usize> {
    let (mut visits, mut seen_twice) = (HashMap::<Key, u32>::new(), Vec::new());
    players.iter_mut().for_each(|player| player.searcher.clear());
    for mover in (first..first + LONGEST_GAME).map(|ply| ply % 2) {
        if let Some(outcome) = game.outcome(&state) {
            return outcome.winner.map(|winner| mover ^ usize::from(winner != game.position(&state).turn));
        }
        let key = game.key(&state);
        match *visits.entry(key).and_modify(|count| *count += 1).or_insert(1) {
            1 => {}
            2 => seen_twice.push(key),
            _ => return None,
        }
        let Player { weights, nodes, searcher } = &mut players[mover];
        let report = searcher.search(
            game,
            *weights,
            state,
            Request { seen_twice: &seen_twice, ..within(*nodes) },
            &mut |_| {},
        );
        state = game.play(Portable, &state, game.action_of(&state, report.best()?)?);
    }
    None
}

/// Each of that many openings is played with both colours. Each side has the nodes that take it `move_time`.
pub fn duel(
    game: &Folk,
    weights: [&Weights; 2],
    openings: u64,
    move_time: Duration,
) -> std::io::Result<Tally> {
    let nodes = [speed(game, weights[0])?, speed(game, weights[1])?]
        .map(|speed| (speed * move_time.as_secs_f64()) as u64);
    let pair = |number| -> std::io::Result<_> {
        let player = |side: usize| {
            searcher().map(|searcher| Player { weights: weights[side], nodes: nodes[side].max(1), searcher })
        };
        let mut players = [player(0)?, player(1)?];
        Ok([0, 1].map(|first| play(game, opening(game, number, OPENING_PLIES), &mut players, first)))
    };
    let winners = (0..openings).into_par_iter().map(pair).collect::<Result<Vec<_>, _>>()?.concat();
    let count = |wanted| winners.iter().filter(|&&winner| winner == wanted).count() as u64;
    Ok(Tally { wins: count(Some(0)), draws: count(None), losses: count(Some(1)) })
}
