//! A digest from the proofs of a game's start, where no table holds that.

use qiju_core::cpu::Portable;
use qiju_core::folk::Folk;
use qiju_core::game::{Move, Position, Rules, Side};

use super::choosing::{Judge, Maker, Source};
use super::{Digest, Entry, Reach};
use crate::classes::Classes;
use crate::proof::{Claim, Ground, ProofFiles, Walk};
use crate::steps::successors;
use crate::value::{MAX_PLIES, Value};
use crate::{Metric, Room, TableError, Tables};

/// A winner's strategy that has been walked. Its plies stand in for the DTZ.
struct Strategy<'a> {
    game: &'a Folk,
    winner: Side,
    walk: Walk<'a>,
}

impl Source for Strategy<'_> {
    fn game(&self) -> &Folk {
        self.game
    }

    fn level(&self, position: &Position) -> Option<Value> {
        let plies = self.walk.plies_left(position).filter(|&plies| plies < MAX_PLIES.into())? as u16;
        Some(if position.turn == self.winner {
            Value::LOST.earlier()
        } else {
            Value::lost_with_dtz(plies / 2)
        })
    }

    fn surest_wins(&self, won: &Position) -> Vec<Position> {
        let moves = successors(self.game, &self.game.state(won)).into_iter();
        let quickest = moves.filter_map(|(_, after)| Some((self.walk.plies_left(&after)?, after))).min();
        Vec::from_iter(quickest.map(|(_, after)| after))
    }

    /// The strategy has the replies to its move, unless the tables take over there.
    fn needs_plan(&self, won: &Position, _: Value) -> bool {
        self.walk.plies_left(won) > Some(1)
    }
}

impl Digest {
    /// As [`Self::of`], from the proofs beside `tables`; `None` unless they settle the start. Of a win it has the
    /// likeliest part of the strategy, and of a draw the move that holds.
    pub fn of_proofs(
        tables: &Tables,
        judge: Judge,
        positions: usize,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Self>, TableError> {
        let (game, start) = (tables.game(), tables.game().spec().start);
        let Some(files) = tables.folder().map(|folder| ProofFiles::new(game, folder, start)) else {
            return Ok(None);
        };
        let Some(proof) = files.proofs().into_iter().find(|proof| matches!(proof.claim, Claim::Wins(_)))
        else {
            return Ok(files.report(game).and_then(|report| Self::of_draw(game, report.best()?)));
        };
        let (ground, classes) =
            (Ground { rules: game, tables: &|position| tables.score(position) }, Classes::new(game));
        let mut walk = Walk::new(&ground, &classes, proof.claim, Room::free(None).memory as usize);
        proof.follow(&mut walk).map_err(TableError::Proof)?;
        let source = &Strategy { game, winner: proof.claim.side(), walk };
        let mut maker = Maker { digest: Self::empty(game, Metric::Wdl, positions), source, judge, progress };
        maker.plan_strategy(start, positions)?;
        Ok(Some(maker.digest))
    }

    fn of_draw(game: &Folk, holding: Move) -> Option<Self> {
        let (start, mut digest) = (game.spec().start, Self::empty(game, Metric::Dtm, 2));
        let state = game.state(&start);
        let after = game.position(&game.play(Portable, &state, game.action_of(&state, holding)?));
        for (position, reach) in [(after, Reach::Leaf), (start, Reach::Open)] {
            if game.ending(&position).is_none() {
                digest.entries.insert(digest.classes.of(&position), Entry { level: Value::DRAW, reach });
            }
        }
        Some(digest)
    }
}
