//! The keys of a folk game's file, its header aside.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::folk::definition::{Capture, Direction, NoMove};
use crate::game::Side;
use crate::game_file::{Number, Text};

pub type Switch = Spanned<bool>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game")]
pub struct GameTable {
    pub first: Option<Colour>,
    pub moves_first: Option<Spanned<Colour>>,
    pub quiet_limit: Option<Number>,
    #[serde(default)]
    pub draw_when_full: bool,
    pub board: Spanned<BoardTable>,
    pub both: Option<Spanned<SideTable>>,
    pub black: Option<Spanned<SideTable>>,
    pub white: Option<Spanned<SideTable>>,
    #[serde(default)]
    pub drawing: DrawingTable,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Black,
    White,
}

impl From<Colour> for Side {
    fn from(colour: Colour) -> Self {
        Side::BOTH[colour as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `width` and `height`, or `lines`")]
pub struct BoardTable {
    pub width: Option<Number>,
    pub height: Option<Number>,
    #[serde(default)]
    pub lines: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of one side's rules")]
pub struct SideTable {
    pub start: Option<Text>,
    pub hand: Option<Number>,
    pub no_placing: Option<Text>,
    pub no_first_placing: Option<Text>,
    pub places_per_turn: Option<Number>,
    pub waits: Option<Switch>,
    pub moves_while_placing: Option<Switch>,
    pub captures_while_placing: Option<Switch>,
    pub figures_while_placing: Option<Switch>,
    pub pressing: Option<Switch>,

    pub never: Option<Vec<Direction>>,
    pub one_way: Option<Vec<Text>>,
    pub slides: Option<bool>,
    pub flights: Option<bool>,
    pub fly_at: Option<Number>,
    pub entry_beside_enemy: Option<Text>,

    pub captures: Option<Spanned<Vec<Capture>>>,
    pub must_capture: Option<Switch>,
    pub one_capture: Option<Switch>,
    pub converts: Option<Switch>,
    pub jumps: Option<Spanned<Value>>,
    pub full_chains: Option<Switch>,
    pub long_jumps: Option<Switch>,
    pub jumps_any_way: Option<Switch>,
    pub long_sandwich: Option<Switch>,
    pub sandwich_lines: Option<Vec<Text>>,
    pub between_lines: Option<Vec<Text>>,
    pub line_of_four: Option<Switch>,
    pub last_man_carries: Option<Switch>,
    pub figures: Option<Spanned<Vec<Text>>>,
    pub exact_figures: Option<Switch>,
    pub victim_per_figure: Option<Switch>,
    pub protection: Option<Spanned<Value>>,

    pub least: Option<Number>,
    pub goal: Option<Text>,
    pub win_figures: Option<Spanned<Vec<Text>>>,
    pub fill: Option<Text>,
    pub trap: Option<Text>,
    pub gate: Option<Text>,
    pub no_move: Option<NoMove>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with the keys `places` and `curves`")]
pub struct DrawingTable {
    pub places: BTreeMap<Text, Vec<f32>>,
    pub curves: Vec<Text>,
}
