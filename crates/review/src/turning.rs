//! The move that decided a game.

use qiju_core::game::Side;

use super::scale::Grade;
use super::{Review, Verdict, for_black};

/// What is lost beyond this many discs, ahead or behind, decides nothing.
const HOPELESS: f64 = 16.0;

impl Review {
    /// The index of the move that is proven to have changed the result for the last time, or else of the
    /// one that did the most harm.
    pub fn turning_point(&self) -> Option<usize> {
        let proven = self.verdicts.iter().enumerate().rev().take_while(|(_, verdict)| verdict.is_exact);
        let mut changes = proven.filter(|(_, verdict)| verdict.throws_away());
        changes.next().map(|(index, _)| index).or_else(|| self.most_harmful())
    }

    /// A guess must be clear of zero to count as a lead.
    fn is_behind(&self, worth: f64, is_exact: bool) -> bool {
        if is_exact { worth < 0.0 } else { worth <= -self.scale.least(Grade::Inaccuracy) }
    }

    /// Of the loser's moves; or of anyone's in a game that ends level, where only a clear win that was
    /// missed is worth the name.
    fn most_harmful(&self) -> Option<usize> {
        let has_lost =
            |side| self.is_behind(self.scale.worth(for_black(side, self.last_score)), self.is_last_exact);
        let (sides, grade) = match Side::BOTH.into_iter().find(|&side| has_lost(side)) {
            Some(loser) => (vec![loser], Grade::Inaccuracy),
            None => (Side::BOTH.into(), Grade::Mistake),
        };
        let harms = sides.into_iter().flat_map(|side| self.harms(side));
        let harms = harms.filter(|&(_, harm)| harm >= self.scale.least(grade));
        harms.max_by(|one, other| one.1.total_cmp(&other.1).then(one.0.cmp(&other.0))).map(|(index, _)| index)
    }

    /// What each move of `side` lost, less what came back if the game was ever level again. Nothing, if
    /// `side` was behind all along.
    fn harms(&self, side: Side) -> Vec<(usize, f64)> {
        let most = self.scale.discs(HOPELESS);
        let standing = |verdict: &Verdict, score| {
            self.scale.worth(if verdict.side == side { score } else { -score }).clamp(-most, most)
        };
        let (mut harms, mut recovered) = (Vec::new(), None);
        for (index, verdict) in self.verdicts.iter().enumerate().rev() {
            let [before, after] =
                [verdict.best_score, verdict.played_score].map(|score| standing(verdict, score));
            if !self.is_behind(after, verdict.is_exact) {
                recovered = Some(after.max(recovered.unwrap_or(after)));
            }
            if verdict.side == side {
                harms.push((index, before - recovered.unwrap_or(after).max(after)));
            }
        }
        let began_behind =
            |first: &Verdict| self.is_behind(standing(first, first.best_score), first.is_exact);
        if recovered.is_none() && self.verdicts.first().is_some_and(began_behind) {
            Vec::new()
        } else {
            harms
        }
    }
}
