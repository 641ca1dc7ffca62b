//! Lessons from tables: lines of nearly perfect play, and the positions beside them that a search would weigh.
//! Tables of results cannot tell progress, so they only correct the labels of self-play.

use std::collections::HashSet;

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State, Weights};
use qiju_core::game::{Evaluator, Position, Rules, Score, UNIT, plies_to_end};
use qiju_tablebase::{Slice, Tables};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

use super::sample::{Sample, is_quiet, prospects_of};
use super::self_play::DISCOUNT;

/// Each side draws one for a lesson.
const RANDOM_MOVE_RATES: [f64; 4] = [0.0, 0.02, 0.05, 0.15];
/// How many positions are tried for the start of a lesson.
const TRIES: usize = 200;
/// A scattered position that is won in this many plies always starts a lesson, and a draw this often.
const LONG_WIN: f64 = 60.0;
const INTEREST_OF_DRAW: f64 = 0.03;
const LESSON_PLIES: usize = 40;
const EXCURSION_PLIES: usize = 5;
/// How often a lesson takes the very best move, and not the pupil's favourite among those of equal result.
const HURRY_RATE: f64 = 0.6;
/// The pupil chooses at random among moves that are this close.
const NOISE: Score = UNIT / 2;
/// The shares that are kept of the moves not played, and of positions with a capture.
const SIBLING_SHARE: f64 = 0.5;
const CAPTURE_SHARE: f64 = 0.5;
/// A position that the pupil judges well is kept this rarely, and one is always kept if it misses by this much more.
const EASY_SHARE: f64 = 0.1;
const BAD_MISS: f64 = 0.125;
/// What an endlessly distant win is worth, from 0 for a draw to 1, and the distance that is halfway to it.
const SLOWEST_WIN: f64 = 0.3;
const HALFWAY_PLIES: f64 = 40.0;
/// The most that a draw in which the opponent may well err is worth, and what is left of that with each ply.
const BEST_DRAW: f64 = 0.15;
const DRAW_DISCOUNT: f64 = 0.95;

pub struct Teacher<'a> {
    game: &'a Folk,
    tables: &'a Tables,
    pupil: &'a Weights,
    /// Those whose men can be scattered over the board.
    slices: Vec<Slice>,
}

impl<'a> Teacher<'a> {
    pub fn new(game: &'a Folk, tables: &'a Tables, pupil: &'a Weights) -> Self {
        let mut slices = tables.slices();
        slices.retain(|slice| slice.is_plain());
        Self { game, tables, pupil, slices }
    }

    fn score(&self, state: &State) -> Option<Score> {
        match self.game.outcome(state) {
            Some(_) => Some(self.game.final_score(state)),
            None => self.tables.probe(&self.game.position(state)),
        }
    }

    /// A win is worth more the nearer it is, or the pupil would learn to keep it but not to finish it.
    fn label(&self, score: Score) -> f64 {
        let Some(plies) = plies_to_end(score) else { return 0.5 };
        let nearness = HALFWAY_PLIES / (HALFWAY_PLIES + f64::from(plies));
        0.5 + 0.5 * f64::from(score.signum()) * (SLOWEST_WIN + (1.0 - SLOWEST_WIN) * nearness)
    }

    pub fn prospects(&self, state: &State) -> Option<f64> {
        self.score(state).map(|score| self.label(score))
    }

    /// The `prospects` that self-play gives a position, brought within what its result allows, and a ply further off.
    pub fn corrected(&self, state: &State, prospects: f64) -> Option<f64> {
        let (sign, lead) = (self.tables.result(&self.game.position(state))? as i32, 2.0 * prospects - 1.0);
        let lead = match f64::from(sign) {
            0.0 => DRAW_DISCOUNT * lead.clamp(-BEST_DRAW, BEST_DRAW),
            sign => sign * (SLOWEST_WIN + DISCOUNT * (sign * lead - SLOWEST_WIN).max(0.0)),
        };
        Some(0.5 + 0.5 * lead)
    }

    /// Men scattered at random, most likely in a long win.
    pub fn hard_position(&self, random: &mut Pcg64) -> Option<State> {
        let mut points: Vec<_> = (0..self.game.point_count()).collect();
        (0..TRIES).find_map(|_| {
            let Slice { lone, turn, .. } = *self.slices.choose(random)?;
            points.shuffle(random);
            let mut free = points.iter();
            let men =
                lone.map(|count| free.by_ref().take(count.into()).fold(0, |men, point| men | 1 << point));
            let position = Position { men, turn, ..Position::default() };
            self.game.check(&position).ok()?;
            let interest = match self.tables.score(&position)? {
                0 => INTEREST_OF_DRAW,
                score => {
                    plies_to_end(score).map_or(1.0, |plies| (f64::from(plies) / LONG_WIN).powi(2).min(1.0))
                }
            };
            random.random_bool(interest).then(|| self.game.state(&position))
        })
    }

    /// Follows the tables from `state`, with a mistake now and then. It also gives the position that it came to.
    pub fn lesson(&self, mut state: State, random: &mut Pcg64) -> (Vec<Sample>, State) {
        let rates = [(); 2].map(|()| RANDOM_MOVE_RATES[random.random_range(0..RANDOM_MOVE_RATES.len())]);
        let (mut samples, mut seen) = (Vec::new(), HashSet::new());
        for ply in 0..LESSON_PLIES {
            let scored = self.children(&state).map(|child| Some((child, self.score(&child)?)));
            let Some(children) = scored.collect::<Option<Vec<_>>>() else { break };
            let Some(least) = children.iter().map(|&(_, score)| score).min() else { break };
            self.excursion(state, &mut samples, random);

            let is_random = !seen.insert(self.game.key(&state)) || random.random_bool(rates[ply % 2]);
            let hurries = random.random_bool(HURRY_RATE);
            let is_good =
                |score: Score| if hurries { score == least } else { score.signum() == least.signum() };
            let good = children.iter().filter(|&&(_, score)| is_good(score)).map(|&(child, _)| child);
            let next = if is_random {
                children.choose(random).map(|&(child, _)| child)
            } else {
                self.favourite(good, random)
            };
            state = next.expect("there is a move");
            for (child, score) in children {
                if child == state || random.random_bool(SIBLING_SHARE) {
                    self.note(&child, score, &mut samples, random);
                }
            }
        }
        (samples, state)
    }

    /// Lets the pupil play both sides for a while. That leads to the positions that it overrates.
    fn excursion(&self, mut state: State, samples: &mut Vec<Sample>, random: &mut Pcg64) {
        for ply in 0..=EXCURSION_PLIES {
            let Some(next) = self.favourite(self.children(&state), random) else { break };
            state = next;
            if ply > 0
                && let Some(score) = self.score(&state)
            {
                self.note(&state, score, samples, random);
            }
        }
    }

    fn children(&self, state: &State) -> impl Iterator<Item = State> {
        self.game.actions(state).into_iter().map(|action| self.game.play(Portable, state, action))
    }

    /// The child that the pupil likes best, give or take a little.
    fn favourite(&self, children: impl Iterator<Item = State>, random: &mut Pcg64) -> Option<State> {
        children.min_by_key(|child| self.pupil.static_eval(self.game, child) + random.random_range(0..NOISE))
    }

    /// A search is led astray by the worst guesses, so those count most. Where there is a capture it sees most
    /// for itself.
    fn note(&self, state: &State, score: Score, samples: &mut Vec<Sample>, random: &mut Pcg64) {
        if plies_to_end(score) == Some(0) {
            return;
        }
        let label = self.label(score);
        let miss = (prospects_of(self.pupil.static_eval(self.game, state)) - label).abs();
        if random.random_bool((EASY_SHARE + miss / BAD_MISS).min(1.0))
            && (is_quiet(self.game, state) || random.random_bool(CAPTURE_SHARE))
        {
            samples.push(Sample::new(&self.game.position(state), label));
        }
    }
}
