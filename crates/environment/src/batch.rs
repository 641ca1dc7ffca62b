//! Many episodes of one game, stepped together. Each kind of game is compiled behind one interface.

use qiju_core::game::{Move, Position, Side};
use rand::{Rng, RngExt};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::Encoding;
use crate::episode::{Episode, Numbered, Status};

/// Fewer episodes than this are not worth waking a thread for.
const SHARE: usize = 256;

/// What a step did to one game.
#[derive(Clone, Copy)]
pub struct Transition {
    pub mover: Side,
    pub status: Status,
    /// It was over before the step, or had no action.
    pub was_idle: bool,
}

/// What each side to move sees, one after another.
pub struct Observations {
    pub planes: Vec<u8>,
    pub masks: Vec<bool>,
    pub turns: Vec<Side>,
}

/// How a batch is run.
pub struct Conduct {
    pub max_moves: usize,
    /// A game that ends starts again in the same step.
    pub restarts: bool,
    pub pool: Option<ThreadPool>,
}

pub trait Batch: Send + Sync {
    fn restart(&mut self, encoding: &Encoding, index: usize, start: &Position);

    /// The first game that goes on and does not allow its action.
    fn first_refusal(&self, actions: &[Option<usize>]) -> Option<usize>;

    /// There is no refusal among `actions`.
    fn step(&mut self, encoding: &Encoding, conduct: &Conduct, actions: &[Option<usize>]) -> Vec<Transition>;

    fn observe(&self, encoding: &Encoding, conduct: &Conduct) -> Observations;

    fn random_actions(&self, random: &mut dyn Rng) -> Vec<Option<usize>>;

    /// Each legal action with each move that it leads to.
    fn open_moves(&self, index: usize) -> Vec<(usize, Move)>;

    /// Where a game started and its moves; or only as far back as a repetition could reach.
    fn history(&self, index: usize, is_whole: bool) -> (Position, Vec<Move>);

    fn position(&self, index: usize) -> Position;

    /// Whether a move has had some of its actions, and needs more.
    fn is_begun(&self, index: usize) -> bool;
}

pub struct Episodes<R: Numbered> {
    game: R,
    all: Vec<Episode<R>>,
}

impl Conduct {
    /// Starts no more threads than that many `games` keep busy.
    pub fn set_threads(&mut self, most: usize, games: usize) -> std::io::Result<()> {
        let threads = most.min(games.div_ceil(SHARE));
        self.pool = (threads > 1).then(|| qiju_core::threads::pool(threads)).transpose()?;
        Ok(())
    }

    fn for_each<T: Send>(&self, shares: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Send + Sync) {
        match self.pool.as_ref().filter(|_| shares.len() > 1) {
            Some(pool) => {
                let shares: Vec<_> = shares.collect();
                pool.install(|| shares.into_par_iter().for_each(work));
            }
            None => shares.for_each(work),
        }
    }
}

impl<R: Numbered> Episodes<R> {
    pub fn boxed(game: R, encoding: &Encoding, count: usize) -> Box<dyn Batch> {
        Box::new(Self { all: (0..count).map(|_| Episode::new(&game, &encoding.actions)).collect(), game })
    }
}

impl<R: Numbered> Batch for Episodes<R> {
    fn restart(&mut self, encoding: &Encoding, index: usize, start: &Position) {
        self.all[index].restart(&self.game, &encoding.actions, start);
    }

    fn first_refusal(&self, actions: &[Option<usize>]) -> Option<usize> {
        self.all.iter().zip(actions).position(|(episode, action)| {
            episode.status == Status::Playing && action.is_some_and(|action| !episode.allows(action))
        })
    }

    fn step(&mut self, encoding: &Encoding, conduct: &Conduct, actions: &[Option<usize>]) -> Vec<Transition> {
        let game = &self.game;
        let blank = Transition { mover: Side::Black, status: Status::Playing, was_idle: true };
        let mut transitions = vec![blank; self.all.len()];
        let shares = self.all.chunks_mut(SHARE).zip(actions.chunks(SHARE)).zip(transitions.chunks_mut(SHARE));
        conduct.for_each(shares, |((episodes, actions), transitions)| {
            for ((episode, action), transition) in episodes.iter_mut().zip(actions).zip(transitions) {
                let (mover, action) =
                    (episode.view(game).position.turn, action.filter(|_| episode.status == Status::Playing));
                if let Some(action) = action {
                    episode.act(game, &encoding.actions, action, conduct.max_moves);
                }
                *transition = Transition { mover, status: episode.status, was_idle: action.is_none() };
                if conduct.restarts && episode.status != Status::Playing {
                    episode.restart(game, &encoding.actions, &game.spec().start);
                }
            }
        });
        transitions
    }

    fn observe(&self, Encoding { actions, grid, planes }: &Encoding, conduct: &Conduct) -> Observations {
        let (count, size) = (self.all.len(), planes.len() * grid.size());
        let mut seen = Observations {
            planes: vec![0; count * size],
            masks: vec![false; count * actions.count()],
            turns: self.all.iter().map(|episode| episode.view(&self.game).position.turn).collect(),
        };
        let outputs =
            seen.planes.chunks_mut(SHARE * size).zip(seen.masks.chunks_mut(SHARE * actions.count()));
        conduct.for_each(self.all.chunks(SHARE).zip(outputs), |(episodes, (cells, masks))| {
            let outputs = cells.chunks_exact_mut(size).zip(masks.chunks_exact_mut(actions.count()));
            for (episode, (cells, mask)) in episodes.iter().zip(outputs) {
                let view = episode.view(&self.game);
                for (plane, cells) in planes.iter().zip(cells.chunks_mut(grid.size())) {
                    plane.draw(grid, &view, cells);
                }
                episode.offered().for_each(|action| mask[action] = true);
            }
        });
        seen
    }

    fn random_actions(&self, random: &mut dyn Rng) -> Vec<Option<usize>> {
        let choose = |episode: &Episode<R>| {
            let count = episode.legal().count().max(1) as u32;
            episode.legal().nth(random.random_range(0..count) as usize)
        };
        self.all.iter().map(choose).collect()
    }

    fn open_moves(&self, index: usize) -> Vec<(usize, Move)> {
        self.all[index].open_moves(&self.game)
    }

    fn history(&self, index: usize, is_whole: bool) -> (Position, Vec<Move>) {
        self.all[index].history(&self.game, is_whole)
    }

    fn position(&self, index: usize) -> Position {
        self.all[index].view(&self.game).position
    }

    fn is_begun(&self, index: usize) -> bool {
        !self.all[index].view(&self.game).begun.path.is_empty()
    }
}
