//! Finds the games in a JSON object, which is one or a message around some.

use serde_json::Value;

use super::games::Games;
use super::{Error, Record, egaroucid, quest};

pub fn read(text: &str, games: &mut Games) -> Vec<Result<Record, Error>> {
    let mut found = Vec::new();
    match serde_json::from_str(text) {
        Ok(value) => collect(&value, games, &mut found),
        Err(error) => found.push(Err(error.into())),
    }
    if found.is_empty() { vec![Err(Error::NoJsonGame)] } else { found }
}

fn collect(value: &Value, games: &mut Games, found: &mut Vec<Result<Record, Error>>) {
    match value {
        _ if quest::is_game(value) => found.push(quest::read(value, games)),
        _ if egaroucid::is_game(value) => found.push(egaroucid::read(value, games)),
        Value::Array(items) => items.iter().for_each(|item| collect(item, games, found)),
        Value::Object(fields) => fields.values().for_each(|field| collect(field, games, found)),
        _ => {}
    }
}
