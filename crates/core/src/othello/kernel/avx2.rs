//! The kernels in AVX2: the row, the column and both diagonals are the four lanes of a register.

use std::arch::x86_64::*;

use super::{rays, stability_rounds};
use crate::cpu::Avx2;
use crate::othello::bits::Bits;

/// Four bitboards. Every constructor takes an [`Avx2`], which is what makes the intrinsics sound.
trait Bitboards4: Copy {
    type Bits: Bits;

    fn new(cpu: Avx2, lanes: [Self::Bits; 4]) -> Self;
    /// The rays from `square` towards higher (`way` 0) or lower (1) squares.
    fn rays(cpu: Avx2, square: u32, way: usize) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Moves each lane `count` squares along its axis, towards higher squares.
    fn up(self, count: i64) -> Self;
    fn down(self, count: i64) -> Self;
    /// Each lane's lowest square and all squares below it.
    fn through_lowest(self) -> Self;
    /// Clears the lanes in which `test` is empty.
    fn only_if(self, test: Self) -> Self;
    /// Of a ray towards lower squares, the part outside the `shadow` of its `blockers`, if the nearest is `own`.
    #[inline(always)]
    fn closed_below(self, _blockers: Self, own: Self, shadow: Self) -> Self {
        let run = self.without(shadow);
        run.only_if(run.down(1).and(own.and(self)))
    }
    /// The union of the lanes, in every lane.
    fn spread(self) -> Self;
    fn union(self) -> Self::Bits;
    fn first(self) -> Self::Bits;
}

/// One register, with its intrinsics as safe methods.
#[derive(Clone, Copy)]
struct U64x4(__m256i);

macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: a `U64x4` is only made where AVX2 is present.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl U64x4 {
    binary! {
        xor = _mm256_xor_si256;
        not_and = _mm256_andnot_si256;
        plus = _mm256_add_epi64;
        equals = _mm256_cmpeq_epi64;
        exceeds = _mm256_cmpgt_epi64;
        shift_up = _mm256_sllv_epi64;
        shift_down = _mm256_srlv_epi64;
    }

    #[inline(always)]
    fn constant(self, lanes: [i64; 4]) -> Self {
        Self(bytemuck::cast(lanes))
    }

    /// `offset + count * step` for each axis of `B`.
    #[inline(always)]
    fn distances<B: Bits>(self, offset: i64, count: i64) -> Self {
        let distance = |axis: usize| offset + count * i64::from(B::STEPS[axis]);
        self.constant([distance(0), distance(1), distance(2), distance(3)])
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(self.constant([0; 4]))
    }
}

impl Bitboards4 for U64x4 {
    type Bits = u64;

    binary! {
        and = _mm256_and_si256;
        or = _mm256_or_si256;
    }

    #[inline(always)]
    fn new(_: Avx2, lanes: [u64; 4]) -> Self {
        // SAFETY: the token proves AVX2.
        Self(unsafe {
            _mm256_setr_epi64x(lanes[0] as i64, lanes[1] as i64, lanes[2] as i64, lanes[3] as i64)
        })
    }

    #[inline(always)]
    fn rays(_: Avx2, square: u32, way: usize) -> Self {
        Self(bytemuck::cast(rays::NARROW[square as usize % 64].0[way]))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        other.not_and(self)
    }

    #[inline(always)]
    fn up(self, count: i64) -> Self {
        self.shift_up(self.distances::<u64>(0, count))
    }

    #[inline(always)]
    fn down(self, count: i64) -> Self {
        self.shift_down(self.distances::<u64>(0, count))
    }

    #[inline(always)]
    fn through_lowest(self) -> Self {
        self.xor(self.plus(self.constant([-1; 4])))
    }

    #[inline(always)]
    fn only_if(self, test: Self) -> Self {
        self.without(test.is_zero())
    }

    /// The set with the nearest blocker is the greater, which is known long before the shadow.
    #[inline(always)]
    fn closed_below(self, blockers: Self, own: Self, shadow: Self) -> Self {
        let own = own.and(self);
        self.and(own.exceeds(blockers.xor(own))).without(shadow)
    }

    #[inline(always)]
    fn spread(self) -> Self {
        // SAFETY: a `U64x4` is only made where AVX2 is present.
        unsafe {
            let pairs = _mm256_or_si256(self.0, _mm256_shuffle_epi32::<0b01_00_11_10>(self.0));
            Self(_mm256_or_si256(pairs, _mm256_permute2x128_si256::<1>(pairs, pairs)))
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        bytemuck::cast::<_, [u64; 4]>(self.0)[0]
    }

    #[inline(always)]
    fn union(self) -> u64 {
        // SAFETY: a `U64x4` is only made where AVX2 is present.
        unsafe {
            let two = _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        }
    }
}

/// The low and the high halves of four 128-bit boards.
#[derive(Clone, Copy)]
struct U128x4(U64x4, U64x4);

impl Bitboards4 for U128x4 {
    type Bits = u128;

    #[inline(always)]
    fn new(cpu: Avx2, [a, b, c, d]: [u128; 4]) -> Self {
        let high = |lane: u128| (lane >> 64) as u64;
        Self(
            U64x4::new(cpu, [a as u64, b as u64, c as u64, d as u64]),
            U64x4::new(cpu, [high(a), high(b), high(c), high(d)]),
        )
    }

    #[inline(always)]
    fn rays(_: Avx2, square: u32, way: usize) -> Self {
        let half = |half: usize| U64x4(bytemuck::cast(rays::WIDE[half][square as usize % 128].0[way]));
        Self(half(0), half(1))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0), self.1.or(other.1))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0), self.1.without(other.1))
    }

    #[inline(always)]
    fn up(self, count: i64) -> Self {
        let (distance, rest) = (self.0.distances::<u128>(0, count), self.0.distances::<u128>(64, -count));
        Self(self.0.shift_up(distance), self.1.shift_up(distance).or(self.0.shift_down(rest)))
    }

    #[inline(always)]
    fn down(self, count: i64) -> Self {
        let (distance, rest) = (self.0.distances::<u128>(0, count), self.0.distances::<u128>(64, -count));
        Self(self.0.shift_down(distance).or(self.1.shift_up(rest)), self.1.shift_down(distance))
    }

    #[inline(always)]
    fn through_lowest(self) -> Self {
        Self(self.0.through_lowest(), self.1.through_lowest().and(self.0.is_zero()))
    }

    #[inline(always)]
    fn only_if(self, test: Self) -> Self {
        let either = test.0.or(test.1);
        Self(self.0.only_if(either), self.1.only_if(either))
    }

    #[inline(always)]
    fn spread(self) -> Self {
        Self(self.0.spread(), self.1.spread())
    }

    #[inline(always)]
    fn first(self) -> u128 {
        u128::from(self.0.first()) | u128::from(self.1.first()) << 64
    }

    #[inline(always)]
    fn union(self) -> u128 {
        u128::from(self.0.union()) | u128::from(self.1.union()) << 64
    }
}

#[inline(always)]
fn move_targets_in<F: Bitboards4>(cpu: Avx2, own: F, other: F) -> F::Bits {
    let inner = F::Bits::columns(1, F::Bits::WIDTH - 1);
    let passable = other.and(F::new(cpu, [inner, !F::Bits::NONE, inner, inner]));
    let (mut up, mut down) = (passable.and(own.up(1)), passable.and(own.down(1)));
    up = up.or(passable.and(up.up(1)));
    down = down.or(passable.and(down.down(1)));
    // From here runs grow two squares at a time.
    let pairs_up = passable.and(passable.up(1));
    let pairs_down = pairs_up.down(1);
    for _ in 2..F::Bits::WIDTH / 2 {
        up = up.or(pairs_up.and(up.up(2)));
        down = down.or(pairs_down.and(down.down(2)));
    }
    up.up(1).or(down.down(1)).union()
}

/// The flips along each axis. Every lane of `own` and of `other` is the same.
#[inline(always)]
fn flips_in<F: Bitboards4>(cpu: Avx2, own: F, other: F, square: u32) -> F {
    let ray = F::rays(cpu, square, 0);
    let through_blocker = ray.without(other).through_lowest().and(ray);
    let up = through_blocker.and(other).only_if(through_blocker.and(own));

    // There is no instruction for each lane's highest bit, so the blockers cast a shadow instead.
    let ray = F::rays(cpu, square, 1);
    let blockers = ray.without(other);
    let mut shadow = blockers;
    shadow = shadow.or(shadow.down(1));
    shadow = shadow.or(shadow.down(2));
    shadow = shadow.or(shadow.down(4));
    if F::Bits::WIDTH > 8 {
        shadow = shadow.or(shadow.down(1));
    }
    up.or(ray.closed_below(blockers, own, shadow))
}

/// Spreads each lane's squares `count` squares both ways along its axis.
#[inline(always)]
fn widen_along_lines<F: Bitboards4>(cpu: Avx2, [up, down]: [F; 2], count: u32) -> [F; 2] {
    let width = F::Bits::WIDTH;
    let (right, left, all) =
        (F::Bits::columns(count, width), F::Bits::columns(0, width - count), !F::Bits::NONE);
    [
        up.or(up.up(count.into()).and(F::new(cpu, [right, all, right, left]))),
        down.or(down.down(count.into()).and(F::new(cpu, [left, all, left, right]))),
    ]
}

#[inline(always)]
fn stable_in<F: Bitboards4>(
    cpu: Avx2,
    line_ends: [F::Bits; 4],
    discs: F::Bits,
    empties: F::Bits,
    known: F::Bits,
) -> F::Bits {
    let mut open = widen_along_lines(cpu, [F::new(cpu, [empties; 4]); 2], 1);
    open = widen_along_lines(cpu, widen_along_lines(cpu, open, 2), 4);
    if F::Bits::WIDTH > 8 {
        open = widen_along_lines(cpu, open, 2);
    }
    let exposed = open[0].or(open[1]).without(F::new(cpu, line_ends));
    let (discs, mut stable) = (F::new(cpu, [discs; 4]), F::new(cpu, [known & discs; 4]));
    for _ in 0..stability_rounds::<F::Bits>() {
        stable = discs.without(exposed.without(stable.up(1).or(stable.down(1))).spread());
    }
    stable.first()
}

#[inline(always)]
pub fn more_stable<B: Bits>(cpu: Avx2, &[a, b, c, d]: &[B; 4], discs: B, empties: B, known: B) -> B {
    let ([a, b, c, d], discs, empties) =
        ([a.widen(), b.widen(), c.widen(), d.widen()], discs.widen(), empties.widen());
    B::narrow(match B::BITS {
        64 => stable_in::<U64x4>(
            cpu,
            [a as u64, b as u64, c as u64, d as u64],
            discs as u64,
            empties as u64,
            known.widen() as u64,
        )
        .into(),
        _ => stable_in::<U128x4>(cpu, [a, b, c, d], discs, empties, known.widen()),
    })
}

#[inline(always)]
pub fn move_targets<B: Bits>(cpu: Avx2, own: B, other: B) -> B {
    let (own, other) = (own.widen(), other.widen());
    B::narrow(match B::BITS {
        64 => VectorBoard::new(cpu, own as u64, other as u64).move_targets().into(),
        _ => move_targets_in(cpu, U128x4::new(cpu, [own; 4]), U128x4::new(cpu, [other; 4])),
    })
}

#[inline(always)]
pub fn flips<B: Bits>(cpu: Avx2, own: B, other: B, square: u32) -> B {
    let (own, other) = (own.widen(), other.widen());
    B::narrow(match B::BITS {
        64 => flips_in(cpu, U64x4::new(cpu, [own as u64; 4]), U64x4::new(cpu, [other as u64; 4]), square)
            .union()
            .into(),
        _ => flips_in(cpu, U128x4::new(cpu, [own; 4]), U128x4::new(cpu, [other; 4]), square).union(),
    })
}

/// A board of up to 8x8 in every lane of two registers.
#[derive(Clone, Copy)]
pub struct VectorBoard {
    cpu: Avx2,
    own: U64x4,
    other: U64x4,
}

impl VectorBoard {
    #[inline(always)]
    pub fn new(cpu: Avx2, own: u64, other: u64) -> Self {
        Self { cpu, own: U64x4::new(cpu, [own; 4]), other: U64x4::new(cpu, [other; 4]) }
    }

    #[inline(always)]
    pub fn discs(self) -> [u64; 2] {
        [self.own.first(), self.other.first()]
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }

    #[inline(always)]
    pub fn move_targets(self) -> u64 {
        move_targets_in(self.cpu, self.own, self.other)
    }

    /// The board after a move on `square`, and whether that turns any disc.
    #[inline(always)]
    pub fn play(self, square: u32) -> (Self, bool) {
        let flips = flips_in(self.cpu, self.own, self.other, square);
        // SAFETY: the token proves AVX2.
        let is_legal = unsafe { _mm256_testz_si256(flips.0, flips.0) == 0 };
        let (flips, placed) =
            (flips.spread(), U64x4::new(self.cpu, [rays::SQUARES[square as usize % 64]; 4]));
        (Self { own: self.other.xor(flips), other: self.own.xor(placed).xor(flips), ..self }, is_legal)
    }
}

#[inline(always)]
pub fn weight_sum(_: Avx2, weights: &[i16], centres: &[i32], indices: &[i16]) -> i32 {
    assert!(weights.len() >= 2 && weights.len() <= i32::MAX as usize);
    // SAFETY: the token proves AVX2. A gather reads two weights, so every place is clamped to the
    // last but one; no valid index reaches the clamp.
    unsafe {
        let last = _mm256_set1_epi32(weights.len() as i32 - 2);
        let mut sums = _mm256_setzero_si256();
        for (&centres, &indices) in centres.as_chunks::<8>().0.iter().zip(indices.as_chunks::<8>().0) {
            let places =
                _mm256_add_epi32(bytemuck::cast(centres), _mm256_cvtepi16_epi32(bytemuck::cast(indices)));
            let pairs = _mm256_i32gather_epi32::<2>(weights.as_ptr().cast(), _mm256_min_epu32(places, last));
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi32(1)));
        }
        bytemuck::cast::<_, [i32; 8]>(sums).iter().sum()
    }
}
