//! The file of `--problems`.

use std::collections::HashSet;
use std::io;

use qiju_core::language::Language;
use qiju_engine::openings::canonical;
use qiju_records::{Record, Selection};
use qiju_review::{Review, learners};

use crate::record_file::RecordFile;

pub struct ProblemFile {
    file: RecordFile,
    selection: Selection,
    /// Each with its urgency.
    posed: Vec<(f64, Record)>,
}

impl ProblemFile {
    pub fn new(file: RecordFile, selection: Selection) -> Self {
        Self { file, selection, posed: Vec::new() }
    }

    pub fn add(&mut self, record: &Record, review: &Review, language: Language) {
        let sides = learners(record, &self.selection);
        let problems = review.problems(record, language).filter(|problem| sides.contains(&problem.side));
        self.posed.extend(problems.map(|problem| (problem.urgency, review.pose(&problem, record, language))));
    }

    /// Writes the most urgent first, and each position once. Returns what the format left out.
    pub fn finish(mut self) -> io::Result<Vec<String>> {
        self.posed.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut seen = HashSet::new();
        for (_, record) in &self.posed {
            if seen.insert((record.line.spec().rules_hash, canonical(&record.line))) {
                self.file.write(record)?.map_err(io::Error::other)?;
            }
        }
        self.file.finish()
    }
}
