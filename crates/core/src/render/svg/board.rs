//! The empty board: squares, or lines and arcs, and their coordinates.

use std::fmt::Write;

use super::sheet::{MARGIN, SQUARE, Sheet};
use crate::game::{Family, Place, Point, Spec};

pub fn empty_board(spec: &Spec, sheet: &Sheet) -> String {
    let [width, height] = sheet.size;
    let paper = format!("<rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#e9c98c\"/>\n");
    let board = if spec.family == Family::Othello { squares(spec, sheet) } else { lines(spec, sheet) };
    let names =
        if spec.drawing.places.is_empty() { coordinates(spec, sheet) } else { point_names(spec, sheet) };
    format!("{paper}{board}<g font-size=\"12\" fill=\"#5d4322\">{names}</g>\n")
}

fn squares(spec: &Spec, sheet: &Sheet) -> String {
    let square = |point| {
        let [x, y] = sheet.at(point).map(|centre| centre - SQUARE / 2.0);
        format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z")
    };
    let path: String = spec.layout.points().map(square).collect();
    format!("<path d=\"{path}\" fill=\"#2e8b57\" stroke=\"#14452a\" stroke-width=\"1.5\"/>\n")
}

fn lines(spec: &Spec, sheet: &Sheet) -> String {
    let (drawing, mut path) = (&spec.drawing, String::new());
    let is_curved = |[one, other]: [Point; 2]| {
        drawing
            .curves
            .iter()
            .flat_map(|curve| curve.windows(2))
            .any(|pair| pair == [one, other] || pair == [other, one])
    };
    for &join in drawing.joins.iter().filter(|&&join| !is_curved(join)) {
        let [[x, y], [to_x, to_y]] = join.map(|point| sheet.at(point));
        let _ = write!(path, "M{x} {y}L{to_x} {to_y}");
    }
    for curve in &drawing.curves {
        for (index, pair) in curve.windows(2).enumerate() {
            // Of the two neighbours, the farther fixes the circle better.
            let [from, to] = [pair[0], pair[1]].map(|point| sheet.at(point));
            let beside =
                [index.checked_sub(1), Some(index + 2)].into_iter().flatten().filter_map(|at| curve.get(at));
            let reach = |spot: &[f32; 2]| distance(*spot, from) + distance(*spot, to);
            let third =
                beside.map(|&point| sheet.at(point)).max_by(|one, other| reach(one).total_cmp(&reach(other)));
            path += &arc(from, to, third.unwrap_or(from));
        }
    }
    let dot = |point| {
        let [x, y] = sheet.at(point);
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\"/>")
    };
    let dots: String = spec.layout.points().map(dot).collect();
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"#3b2a12\" stroke-width=\"2\" stroke-linecap=\"round\"/>\n\
         <g fill=\"#3b2a12\">{dots}</g>\n"
    )
}

fn distance(one: [f32; 2], other: [f32; 2]) -> f32 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

/// The part of the circle through all three that joins the first two and avoids the third.
fn arc(from: [f32; 2], to: [f32; 2], third: [f32; 2]) -> String {
    let [one, other] = [from, to].map(|end| [end[0] - third[0], end[1] - third[1]]);
    let (cross, dot) = (one[0] * other[1] - one[1] * other[0], one[0] * other[0] + one[1] * other[1]);
    let ([x, y], [to_x, to_y]) = (from, to);
    if cross.abs() < 1.0 {
        return format!("M{x} {y}L{to_x} {to_y}");
    }
    let radius = distance(from, to) * distance(from, third) * distance(to, third) / (2.0 * cross.abs());
    let (is_large, is_clockwise) = (u8::from(dot < 0.0), u8::from(cross > 0.0));
    format!("M{x} {y}A{radius:.1} {radius:.1} 0 {is_large} {is_clockwise} {to_x} {to_y}")
}

fn label([x, y]: [f32; 2], text: impl std::fmt::Display) -> String {
    format!("<text x=\"{x:.0}\" y=\"{:.0}\">{text}</text>", y + 4.0)
}

fn coordinates(spec: &Spec, sheet: &Sheet) -> String {
    let along = |step: u8| MARGIN + sheet.scale * f32::from(step);
    let letters = (0..spec.layout.width())
        .map(|column| label(sheet.turn([along(column), 14.0]), Place { column, row: 0 }.letter()));
    letters
        .chain((0..spec.layout.height()).map(|row| label(sheet.turn([14.0, along(row)]), row + 1)))
        .collect()
}

/// Off the grid, each point is named, on the side that is farthest from its lines.
fn point_names(spec: &Spec, sheet: &Sheet) -> String {
    let name = |point: Point| {
        let [x, y] = sheet.at(point);
        let neighbours = spec.drawing.joins.iter().filter(|join| join.contains(&point));
        let neighbours: Vec<_> =
            neighbours.map(|join| sheet.at(join[usize::from(join[0] == point)])).collect();
        let clearance = |angle: &f32| {
            let closeness = |[to_x, to_y]: &[f32; 2]| (angle - (to_y - y).atan2(to_x - x)).cos();
            -neighbours.iter().map(closeness).fold(-1.0, f32::max)
        };
        let angles = (0..16u8).map(|step| f32::from(step) * std::f32::consts::FRAC_PI_8);
        let angle = angles.max_by(|one, other| clearance(one).total_cmp(&clearance(other))).unwrap_or(0.0);
        label([x + 35.0 * angle.cos(), y + 35.0 * angle.sin()], spec.layout.place(point))
    };
    spec.layout.points().map(name).collect()
}
