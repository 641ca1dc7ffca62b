//! Dates, which every format spells in its own way.

use std::fmt;

use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, civil};

/// A year, with as much of its month and day as is known.
#[derive(Clone, Copy)]
pub struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
    /// The text said more, such as the time of day.
    pub is_abridged: bool,
}

/// Day 0 of a spreadsheet, for all days after February 1900.
const SPREADSHEET_EPOCH: civil::Date = civil::date(1899, 12, 30);
/// For `strptime`, once the fields are set apart by spaces.
const YEAR_LAST: [&str; 6] = ["%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y"];

impl Date {
    /// `None` unless there is just one way to read it.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        Self::of_number(text).or_else(|| Self::year_first(text)).or_else(|| Self::year_last(text))
    }

    fn of_day(date: civil::Date, is_abridged: bool) -> Option<Self> {
        let [month, day] = [date.month(), date.day()].map(|part| part.try_into().ok());
        Some(Self {
            year: date.year().try_into().ok().filter(|&year| year >= 1000)?,
            month,
            day,
            is_abridged,
        })
    }

    /// A spreadsheet's count of days, `20190512`, or the seconds since 1970 that old GGF has.
    fn of_number(text: &str) -> Option<Self> {
        let digits = text.split(|c: char| !c.is_ascii_digit()).next()?;
        let (number, has_more) = (digits.parse().ok()?, digits.len() < text.len());
        match digits.len() {
            5 => Self::of_day(SPREADSHEET_EPOCH.checked_add(Span::new().days(number)).ok()?, has_more),
            8 => Self::of_day(civil::Date::strptime("%Y%m%d", digits).ok()?, has_more),
            9 | 10 => {
                Self::of_day(TimeZone::UTC.to_datetime(Timestamp::from_second(number).ok()?).date(), true)
            }
            _ => None,
        }
    }

    /// The month and the day may be missing, or be question marks.
    fn year_first(text: &str) -> Option<Self> {
        let mut fields = text.splitn(4, |c: char| !c.is_ascii_digit() && c != '?');
        let year = fields.next().filter(|year| year.len() == 4)?.parse().ok()?;
        let mut field = |most| match fields.next() {
            None | Some("" | "?" | "??") => Some(None),
            Some(digits) => {
                digits.parse().ok().filter(|&number| number <= most).map(|n| (n > 0).then_some(n))
            }
        };
        let (month, day) = (field(12)?, field(31)?);
        let is_abridged = fields.next().is_some_and(|rest| !rest.is_empty());
        (year > 0).then_some(Self { year, month, day: month.and(day), is_abridged })
    }

    fn year_last(text: &str) -> Option<Self> {
        let (text, is_abridged) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            // As Java prints a date.
            [_weekday, month, day, _time, _zone, year] => (format!("{month} {day} {year}"), true),
            [date, time, ..] if time.contains(':') => (date.to_owned(), true),
            _ => (text.to_owned(), false),
        };
        let fields = text.split([' ', '/', '.', '-', ',']).filter(|field| !field.is_empty());
        let text = fields.collect::<Vec<_>>().join(" ");
        let mut readings = YEAR_LAST.iter().filter_map(|form| civil::Date::strptime(form, &text).ok());
        let first = readings.next()?;
        Self::of_day(first, is_abridged).filter(|_| readings.all(|other| other == first))
    }

    /// `2020.01.??`
    pub fn as_pgn(self) -> String {
        let [month, day] = [self.month, self.day].map(|part| part.map_or("??".into(), |n| format!("{n:02}")));
        format!("{:04}.{month}.{day}", self.year)
    }
}

/// As ISO 8601 and SGF write it.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        self.month.into_iter().chain(self.day).try_for_each(|part| write!(f, "-{part:02}"))
    }
}
