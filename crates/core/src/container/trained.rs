use super::{Format, StoreError};
use crate::game::{Evaluator, Rules};

/// An evaluator whose weights are kept in a file.
pub trait Trained<R: Rules>: Evaluator<R> + Sized {
    const FORMAT: Format;

    /// By rules of thumb, with no learned weights.
    fn untrained(rules: &R) -> Self;

    fn decode(rules: &R, payload: &[u8]) -> Result<Self, StoreError>;

    /// The hash of the rules whose built-in weights serve these.
    fn built_in_hash(rules: &R) -> Option<u64> {
        Some(rules.spec().rules_hash)
    }

    /// With the weights that `files` have for these rules, if any.
    fn among<'a>(rules: &R, files: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let payload = Self::built_in_hash(rules).and_then(|hash| Self::FORMAT.find(hash, files));
        let learned = payload.and_then(|payload| Self::decode(rules, &payload).ok());
        learned.unwrap_or_else(|| Self::untrained(rules))
    }
}
