//! Where each point lies in the picture.

use crate::game::{Family, Point, Spec};

/// From a square to the next, and between the two nearest points of a folk board.
pub const SQUARE: f32 = 46.0;
const GAP: f32 = 68.0;
pub const MARGIN: f32 = 50.0;
/// Points that a game file draws nearer than this, in places of the grid, overlap instead.
const NEAREST: f32 = 0.25;

pub struct Sheet {
    pub size: [f32; 2],
    /// From one place of the grid to the next.
    pub scale: f32,
    /// As they lie before the board is turned.
    spots: [[f32; 2]; 128],
    quarter_turns: u8,
}

impl Sheet {
    pub fn new(spec: &Spec) -> Self {
        let mut spots = [[0.0; 2]; 128];
        for point in spec.layout.points() {
            let place = spec.layout.place(point);
            spots[usize::from(point)] = [place.column, place.row].map(f32::from);
        }
        spec.drawing.places.iter().for_each(|&(point, place)| spots[usize::from(point)] = place);
        let used: Vec<_> = spec.layout.points().map(|point| spots[usize::from(point)]).collect();
        let gaps = used.iter().enumerate().flat_map(|(index, one)| {
            used[..index].iter().map(move |other| (one[0] - other[0]).hypot(one[1] - other[1]))
        });
        let gap = if spec.family == Family::Othello { SQUARE } else { GAP };
        let scale = gap / gaps.reduce(f32::min).unwrap_or(1.0).max(NEAREST);
        // A board on its grid keeps the empty rows and columns, whose coordinates are shown.
        let origin = spec.drawing.places.is_empty().then_some([0.0; 2]);
        let size = [0, 1].map(|axis| {
            let along = || used.iter().chain(&origin).map(|spot| spot[axis]);
            let (least, most) = (along().fold(f32::MAX, f32::min), along().fold(f32::MIN, f32::max));
            spots.iter_mut().for_each(|spot| spot[axis] = (MARGIN + (spot[axis] - least) * scale).round());
            (2.0 * MARGIN + (most - least) * scale).round()
        });
        Self { size, scale, spots, quarter_turns: 0 }
    }

    /// Of a board that is turned clockwise.
    pub fn turned(spec: &Spec, quarter_turns: u8) -> Self {
        let mut sheet = Self { quarter_turns: quarter_turns % 4, ..Self::new(spec) };
        sheet.size.rotate_left(usize::from(quarter_turns % 2));
        sheet
    }

    /// Where a spot of the upright board lies.
    pub(super) fn turn(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [width, height] = self.size;
        [[x, y], [width - y, x], [width - x, height - y], [y, height - x]][usize::from(self.quarter_turns)]
    }

    pub fn at(&self, point: Point) -> [f32; 2] {
        self.turn(self.spots[usize::from(point)])
    }
}
