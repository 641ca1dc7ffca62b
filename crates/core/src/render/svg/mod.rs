//! A board as a picture: as it is really drawn, with its men and the scores of its moves.

mod board;
mod sheet;

use std::fmt::Write;

use html_escape::encode_text;
pub use sheet::Sheet;

use crate::game::{Cell, Move, Position, Score, Side, Spec};
use crate::notation::write_score;

const BEST: &str = "#0b57d0";
const OTHER: &str = "#4a4a4a";

/// What stands on a point, drawn around the origin.
pub fn cell(cell: Cell) -> String {
    let disc = |fill: &str, lift: u8| {
        format!(
            r##"<circle cy="{}" r="19" fill="{fill}" stroke="#222" stroke-width="1.2"/>"##,
            -i32::from(lift)
        )
    };
    match cell {
        Cell::Empty => String::new(),
        Cell::Man(Side::Black) => disc("#1b1b1b", 0),
        Cell::Man(Side::White) => disc("#fafafa", 0),
        Cell::Stack(height) => {
            let discs: String = (0..height).map(|level| disc("#fafafa", 4 * level)).collect();
            format!(r#"{discs}<text y="{}" font-size="18">{height}</text>"#, 10 - 4 * i32::from(height))
        }
        Cell::Closed => r##"<path d="M-9-9L9 9M9-9L-9 9" stroke="#b3261e" stroke-width="4"/>"##.to_owned(),
    }
}

/// Whether a file that begins with `start` is one of [`draw`]'s.
pub fn is_start(start: &str) -> bool {
    start.starts_with("<svg ")
        && start.contains("font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>")
}

/// A whole SVG document. `scores` are best first.
pub fn draw(spec: &Spec, position: &Position, last: Option<&Move>, scores: &[(Move, Score)]) -> String {
    let sheet = Sheet::new(spec);
    let [width, height] = sheet.size;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" text-anchor="middle">"#
    );
    // XML has no way to write the last two code points of the plane.
    let title = format!("{} {}", spec.name, spec.chinese).replace(['\u{fffe}', '\u{ffff}'], "");
    let _ = writeln!(svg, "\n<title>{}</title>", encode_text(title.trim()));
    svg += &board::draw(spec, &sheet);
    for point in spec.layout.points().filter(|&point| position.cell(point) != Cell::Empty) {
        let [x, y] = sheet.at(point);
        let _ = writeln!(svg, r#"<g transform="translate({x} {y})">{}</g>"#, cell(position.cell(point)));
    }
    if let Some(&point) = last.and_then(|last| last.path().last()) {
        let [x, y] = sheet.at(point);
        let _ = writeln!(svg, r##"<circle cx="{x}" cy="{y}" r="4" fill="#e53935"/>"##);
    }
    svg + &scored_moves(&sheet, scores) + "</svg>\n"
}

/// A placement's score stands on its point, and that of a man's move on an arrow. Of several
/// victims, the best counts.
fn scored_moves(sheet: &Sheet, scores: &[(Move, Score)]) -> String {
    let (mut arrows, mut labels) = (String::new(), String::new());
    for (rank, (scored, score)) in scores.iter().enumerate().rev() {
        let is_bettered = scores[..rank].iter().any(|(better, _)| better.path() == scored.path());
        let Some((&to, way)) = scored.path().split_last().filter(|_| !is_bettered) else { continue };
        let ink = if *score == scores[0].1 { BEST } else { OTHER };
        let [mut x, mut y] = sheet.at(to);
        if let Some(&from) = way.last() {
            let [from_x, from_y] = sheet.at(from);
            let (length, angle) =
                ((x - from_x).hypot(y - from_y), (y - from_y).atan2(x - from_x).to_degrees());
            let _ = writeln!(
                arrows,
                r#"<path transform="translate({x} {y}) rotate({angle:.1})" d="M{:.1} 0H-12m0-4l7 4l-7 4z" fill="{ink}" stroke="{ink}" stroke-width="2.5"/>"#,
                (19.0 - length).min(-12.0)
            );
            let back = (32.0 / length.max(1.0)).min(0.5);
            [x, y] = [(x + (from_x - x) * back).round(), (y + (from_y - y) * back).round()];
        }
        let text = write_score(*score);
        let width = 3 * text.len() as i32 + 3;
        let _ = writeln!(
            labels,
            r##"<g transform="translate({x} {y})"><rect x="-{width}" y="-7" width="{}" height="14" rx="4" fill="{ink}"/><text y="3.5" font-size="10" fill="#fff">{text}</text></g>"##,
            2 * width
        );
    }
    arrows + &labels
}
