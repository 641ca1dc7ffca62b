//! GTP as GoGui speaks it: a move is a click, and the engine is also asked for the rules.

mod painting;
mod playing;
mod rules;

pub use playing::Clicking;
use qiju_core::game::{Layout, Place, Point};
use qiju_engine::Engine;

use super::command::{Command, action, query, setup};
use super::{Input, Output};

/// Go's columns skip the letter I.
const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// They are added to the ordinary commands, and hide those of the same name.
pub(super) const COMMANDS: &[Command] = &[
    action("play COLOUR POINT", playing::play),
    action("genmove COLOUR", playing::genmove),
    action("reg_genmove COLOUR", playing::reg_genmove),
    action("undo", playing::undo),
    setup("clear_board", playing::clear_board),
    query("gogui-rules_game_id", rules::game_id),
    query("gogui-rules_board_size", rules::board_size),
    query("gogui-rules_board", rules::board),
    query("gogui-rules_board_gfx", rules::board_gfx),
    query("gogui-rules_captured_count", rules::captured_count),
    query("gogui-rules_legal_moves", rules::legal_moves),
    query("gogui-rules_side_to_move", |call| Ok(call.engine.line().position().turn.to_string())),
    query("gogui-rules_final_result", rules::final_result),
    query("gogui-analyze_commands", |_| Ok(painting::MENU.into())),
    query("gogui-interrupt", |_| Ok(String::new())),
    action("qiju-scores", painting::scores),
    action("qiju-line", painting::best_line),
    action("qiju-values", painting::proven_values),
    query("qiju-rules", rules::in_words),
];

pub fn serve(engine: Engine, input: &Input, output: &Output) {
    super::serve(engine, Some(Clicking::default()), input, output);
}

/// GoGui's own way to stop a search is a comment.
pub fn is_stop(line: &str) -> bool {
    line.trim() == "# interrupt" || super::is_stop(line)
}

fn vertex(layout: &Layout, point: Point) -> String {
    vertex_at(layout.place(point))
}

fn vertex_at(Place { column, row }: Place) -> String {
    format!("{}{}", COLUMNS.chars().nth(column.into()).unwrap_or('?'), row + 1)
}

fn vertices(layout: &Layout, points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|point| vertex(layout, point)).collect::<Vec<_>>().join(" ")
}
