//! The curvature of the likelihood of ratings: the Laplacian of the graph of who met whom, factorised.
//!
//! Most players meet few others, so eliminating those first leaves only a small core that is dense.

/// `L D Lᵀ`, with the last player held at zero.
pub struct Factors {
    /// For each of the others, `D` and the later players' entries in its column of `L`.
    columns: Vec<(f64, Vec<(usize, f64)>)>,
}

/// The upper triangle of a symmetric matrix: row `i` starts at column `i`.
fn triangle(size: usize) -> Vec<Vec<f64>> {
    (0..size).map(|row| vec![0.0; size - row]).collect()
}

impl Factors {
    /// `links` connect all `count` players, and each has a positive weight.
    pub fn new(count: usize, links: impl Iterator<Item = ([usize; 2], f64)>) -> Self {
        let (size, mut matrix) = (count - 1, triangle(count));
        for ([one, other], weight) in links {
            matrix[one][0] += weight;
            matrix[other][0] += weight;
            matrix[one.min(other)][one.abs_diff(other)] -= weight;
        }
        let eliminate = |pivot: usize| {
            let row = std::mem::take(&mut matrix[pivot]);
            let linked = (pivot + 1..size).map(|later| (later, row[later - pivot] / row[0]));
            let column: Vec<_> = linked.filter(|&(_, entry)| entry != 0.0).collect();
            for (place, &(first, entry)) in column.iter().enumerate() {
                let (target, scale) = (&mut matrix[first], entry * row[0]);
                column[place..].iter().for_each(|&(second, other)| target[second - first] -= scale * other);
            }
            (row[0], column)
        };
        Self { columns: (0..size).map(eliminate).collect() }
    }

    /// The inverse times `vector`.
    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        vector[self.columns.len()] = 0.0;
        for (pivot, (_, column)) in self.columns.iter().enumerate() {
            column.iter().for_each(|&(later, entry)| vector[later] -= entry * vector[pivot]);
        }
        for (pivot, (diagonal, column)) in self.columns.iter().enumerate().rev() {
            vector[pivot] = vector[pivot] / diagonal
                - column.iter().map(|&(later, entry)| entry * vector[later]).sum::<f64>();
        }
        vector
    }

    /// The diagonal of the inverse, by Takahashi's recurrence, which needs the inverse only where `L` has entries.
    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let mut inverse = triangle(self.columns.len() + 1);
        for (pivot, (diagonal, column)) in self.columns.iter().enumerate().rev() {
            let mut row = vec![0.0; column.len()];
            for (place, &(first, entry)) in column.iter().enumerate() {
                let mut own = entry * inverse[first][0];
                for (sum, &(second, other)) in row[place + 1..].iter_mut().zip(&column[place + 1..]) {
                    let between = inverse[first][second - first];
                    (own, *sum) = (own + other * between, *sum - entry * between);
                }
                row[place] -= own;
            }
            inverse[pivot][0] = 1.0 / diagonal;
            for (&(later, entry), between) in column.iter().zip(row) {
                inverse[pivot][later - pivot] = between;
                inverse[pivot][0] -= entry * between;
            }
        }
        inverse.iter().map(|row| row[0]).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn solutions_satisfy_the_system_and_agree_with_the_diagonal() {
        let (count, random) = (30, &mut Pcg64::seed_from_u64(1));
        let link = |one: usize| {
            ([one, (one + random.random_range(1..count)) % count], random.random_range(0.1..9.0))
        };
        let mut links: Vec<_> = (0..count).map(link).collect();
        links.extend((1..count).map(|one| ([one, one / 2], 1.0)));
        let factors = Factors::new(count, links.iter().copied());
        for (player, expected) in factors.inverse_diagonal().into_iter().enumerate().take(count - 1) {
            let unit: Vec<_> = (0..count).map(|other| f64::from(other == player)).collect();
            let (solution, mut rest) = (factors.solve(unit.clone()), unit);
            for &([one, other], weight) in &links {
                rest[one] -= weight * (solution[one] - solution[other]);
                rest[other] -= weight * (solution[other] - solution[one]);
            }
            assert!(
                rest[..count - 1].iter().all(|rest| rest.abs() < 1e-9)
                    && (solution[player] - expected).abs() < 1e-9
            );
        }
    }
}
