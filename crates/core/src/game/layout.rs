use crate::language::{Argument, ToArgument};

/// A point of a board: its bit in that game's bitboards.
pub type Point = u8;

/// A place on the grid, counted from zero at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub column: u8,
    pub row: u8,
}

/// Columns are letters, so a grid is at most this wide, and as high.
pub const MAX_GRID: u8 = 26;

impl Place {
    pub fn letter(self) -> char {
        char::from(b'a' + self.column)
    }
}

impl ToArgument for Place {
    fn to_argument(&self) -> Argument {
        Argument::Text(self.to_string())
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.letter(), self.row + 1)
    }
}

/// Which places of a grid are points.
#[derive(Clone, Debug)]
pub struct Layout {
    width: u8,
    height: u8,
    grid: Vec<Option<Point>>,
    places: [Place; 128],
}

impl Layout {
    /// Points are below 128, and places inside [`MAX_GRID`].
    pub fn new(points: impl IntoIterator<Item = (Point, Place)>) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        let width = points.iter().map(|(_, place)| place.column + 1).max().unwrap_or(0);
        let height = points.iter().map(|(_, place)| place.row + 1).max().unwrap_or(0);
        let mut grid = vec![None; usize::from(width) * usize::from(height)];
        let mut places = [Place::default(); 128];
        for (point, place) in points {
            grid[usize::from(place.row) * usize::from(width) + usize::from(place.column)] = Some(point);
            places[usize::from(point)] = place;
        }
        Self { width, height, grid, places }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    /// The side of the smallest square that holds the grid.
    pub fn size(&self) -> u8 {
        self.width.max(self.height)
    }

    pub fn place(&self, point: Point) -> Place {
        self.places[usize::from(point)]
    }

    pub fn point_at(&self, place: Place) -> Option<Point> {
        let inside = place.column < self.width && place.row < self.height;
        let index = usize::from(place.row) * usize::from(self.width) + usize::from(place.column);
        if inside { self.grid[index] } else { None }
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.grid.iter().flatten().copied()
    }

    /// The points of each row that has any, from the top.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Point> + '_> + '_ {
        let rows = self.grid.chunks(usize::from(self.width).max(1));
        rows.filter(|row| row.iter().any(Option::is_some)).map(|row| row.iter().flatten().copied())
    }
}
