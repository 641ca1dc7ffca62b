//! A fixed number for each action of a game. A move with several legs or with victims is several actions.

use qiju_core::folk::points;
use qiju_core::game::{Layout, Move, Point, Side};
use qiju_core::variant::Variant;

/// What one action does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Place(Point),
    /// A step, a slide, or one jump of a chain.
    Leg(Point, Point),
    Take(Point),
    /// Also ends a move that could go on.
    Pass,
}

/// The parts of a move that have been chosen.
#[derive(Default)]
pub struct Begun {
    pub path: Vec<Point>,
    pub taken: u128,
}

pub struct Actions {
    parts: Vec<Part>,
    /// By point. Where there is no such action, the entry is never read.
    places: [u16; 128],
    takes: [u16; 128],
    legs: Vec<[u16; 64]>,
}

impl Actions {
    pub fn new(variant: &Variant) -> Self {
        let spec = variant.spec();
        let all = || spec.layout.points();
        let mut parts = Vec::new();
        if let Variant::Folk(game) = variant {
            let places = Side::BOTH.iter().any(|side| spec.start.hands[side.index()] > 0);
            parts.extend(all().filter(|_| places).map(Part::Place));
            let legs = |from| points(game.destinations(from)).map(move |to| Part::Leg(from, to));
            parts.extend(all().flat_map(legs));
            parts.extend(all().filter(|_| game.chooses_victims()).map(Part::Take));
        } else {
            parts.extend(all().map(Part::Place));
        }
        parts.push(Part::Pass);
        let (mut places, mut takes, mut legs) = ([0; 128], [0; 128], vec![[0; 64]; 64]);
        for (number, &part) in (0..).zip(&parts) {
            match part {
                Part::Place(point) => places[usize::from(point)] = number,
                Part::Leg(from, to) => legs[usize::from(from)][usize::from(to)] = number,
                Part::Take(point) => takes[usize::from(point)] = number,
                Part::Pass => {}
            }
        }
        Self { parts, places, takes, legs }
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    #[inline]
    pub(crate) fn number(&self, square: Option<Point>) -> u16 {
        self.number_of(square.map_or(Part::Pass, Part::Place))
    }

    #[inline]
    fn number_of(&self, part: Part) -> u16 {
        match part {
            Part::Place(point) => self.places[usize::from(point)],
            Part::Leg(from, to) => self.legs[usize::from(from)][usize::from(to)],
            Part::Take(point) => self.takes[usize::from(point)],
            Part::Pass => self.parts.len() as u16 - 1,
        }
    }

    /// As in a move: `d3`, `a1-b2`, `xd6` or `pass`.
    pub fn name(&self, layout: &Layout, number: usize) -> String {
        match self.parts[number] {
            Part::Place(point) => layout.place(point).to_string(),
            Part::Leg(from, to) => format!("{}-{}", layout.place(from), layout.place(to)),
            Part::Take(point) => format!("x{}", layout.place(point)),
            Part::Pass => "pass".to_owned(),
        }
    }

    /// The action that each becomes under a symmetry of the rules.
    pub fn images(&self, symmetry: &[Point]) -> Vec<usize> {
        let image = |point: Point| symmetry[usize::from(point)];
        let turned = self.parts.iter().map(|&part| match part {
            Part::Place(point) => Part::Place(image(point)),
            Part::Leg(from, to) => Part::Leg(image(from), image(to)),
            Part::Take(point) => Part::Take(image(point)),
            Part::Pass => Part::Pass,
        });
        turned.map(|part| self.number_of(part).into()).collect()
    }

    /// Visits each action that takes `begun` further towards `whole`, with whether that completes it. Victims
    /// may be named in any order, since a symmetry keeps none.
    #[inline]
    pub(crate) fn towards(&self, whole: &Move, begun: &Begun, mut visit: impl FnMut(u16, bool)) {
        let (path, victims) = (whole.path(), whole.victims());
        let mut offer = |part, is_last| visit(self.number_of(part), is_last);
        match (path, begun.path.len()) {
            (&[point], 0) => offer(Part::Place(point), victims.is_empty()),
            (_, walked) if walked < path.len() => {
                let next = walked.max(1);
                offer(Part::Leg(path[next - 1], path[next]), next + 1 == path.len() && victims.is_empty());
            }
            _ => match victims.len() - begun.taken.count_ones() as usize {
                0 => offer(Part::Pass, true),
                left => {
                    let spared = victims.iter().filter(|&&victim| begun.taken >> victim & 1 == 0);
                    spared.for_each(|&victim| offer(Part::Take(victim), left == 1));
                }
            },
        }
    }

    pub(crate) fn extend(&self, begun: &mut Begun, number: usize) {
        match self.parts[number] {
            Part::Leg(from, to) if begun.path.is_empty() => begun.path.extend([from, to]),
            Part::Place(point) | Part::Leg(_, point) => begun.path.push(point),
            Part::Take(point) => begun.taken |= 1 << point,
            Part::Pass => {}
        }
    }
}
