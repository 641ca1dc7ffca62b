//! Decides whether one side, the attacker, can force a win: a depth-first search that keeps all it finds.
//!
//! A position on the present line is assumed to be held, since the defender is content to repeat it. What
//! follows from such assumptions is settled when the earliest of them is held too, as in Tarjan's search for
//! strongly connected components, and forgotten if one is won after all. So no finding depends on the path.
//!
//! Each thread has a solver, which starts from the root. They share what is settled, and keep their assumptions.

use hashbrown::HashMap;
use qiju_core::cpu::Portable;
use qiju_core::folk::State;
use qiju_core::game::{INFINITE, Position, Rules, Score, Side, WIN};
use qiju_core::search::Stop;

use super::findings::Finding;
use super::guide::{Guide, advise};
use super::ledger::Ledger;
use super::{Action, Claim, Ground, ProofError};
use crate::classes::{Class, Classes};

/// An attacker that gets nowhere thinks twice as long at each move, up to this many times.
const MOST_DOUBLINGS: u32 = 6;
/// Once in this many steps, a thread looks whether another has settled one of its first so many positions.
const WATCHED: usize = 64;

/// A move that is still to be tried.
struct Candidate<A> {
    action: A,
    class: Class,
    /// For the side that plays it.
    score: Score,
}

/// How the attack has gone along a line.
#[derive(Clone, Copy)]
struct Headway {
    best: Score,
    moves_since: u32,
}

/// A position of the present line.
struct Frame<S> {
    state: S,
    turn: Side,
    /// Its place in [`Solver::assumed`].
    place: u32,
    /// Where its moves begin in [`Solver::candidates`]. The most promising is last.
    first_candidate: usize,
    /// What it comes to if no further move helps the side to move.
    so_far: Finding,
    /// The first place in [`Solver::assumed`] that anything found since rests on, or else its own.
    earliest: u32,
    headway: Headway,
}

struct Assumption {
    class: Class,
    /// Whether another finding rests on it directly.
    is_used: bool,
}

pub struct Solver<'a> {
    ground: &'a Ground<'a>,
    classes: &'a Classes,
    /// Its side takes advice. The other has to try every move, if the claim is true.
    expected: Claim,
    /// The nodes of a search for advice.
    effort: u64,
    ledger: &'a Ledger,
    line: Vec<Frame<State>>,
    candidates: Vec<Candidate<Action>>,
    assumed: Vec<Assumption>,
    /// Where those that are not settled stand in `assumed`.
    places: HashMap<Class, u32>,
}

/// What a position comes to if the side to move can do no better than `so_far` and `next`, both of one kind.
fn combined(so_far: Finding, next: Finding) -> Finding {
    match (so_far, next) {
        (Finding::Won(one), Finding::Won(other)) => Finding::Won(one.max(other)),
        (Finding::Assumed(one), Finding::Assumed(other)) => Finding::Assumed(one.min(other)),
        (_, Finding::Held) => so_far,
        _ => next,
    }
}

impl<'a> Solver<'a> {
    pub fn new(
        ground: &'a Ground<'a>,
        classes: &'a Classes,
        expected: Claim,
        effort: u64,
        ledger: &'a Ledger,
    ) -> Self {
        let (line, candidates, assumed, places) = Default::default();
        Self { ground, classes, expected, effort, ledger, line, candidates, assumed, places }
    }

    fn found(&self, class: Class) -> Option<Finding> {
        self.ledger.get(class).or_else(|| self.places.get(&class).copied().map(Finding::Assumed))
    }

    pub fn plies(&self) -> usize {
        self.line.len()
    }

    /// What the rules, the search so far or the tables say.
    fn known(&self, state: &State, class: Class) -> Option<Finding> {
        self.found(class).or_else(|| self.ground.finding(state, self.expected.attacker()))
    }

    fn suits(&self, side: Side, finding: Finding) -> bool {
        matches!(finding, Finding::Won(_)) == (side == self.expected.attacker())
    }

    /// Goes on until the claim for `root` is known, or `pause` says so. It can be called again after a pause.
    pub fn run(
        &mut self,
        root: &State,
        guide: &mut dyn Guide,
        pause: Stop,
    ) -> Result<Option<Claim>, ProofError> {
        let (rules, attacker) = (self.ground.rules, self.expected.attacker());
        let class = self.classes.of(&rules.position(root));
        let mut steps = 0;
        loop {
            steps += 1;
            if steps % WATCHED == 0 {
                self.drop_what_is_settled();
            }
            if self.line.is_empty() {
                match self.known(root, class) {
                    Some(Finding::Won(_)) => return Ok(Some(Claim::Wins(attacker))),
                    Some(_) => return Ok(Some(Claim::Holds(!attacker))),
                    None => self.enter(*root, class, guide)?,
                }
            } else if pause() {
                return Ok(None);
            } else {
                self.try_next_move(guide, pause)?;
            }
        }
    }

    fn drop_what_is_settled(&mut self) {
        let finding = |frame: &Frame<State>| self.ledger.get(self.assumed[frame.place as usize].class);
        let mut watched = self.line.iter().take(WATCHED).enumerate();
        if let Some((ply, finding)) = watched.find_map(|(ply, frame)| Some((ply, finding(frame)?))) {
            self.candidates.truncate(self.line[ply].first_candidate);
            self.close(self.line[ply].place, None);
            self.line.truncate(ply);
            self.learn(finding);
        }
    }

    /// Puts a position on the line, and looks one move ahead.
    fn enter(&mut self, state: State, class: Class, guide: &dyn Guide) -> Result<(), ProofError> {
        let (rules, place, first) = (self.ground.rules, self.assumed.len() as u32, self.candidates.len());
        // Where positions recur, the line can hold most of them.
        self.ledger.claim(
            class,
            size_of_val(&*self.line) + size_of_val(&*self.candidates) + self.places.allocation_size(),
        )?;
        self.places.insert(class, place);
        self.assumed.push(Assumption { class, is_used: false });
        let turn = rules.position(&state).turn;
        let after = |action| rules.play(Portable, &state, action);
        rules.for_each_action(Portable, &state, |action| {
            let class = self.classes.of(&rules.position(&after(action)));
            self.ledger.prefetch(class);
            self.candidates.push(Candidate { action, class, score: 0 });
        });
        let mut so_far = if turn == self.expected.attacker() { Finding::Held } else { Finding::Won(0) };
        let mut decisive = None;
        for index in (first..self.candidates.len()).rev() {
            let Candidate { action, class, .. } = self.candidates[index];
            let Some(finding) = self.known(&after(action), class) else { continue };
            self.candidates.swap_remove(index);
            if !self.suits(turn, finding) {
                so_far = combined(so_far, self.rest_on(finding));
                continue;
            }
            decisive = Some(finding);
            if !matches!(finding, Finding::Assumed(_)) {
                break;
            }
        }
        let headway =
            self.line.last().map_or(Headway { best: -INFINITE, moves_since: 0 }, |last| last.headway);
        self.line.push(Frame {
            state,
            turn,
            place,
            first_candidate: first,
            so_far,
            earliest: place,
            headway,
        });
        match decisive {
            Some(finding) => self.learn(finding),
            None => {
                for candidate in &mut self.candidates[first..] {
                    candidate.score = -guide.static_eval(&rules.position(&after(candidate.action)));
                }
                self.candidates[first..].sort_by_key(|candidate| candidate.score);
            }
        }
        Ok(())
    }

    fn try_next_move(&mut self, guide: &mut dyn Guide, pause: Stop) -> Result<(), ProofError> {
        let &Frame { state, turn, first_candidate, so_far, .. } = self.line.last().expect("a line is begun");
        let left = self.candidates.len() - first_candidate;
        if left == 0 {
            let finding = self.leave(so_far);
            self.learn(finding);
            return Ok(());
        }
        // Threads share out the replies, all of which are needed, and help each other with the move that is to succeed.
        let has_choice = turn == self.expected.side();
        if left > 1 && !self.prefer(first_candidate, has_choice) && has_choice && self.effort > 0 {
            self.take_advice(guide, pause);
        }
        let Candidate { action, class, .. } = self.candidates.pop().expect("one is left");
        match self.found(class) {
            Some(finding) => self.learn(finding),
            None => self.enter(self.ground.rules.play(Portable, &state, action), class, guide)?,
        }
        Ok(())
    }

    /// Makes the best move that another thread is searching, or that none is, the next to be tried, if there is one.
    fn prefer(&mut self, first_candidate: usize, is_claimed: bool) -> bool {
        let candidates = &mut self.candidates[first_candidate..];
        let suits = |candidate: &Candidate<Action>| self.ledger.is_claimed(candidate.class) == is_claimed;
        let index = self.ledger.is_shared().then(|| candidates.iter().rposition(suits)).flatten();
        index.inspect(|&index| candidates[index..].rotate_left(1)).is_some()
    }

    /// Makes the move that the engine likes the next to be tried. To the engine, whatever is proven is the
    /// end of the game, so it steers for that, and the proof stays small.
    fn take_advice(&mut self, guide: &mut dyn Guide, pause: Stop) {
        let Self { ground, classes, expected, .. } = &*self;
        let (frame, attacker) = (self.line.last().expect("a line is begun"), expected.attacker());
        let (tables, rules) = (ground.tables, ground.rules);
        let known = |position: &Position| {
            let is_attacker = position.turn == attacker;
            let is_won = match self.found(classes.of(position)) {
                Some(Finding::Assumed(_)) if *expected == Claim::Wins(attacker) => return Some(0),
                Some(finding) => matches!(finding, Finding::Won(_)),
                None => tables(position)?.signum() == if is_attacker { 1 } else { -1 },
            };
            Some(if is_won == is_attacker { WIN } else { -WIN })
        };
        let Headway { best, moves_since } = frame.headway;
        let is_attacking = frame.turn == attacker && best > 0;
        let nodes = self.effort << if is_attacking { moves_since.min(MOST_DOUBLINGS) } else { 0 };
        let report = advise(guide, &rules.position(&frame.state), nodes, &known, pause);
        let advised = report.best().and_then(|best| rules.action_of(&frame.state, best));
        let candidates = &mut self.candidates[frame.first_candidate..];
        if let Some(index) = candidates.iter().position(|candidate| Some(candidate.action) == advised) {
            candidates[index..].rotate_left(1);
        }
        self.line.last_mut().expect("a line is begun").headway = match report.score() {
            score if score > best => Headway { best: score, moves_since: 0 },
            _ => Headway { best, moves_since: moves_since + 1 },
        };
    }

    /// Notes that something follows from `finding`.
    fn rest_on(&mut self, finding: Finding) -> Finding {
        if let Finding::Assumed(place) = finding {
            self.assumed[place as usize].is_used = true;
        }
        finding
    }

    /// Takes in what a move from the end of the line leads to, and leaves every position that this decides.
    fn learn(&mut self, mut finding: Finding) {
        self.rest_on(finding);
        while let Some(&Frame { turn, .. }) = self.line.last() {
            if !self.suits(turn, finding) {
                let frame = self.line.last_mut().expect("it is there");
                frame.so_far = combined(frame.so_far, finding);
                return;
            }
            finding = self.leave(finding);
        }
    }

    /// Takes the last position off the line, given what its best move leads to, and says what it comes to.
    fn leave(&mut self, after_move: Finding) -> Finding {
        let Frame { place, first_candidate, mut earliest, .. } = self.line.pop().expect("a line is begun");
        self.candidates.truncate(first_candidate);
        let Assumption { class, is_used } = self.assumed[place as usize];
        let finding = match after_move {
            Finding::Won(plies) => Finding::Won(plies + 1),
            Finding::Assumed(other) if other.min(earliest) < place => {
                earliest = earliest.min(other);
                Finding::Assumed(earliest)
            }
            _ => Finding::Held,
        };
        if !matches!(finding, Finding::Assumed(_)) {
            self.places.remove(&class);
            self.ledger.release(class, Some(finding));
        }
        match self.line.last_mut() {
            _ if is_used && matches!(finding, Finding::Won(_)) => self.close(place, None),
            Some(parent) if earliest < place => parent.earliest = parent.earliest.min(earliest),
            _ => self.close(place, Some(Finding::Held)),
        }
        finding
    }

    /// Settles or forgets all that is still assumed from that place on.
    fn close(&mut self, place: u32, finding: Option<Finding>) {
        for Assumption { class, .. } in self.assumed.drain(place as usize..) {
            if self.places.remove(&class).is_some() {
                self.ledger.release(class, finding);
            }
        }
    }
}
