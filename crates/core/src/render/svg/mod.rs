//! A board as a picture: as it is really drawn, with its men and the scores of its moves.

mod board;
mod men;
mod parts;
mod sheet;

use std::fmt::Write;

pub use board::empty_board;
use html_escape::encode_text;
pub use men::{cell, colours, men};
pub use parts::{numbers, parts, symbols};
pub use sheet::Sheet;

use crate::game::{Move, Position, Score, Spec};
use crate::notation::show_score;

const BEST: &str = "#0b57d0";
const OTHER: &str = "#4a4a4a";

/// Whether a file that begins with `start` is one of [`draw`]'s.
pub fn is_start(start: &str) -> bool {
    start.starts_with("<svg ")
        && start.contains("font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>")
}

/// A whole SVG document of that `size`, which shows `body`.
pub fn document(spec: &Spec, [width, height]: [f32; 2], body: &str) -> String {
    // XML has no way to write the last two code points of the plane.
    let title = format!("{} {}", spec.name, spec.chinese).replace(['\u{fffe}', '\u{ffff}'], "");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" \
         font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>{}</title>\n{body}</svg>\n",
        encode_text(title.trim())
    )
}

/// The document of a position. `scores` are best first.
pub fn draw(spec: &Spec, position: &Position, last: Option<&Move>, scores: &[(Move, Score)]) -> String {
    let sheet = Sheet::new(spec);
    let mut svg = empty_board(spec, &sheet) + &men(spec, &sheet, position);
    if let Some(&point) = last.and_then(|last| last.path().last()) {
        let [x, y] = sheet.at(point);
        let _ = writeln!(svg, r##"<circle cx="{x}" cy="{y}" r="4" fill="#e53935"/>"##);
    }
    document(spec, sheet.size, &(svg + &scored_moves(&sheet, scores)))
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
        let text = show_score(*score);
        let width = 3 * text.len() as i32 + 3;
        let _ = writeln!(
            labels,
            r##"<g transform="translate({x} {y})"><rect x="-{width}" y="-7" width="{}" height="14" rx="4" fill="{ink}"/><text y="3.5" font-size="10" fill="#fff">{text}</text></g>"##,
            2 * width
        );
    }
    arrows + &labels
}
