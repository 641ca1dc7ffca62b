//! What was played from a position in recorded games.

mod report;

use std::collections::HashMap;

use qiju_core::game::{Move, Position, Score};
use qiju_core::search::Report;
use qiju_core::variant::GameLine;
use qiju_records::{Origin, Record, Waypoint};

/// Counts games as they go by, and keeps only a few of them.
pub struct Explorer {
    /// It ends in the position.
    line: GameLine,
    waypoint: Waypoint,
    branches: Vec<Branch>,
    /// The branch that leads to each position, in all its mirror images.
    branch_to: HashMap<Position, usize>,
    examples: usize,
    /// The games that were offered.
    read: u64,
    /// Those that reach the position and have no move from it.
    ended: u64,
}

/// A legal move, with those that lead to a mirror image of its position.
struct Branch {
    spellings: Vec<Spelling>,
    games: u64,
    /// For the side that plays it.
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<Score>,
    /// The newest first.
    examples: Vec<Example>,
}

struct Spelling {
    legal: Move,
    after: Position,
    /// The games that went on to exactly this position.
    games: u64,
}

struct Example {
    /// As it sorts.
    date: String,
    origin: Origin,
    record: Record,
}

impl Branch {
    fn new() -> Self {
        Self {
            spellings: Vec::new(),
            games: 0,
            wins: 0,
            draws: 0,
            losses: 0,
            score: None,
            examples: Vec::new(),
        }
    }

    /// The move as most of its games have it.
    fn usual(&self) -> &Spelling {
        self.spellings.iter().rev().max_by_key(|spelling| spelling.games).expect("a branch has a move")
    }

    /// Of one date, the game that is read last counts as the newest.
    fn offer_example(&mut self, origin: Origin, record: Record, most: usize) {
        let date = record.about.iso_date().unwrap_or_default();
        let place = self.examples.partition_point(|example| example.date > date);
        self.examples.insert(place, Example { date, origin, record });
        self.examples.truncate(most);
    }
}

impl Explorer {
    /// Of the position that `line` ends in, with up to so many `examples` of each move.
    pub fn new(line: GameLine, examples: usize) -> Self {
        let (variant, mut branches, mut branch_to) = (line.variant(), Vec::new(), HashMap::new());
        for legal in variant.legal_moves(line.position()) {
            let after = variant.play(line.position(), legal).expect("it is legal").for_repetition();
            if !branch_to.contains_key(&after) {
                branch_to.extend(variant.symmetric_positions(&after).map(|image| (image, branches.len())));
                branches.push(Branch::new());
            }
            branches[branch_to[&after]].spellings.push(Spelling { legal, after, games: 0 });
        }
        Self { waypoint: Waypoint::at_end_of(&line), line, branches, branch_to, examples, read: 0, ended: 0 }
    }

    /// A game counts once, where it first reaches the position.
    pub fn add(&mut self, origin: Origin, record: Record) {
        self.read += 1;
        let Some(ply) = self.waypoint.reached_by(&record.line) else { return };
        let after = record.line.positions().get(ply + 1).map(Position::for_repetition);
        let Some(&index) = after.and_then(|after| self.branch_to.get(&after)) else {
            self.ended += 1;
            return;
        };
        let branch = &mut self.branches[index];
        branch.games += 1;
        if let Some(spelling) = branch.spellings.iter_mut().find(|spelling| Some(spelling.after) == after) {
            spelling.games += 1;
        }
        match record.result().map(|result| result.winner) {
            Some(Some(winner)) if winner == self.line.position().turn => branch.wins += 1,
            Some(Some(_)) => branch.losses += 1,
            Some(None) => branch.draws += 1,
            None => {}
        }
        branch.offer_example(origin, record, self.examples);
    }

    /// Takes the engine's scores from a search of every move.
    pub fn score(&mut self, report: &Report) {
        for (scored, score) in report.first_moves() {
            let after = self.line.variant().play(self.line.position(), scored);
            if let Some(&index) = after.and_then(|after| self.branch_to.get(&after.for_repetition())) {
                self.branches[index].score.get_or_insert(score);
            }
        }
    }

    /// The moves that were played, the most frequent first.
    fn played(&self) -> Vec<&Branch> {
        let mut played: Vec<_> = self.branches.iter().filter(|branch| branch.games > 0).collect();
        played.sort_by_key(|branch| std::cmp::Reverse(branch.games));
        played
    }
}
