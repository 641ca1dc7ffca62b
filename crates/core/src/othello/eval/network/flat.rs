//! The flat network's view of a board: patterns of discs, and one of each side's legal moves.

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Score;
use crate::network::flat::{Layers, output};
use crate::network::{SPAN, SYMMETRIES};
use crate::othello::bits::Bits;
use crate::othello::eval::indexer::{Indexer, MAX_PATTERN_SQUARES};
use crate::othello::eval::lists;
use crate::othello::eval::survey::Region;
use crate::othello::geometry::Geometry;

const MAX_PATTERNS: usize = 10;
const MAX_MOVE_SQUARES: usize = 15;

#[derive(Clone)]
pub struct FlatNetwork<B: Bits> {
    pub inputs: Inputs<B>,
    pub layers: Layers,
}

impl<B: Bits> FlatNetwork<B> {
    pub fn zeroed(inputs: Inputs<B>, phases: usize) -> Self {
        Self { layers: Layers::zeroed(inputs.row_count, phases), inputs }
    }

    pub(super) fn decode(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(Inputs::decode(geometry, payload)?, super::phase_count(geometry));
        network.layers.decode(payload).map(|()| network)
    }

    #[inline(always)]
    pub fn phase(&self, empty_count: i32) -> usize {
        super::phase(self.layers.biases.len(), empty_count)
    }

    /// `moves` are those of the side to move and of its opponent.
    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        cpu: impl Cpu,
        indices: &B::Lanes,
        moves: [B; 2],
        empty_count: i32,
    ) -> Score {
        let (phase, Layers { table, heads, biases }) = (self.phase(empty_count), &self.layers);
        let rows = self.inputs.rows(indices, moves);
        output(cpu, table, &rows[..Inputs::<B>::PATTERNS], &heads[phase / SPAN], &biases[phase])
    }
}

#[derive(Clone)]
pub struct Inputs<B: Bits> {
    /// The symmetries are those of the first region under each symmetry, then those of the next.
    regions: Vec<Region>,
    pub indexer: Indexer<B::Lanes>,
    /// For each byte of a bitboard, what the moves in it add to each symmetry's index.
    move_digits: Box<[[[u16; SYMMETRIES]; 256]; 16]>,
    /// The row of each pattern's index 0 in each symmetry. The symmetries of one region share their rows.
    origins: [[i32; SYMMETRIES]; MAX_PATTERNS],
    row_count: usize,
}

impl<B: Bits> Inputs<B> {
    /// As many as fill the lanes.
    pub const DISC_PATTERNS: usize = lists::disc_patterns::<B>();
    pub const PATTERNS: usize = Self::DISC_PATTERNS + 2;

    /// With the patterns that a new network starts from.
    pub fn usual(geometry: &Geometry<B>) -> Self {
        Self::new(geometry, lists::of_flat(geometry))
    }

    fn new(geometry: &Geometry<B>, regions: Vec<Region>) -> Self {
        let turns = geometry.symmetries.len();
        let lanes = (0..Self::DISC_PATTERNS)
            .flat_map(|pattern| (0..SYMMETRIES).map(move |symmetry| (pattern, symmetry)));
        let indexer = Indexer::ternary(lanes.map(|(pattern, symmetry)| {
            geometry.transformed(&regions[symmetry / turns].discs[pattern], symmetry % turns)
        }));
        let mut move_digits: Box<[[[u16; SYMMETRIES]; 256]; 16]> = bytemuck::zeroed_box();
        for symmetry in 0..SYMMETRIES {
            let squares = geometry.transformed(&regions[symmetry / turns].moves, symmetry % turns);
            for (digit, square) in squares.into_iter().enumerate() {
                for byte in (0..256).filter(|byte| byte >> (square % 8) & 1 == 1) {
                    move_digits[square as usize / 8][byte][symmetry] |= 1 << digit;
                }
            }
        }
        let (mut origins, mut row_count) = ([[0; SYMMETRIES]; MAX_PATTERNS], 0);
        for (pattern, origins) in origins.iter_mut().enumerate().take(Self::PATTERNS) {
            for (region, origins) in regions.iter().zip(origins.chunks_mut(turns)) {
                let ternary = region.discs.get(pattern).map(|squares| 3usize.pow(squares.len() as u32));
                origins.fill((row_count + ternary.unwrap_or(0) / 2) as i32);
                row_count += ternary.unwrap_or(1 << region.moves.len());
            }
        }
        Self { regions, indexer, move_digits, origins, row_count }
    }

    pub(super) fn decode(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut pattern = |most: usize| {
            let [length] = payload.take()?;
            let squares: Vec<u32> =
                payload.bytes(length.into())?.iter().map(|&square| square.into()).collect();
            let is_on_board = |square| geometry.squares.squares().any(|known| known == square);
            if squares.len() > most || !squares.iter().copied().all(is_on_board) {
                return Err(StoreError::Damaged("a pattern does not fit the board"));
            }
            Ok(squares)
        };
        let mut regions = Vec::new();
        for _ in 0..SYMMETRIES / geometry.symmetries.len() {
            let discs =
                (0..Self::DISC_PATTERNS).map(|_| pattern(MAX_PATTERN_SQUARES)).collect::<Result<_, _>>()?;
            regions.push(Region { discs, moves: pattern(MAX_MOVE_SQUARES)? });
        }
        Ok(Self::new(geometry, regions))
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        for squares in self.regions.iter().flat_map(|region| region.discs.iter().chain([&region.moves])) {
            bytes.push(squares.len() as u8);
            bytes.extend(squares.iter().map(|&square| square as u8));
        }
    }

    /// For each of the first [`Self::PATTERNS`], each symmetry's row.
    #[inline(always)]
    pub fn rows(&self, indices: &B::Lanes, moves: [B; 2]) -> [[u32; SYMMETRIES]; MAX_PATTERNS] {
        let mut rows = [[0; SYMMETRIES]; MAX_PATTERNS];
        for (pattern, indices) in indices.as_ref().as_chunks::<SYMMETRIES>().0.iter().enumerate() {
            for symmetry in 0..SYMMETRIES {
                rows[pattern][symmetry] =
                    (self.origins[pattern][symmetry] + i32::from(indices[symmetry])) as u32;
            }
        }
        for (pattern, moves) in (Self::DISC_PATTERNS..).zip(moves) {
            let mut indices = [0; SYMMETRIES];
            let grid_bytes = (B::WIDTH * B::WIDTH).div_ceil(8) as usize;
            self.add_moves(&mut indices, moves, 0..grid_bytes);
            if moves.widen() >> (8 * grid_bytes) != 0 {
                self.add_moves(&mut indices, moves, grid_bytes..size_of::<B>());
            }
            for symmetry in 0..SYMMETRIES {
                rows[pattern][symmetry] =
                    self.origins[pattern][symmetry] as u32 + u32::from(indices[symmetry]);
            }
        }
        rows
    }

    #[inline(always)]
    fn add_moves(&self, indices: &mut [u16; SYMMETRIES], moves: B, bytes: std::ops::Range<usize>) {
        for byte in bytes {
            let digits = &self.move_digits[byte][usize::from((moves.widen() >> (8 * byte)) as u8)];
            indices.iter_mut().zip(digits).for_each(|(index, digit)| *index |= digit);
        }
    }
}
