//! The evaluation that needs no training. It plays the first games that training learns from.

use crate::cpu::Cpu;
use crate::game::{Score, UNIT};
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;

/// `mobility` holds the move counts of the side to move and of its opponent.
#[inline(always)]
pub fn heuristic<B: Bits>(
    cpu: impl Cpu,
    geometry: &Geometry<B>,
    misere: bool,
    board: Board<B>,
    mobility: [i32; 2],
) -> Score {
    let empties = geometry.squares & !board.occupied();
    let lead = |squares: B| (board.own & squares).count() - (board.other & squares).count();

    let mobility = 12 * UNIT * (mobility[0] - mobility[1]) / (mobility[0] + mobility[1] + 2);
    let frontier = lead(geometry.adjacent(empties));
    let corners = lead(geometry.corners);
    let gifts = lead(geometry.adjacent(geometry.corners & empties));
    let stable =
        geometry.stable(cpu, board.own, empties).count() - geometry.stable(cpu, board.other, empties).count();
    let last_move = if empties.count() % 2 == 1 { 1 } else { -1 };

    // Having moves to choose from helps in either game; discs that stay help only where more wins.
    let freedom = mobility - frontier * UNIT / 3;
    if misere {
        freedom - (5 * corners + stable + 2 * last_move) * UNIT + gifts * UNIT / 2
    } else {
        freedom + (6 * corners - 2 * gifts + stable + last_move) * UNIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::shape::Standard;

    #[test]
    fn a_corner_is_an_asset_unless_fewer_discs_win() {
        let geometry = Geometry::<u64>::from(Standard::plain(8));
        let score = |misere, own, other| {
            heuristic(crate::cpu::Portable, &geometry, misere, Board { own, other }, [4, 4])
        };
        let (corner, edge) = (1, 1 << 3);
        assert!(score(false, corner, edge) > score(false, edge, corner));
        assert!(score(true, corner, edge) < score(true, edge, corner));
    }
}
