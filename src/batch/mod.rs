//! Many positions or games spread over threads, in order; checking their answers, and joining those of shards.

mod answer_key;
mod large_items;
mod lines;
mod merging;
mod move_values;
mod scheduler;

pub use answer_key::{AnswerKey, Value};
pub use large_items::LargeItems;
pub use lines::each_line;
pub use merging::{MergeError, marked, merge};
pub use move_values::{MoveValue, proven, solve_moves, write_proof};
use qiju_records::{Origin, Record};
pub use scheduler::parallel_map;

/// One record of a batch.
pub struct Item {
    pub origin: Origin,
    /// Among the records of all shards, from 1.
    pub number: u64,
    pub record: Record,
}
