//! A move entered point by point: the man, where he goes, and then his victims in any order.

use qiju_core::game::{Cell, MAX_PATH, MAX_VICTIMS, Move, Point, Position};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::write_move;
use qiju_core::render::svg;
use qiju_core::variant::{GameLine, Objection};
use serde_json::{Value, json};

use crate::refusal::{Answer, Refusal, require};

/// The points that can follow `taps` on the way to `whole`; `None` if they do not lead there.
fn next_taps(whole: &Move, taps: &[Point]) -> Option<Vec<Point>> {
    let Some(chosen) = taps.strip_prefix(whole.path()) else {
        return whole.path().strip_prefix(taps).map(|rest| vec![rest[0]]);
    };
    let left: Vec<_> = whole.victims().iter().copied().filter(|victim| !chosen.contains(victim)).collect();
    (left.len() + chosen.len() == whole.victims().len()).then_some(left)
}

/// The taps so far, with the legal moves that they lead to.
struct Entry<'a> {
    line: &'a GameLine,
    taps: &'a [Point],
    candidates: Vec<(Move, Vec<Point>)>,
}

impl<'a> Entry<'a> {
    fn new(line: &'a GameLine, taps: &'a [Point]) -> Self {
        let legal = line.legal_moves().into_iter().filter(|legal| !legal.is_pass());
        Self {
            line,
            taps,
            candidates: legal.filter_map(|legal| Some((legal, next_taps(&legal, taps)?))).collect(),
        }
    }

    /// The move that they already make, though it may be one that could go on.
    fn whole(&self) -> Option<Move> {
        self.candidates.iter().find(|(_, next)| next.is_empty()).map(|&(whole, _)| whole)
    }

    fn awaits_victim(&self) -> bool {
        !self.candidates.is_empty()
            && self
                .candidates
                .iter()
                .all(|(legal, next)| legal.path().len() <= self.taps.len() && !next.is_empty())
    }

    /// The taps that move the man. Any after them choose victims.
    fn path(&self) -> &[Point] {
        let shortest = self.candidates.iter().map(|(legal, _)| legal.path().len()).min();
        shortest.filter(|_| self.awaits_victim()).map_or(self.taps, |length| &self.taps[..length])
    }

    /// The board with the man where he has got to, and without the victims that are chosen.
    fn preview(&self) -> Position {
        let (before, path) = (self.line.position(), self.path());
        let (mut after, victims) = (Position::default(), &self.taps[path.len()..]);
        for point in self.line.spec().layout.points() {
            let cell = match before.cell(point) {
                Cell::Stack(height) if path == [point] => Cell::Stack(height),
                _ if path.last() == Some(&point) => Cell::Man(before.turn),
                cell if path.first() != Some(&point) && !victims.contains(&point) => cell,
                Cell::Stack(height @ 3..) => Cell::Stack(height - 1),
                cell @ Cell::Stack(_) => cell.owner().map_or(Cell::Empty, Cell::Man),
                _ => Cell::Empty,
            };
            after.put(point, cell);
        }
        after
    }

    /// Why `point` cannot come next.
    fn objection(&self, point: Point) -> Message {
        let (line, position) = (self.line, self.line.position());
        let place = line.spec().layout.place(point);
        let is_own = position.cell(point).owner() == Some(position.turn);
        let tried = match self.taps {
            _ if self.awaits_victim() => {
                Move::new(self.path(), self.taps[self.path().len()..].iter().copied().chain([point]))
            }
            [] if is_own && !self.candidates.iter().all(|(legal, _)| legal.is_placement()) => {
                Move::new(&[point; 2], None)
            }
            path => Move::new(&[path, &[point]].concat(), None),
        };
        match line.objection(tried) {
            Objection::Occupied(_) if self.taps.is_empty() && !tried.is_placement() => {
                message!("host-stuck", place)
            }
            Objection::MustMove => message!("host-choose-piece"),
            objection => objection.message(),
        }
    }

    fn json(&self, refusal: Option<String>) -> Value {
        let layout = &self.line.spec().layout;
        let mut targets: Vec<_> = self.candidates.iter().flat_map(|(_, next)| next.iter().copied()).collect();
        targets.sort_unstable();
        targets.dedup();
        let entry = (!self.taps.is_empty()).then(|| {
            json!({
                "taps": svg::numbers(layout, self.taps),
                "path": svg::numbers(layout, self.path()),
                "targets": svg::numbers(layout, &targets),
                "awaitsVictim": self.awaits_victim(),
                "mayStop": self.whole().is_some(),
                "cells": svg::symbols(layout, &self.preview()),
            })
        });
        json!({ "entry": entry, "refusal": refusal })
    }
}

/// What a tap on the point with the last of these `numbers` does, after those before it: a move that is `played`,
/// or else an `entry` that goes on, perhaps with a `refusal`.
pub fn tap(line: &GameLine, numbers: &[usize], language: Language) -> Answer {
    let layout = &line.spec().layout;
    let astray = || message!("host-stray-taps");
    let taps = numbers.iter().map(|&number| layout.points().nth(number)).collect::<Option<Vec<_>>>();
    let taps =
        taps.filter(|taps| taps.len() <= MAX_PATH + MAX_VICTIMS).ok_or_else(|| Refusal::Said(astray()))?;
    let (&point, earlier) = taps.split_last().ok_or_else(|| Refusal::Said(astray()))?;
    let (before, after, afresh) = (Entry::new(line, earlier), Entry::new(line, &taps), [point]);
    require(earlier.is_empty() || !before.candidates.is_empty(), astray)?;
    let played = |played: Move| Ok(json!({ "played": write_move(layout, &played) }));
    let go_on = |entry: Entry| match (entry.whole(), entry.candidates.len()) {
        (Some(whole), 1) => played(whole),
        _ => Ok(entry.json(None)),
    };
    if !after.candidates.is_empty() {
        return go_on(after);
    }
    // A second tap on the man stops a chain, or lets go of him.
    if before.path().last() == Some(&point) {
        return before.whole().map_or_else(|| Ok(Entry::new(line, &[]).json(None)), played);
    }
    let other_man = Entry::new(line, &afresh);
    let is_own = line.position().cell(point).owner() == Some(line.position().turn);
    match earlier {
        [_] if is_own && !before.awaits_victim() && !other_man.candidates.is_empty() => go_on(other_man),
        [] => line
            .only_move_at(point)
            .map_or_else(|| Ok(before.json(Some(before.objection(point).text(language)))), played),
        _ if earlier.len() >= MAX_PATH => Ok(before.json(None)),
        _ => Ok(before.json(Some(before.objection(point).text(language)))),
    }
}
