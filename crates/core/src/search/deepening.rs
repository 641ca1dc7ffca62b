//! Iterative deepening: the passes that a search makes over the root, each seeding the next.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::favourite::Contest;
use super::node::{Aborted, Mode, NodeType, Task, nearest_multiple};
use super::worker::Worker;
use super::{Certainty, Goal, Line, MAX_DEPTH, Report, Selectivity};
use crate::Instant;
use crate::cpu::{Cpu, Portable};
use crate::game::{DECISIVE, Evaluator, HOPELESS, INFINITE, Rules, Score, plies_to_end};
use crate::search::SearchProfile;

/// With no more moves left than this, the exact score is cheap enough to go for in any search.
const SOLVE_AT_ONCE: i32 = 16;
/// The moves left from which a first selective pass saves the exact one more than it costs, and a second.
const SELECTIVE_FROM: (i32, i32) = (15, 19);
/// Where only the exact score is wanted, passes that come nearer the end than this do not repay their cost.
const SEEDED_WITHIN: i32 = 12;
const ASPIRATION_FROM: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    /// To a depth, ending in the evaluation.
    Guess(i32, Selectivity),
    /// To the end of a game that has one in sight.
    Finish(i32, Selectivity),
    /// To a depth, counting only forced wins.
    Prove(i32),
}

impl Pass {
    fn depth(self) -> i32 {
        let (Pass::Guess(depth, _) | Pass::Finish(depth, _) | Pass::Prove(depth)) = self;
        depth
    }
}

type Found<A> = (Score, Vec<A>);

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Searches until a limit is reached or the value is known, telling `progress` of each pass.
    pub fn deepen(&mut self, state: G::State, progress: &mut dyn FnMut(&Report)) -> Report {
        self.memory.evals.set_root(self.shared.evaluator, 0, &state);
        let request = self.shared.request;
        let action_count = self.game.count_actions(self.cpu, &state) as usize;
        if action_count == 0 {
            return Report::without_search(self.game.final_score(&state), None, Certainty::Exact);
        }
        if let Goal::Above(alpha) = request.goal {
            return self.decide(&state, alpha);
        }
        let count = request.lines.clamp(1, action_count);
        // Where one line is wanted, a move and its mirror image need only one proof between them.
        let skips_images = count == 1 && request.goal != Goal::Best && request.seen_twice.is_empty();
        let images = if skips_images { mirror_images(self.game, &state) } else { Vec::new() };
        let (mut lines, mut depth, mut certainty) = (Vec::<Found<_>>::new(), 0, Certainty::Heuristic);
        let mut next = self.next_pass(&state, depth, certainty, &lines);
        while let Some(pass) = next {
            if let (Pass::Finish(..), Some(&(score, _))) = (pass, lines.first()) {
                self.set_gauge(&state, score);
            }
            self.excluded.clone_from(&images);
            if self.search_lines(&state, pass, count, &mut lines).is_err() {
                break;
            }
            (depth, certainty) = (pass.depth(), self.certainty(pass, &lines));
            self.shared.may_stop.store(true, Relaxed);
            progress(&self.report(&state, &lines, depth, certainty));
            self.poll();
            let elapsed = self.shared.started.elapsed();
            let contest = self.favourite.finish_pass(elapsed);
            next = self
                .next_pass(&state, depth, certainty, &lines)
                .filter(|&pass| !self.is_late(pass, elapsed, contest) && !self.shared.stopped.load(Relaxed));
        }
        self.report(&state, &lines, depth, certainty)
    }

    /// Whether it is too late to start `pass`. Time is saved on a clear move only if it can be kept.
    fn is_late(&self, pass: Pass, elapsed: Duration, contest: Contest) -> bool {
        let (limits, tuning) = (self.shared.request.limits, self.tuning());
        limits.soft_time.is_some_and(|soft| {
            let share = match pass {
                _ if limits.time == limits.soft_time => 100,
                Pass::Finish(..) => G::time_share(tuning, contest) * tuning.finish_time as u32 / 100,
                _ => G::time_share(tuning, contest),
            };
            elapsed >= soft * share / 100
        })
    }

    /// The pass after one that reached `depth` with `certainty`.
    fn next_pass(
        &self,
        state: &G::State,
        depth: i32,
        certainty: Certainty,
        lines: &[Found<G::Action>],
    ) -> Option<Pass> {
        let request = &self.shared.request;
        let limit = request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32;
        let deeper = Pass::Guess(depth + 1, request.selectivity);
        let pass = match (certainty, self.game.moves_left(state)) {
            (Certainty::Exact | Certainty::Sign, _) => return None,
            (Certainty::Selective(Selectivity::Percent73), _) if depth >= SELECTIVE_FROM.1 => {
                Pass::Finish(depth, Selectivity::Percent95)
            }
            (Certainty::Selective(_), _) => Pass::Finish(depth, Selectivity::None),
            (_, Some(left)) if left <= limit => self.pass_near_the_end(state, depth, left).unwrap_or(deeper),
            (_, Some(_)) => deeper,
            (_, None) if !G::PROOF_PASSES => deeper,
            (_, None) if request.goal != Goal::Best => Pass::Prove(depth + 1),
            // A win that the reduced search has found may not be the shortest.
            (_, None) => match longest_win(lines) {
                Some(plies) if plies <= depth && request.seen_twice.is_empty() && !self.mode.proving => {
                    Pass::Prove(plies)
                }
                _ => deeper,
            },
        };
        (pass.depth() <= limit).then_some(pass)
    }

    /// The pass after a guess of `depth`, if that came near enough to the end, which is `left` moves away.
    fn pass_near_the_end(&self, state: &G::State, depth: i32, left: i32) -> Option<Pass> {
        let request = &self.shared.request;
        let must_solve = request.goal != Goal::Best || left <= SOLVE_AT_ONCE;
        let reach = if must_solve { SEEDED_WITHIN } else { request.tuning.solve_within };
        let prunes = request.selectivity < Selectivity::Percent95
            && self.shared.evaluator.discrepancy(self.game, state, 0, depth.max(1)).is_some();
        // Guesses that prune less err less than a hasty solve, in as much time.
        let is_careful = !must_solve && prunes && left >= request.tuning.careful_from;
        (left == 1 || depth > 0 && depth + reach >= left).then_some(match left - depth {
            1 if is_careful => Pass::Finish(left, Selectivity::Percent95),
            2 if is_careful => Pass::Guess(depth + 1, Selectivity::Percent95),
            _ if is_careful => Pass::Guess(depth + 1, Selectivity::Percent87),
            _ if left < SELECTIVE_FROM.0 => Pass::Finish(left, Selectivity::None),
            _ => Pass::Finish(left, Selectivity::Percent73),
        })
    }

    fn certainty(&self, pass: Pass, lines: &[Found<G::Action>]) -> Certainty {
        match pass {
            Pass::Finish(_, Selectivity::None) if self.shared.request.goal == Goal::Result => Certainty::Sign,
            Pass::Finish(_, Selectivity::None) => Certainty::Exact,
            Pass::Finish(_, selectivity) => Certainty::Selective(selectivity),
            Pass::Prove(depth) if longest_win(lines).is_some_and(|plies| plies <= depth) => Certainty::Exact,
            _ => Certainty::Heuristic,
        }
    }

    /// Replaces `lines` with the best `count` of this pass, among the actions that are not excluded.
    fn search_lines(
        &mut self,
        root: &G::State,
        pass: Pass,
        count: usize,
        lines: &mut Vec<Found<G::Action>>,
    ) -> Result<(), Aborted> {
        let selectivity = match pass {
            Pass::Guess(_, selectivity) | Pass::Finish(_, selectivity) => selectivity,
            Pass::Prove(_) => Selectivity::None,
        };
        self.mode = Mode { selectivity, proving: matches!(pass, Pass::Prove(_)), scouting: false };
        let mut found = Vec::with_capacity(count);
        for _ in 0..count {
            let earlier = lines.iter().find(|(_, line)| !self.excluded.contains(&line[0]));
            self.root_first = earlier.map(|(_, line)| line[0]);
            let mut leader = None;
            let finished =
                self.aspire(root, pass, earlier.map(|&(score, _)| score), found.is_empty(), &mut leader);
            match (finished, leader) {
                (Ok(()), Some(line)) => {
                    self.excluded.push(line.1[0]);
                    found.push(line);
                }
                // The first pass has nothing to fall back on, so it keeps whatever it has.
                (_, leader) if lines.is_empty() => {
                    found.extend(leader);
                    found.sort_by_key(|&(score, _)| -score);
                    *lines = if found.is_empty() { vec![self.first_guess(root)] } else { found };
                    return Err(Aborted);
                }
                // An unfinished pass still counts if it has seen a new move overtake the old one.
                (_, Some(line)) if count == 1 && line.1[0] != lines[0].1[0] => {
                    lines[0] = line;
                    return Err(Aborted);
                }
                _ => return Err(Aborted),
            }
        }
        found.sort_by_key(|&(score, _)| -score);
        *lines = found;
        Ok(())
    }

    /// The action that ranks first, with the root's static eval.
    fn first_guess(&mut self, root: &G::State) -> Found<G::Action> {
        let actions = self.game.actions(root).into_iter();
        let best = actions.min_by_key(|&action| -self.game.rank_action(root, action));
        (self.static_eval(root, 0), best.into_iter().collect())
    }

    /// Searches a narrow window around `guess`, moving it until the score lies inside.
    fn aspire(
        &mut self,
        root: &G::State,
        pass: Pass,
        guess: Option<Score>,
        is_best_line: bool,
        leader: &mut Option<Found<G::Action>>,
    ) -> Result<(), Aborted> {
        let grain = self.grain(root, pass.depth());
        let only_sign = matches!(pass, Pass::Finish(..)) && self.shared.request.goal == Goal::Result;
        let widest = INFINITE / grain * grain;
        let mut width = match (pass, guess) {
            (Pass::Finish(..), _) => grain,
            (Pass::Guess(ASPIRATION_FROM.., _), Some(guess)) if guess.abs() < DECISIVE => G::ASPIRATION_WIDTH,
            _ => 2 * widest,
        };
        let centre = if only_sign { 0 } else { nearest_multiple(guess.unwrap_or(0), grain) };
        let (mut alpha, mut beta) = (centre - width, centre + width);
        for failures in 0.. {
            let task = Task {
                alpha: alpha.max(-widest),
                beta: beta.min(widest),
                depth: pass.depth(),
                ply: 0,
                node_type: NodeType::Pv,
                work: HOPELESS,
            };
            let began = Instant::now();
            let outcome = self.search(root, task);
            let line = &self.memory.frames[0].line;
            if !line.is_empty() {
                self.root_first = Some(line[0]);
                *leader = Some((self.root_score, line.clone()));
                if is_best_line {
                    self.favourite.credit(line[0], self.root_found.saturating_duration_since(began));
                }
            }
            let score = outcome?;
            if only_sign && score <= task.alpha {
                // Every move loses; the one that looked best so far will do.
                let action = self.root_first.unwrap_or(self.memory.frames[0].actions[0].action);
                *leader = Some((score, vec![action]));
            }
            if only_sign || (task.alpha < score && score < task.beta) {
                break;
            }
            // Exact scores move in small steps. Guesses can swing for ever, so their window only grows.
            let is_exact = matches!(pass, Pass::Finish(_, Selectivity::None));
            if !is_exact || failures >= 3 {
                width = (2 * width).min(2 * widest);
            }
            match (score >= task.beta, is_exact) {
                (true, true) => (alpha, beta) = (score - grain, score + width),
                (false, true) => (alpha, beta) = (score - width, score + grain),
                (true, false) => beta = score + width,
                (false, false) => alpha = score - width,
            }
        }
        Ok(())
    }

    fn report(
        &mut self,
        root: &G::State,
        lines: &[Found<G::Action>],
        depth: i32,
        certainty: Certainty,
    ) -> Report {
        let game = self.game;
        let describe = |(score, actions): &Found<G::Action>| {
            let moves = actions.iter().scan(*root, |state, &action| {
                let described = game.describe(state, action);
                *state = game.play(Portable, state, action);
                Some(described)
            });
            Line { score: *score, moves: moves.collect() }
        };
        let lines = lines.iter().map(describe).collect();
        Report {
            lines,
            depth: depth as u32,
            certainty,
            nodes: self.count_nodes(),
            elapsed: self.shared.started.elapsed(),
        }
    }
}

/// The actions that a symmetry of `root` makes of an earlier one.
fn mirror_images<G: Rules>(game: &G, root: &G::State) -> Vec<G::Action> {
    let position = game.position(root);
    let symmetries: Vec<_> =
        game.symmetries().iter().filter(|symmetry| position.transformed(symmetry) == position).collect();
    if symmetries.len() <= 1 {
        return Vec::new();
    }
    let (mut images, mut reached) = (Vec::new(), HashSet::new());
    for action in game.actions(root) {
        let child = game.position(&game.play(Portable, root, action));
        if reached.contains(&child) {
            images.push(action);
        } else {
            reached.extend(symmetries.iter().map(|symmetry| child.transformed(symmetry)));
        }
    }
    images
}

/// The plies to the most distant end, if there are lines and each is a win or a loss.
fn longest_win<A>(lines: &[Found<A>]) -> Option<i32> {
    let plies = lines.iter().map(|&(score, _)| plies_to_end(score)).collect::<Option<Vec<_>>>()?;
    plies.into_iter().max().map(|plies| plies as i32)
}
