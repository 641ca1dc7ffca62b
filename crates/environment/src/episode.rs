//! One game that an agent plays, action by action.

use qiju_core::cpu::Portable;
use qiju_core::folk::Folk;
use qiju_core::game::{Move, Position, Rules, Side};
use qiju_core::othello::{Bits, Othello, PASS};

use crate::actions::{Actions, Begun};
use crate::planes::View;

/// Rules whose moves are played as numbered actions.
pub trait Numbered: Rules + 'static {
    /// [`Actions::towards`] for a move in the game's own form.
    #[inline]
    fn towards(
        &self,
        actions: &Actions,
        state: &Self::State,
        whole: Self::Action,
        begun: &Begun,
        visit: impl FnMut(u16, bool),
    ) {
        actions.towards(&self.describe(state, whole), begun, visit);
    }
}

impl Numbered for Folk {}

impl<B: Bits> Numbered for Othello<B> {
    #[inline]
    fn towards(
        &self,
        actions: &Actions,
        _: &Self::State,
        square: u8,
        _: &Begun,
        mut visit: impl FnMut(u16, bool),
    ) {
        visit(actions.number(Some(square).filter(|&square| square != PASS)), true);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// With the winner.
    Ended(Option<Side>),
    /// At the limit of moves.
    CutOff,
}

/// A legal action, with one of the moves that it leads to.
#[derive(Clone, Copy)]
struct Offer<A> {
    number: u16,
    is_last: bool,
    whole: A,
}

pub struct Episode<R: Rules> {
    start: R::State,
    played: Vec<R::Action>,
    state: R::State,
    /// The earliest position that could come again, and the keys from there to the present one.
    oldest: R::State,
    keys: Vec<u64>,
    repeats: u8,
    begun: Begun,
    /// In the order of their numbers. There is none once it is over.
    offers: Vec<Offer<R::Action>>,
    pub status: Status,
}

impl<R: Numbered> Episode<R> {
    pub fn new(game: &R, actions: &Actions) -> Self {
        let start = game.state(&game.spec().start);
        let mut episode = Self {
            start,
            played: Vec::new(),
            state: start,
            oldest: start,
            keys: Vec::new(),
            repeats: 0,
            begun: Begun::default(),
            offers: Vec::new(),
            status: Status::Playing,
        };
        episode.restart(game, actions, &game.spec().start);
        episode
    }

    pub fn restart(&mut self, game: &R, actions: &Actions, start: &Position) {
        self.start = game.state(start);
        self.played.clear();
        self.arrive(game, actions, self.start, false);
    }

    fn arrive(&mut self, game: &R, actions: &Actions, state: R::State, may_repeat: bool) {
        self.state = state;
        if !may_repeat {
            self.oldest = state;
            self.keys.clear();
        }
        if R::REPEATS {
            let key = game.key(&state) as u64;
            self.repeats = self.keys.iter().filter(|&&earlier| earlier == key).count() as u8;
            self.keys.push(key);
        }
        self.begun.path.clear();
        self.begun.taken = 0;
        self.offers.clear();
        if self.repeats < 2 {
            game.for_each_action(Portable, &state, |whole| self.offer(game, actions, whole));
        }
        self.sort_offers();
        self.status = match self.offers[..] {
            [] => Status::Ended(game.outcome(&state).and_then(|outcome| outcome.winner)),
            _ => Status::Playing,
        };
    }

    #[inline]
    fn offer(&mut self, game: &R, actions: &Actions, whole: R::Action) {
        let add = |number, is_last| self.offers.push(Offer { number, is_last, whole });
        game.towards(actions, &self.state, whole, &self.begun, add);
    }

    fn sort_offers(&mut self) {
        if !self.offers.is_sorted_by_key(|offer| offer.number) {
            self.offers.sort_unstable_by_key(|offer| offer.number);
        }
    }

    pub fn allows(&self, action: usize) -> bool {
        self.offers.binary_search_by_key(&action, |offer| offer.number.into()).is_ok()
    }

    /// `action` is allowed.
    pub fn act(&mut self, game: &R, actions: &Actions, action: usize, max_moves: usize) {
        let first = self.offers.partition_point(|offer| usize::from(offer.number) < action);
        let fitting = || self.offers[first..].iter().take_while(|offer| usize::from(offer.number) == action);
        if !fitting().all(|offer| offer.is_last) {
            let open: Vec<_> = fitting().map(|offer| offer.whole).collect();
            actions.extend(&mut self.begun, action);
            self.offers.clear();
            open.into_iter().for_each(|whole| self.offer(game, actions, whole));
            return self.sort_offers();
        }
        let whole = self.offers[first].whole;
        let after = game.play(Portable, &self.state, whole);
        let may_repeat = R::REPEATS && game.position(&after).stock() == game.position(&self.state).stock();
        self.played.push(whole);
        self.arrive(game, actions, after, may_repeat);
        if self.status == Status::Playing && self.played.len() >= max_moves {
            self.offers.clear();
            self.status = Status::CutOff;
        }
    }

    /// An action that leads to several moves comes that often.
    pub fn offered(&self) -> impl Iterator<Item = usize> {
        self.offers.iter().map(|offer| offer.number.into())
    }

    /// Each comes once.
    pub fn legal(&self) -> impl Iterator<Item = usize> + Clone {
        let is_first =
            |&place: &usize| place == 0 || self.offers[place - 1].number != self.offers[place].number;
        (0..self.offers.len()).filter(is_first).map(|place| self.offers[place].number.into())
    }

    pub fn open_moves(&self, game: &R) -> Vec<(usize, Move)> {
        self.offers
            .iter()
            .map(|offer| (offer.number.into(), game.describe(&self.state, offer.whole)))
            .collect()
    }

    #[inline]
    pub fn view(&self, game: &R) -> View<'_> {
        View { position: game.position(&self.state), repeats: self.repeats, begun: &self.begun }
    }

    /// Where it started and its moves; or only as far back as a repetition could reach.
    pub fn history(&self, game: &R, is_whole: bool) -> (Position, Vec<Move>) {
        let recent = self.played.len() - self.keys.len().saturating_sub(1);
        let (mut state, first) = if is_whole { (self.start, 0) } else { (self.oldest, recent) };
        let start = game.position(&state);
        let replay = |&whole: &R::Action| {
            let played = game.describe(&state, whole);
            state = game.play(Portable, &state, whole);
            played
        };
        (start, self.played[first..].iter().map(replay).collect())
    }
}
