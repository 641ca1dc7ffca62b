//! The flags that pick games out of records.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, ensure};
use qiju_core::notation::looks_like_moves;
use qiju_core::variant::{GameLine, RulesError, Variant};
use qiju_records::{Name, Selection, Waypoint};

use super::UsageError;

const HEADING: &str = "Selecting games";

#[derive(clap::Args)]
pub struct SelectionFlags {
    /// Only games of a player with these words in their name; twice for the games between two
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    player: Vec<Name>,
    /// Only games in which this player had Black
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    black: Option<Name>,
    /// Only games in which this player had White
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    white: Option<Name>,
    /// Only games with these words in their event or place
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    event: Option<Name>,
    /// Only games of a year such as 2019, or of years such as 2015-2019 or 2015-
    #[arg(long, value_name = "YEARS", value_parser = parse_years, allow_hyphen_values = true, help_heading = HEADING)]
    year: Option<RangeInclusive<u32>>,
    /// Only games that go through these moves, this position or this named opening, in any order of moves and
    /// any mirror image
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = HEADING)]
    opening: Option<String>,
}

fn parse_years(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let year = |text: &str, open| match text.trim() {
        "" => Some(open),
        digits => digits.parse().ok().filter(|_| digits.len() == 4),
    };
    let years = year(first, 0).zip(year(last, u32::MAX)).map(|(first, last)| first..=last);
    years
        .filter(|years| !years.is_empty() && *years != (0..=u32::MAX))
        .ok_or("expected a year such as 2019, or years such as 2015-2019")
}

fn parse_opening(variant: &Arc<Variant>, text: &str) -> Result<GameLine, RulesError> {
    let looks_like_position = (text.contains('/') || text.contains("--")) && !looks_like_moves(text);
    match variant.parse_position(text) {
        Ok(position) => Ok(GameLine::starting_at(variant.clone(), position)),
        Err(error) if looks_like_position => Err(error),
        Err(_) => {
            let mut line = GameLine::new(variant.clone());
            line.play_named(text).map(|()| line)
        }
    }
}

impl SelectionFlags {
    /// An opening is one of `variant`.
    pub fn selection(&self, variant: &Arc<Variant>) -> anyhow::Result<Selection> {
        ensure!(self.player.len() <= 2, UsageError::of("--player names one player of a game, or both"));
        let opening = self.opening.as_ref().map(|text| parse_opening(variant, text)).transpose();
        let opening = opening.with_context(|| format!("--opening, as one of {}", variant.spec().id))?;
        Ok(Selection {
            players: self.player.clone(),
            seated: [self.black.clone(), self.white.clone()],
            event: self.event.clone(),
            years: self.year.clone(),
            opening: opening.as_ref().map(Waypoint::at_end_of),
        })
    }
}
