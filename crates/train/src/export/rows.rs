//! One game as rows of CSV.

use std::fmt::Write;
use std::sync::Arc;

use qiju_core::container::stable_hash;
use qiju_core::game::{Family, Position, Reason, Rules, Spec};
use qiju_core::notation::{score_number, write_move, write_position};
use qiju_core::variant::{GameLine, Variant};

use crate::self_play::Turn;

pub fn heading(spec: &Spec) -> &'static str {
    match spec.family {
        Family::Othello => "game,ply,position,score,best,played,result,margin\n",
        Family::Folk => "game,ply,position,score,best,played,result\n",
    }
}

/// The same on any machine for games that go through the same positions, or their mirror images.
pub fn fingerprint(variant: &Variant, positions: &[Position]) -> u64 {
    let keys = positions.iter().map(|position| {
        let Position { men: [black, white], stacked: [ones, twos], closed, .. } = variant.canonical(position);
        [black, white, u128::from(ones) << 64 | u128::from(twos), closed].map(u128::to_le_bytes)
    });
    stable_hash(keys.collect::<Vec<_>>().as_flattened().as_flattened())
}

pub struct Rows {
    pub fingerprint: u64,
    /// Each row but for the game's number.
    pub lines: Vec<String>,
}

impl Rows {
    /// The game ends where the rules end it, by repetition too. One that they do not end is drawn.
    pub fn of<R: Rules>(game: &R, variant: &Arc<Variant>, turns: &[Turn<R>]) -> Self {
        let (mut line, spec) = (GameLine::new(variant.clone()), variant.spec());
        let moves = turns.iter().filter_map(|turn| Some(game.describe(&turn.state, turn.played?)));
        let length = moves.take_while(|&played| line.play(played).is_ok()).count();
        let (winner, reason) =
            line.outcome().map_or((None, None), |outcome| (outcome.winner, Some(outcome.reason)));
        let row = |(ply, turn): (usize, &Turn<R>)| {
            let position = &line.positions()[ply];
            let result = winner.map_or(0, |winner| if winner == position.turn { 1 } else { -1 });
            let [best, played] = [game.describe(&turn.state, turn.best), line.moves()[ply]]
                .map(|chosen| write_move(&spec.layout, &chosen));
            let mut row = format!(
                "{ply},{},{},{best},{played},{result}",
                write_position(spec, position),
                score_number(turn.score)
            );
            if let Some(Reason::Discs { margin, .. }) = reason {
                let _ = write!(row, ",{}", result * margin as i32);
            }
            row
        };
        Self {
            fingerprint: fingerprint(variant, line.positions()),
            lines: turns[..length].iter().enumerate().map(row).collect(),
        }
    }
}
