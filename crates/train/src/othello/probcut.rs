//! Measures how deep scores scatter around shallow ones, and fits ProbCut's error model.

use qiju_core::cpu::Portable;
use qiju_core::game::{Evaluator, UNIT};
use qiju_core::othello::{Bits, ErrorModel, Othello, OthelloEvaluator, TERMS};
use qiju_core::search::{Goal, Limits, Request, Searcher, Selectivity, probcut_depth};
use rayon::prelude::*;

use super::sample::Sample;
use crate::HeldOut;

const DEEPEST: i32 = 8;
/// A search that has not got that deep by now, as on the large boards, gives only its earlier passes.
const MOST_NODES: u64 = 150_000;
const SOLVED_UP_TO: i32 = 18;
/// With fewer observations, the model that there was is better than a fit.
const FEWEST_OBSERVATIONS: usize = 500;

/// By how many discs one position's `deep` score exceeded its `shallow` one.
#[derive(Clone, Copy)]
struct Observation {
    empty_count: i32,
    shallow: i32,
    deep: i32,
    difference: f32,
    /// The position's, as a factor.
    spread: f32,
}

/// The error model if there are enough samples, and the static eval's error against deep searches and against exact scores.
pub fn measure<'a, B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    samples: impl Iterator<Item = &'a Sample<B>>,
) -> std::io::Result<(Option<ErrorModel>, [HeldOut; 2])> {
    let observed = samples.collect::<Vec<_>>().into_par_iter().map(|sample| observe(game, evaluator, sample));
    let observations = observed.collect::<std::io::Result<Vec<_>>>()?.concat();
    let against = |name: String, is_wanted: fn(&Observation) -> bool| {
        let of_static_eval = observations.iter().filter(|seen| seen.shallow == 0 && is_wanted(seen));
        HeldOut::of(name, of_static_eval.map(|seen| seen.difference.into()))
    };
    let report = [
        against(format!("against depth {DEEPEST}"), |seen| seen.deep == DEEPEST),
        against("against exact".into(), |seen| seen.deep == seen.empty_count),
    ];
    let is_enough = observations.len() >= FEWEST_OBSERVATIONS;
    Ok((is_enough.then(|| fit(game.geometry().square_count, &observations)), report))
}

fn observe<B: Bits>(
    game: &Othello<B>,
    evaluator: &OthelloEvaluator<B>,
    sample: &Sample<B>,
) -> std::io::Result<Vec<Observation>> {
    let (state, empty_count) = (sample.state(), game.empties(sample.board).count());
    if empty_count <= DEEPEST {
        return Ok(Vec::new());
    }
    let mut searcher = Searcher::new(1, 2 << 20)?;
    let request = |depth: i32, nodes| {
        let limits = Limits { depth: Some(depth as u32), nodes, ..Limits::default() };
        Request { selectivity: Selectivity::None, ..Request::new(Goal::Best, limits) }
    };
    let estimate = evaluator.estimate(Portable, game, &state, &evaluator.refresh(&state));
    let mut scores = vec![(0, estimate.score)];
    searcher.search(game, evaluator, state, request(DEEPEST, Some(MOST_NODES)), &mut |report| {
        scores.push((report.depth as i32, report.score()))
    });
    if empty_count <= SOLVED_UP_TO {
        scores.push((
            empty_count,
            searcher.search(game, evaluator, state, request(empty_count, None), &mut |_| {}).score(),
        ));
    }
    let mut observations = Vec::new();
    for &(deep, deep_score) in &scores {
        let is_used =
            |shallow| shallow < deep && [0, probcut_depth(deep, deep == empty_count)].contains(&shallow);
        for &(shallow, score) in scores.iter().filter(|&&(shallow, _)| is_used(shallow)) {
            observations.push(Observation {
                empty_count,
                shallow,
                deep,
                difference: (deep_score - score) as f32 / UNIT as f32,
                spread: estimate.widen(UNIT) as f32 / UNIT as f32,
            });
        }
    }
    Ok(observations)
}

fn dot(one: [f32; TERMS], other: [f32; TERMS]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Maximum likelihood for normal errors, by Newton steps on one term at a time.
fn fit(square_count: i32, observations: &[Observation]) -> ErrorModel {
    let terms = |&Observation { empty_count, shallow, deep, difference, spread }: &Observation| {
        let [of_deep, of_shallow] =
            [deep, shallow].map(|depth| ErrorModel::bias_terms(square_count, empty_count, depth));
        let bias_terms: [f32; TERMS] = std::array::from_fn(|term| of_deep[term] - of_shallow[term]);
        (ErrorModel::sigma_terms(square_count, empty_count, shallow, deep), bias_terms, difference, spread)
    };
    let rows: Vec<_> = observations.iter().map(terms).collect();
    let mut model = ErrorModel::UNMEASURED;
    for term in (0..TERMS).cycle().take(400 * TERMS) {
        // The slope and the curvature of the likelihood, in this term of each half of the model.
        let (mut sigma, mut bias) = ((0.0, 1.0), (0.0, 1.0));
        for &(sigma_terms, bias_terms, difference, spread) in &rows {
            let miss = difference - dot(bias_terms, model.bias);
            let precision = libm::expf(-2.0 * dot(sigma_terms, model.sigma)) / (spread * spread);
            sigma.0 += sigma_terms[term] * (miss * miss * precision - 1.0);
            sigma.1 += 2.0 * sigma_terms[term] * sigma_terms[term];
            bias.0 += bias_terms[term] * miss * precision;
            bias.1 += bias_terms[term] * bias_terms[term] * precision;
        }
        model.sigma[term] += (sigma.0 / sigma.1).clamp(-0.5, 0.5);
        model.bias[term] += bias.0 / bias.1;
    }
    model
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_recovers_a_known_mean_and_sigma() {
        let predict = |model: ErrorModel, empty_count, shallow, deep| {
            let bias = |depth| dot(ErrorModel::bias_terms(64, empty_count, depth), model.bias);
            (
                bias(deep) - bias(shallow),
                dot(ErrorModel::sigma_terms(64, empty_count, shallow, deep), model.sigma).exp(),
            )
        };
        let truth =
            ErrorModel { sigma: [1.0, 0.8, -1.5, -0.3, 0.6, 0.3], bias: [0.9, -0.5, -0.2, 0.1, 0.6, 0.3] };
        let pairs = [(0, 1), (0, 3), (1, 3), (0, 8), (4, 8), (3, 7), (4, 12)];
        let cases =
            || (9..60).flat_map(|empty_count| pairs.map(|(shallow, deep)| (empty_count, shallow, deep)));
        let observed = cases().flat_map(|(empty_count, shallow, deep)| {
            let (mean, sigma) = predict(truth, empty_count, shallow, deep);
            [(-0.5, 0.5), (0.5, 0.5), (-2.0, 2.0), (2.0, 2.0)].map(|(sigmas, spread)| Observation {
                empty_count,
                shallow,
                deep,
                difference: mean + sigmas * sigma,
                spread,
            })
        });
        let fitted = fit(64, &observed.collect::<Vec<_>>());
        for (empty_count, shallow, deep) in cases() {
            let [found, wanted] = [fitted, truth].map(|model| predict(model, empty_count, shallow, deep));
            assert!(
                (found.0 - wanted.0).abs() < 0.1 && (found.1 / wanted.1 - 1.0).abs() < 0.05,
                "{found:?} {wanted:?}"
            );
        }
    }
}
