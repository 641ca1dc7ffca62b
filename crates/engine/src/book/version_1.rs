//! Reads the first format of books: Othello only, with a record for each position and each of its children.

use std::collections::HashMap;

use qiju_core::container::StoreError;
use qiju_core::game::{DECISIVE, Position, Score};

use super::graph::OnTie;
use super::packed::MALFORMED;
use super::{Book, Graph, Keys};

pub fn decode(keys: &Keys, payload: &[u8]) -> Result<Book, StoreError> {
    let set_bytes = if keys.spec().layout.points().all(|point| point < 64) { 8 } else { 16 };
    let set = |bytes: &[u8]| bytes.iter().rfold(0, |set, &byte| set << 8 | u128::from(byte));
    let (mut scores, mut expanded) = (HashMap::new(), Vec::new());
    for record in payload.chunks(2 * set_bytes + 4) {
        let Some((board, &[low, high, depth, is_expanded @ (0 | 1)])) =
            record.split_at_checked(2 * set_bytes)
        else {
            return Err(MALFORMED);
        };
        let position =
            Position { men: [set(&board[..set_bytes]), set(&board[set_bytes..])], ..Position::default() };
        let score = Score::from(i16::from_le_bytes([low, high]));
        if !keys.is_othello() || !keys.is_possible(&position) || score.abs() > DECISIVE {
            return Err(MALFORMED);
        }
        scores.insert(keys.key(&position), score);
        expanded.extend((is_expanded == 1).then_some((position, depth)));
    }
    let mut graph = Graph::new(keys.clone());
    for (position, depth) in expanded {
        let children = keys.children(&position).keys;
        let scores: Vec<_> = children.iter().map(|child| Some(-scores.get(child)?)).collect();
        graph.link(&keys.key(&position), depth, &children, scores, OnTie::Replace);
    }
    Ok(graph.into_book())
}
