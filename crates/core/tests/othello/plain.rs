//! The rules one square at a time, on a grid of characters. Shares nothing with the engine.

/// Rows of `-`, `X`, `O`, `+` for a blocked square and `#` for a hole.
#[derive(Clone, Debug, PartialEq)]
pub struct Plain {
    pub rows: Vec<Vec<char>>,
    pub turn: char,
    pub fewer_win: bool,
}

/// A row and a column.
pub type At = (usize, usize);

impl Plain {
    fn enemy(&self) -> char {
        if self.turn == 'X' { 'O' } else { 'X' }
    }

    pub fn all(&self, symbols: &str) -> Vec<At> {
        let grid =
            (0..self.rows.len()).flat_map(|row| (0..self.rows[0].len()).map(move |column| (row, column)));
        grid.filter(|&(row, column)| symbols.contains(self.rows[row][column])).collect()
    }

    fn flips(&self, from: At) -> Vec<At> {
        let mut flips = Vec::new();
        for (down, across) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
            let (mut at, mut run) = (from, Vec::new());
            loop {
                at = (at.0.wrapping_add_signed(down), at.1.wrapping_add_signed(across));
                match self.rows.get(at.0).and_then(|row| row.get(at.1)) {
                    Some(&disc) if disc == self.enemy() => run.push(at),
                    Some(&disc) if disc == self.turn => break flips.append(&mut run),
                    _ => break,
                }
            }
        }
        flips
    }

    fn placements(&self) -> Vec<At> {
        self.all("-").into_iter().filter(|&at| !self.flips(at).is_empty()).collect()
    }

    /// `None` is a pass.
    pub fn moves(&self) -> Vec<Option<At>> {
        match self.placements() {
            none if none.is_empty() && !self.play(None).placements().is_empty() => vec![None],
            placements => placements.into_iter().map(Some).collect(),
        }
    }

    pub fn play(&self, played: Option<At>) -> Self {
        let mut next = Self { turn: self.enemy(), ..self.clone() };
        for (row, column) in played.into_iter().flat_map(|at| self.flips(at)).chain(played) {
            next.rows[row][column] = self.turn;
        }
        next
    }

    pub fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            self.moves().into_iter().map(|played| self.play(played).perft(depth - 1)).sum()
        }
    }

    /// The exact score if it lies between the bounds, and otherwise the nearer of them.
    pub fn solve(&self, mut alpha: i32, beta: i32) -> i32 {
        let moves = self.moves();
        if moves.is_empty() {
            let count = |symbol| self.rows.iter().flatten().filter(|&&found| found == symbol).count() as i32;
            let lead = count(self.turn) - count(self.enemy());
            let margin = lead + lead.signum() * count('-');
            return (if self.fewer_win { -margin } else { margin }).clamp(alpha, beta);
        }
        for played in moves {
            if alpha < beta {
                alpha = alpha.max(-self.play(played).solve(-beta, -alpha));
            }
        }
        alpha
    }
}
