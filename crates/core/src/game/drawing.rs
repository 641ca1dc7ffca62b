use super::Point;

/// How a board is drawn. An Othello board needs none of this: it is its squares.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The neighbours that a line joins.
    pub joins: Vec<[Point; 2]>,
    /// Points that lie off the grid, with their distances right and down from `a1`.
    pub places: Vec<(Point, [f32; 2])>,
    /// Runs of three neighbours or more that are joined by arcs.
    pub curves: Vec<Vec<Point>>,
}
