//! Why a move is illegal, in terms that a player can act on.

use std::fmt;

use crate::game::{Cell, Family, Move, Place, Position, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    GameOver,
    MustPass,
    CannotPass,
    MustPlace,
    MustMove,
    NotOwnMan(Place),
    Occupied(Place),
    Closed(Place),
    FlipsNothing,
    NoWay(Place, Place),
    NeedsVictim,
    NoVictim,
    NotEnemy(Place),
    Protected(Place),
}

impl Objection {
    /// `played` is not among the `legal` moves of `position`.
    pub(super) fn to(played: Move, legal: &[Move], spec: &Spec, position: &Position) -> Self {
        let place = |point| spec.layout.place(point);
        let owner = |point| position.cell(point).owner();
        let (from, to) = match (legal, played.path()) {
            ([], _) => return Self::GameOver,
            ([Move::PASS], _) => return Self::MustPass,
            (_, []) => return Self::CannotPass,
            (_, path) => (path[0], path[path.len() - 1]),
        };
        if let Some(alike) = legal.iter().find(|other| other.path() == played.path()) {
            return match (played.victim(), alike.victim()) {
                (None, _) => Self::NeedsVictim,
                (_, None) => Self::NoVictim,
                (Some(victim), _) if owner(victim) == Some(!position.turn) => Self::Protected(place(victim)),
                (Some(victim), _) => Self::NotEnemy(place(victim)),
            };
        }
        match (legal[0].is_placement(), played.is_placement()) {
            (true, false) => Self::MustPlace,
            (false, true) => Self::MustMove,
            (false, false) if owner(from) != Some(position.turn) => Self::NotOwnMan(place(from)),
            _ if position.cell(to) == Cell::Closed => Self::Closed(place(to)),
            _ if owner(to).is_some() => Self::Occupied(place(to)),
            _ if spec.family == Family::Othello => Self::FlipsNothing,
            _ => Self::NoWay(place(from), place(to)),
        }
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => write!(f, "the game is over"),
            Self::MustPass => write!(f, "there is no move but to pass"),
            Self::CannotPass => write!(f, "there is a move, so there is no passing"),
            Self::MustPlace => write!(f, "this turn puts a new piece on the board"),
            Self::MustMove => write!(f, "this turn moves a piece, written as a1-b1"),
            Self::NotOwnMan(place) => write!(f, "the mover has no piece on {place}"),
            Self::Occupied(place) => write!(f, "{place} is occupied"),
            Self::Closed(place) => write!(f, "{place} is closed until both hands are empty"),
            Self::FlipsNothing => write!(f, "it flips no disc"),
            Self::NoWay(from, to) => write!(f, "the piece on {from} cannot go that way to {to}"),
            Self::NeedsVictim => write!(f, "it completes a figure, so a victim must follow an x"),
            Self::NoVictim => write!(f, "it gives no choice of victim"),
            Self::NotEnemy(place) => write!(f, "there is no enemy on {place}"),
            Self::Protected(place) => write!(f, "the piece on {place} is protected by its figure"),
        }
    }
}
