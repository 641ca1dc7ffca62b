//! Why a move is illegal, in terms that a player can act on.

use super::Variant;
use crate::game::{Cell, Family, Move, Place, Position, Rules};
use crate::language::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    GameOver,
    MustPass,
    CannotPass,
    MustPlace,
    MustMove,
    MustCapture,
    MustJumpOn,
    Barred(Place),
    NotOwnMan(Place),
    Occupied(Place),
    Closed(Place),
    Blocked(Place),
    FlipsNothing,
    NoWay(Place, Place),
    NeedsVictim,
    NoVictim,
    WrongVictims,
    NotEnemy(Place),
    Protected(Place),
}

impl Objection {
    /// `played` is not among the `legal` moves of `position`.
    pub(super) fn to(played: Move, legal: &[Move], variant: &Variant, position: &Position) -> Self {
        let spec = variant.spec();
        let (must_capture, chooses_capture) = match variant {
            Variant::Folk(game) => {
                (game.is_compelled(&game.state(position)), game.chooses_one_capture(position.turn))
            }
            _ => (false, false),
        };
        let place = |point| spec.layout.place(point);
        let owner = |point| position.cell(point).owner();
        let (from, to) = match (legal, played.path()) {
            ([], _) => return Self::GameOver,
            ([Move::PASS], _) => return Self::MustPass,
            (_, []) => return Self::CannotPass,
            (_, path) => (path[0], path[path.len() - 1]),
        };
        if let Some(alike) = legal.iter().find(|other| other.path() == played.path()) {
            let friend = played.victims().iter().find(|&&victim| owner(victim) != Some(!position.turn));
            return match (played.victims(), alike.victims(), friend) {
                ([], ..) => Self::NeedsVictim,
                (_, [], _) => Self::NoVictim,
                (.., Some(&victim)) => Self::NotEnemy(place(victim)),
                (&[victim], [_], None) if !chooses_capture => Self::Protected(place(victim)),
                _ => Self::WrongVictims,
            };
        }
        let is_among = |is_placement| legal.iter().any(|other| other.is_placement() == is_placement);
        let goes_on = |other: &Move| from != to && other.path().starts_with(played.path());
        match (is_among(played.is_placement()), played.is_placement()) {
            (_, false) if owner(from) != Some(position.turn) && is_among(false) => {
                Self::NotOwnMan(place(from))
            }
            _ if legal.iter().any(goes_on) => Self::MustJumpOn,
            _ if must_capture => Self::MustCapture,
            (false, false) => Self::MustPlace,
            (false, true) => Self::MustMove,
            _ if position.cell(to) == Cell::Closed => match spec.family {
                Family::Othello => Self::Blocked(place(to)),
                Family::Folk => Self::Closed(place(to)),
            },
            _ if owner(to).is_some() => Self::Occupied(place(to)),
            _ if spec.family == Family::Othello => Self::FlipsNothing,
            (_, true) => Self::Barred(place(to)),
            _ => Self::NoWay(place(from), place(to)),
        }
    }

    pub fn message(self) -> Message {
        match self {
            Self::GameOver => message!("illegal-game-over"),
            Self::MustPass => message!("illegal-must-pass"),
            Self::CannotPass => message!("illegal-cannot-pass"),
            Self::MustPlace => message!("illegal-must-place"),
            Self::MustMove => message!("illegal-must-move"),
            Self::MustCapture => message!("illegal-must-capture"),
            Self::MustJumpOn => message!("illegal-must-jump-on"),
            Self::Barred(place) => message!("illegal-barred", place),
            Self::NotOwnMan(place) => message!("illegal-not-own-man", place),
            Self::Occupied(place) => message!("illegal-occupied", place),
            Self::Closed(place) => message!("illegal-closed", place),
            Self::Blocked(place) => message!("illegal-blocked", place),
            Self::FlipsNothing => message!("illegal-flips-nothing"),
            Self::NoWay(from, to) => message!("illegal-no-way", from, to),
            Self::NeedsVictim => message!("illegal-needs-victim"),
            Self::WrongVictims => message!("illegal-wrong-victims"),
            Self::NoVictim => message!("illegal-no-victim"),
            Self::NotEnemy(place) => message!("illegal-not-enemy", place),
            Self::Protected(place) => message!("illegal-protected", place),
        }
    }
}
