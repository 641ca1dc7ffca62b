//! A move's score as a page's board shows it.

use qiju_core::game::{Score, Spec};
use qiju_core::notation::write_move;
use qiju_core::render::svg;
use serde_json::{Value, json};

use super::{Grade, Scale, ScoredMove, Words};

impl ScoredMove {
    /// Its name, path, score, kind and whether it is proven, where the `best` move has that score. A list,
    /// since objects would double the size of a review's page.
    pub fn mark(&self, spec: &Spec, best: Score, words: Words) -> Value {
        let scale = Scale(spec.family);
        let loss = scale.loss(best, self.score);
        json!([
            write_move(&spec.layout, &self.legal),
            svg::numbers(&spec.layout, self.legal.path()),
            words.brief_score(spec.family, self.score, self.is_exact),
            scale.grade(loss).map_or(if loss == 0.0 { "best" } else { "fair" }, Grade::name),
            u8::from(self.is_exact),
        ])
    }
}
