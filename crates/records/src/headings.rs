//! The row of headings of a CSV file, and what each column holds.

use csv::{ReaderBuilder, StringRecord, Trim};
use qiju_core::game::Side;
use qiju_core::notation::looks_like_moves;

use super::{Error, board};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Moves,
    Start,
    Player(Side),
    Result,
    Event,
    Date,
}

/// Each kind of column has names that say what it is, and others that count only if none of those is filled.
#[rustfmt::skip]
const NAMES: [(Column, &[&str], &[&str]); 7] = [
    (Column::Moves, &["moves", "着法"], &["movelist", "movesequence", "sequence", "transcript", "record", "kifu", "棋谱"]),
    (Column::Start, &["position", "fen", "局面"], &["board"]),
    (Column::Player(Side::Black), &["blackname"], &["black", "blackplayer", "黑方"]),
    (Column::Player(Side::White), &["whitename"], &["white", "whiteplayer", "白方"]),
    (Column::Result, &["result", "结果"], &["winner", "胜方"]),
    (Column::Event, &["event", "赛事"], &["tournament"]),
    (Column::Date, &["date", "日期"], &["year", "年份"]),
];

/// With whether its name is one of the lesser ones.
fn column(heading: &str) -> Option<(Column, bool)> {
    let name = heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let name = name.trim_start_matches("game").trim_start_matches("player");
    let (kind, _, lesser) =
        NAMES.iter().find(|(_, own, lesser)| own.contains(&name) || lesser.contains(&name))?;
    Some((*kind, lesser.contains(&name)))
}

pub struct Headings {
    pub delimiter: u8,
    pub names: StringRecord,
    columns: Vec<Option<(Column, bool)>>,
}

pub fn dialect(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    builder
}

impl Headings {
    /// If `line` names several columns, and one of them holds moves or positions.
    pub fn parse(line: &str) -> Option<Self> {
        b",;\t|".iter().filter(|delimiter| line.as_bytes().contains(delimiter)).find_map(|&delimiter| {
            let names = dialect(delimiter).from_reader(line.as_bytes()).into_records().next()?.ok()?;
            let columns: Vec<_> = names.iter().map(column).collect();
            let has_records = columns.iter().flatten().any(|(kind, _)| kind.holds_records());
            (has_records && columns.len() > 1).then_some(Self { delimiter, names, columns })
        })
    }

    /// The index of the cell of `row` that is of that kind. Two that differ must not both hold the record.
    pub fn find(&self, wanted: Column, row: &StringRecord) -> Result<Option<usize>, Error> {
        // Columns of the same names may count the moves, or number the boards of a tournament.
        let is_filled =
            |cell: &str| !(cell.is_empty() || wanted.holds_records() && cell.parse::<f64>().is_ok());
        let of_rank = |is_lesser| {
            let cells = self.columns.iter().zip(row).enumerate();
            cells.filter(move |(_, (kind, cell))| **kind == Some((wanted, is_lesser)) && is_filled(cell))
        };
        let mut cells = of_rank(of_rank(false).next().is_none());
        let Some((index, (_, first))) = cells.next() else { return Ok(None) };
        match cells.find(|(_, (_, cell))| wanted.holds_records() && *cell != first) {
            Some((other, _)) => Err(Error::TwoColumns(self.names[index].into(), self.names[other].into())),
            None => Ok(Some(index)),
        }
    }

    /// Whether `line`, with no regard to quotes, is a whole row with a record in it.
    pub fn fits(&self, line: &str) -> bool {
        let cells = || line.split(char::from(self.delimiter)).map(|cell| cell.trim().trim_matches('"'));
        let is_record = |(kind, cell): (&Option<(Column, bool)>, &str)| match kind {
            Some((Column::Moves, _)) => looks_like_moves(cell),
            Some((Column::Start, _)) => !cell.is_empty() && board::is_mostly_symbols(cell),
            _ => false,
        };
        cells().count() == self.columns.len() && self.columns.iter().zip(cells()).any(is_record)
    }
}

impl Column {
    fn holds_records(self) -> bool {
        matches!(self, Self::Moves | Self::Start)
    }
}
