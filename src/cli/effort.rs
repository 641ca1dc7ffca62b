//! How hard the positions of self-play are searched, for `train` and `selfplay`.

use clap::value_parser;
use qiju_core::game::Family;
use qiju_train::{Effort, default_effort};

#[derive(clap::Args)]
pub struct EffortFlags {
    /// Depth of the searches in those games [default: 4 in Othello, 3 in a folk game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=20))]
    depth: Option<u32>,
    /// Othello: that depth in the first third of a game [default: --depth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=20))]
    opening_depth: Option<u32>,
    /// Othello: solve from this many empty squares [default: --depth + 8]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=30))]
    solve_from: Option<u32>,
}

impl EffortFlags {
    pub fn effort(&self, family: Family) -> Effort {
        let depth = self.depth.unwrap_or(default_effort(family).1);
        Effort {
            depth,
            opening_depth: self.opening_depth.unwrap_or(depth),
            solve_from: self.solve_from.unwrap_or(depth + 8),
        }
    }
}
