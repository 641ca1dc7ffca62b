//! What the games of self-play have in common, in both families, whether they are for a fit or for a file.

use qiju_core::container::Trained;
use qiju_core::game::{Rules, Score};
use qiju_core::search::Searcher;
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::Effort;

/// How a game is played.
pub struct Manner<A> {
    pub effort: Effort,
    /// The game begins with these.
    pub first_moves: Vec<A>,
    /// The share of random moves after the opening. Without one, each side draws its own.
    pub random_rate: Option<f64>,
    /// It goes on where a fit would learn little more.
    pub is_played_out: bool,
}

impl<A> Manner<A> {
    pub fn for_training(effort: Effort) -> Self {
        Self { effort, first_moves: Vec::new(), random_rate: None, is_played_out: false }
    }

    /// Each side's share of random moves.
    pub fn rates(&self, usual: &[f64], random: &mut Pcg64) -> [f64; 2] {
        [(); 2].map(|()| self.random_rate.unwrap_or_else(|| usual[random.random_range(0..usual.len())]))
    }
}

/// A position of a game, with what its search found.
pub struct Turn<R: Rules> {
    pub state: R::State,
    pub score: Score,
    pub best: R::Action,
    /// `None` if the game was left here.
    pub played: Option<R::Action>,
}

impl<R: Rules> Turn<R> {
    pub fn followed_best(&self) -> bool {
        self.played == Some(self.best)
    }
}

pub trait SelfPlay: Rules + Sized {
    type Evaluator: Trained<Self> + Sync;

    /// From a random opening, and with some random moves.
    fn play_game(
        &self,
        evaluator: &Self::Evaluator,
        searcher: &mut Searcher,
        manner: &Manner<Self::Action>,
        random: &mut Pcg64,
    ) -> Vec<Turn<Self>>;
}

/// For one thread's games.
pub fn searcher() -> std::io::Result<Searcher> {
    Searcher::new(1, 1 << 20)
}
