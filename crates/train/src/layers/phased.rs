//! Weights that depend on the phase. Each is the sum of a part for the whole game and half of one of its own,
//! so that rare phases borrow from the others.

use bytemuck::Pod;

use crate::adam::Gradient;

/// Where the parts lie among all the weights: first the shared one, then `count` others.
#[derive(Clone, Copy)]
pub struct Phased {
    pub start: usize,
    /// Of each part.
    pub length: usize,
    pub count: usize,
}

impl Phased {
    pub fn of<T: Pod>(start: usize, count: usize) -> Self {
        Self { start, length: size_of::<T>() / size_of::<f32>(), count }
    }

    pub fn end(self) -> usize {
        self.start + (1 + self.count) * self.length
    }

    fn starts(self, number: usize) -> [usize; 2] {
        [self.start, self.start + (1 + number) * self.length]
    }

    #[inline(always)]
    pub fn sums<T: Pod>(self, weights: &[f32], number: usize) -> Vec<T> {
        let [shared, own] = self.starts(number).map(|start| &weights[start..][..self.length]);
        bytemuck::pod_collect_to_vec(&Vec::from_iter(
            shared.iter().zip(own).map(|(shared, own)| shared + 0.5 * own),
        ))
    }

    #[inline(always)]
    pub fn sum<T: Pod>(self, weights: &[f32], number: usize) -> T {
        self.sums(weights, number)[0]
    }

    /// Adds all parts to `weights`. The shared one starts at zero, so that each phase keeps what it had.
    pub fn append<T: Pod>(self, weights: &mut Vec<f32>, sums: impl IntoIterator<Item = T>) {
        weights.resize(self.start + self.length, 0.0);
        for sum in sums {
            weights.extend(bytemuck::cast_slice::<_, f32>(&[sum]).iter().map(|weight| 2.0 * weight));
        }
    }

    pub fn add_slopes<T: Pod, const WIDTH: usize>(
        self,
        gradient: &mut Gradient<WIDTH>,
        number: usize,
        slopes: &[T],
    ) {
        for (offset, &run) in bytemuck::cast_slice::<_, f32>(slopes).as_chunks().0.iter().enumerate() {
            let source = gradient.values.len() as u32;
            gradient
                .places
                .extend(self.starts(number).map(|start| ((start / WIDTH + offset) as u32, source)));
            gradient.values.push(run);
        }
    }
}
