//! How far a deep search strays from a shallow one: the error model of ProbCut.

use crate::game::{Discrepancy, Score, UNIT};

pub const TERMS: usize = 6;
/// The even depth, and the odd one before it, that the tempo makes agree.
const USUAL_DEPTH: usize = 8;

/// In discs. The logarithm of the standard deviation is linear in [`ErrorModel::sigma_terms`], and how
/// far a search's score lies above the static eval, on average, in [`ErrorModel::bias_terms`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ErrorModel {
    pub sigma: [f32; TERMS],
    pub bias: [f32; TERMS],
}

impl ErrorModel {
    /// A cautious guess, for weights whose errors are not measured yet.
    pub const UNMEASURED: Self = Self { sigma: [1.7, 0.0, 0.0, -0.2, 0.1, 0.2], bias: [0.0; TERMS] };

    /// Each term depends on one thing only, so that the search can look up three factors.
    pub fn sigma_terms(square_count: i32, empty_count: i32, shallow: i32, deep: i32) -> [f32; TERMS] {
        let open = empty_count as f32 / square_count as f32;
        // Searching ever deeper changes the score ever less.
        let gap = 1.0 - 2.0 / (2.0 + (deep - shallow) as f32);
        [1.0, open, open * open, (1.0 + shallow as f32).ln(), gap, f32::from(deep >= empty_count)]
    }

    /// Whoever moves last in a search picks the errors that flatter it, the more so the larger they are.
    pub fn bias_terms(square_count: i32, empty_count: i32, depth: i32) -> [f32; TERMS] {
        if depth == 0 || depth >= empty_count {
            return [0.0, 0.0, 0.0, 0.0, 0.0, f32::from(depth > 0)];
        }
        let (odd, open) = ((depth % 2) as f32, (empty_count - depth) as f32 / square_count as f32);
        [odd, odd * open, 1.0 - odd, (1.0 - odd) * open, odd / depth as f32, 0.0]
    }
}

/// An [`ErrorModel`] as tables, in units of scores.
pub struct ErrorTables {
    pub model: ErrorModel,
    by_empties: [f32; 128],
    by_shallow: [f32; 128],
    by_gap: [f32; 128],
    to_the_end: f32,
    /// By empty squares.
    tempo: [i16; 128],
    /// By empty squares and depth, for searches whose leaves have the tempo.
    biases: Box<[[i16; 128]; 128]>,
}

impl ErrorTables {
    pub fn new(model: ErrorModel, square_count: i32) -> Self {
        let factor = |empty_count: usize, shallow: usize, deep: usize, used: std::ops::Range<usize>| {
            let terms =
                ErrorModel::sigma_terms(square_count, empty_count as i32, shallow as i32, deep as i32);
            used.map(|term| model.sigma[term] * terms[term]).sum::<f32>().exp()
        };
        let bias = |empty_count: usize, depth: usize| {
            let terms = ErrorModel::bias_terms(square_count, empty_count as i32, depth as i32);
            let discs: f32 = terms.iter().zip(model.bias).map(|(term, weight)| term * weight).sum();
            (discs.clamp(-16.0, 16.0) * UNIT as f32) as i16
        };
        let tempo: [i16; 128] = std::array::from_fn(|leaf| match leaf {
            0 => 0,
            _ => (bias(leaf + USUAL_DEPTH - 1, USUAL_DEPTH - 1) - bias(leaf + USUAL_DEPTH, USUAL_DEPTH)) / 2,
        });
        let with_tempo = |empty_count: usize, depth: usize| {
            bias(empty_count, depth) + tempo[empty_count.saturating_sub(depth)] * [1, -1][depth % 2]
        };
        Self {
            model,
            by_empties: std::array::from_fn(|count| UNIT as f32 * factor(count, 0, 0, 0..3)),
            by_shallow: std::array::from_fn(|shallow| factor(0, shallow, shallow, 3..4)),
            by_gap: std::array::from_fn(|gap| factor(0, 0, gap, 4..5)),
            to_the_end: factor(0, 0, 0, 5..6),
            tempo,
            biases: Box::new(std::array::from_fn(|count| {
                std::array::from_fn(|depth| with_tempo(count, depth))
            })),
        }
    }

    /// The bonus for the side to move that makes searches of odd and of even depth agree on average.
    #[inline(always)]
    pub fn tempo(&self, empty_count: i32) -> Score {
        self.tempo[empty_count as usize % 128].into()
    }

    #[inline(always)]
    pub fn discrepancy(&self, empty_count: i32, shallow: i32, deep: i32) -> Discrepancy {
        let at = |table: &[f32; 128], index: i32| table[index as usize % 128];
        let bias = |depth: i32| i32::from(self.biases[empty_count as usize % 128][depth as usize % 128]);
        let ending = if deep >= empty_count { self.to_the_end } else { 1.0 };
        let sigma = at(&self.by_empties, empty_count)
            * at(&self.by_shallow, shallow)
            * at(&self.by_gap, deep - shallow);
        // The cap also turns what is not a number into one, whatever a file holds.
        Discrepancy {
            mean: bias(deep) - bias(shallow),
            sigma: (sigma * ending).min(64.0 * UNIT as f32) as i32,
        }
    }
}
