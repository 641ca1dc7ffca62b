//! Records the problems that solves of self-play positions meet.
//!
//! One solve meets millions, all much alike. So each game gives only one path down each half of its proof: the
//! prover plays the move that the solver would, and a reply is drawn by the work that lies beneath it.

use std::io;

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::game::{DOUBLING, Evaluator, HOPELESS, Rules, Score, UNIT, Work, nodes_of, work_of};
use qiju_core::othello::{Bits, Othello, OthelloEvaluator, State};
use qiju_core::search::{
    Certainty, EvalCache, Forecast, Goal, Limits, Request, SearchProfile, Searcher, Situation,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::loss::PATIENCE;
use super::problem::{Choice, MOST_CHOICES, Problem};

/// The empty squares of the positions that are solved.
const ROOTS: std::ops::RangeInclusive<i32> = 16..=31;
/// No forecast looks at a smaller problem.
const FEWEST_EMPTIES: i32 = 11;
/// No problem is solved that has over this many more empty squares than `solve_from`.
const MOST_EXCESS: i32 = 8;
const RANDOM_MOVE_RATE: f64 = 0.06;

pub fn record<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    games: u64,
    solve_from: i32,
    random: &mut Pcg64,
) -> io::Result<Vec<Problem<B>>> {
    let (searcher, cache) = (Searcher::new(1, 1 << 17)?, &mut EvalCache::default());
    with_cpu!(cpu => {
        let forecast = Forecast::new(cpu, game, evaluator, cache, 0);
        // A look ahead from a smaller problem would rest on guesses that nothing teaches.
        let solve_from = solve_from.max(FEWEST_EMPTIES + 1);
        let mut recorder = Recorder { forecast, searcher, solve_from, random, problems: Vec::new() };
        cpu.run(#[inline(always)] || for _ in 0..games {
            recorder.record_game();
        });
        Ok(recorder.problems)
    })
}

type Node<B> = Situation<Othello<B>, OthelloEvaluator<B>>;

struct Recorder<'a, B: Bits, C> {
    forecast: Forecast<'a, Othello<B>, OthelloEvaluator<B>, C>,
    searcher: Searcher,
    /// Every problem with at most this many empty squares is solved, and a third as many with each square more.
    solve_from: i32,
    random: &'a mut Pcg64,
    problems: Vec<Problem<B>>,
}

impl<B: Bits, C: Cpu> Recorder<'_, B, C> {
    #[inline(always)]
    fn empty_count(&self, node: &Node<B>) -> i32 {
        self.forecast.game.empties(node.state.board).count()
    }

    /// Self-play by the static eval, from a random opening. Returns where it stopped, and its score there.
    #[inline(always)]
    fn play_to_root(&mut self) -> Option<(Node<B>, Score)> {
        let Forecast { game, evaluator, .. } = self.forecast;
        let state = game.state(&game.spec().start);
        let mut node = Situation { accumulator: evaluator.refresh_work(&state), state };
        let length = self.empty_count(&node);
        let (opening, root) = (self.random.random_range(0..=length / 5), self.random.random_range(ROOTS));
        loop {
            let actions = self.forecast.actions(&node.state);
            let (any, mut best) = (actions.choose(self.random)?.action, (Score::MIN, 0));
            let is_root = self.empty_count(&node) <= root.min(length - opening);
            if !is_root
                && (self.empty_count(&node) > length - opening || self.random.random_bool(RANDOM_MOVE_RATE))
            {
                node = self.forecast.child(&node, any);
                continue;
            }
            for ranked in &actions {
                let child = self.forecast.child(&node, ranked.action);
                best = best.max((-evaluator.static_eval(game, &child.state), ranked.action));
            }
            if is_root {
                return Some((node, best.0));
            }
            node = self.forecast.child(&node, best.1);
        }
    }

    #[inline(always)]
    fn record_game(&mut self) -> Option<()> {
        let (root, score) = self.play_to_root()?;
        let grain = self.forecast.game.grain();
        for root_proves in [true, false] {
            // The prover is on the right side of the true score, which the static eval misses by some discs.
            let claim = if root_proves { score } else { -score } - self.random.random_range(0..6 * UNIT);
            self.forecast.alpha = claim.div_euclid(grain) * grain;
            let mut next = if root_proves { Some(Situation { ..root }) } else { self.reply(&root) };
            while let Some(node) = next.filter(|node| self.empty_count(node) >= FEWEST_EMPTIES) {
                next = self.prove(&node).and_then(|child| self.reply(&child));
            }
        }
        Some(())
    }

    #[inline(always)]
    fn reply(&mut self, node: &Node<B>) -> Option<Node<B>> {
        // One that seems to refute the proof has much work only because it is so unlikely to be answered.
        let most = (self.empty_count(node) - 2) * DOUBLING;
        let mut replies = Vec::new();
        for ranked in self.forecast.actions(&node.state) {
            let work = self.forecast.cheapest(&self.forecast.child(node, ranked.action), 0);
            replies.push((ranked.action, nodes_of(work.min(most) * 11 / 10)));
        }
        let &(action, _) = replies.choose_weighted(self.random, |&(_, weight)| weight).ok()?;
        Some(self.forecast.child(node, action))
    }

    /// Records the problem at `node`, and returns the child in which the proof goes on, if it does.
    #[inline(always)]
    fn prove(&mut self, node: &Node<B>) -> Option<Node<B>> {
        let (game, excess) = (self.forecast.game, self.empty_count(node) - self.solve_from);
        if game.stability_cutoff(self.forecast.cpu, &node.state, self.forecast.alpha).is_some() {
            return None;
        }
        let mut actions = self.forecast.actions(&node.state);
        for ranked in &mut actions {
            ranked.rank =
                -self.forecast.guess(node, &game.play(self.forecast.cpu, &node.state, ranked.action));
        }
        actions.sort_by_key(|ranked| -ranked.rank);
        let least = -actions.first()?.rank;
        if game.is_pass(actions[0].action) {
            return Some(self.forecast.child(node, actions[0].action));
        }
        let is_solved = excess <= MOST_EXCESS && self.random.random_ratio(1, 3_u32.pow(excess.max(0) as u32));
        // A solve spends no time where the proof is so easy.
        if least < self.empty_count(node) * DOUBLING * 3 / 5 - DOUBLING {
            return None;
        }
        let mut choices = Vec::new();
        for ranked in actions.iter().take(MOST_CHOICES) {
            let (child, guess) = (self.forecast.child(node, ranked.action), -ranked.rank);
            // Most moves are too poor to matter, and a few of those are enough to learn from.
            if guess > least + PATIENCE && self.random.random_bool(0.75) {
                continue;
            }
            let (succeeds, work) = if is_solved {
                self.solve(&child.state, least + PATIENCE)
            } else {
                (true, self.forecast.all_replies(&child, 1, HOPELESS))
            };
            choices.push(Choice { square: ranked.action, succeeds, work: work as i16 });
        }
        self.problems.push(Problem::new(node.state.board, self.forecast.alpha, is_solved, &choices));
        let mut good = choices.iter().filter(|choice| choice.succeeds);
        let played = if is_solved { good.next() } else { good.min_by_key(|choice| choice.work) }?;
        Some(self.forecast.child(node, played.square))
    }

    /// Whether the prover's move to `child` is shown to succeed within about `most` work, and the work spent.
    fn solve(&mut self, child: &State<B>, most: Work) -> (bool, Work) {
        let Forecast { game, evaluator, alpha, .. } = self.forecast;
        let (ceiling, nodes) = (game.ceiling(alpha), Some(nodes_of(most) as u64));
        let request = Request::new(Goal::Above(ceiling), Limits { nodes, ..Limits::default() });
        let report = self.searcher.search(game, evaluator, *child, request, &mut |_| {});
        let succeeds = report.certainty != Certainty::Heuristic && report.score() <= ceiling;
        // Even a proof of one node takes the time of a few.
        (succeeds, work_of(4.0 + report.nodes as f32))
    }
}
