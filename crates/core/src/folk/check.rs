//! Refusing positions that no game can hold.

use super::Folk;
use super::capture::MAX_CHAINS;
use super::set::{Set, points};
use super::state::{OWN, State};
use crate::game::{Cell, ImpossiblePosition, Point, Position, Side};

impl Folk {
    pub(super) fn check_position(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        self.check_points(position)?;
        for side in Side::BOTH {
            self.check_men(position, side)?;
        }
        self.check_closed(position)?;
        self.check_pass(position)?;
        self.check_ending(position)?;
        self.man_of_too_many_chains(&State::new(position)).map_or(Ok(()), |man| {
            let place = self.spec.layout.place(man);
            refuse(format!(
                "the man on {place} has more than {MAX_CHAINS} chains of jumps, which is the limit"
            ))
        })
    }

    pub(super) fn man_of_too_many_chains(&self, state: &State) -> Option<Point> {
        let (jumps, view) = (self.army(state.turn).jumps.as_ref()?, state.view(self.board.all, OWN));
        points(view.own).find(|&man| jumps.has_too_many_chains(&view, man))
    }

    fn check_points(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        let [black, white] = position.men;
        let (closed, stacks) = (position.closed, position.stacked[0] | position.stacked[1]);
        if (black | white | closed) & !u128::from(self.board.all) != 0 {
            return refuse("something stands outside the board".to_owned());
        }
        if black & white | (black | white) & closed | u128::from(stacks) & !white != 0 {
            return refuse("a point holds two things at once".to_owned());
        }
        for point in points(stacks) {
            let place = self.spec.layout.place(point);
            match (self.spec.start.cell(point), position.cell(point)) {
                (Cell::Stack(first), Cell::Stack(now)) if now <= first => {}
                (Cell::Stack(first), _) => {
                    return refuse(format!("the stack on {place} has at most {first} men"));
                }
                _ => return refuse(format!("{place} cannot hold a stack: none starts there")),
            }
        }
        Ok(())
    }

    fn check_men(&self, position: &Position, side: Side) -> Result<(), ImpossiblePosition> {
        let (hand, first_hand) = (position.hands[side.index()], self.spec.start.hands[side.index()]);
        let (men, first_men) = (total(position, side), u32::from(self.army(side).men));
        let found = || if men == 1 { format!("{side} has 1 man") } else { format!("{side} has {men} men") };
        if hand > first_hand {
            refuse(format!("{side} has {hand} in hand, but starts with {first_hand}"))
        } else if self.has_conversions() {
            let (all, first) = (men + total(position, !side), first_men + u32::from(self.army(!side).men));
            if all > first {
                refuse(format!("there are {all} men, but the game starts with {first}"))
            } else {
                Ok(())
            }
        } else if men > first_men {
            refuse(format!("{}, but starts with only {first_men}", found()))
        } else if men < first_men && !self.army(!side).can_capture {
            refuse(format!("{}, but starts with {first_men} and never loses one", found()))
        } else {
            Ok(())
        }
    }

    fn check_closed(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        let Some(first) = points(position.closed as Set).next() else { return Ok(()) };
        let place = self.spec.layout.place(first);
        let pressable = Side::BOTH.into_iter().filter(|&side| self.army(!side).rules.pressing);
        let lost = pressable.map(|side| u32::from(self.army(side).men).saturating_sub(total(position, side)));
        match lost.reduce(|black, white| black + white) {
            None => refuse(format!("{place} is closed, but this game closes no points")),
            Some(_) if position.hands == [0; 2] => {
                refuse(format!("{place} is closed, but all points open when both hands are empty"))
            }
            Some(lost) if !self.has_conversions() && position.closed.count_ones() > lost => {
                refuse(format!("more points are closed than the {lost} that captures can have closed"))
            }
            Some(_) => Ok(()),
        }
    }

    fn check_pass(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        let (side, placer) = (position.turn, !position.turn);
        let hands = [placer, side].map(|side| position.hands[side.index()]);
        let is_full = position.filled() == self.board.all.count_ones() && position.closed == 0;
        let has_placed = hands[0] < self.army(placer).hand && position.quiet_plies == 0;
        if position.must_pass && !(has_placed && self.keeps_turn(placer, hands, is_full)) {
            return refuse(format!("no rule makes {side} pass with these hands"));
        }
        Ok(())
    }

    fn check_ending(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        let (mover, waiter) = (position.turn, !position.turn);
        let limit = self.quiet_limit.unwrap_or(0);
        let (army, men) = (self.army(mover), position.men[mover.index()] as Set);
        if army.win_figures.as_ref().is_some_and(|figures| figures.members(men) != 0) {
            refuse(format!("{mover} has a winning figure, so the game ended with {waiter} to move"))
        } else if men & army.rules.goal != 0 {
            refuse(format!("{mover} is on its goal, so the game ended with {waiter} to move"))
        } else if total(position, waiter) < self.army(waiter).rules.least.into() {
            refuse(format!("{waiter} has too few men, so the game ended with {waiter} to move"))
        } else if position.quiet_plies > limit {
            refuse(format!(
                "the game ends after {limit} plies without a capture, not {}",
                position.quiet_plies
            ))
        } else {
            Ok(())
        }
    }
}

fn refuse(cause: String) -> Result<(), ImpossiblePosition> {
    Err(ImpossiblePosition(cause))
}

fn total(position: &Position, side: Side) -> u32 {
    position.count(side) + u32::from(position.hands[side.index()])
}
