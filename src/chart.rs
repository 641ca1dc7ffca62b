//! Line charts as SVG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

const SIZE: (u32, u32) = (760, 340);
const MARK: &str = "<!-- a chart by qiju -->\n";
/// With more curves, a legend would cover them.
const MAX_NAMED: usize = 16;
/// Okabe and Ito's, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub struct Curve {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Default)]
pub struct Chart {
    pub title: String,
    /// The horizontal one, which counts something, and the vertical one.
    pub axes: [&'static str; 2],
    pub curves: Vec<Curve>,
    /// The least and the greatest value at each place, around the first curve.
    pub band: Vec<(f64, [f64; 2])>,
    /// Heights that get a line across the chart.
    pub levels: Vec<f64>,
    pub is_logarithmic: bool,
}

/// Whether a file that starts so came from [`svg`].
pub fn is_start(text: &str) -> bool {
    text.starts_with(MARK)
}

/// A whole document, with the charts one below the other.
pub fn svg(charts: &[Chart]) -> String {
    let mut text = MARK.to_owned();
    let area = SVGBackend::with_string(&mut text, (SIZE.0, SIZE.1 * charts.len() as u32)).into_drawing_area();
    let drawn = area.fill(&WHITE).and_then(|()| {
        charts
            .iter()
            .zip(area.split_evenly((charts.len(), 1)))
            .try_for_each(|(chart, part)| chart.draw(&part))
    });
    drawn.expect("a string takes all that is written");
    drop(area);
    text
}

/// At least one long, so that a single point has a place.
fn span(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let least = values.clone().reduce(f64::min).unwrap_or(0.0);
    least..values.fold(least + 1.0, f64::max)
}

impl Chart {
    fn height(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.max(1e-6).log10() } else { value }
    }

    fn draw(
        &self,
        area: &DrawingArea<SVGBackend, Shift>,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        // A band is very wide at first, and is cut off there.
        let settled = self.band[self.band.len() / 8..].iter().flat_map(|(_, ends)| ends);
        let values = points().map(|(_, value)| value).chain(settled).chain(&self.levels);
        let (places, heights) =
            (span(points().map(|&(place, _)| place)), span(values.map(|&value| self.height(value))));
        let room = (heights.end - heights.start) / 20.0;
        let (heights, rules) = match self.is_logarithmic {
            true => (
                heights.start.floor()..heights.end.ceil(),
                (heights.end.ceil() - heights.start.floor()) as usize + 1,
            ),
            false => (heights.start - room..heights.end + room, 8),
        };
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, ("sans-serif", 20))
            .margin(12)
            .margin_right(28)
            .x_label_area_size(42)
            .y_label_area_size(68)
            .build_cartesian_2d(places.clone(), heights)?;
        let label = |&height: &f64| match self.is_logarithmic {
            true => format!("{:.*}", (-height).max(0.0) as usize, 10f64.powf(height)),
            false => ((height * 100.0).round() / 100.0 + 0.0).to_string(),
        };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 15))
            .x_labels(((places.end - places.start) as usize + 1).min(12))
            .x_label_formatter(&|place| format!("{place:.0}"))
            .y_labels(rules)
            .y_label_formatter(&label)
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .draw()?;
        let edge = |end: usize| self.band.iter().map(move |&(place, ends)| (place, self.height(ends[end])));
        chart.draw_series([Polygon::new(
            Vec::from_iter(edge(0).chain(edge(1).rev())),
            COLOURS[0].mix(0.15),
        )])?;
        let across = |&level: &f64| {
            PathElement::new(
                [places.start, places.end].map(|place| (place, self.height(level))),
                BLACK.mix(0.6),
            )
        };
        chart.draw_series(self.levels.iter().map(across))?;
        for (curve, colour) in self.curves.iter().zip(COLOURS.iter().cycle()) {
            let (points, style) = (
                curve.points.iter().map(|&(place, value)| (place, self.height(value))),
                colour.stroke_width(2),
            );
            chart
                .draw_series(LineSeries::new(points, style).point_size(if curve.points.len() < 40 {
                    2
                } else {
                    0
                }))?
                .label(&curve.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        }
        if (2..=MAX_NAMED).contains(&self.curves.len()) {
            let mut legend = chart.configure_series_labels();
            legend
                .position(SeriesLabelPosition::UpperLeft)
                .label_font(("sans-serif", 15))
                .background_style(WHITE.mix(0.8))
                .draw()?;
        }
        Ok(())
    }
}
