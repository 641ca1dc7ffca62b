//! A game gone through move by move: what was best, what each move lost, and where the game turned.
//!
//! [`judge`] reviews one game and [`Review::table`] prints it. Games that are to agree with one another
//! each get a [`survey`], and are then [`reconcile`]d.

mod effort;
mod json;
mod judge;
mod marks;
mod notes;
pub mod page;
mod problems;
mod scale;
mod summary;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod turning;
mod words;

use std::collections::HashMap;

pub use effort::Effort;
pub use judge::{judge, survey};
pub use problems::{ENGINE_NAME, Problem, learners};
use qiju_core::game::{Family, Move, Score, Side, before_move};
use qiju_core::notation::hundredths;
use qiju_core::variant::GameLine;
pub use scale::{Grade, Scale};
pub use summary::Summary;
use survey::retrace;
pub use survey::{Survey, reconcile};
pub use words::{Words, write_line};

/// One move. Its scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// As on a score sheet, where a pass has none.
    pub number: Option<usize>,
    pub side: Side,
    pub played: Move,
    pub played_score: Score,
    /// The move that was played, unless another is better.
    pub best: Move,
    pub best_score: Score,
    /// Both scores are proven.
    pub is_exact: bool,
    pub is_forced: bool,
    pub phase: Phase,
    /// From the best move on; empty if that was played.
    pub best_line: Vec<Move>,
    /// The best play after the move that was played; empty if that was the best.
    pub refutation: Vec<Move>,
}

impl Verdict {
    /// Whether it is proven to have made the result worse.
    pub fn throws_away(&self) -> bool {
        self.is_exact && self.played_score.signum() < self.best_score.signum()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    pub legal: Move,
    pub score: Score,
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middle,
    Endgame,
}

impl Phase {
    const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::Endgame];

    /// Thirds of the squares to be filled in Othello, and otherwise of the game as it was played.
    fn of(game: &GameLine, ply: usize) -> Self {
        let (spec, filled) = (game.spec(), game.positions()[ply].filled());
        let (done, all) = match spec.family {
            Family::Othello => {
                let given = spec.start.filled() as usize;
                ((filled as usize).saturating_sub(given), spec.layout.points().count() - given)
            }
            Family::Folk => (ply, game.moves().len()),
        };
        Self::ALL[(3 * done / all.max(1)).min(2)]
    }

    fn name(self) -> &'static str {
        ["opening", "middle", "endgame"][self as usize]
    }
}

pub struct Review {
    scale: Scale,
    pub verdicts: Vec<Verdict>,
    /// The moves of each position, the last included; best first.
    choices: Vec<Vec<ScoredMove>>,
    /// The last position's, for Black.
    last_score: Score,
    is_last_exact: bool,
}

/// The score of `side`, as Black sees it.
pub fn for_black(side: Side, score: Score) -> Score {
    if side == Side::Black { score } else { -score }
}

fn scored_moves(game: &GameLine, survey: &Survey, ply: usize) -> Vec<ScoredMove> {
    let choices = survey.findings[ply].choices.iter().enumerate();
    let choices: HashMap<_, _> = choices.map(|(rank, choice)| (choice.next, (rank, choice))).collect();
    let scored =
        game.variant().successors(&game.positions()[ply]).into_iter().filter_map(|(legal, after)| {
            let &(rank, choice) = choices.get(&survey.id(game.variant(), ply + 1, &after))?;
            Some((rank, ScoredMove { legal, score: choice.score, is_exact: choice.is_exact }))
        });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|&(rank, _)| rank);
    scored.into_iter().map(|(_, scored)| scored).collect()
}

fn verdict(game: &GameLine, survey: &Survey, ply: usize) -> Verdict {
    let (here, next, played) = (&survey.findings[ply], &survey.findings[ply + 1], game.moves()[ply]);
    let (played_score, before) = (before_move(next.score()), &game.positions()[ply]);
    let [best_line, refutation] = [ply, ply + 1].map(|ply| match here.score() > played_score {
        true => retrace(game.variant(), game.positions()[ply], survey.findings[ply].best_line()),
        false => Vec::new(),
    });
    Verdict {
        number: (!played.is_pass()).then(|| game.number_at(ply)),
        side: before.turn,
        played,
        played_score,
        best: best_line.first().copied().unwrap_or(played),
        best_score: here.score(),
        is_exact: here.is_exact() && next.is_exact(),
        is_forced: game.variant().legal_moves(before).len() == 1,
        phase: Phase::of(game, ply),
        best_line,
        refutation,
    }
}

impl Review {
    pub fn new(game: &GameLine, survey: &Survey) -> Self {
        let plies = game.moves().len();
        let last = &survey.findings[plies];
        Self {
            scale: Scale(game.spec().family),
            verdicts: (0..plies).map(|ply| verdict(game, survey, ply)).collect(),
            choices: (0..=plies).map(|ply| scored_moves(game, survey, ply)).collect(),
            last_score: for_black(game.position().turn, last.score()),
            is_last_exact: last.is_exact(),
        }
    }

    fn loss(&self, verdict: &Verdict) -> f64 {
        self.scale.loss(verdict.best_score, verdict.played_score)
    }

    pub fn grade(&self, verdict: &Verdict) -> Option<Grade> {
        self.scale.grade(self.loss(verdict))
    }

    /// What each position is worth to Black, the last included.
    pub fn graph(&self) -> Vec<f64> {
        let scores = self.verdicts.iter().map(|verdict| for_black(verdict.side, verdict.best_score));
        scores.chain([self.last_score]).map(|score| self.scale.worth(score)).collect()
    }

    /// The moves in which `side` had a choice, with their indices.
    fn chosen_by(&self, side: Side) -> impl Iterator<Item = (usize, &Verdict)> {
        self.verdicts
            .iter()
            .enumerate()
            .filter(move |(_, verdict)| verdict.side == side && !verdict.is_forced)
    }

    fn mean_loss(&self, side: Side) -> Option<f64> {
        self.chosen_by(side).fold(Mean::default(), |mean, (_, verdict)| mean.with(self.loss(verdict))).value()
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u64,
}

impl Mean {
    fn with(self, value: f64) -> Self {
        Self { total: self.total + value, count: self.count + 1 }
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| hundredths(self.total / self.count as f64))
    }
}
