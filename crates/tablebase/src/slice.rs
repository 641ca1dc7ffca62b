//! The parts of a game that are solved one after another, and which of them leads to which.

use std::cmp::Reverse;
use std::fmt;

use qiju_core::folk::{Folk, Set};
use qiju_core::game::{Position, Side};

use super::subsets::binomial;

const WHITE: usize = Side::White.index();

/// All positions that have the same amount of everything, and the same side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slice {
    /// Black's and White's men that stand alone on a point.
    pub lone: [u8; 2],
    pub hands: [u8; 2],
    pub stacks: u8,
    /// The men of all stacks, but for the first of each.
    pub above: u8,
    pub closed: u8,
    pub turn: Side,
    pub quiet_plies: u16,
    pub must_pass: bool,
}

impl Slice {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let count = |set: Set| set.count_ones() as u8;
        let [ones, twos] = position.stacked;
        Self {
            lone: [count(position.men[0] as Set), count(position.men[1] as Set & !(ones | twos))],
            hands: position.hands,
            stacks: count(ones | twos),
            above: count(ones) + 2 * count(twos),
            closed: count(position.closed as Set),
            turn: position.turn,
            quiet_plies: position.quiet_plies,
            must_pass: position.must_pass,
        }
    }

    /// The counts and the turn, a byte each, and the quiet plies. Files hold it, and it is quick to compare.
    #[inline(always)]
    pub fn key(self) -> (u64, u16) {
        let Self { lone, hands, stacks, above, closed, turn, quiet_plies, must_pass } = self;
        let turn = turn.index() as u8 + 2 * u8::from(must_pass);
        let counts = [lone[0], lone[1], hands[0], hands[1], stacks, above, closed, turn];
        (u64::from_le_bytes(counts), quiet_plies)
    }

    /// Black's and White's men, on the board and in hand.
    pub fn men(self) -> [u8; 2] {
        [self.lone[0] + self.hands[0], self.lone[1] + self.hands[1] + self.stacks + self.above]
    }

    /// Every man stands alone on the board.
    pub fn is_plain(self) -> bool {
        self.men() == self.lone
    }

    pub fn with_turn(self, turn: Side) -> Self {
        Self { turn, ..self }
    }

    /// What two positions share if play can lead from one to the other and back. Men may change sides.
    pub fn phase(self) -> Self {
        let lone = [self.lone[0] + self.lone[1], 0];
        Self { lone, turn: Side::Black, quiet_plies: 0, must_pass: false, ..self }
    }

    /// Whether play may come back here after a move to `next`.
    pub fn may_return_from(self, next: Self, game: &Folk) -> bool {
        self.may_keep_hands(game) && self.phase() == next.phase()
    }

    pub fn recoloured(self) -> Self {
        let Self { lone, hands, turn, .. } = self;
        Self { lone: [lone[1], lone[0]], hands: [hands[1], hands[0]], turn: !turn, ..self }
    }

    /// The slice whose table answers for this one: where colour makes no difference, Black has more.
    pub fn stored(self, game: &Folk) -> Self {
        let weight = |side: Side| (self.lone[side.index()], self.hands[side.index()], self.turn == side);
        let swaps = game.treats_sides_alike() && weight(Side::White) > weight(Side::Black);
        if swaps { self.recoloured() } else { self }
    }

    /// Play can come back here, by way of the same slice with the other side to move.
    pub fn is_cyclic(self, game: &Folk) -> bool {
        self.may_keep_hands(game) && game.quiet_limit().is_none()
    }

    /// False only if some side, at its turn, must place a man.
    fn may_keep_hands(self, game: &Folk) -> bool {
        let may_stay = |side: Side| {
            let hand = self.hands[side.index()];
            hand > 0 && (game.moves_men(side, hand) || game.may_pass(side, hand, self.empty_points(game)))
        };
        !self.must_pass && (self.hands == [0; 2] || Side::BOTH.into_iter().any(may_stay))
    }

    fn empty_points(self, game: &Folk) -> u8 {
        game.point_count().saturating_sub(self.lone[0] + self.lone[1] + self.stacks + self.closed)
    }

    /// The slices that may lead to this one and back, itself included. Only where men change sides are
    /// they more than twins.
    pub fn circle(self, game: &Folk) -> Vec<Self> {
        if !(game.has_conversions() && self.may_keep_hands(game)) || self.with_turn(!self.turn).is_over(game)
        {
            return self.with_twin(game);
        }
        let (men, plies) = (self.lone[0] + self.lone[1], game.quiet_limit().unwrap_or(1));
        let mut circle = Vec::new();
        for (black, quiet_plies) in (0..=men).flat_map(|black| (0..plies).map(move |ply| (black, ply))) {
            circle.extend(Side::BOTH.map(|turn| Self {
                lone: [black, men - black],
                turn,
                quiet_plies,
                ..self
            }));
        }
        circle.retain(|slice| Side::BOTH.iter().all(|&turn| !slice.with_turn(turn).is_over(game)));
        circle
    }

    /// This slice and the one, if any, that must be solved with it.
    pub fn with_twin(self, game: &Folk) -> Vec<Self> {
        if self.is_cyclic(game) { Side::BOTH.map(|turn| self.with_turn(turn)).into() } else { vec![self] }
    }

    /// No table is needed, since every position has ended the game.
    pub fn is_over(self, game: &Folk) -> bool {
        self.men()[self.turn.index()] < game.least(self.turn) || Some(self.quiet_plies) == game.quiet_limit()
    }

    /// Every slice sorts after those that it leads to, its circle aside.
    pub fn order(self) -> impl Ord {
        let sum = |[black, white]: [u8; 2]| u16::from(black) + u16::from(white);
        let moves_a_man = self.hands[self.turn.index()] == 0;
        let turns = (self.must_pass, Reverse(self.quiet_plies), moves_a_man);
        let progress = (sum(self.men()), sum(self.hands), self.above, turns);
        (progress, self.lone, self.hands, self.stacks, self.closed, self.turn.index())
    }

    /// The side with fewer lone men, which shares the rows of an index with stacks and closed points.
    pub fn row_side(self) -> Side {
        if self.lone[1] < self.lone[0] { Side::White } else { Side::Black }
    }

    /// The rows, before symmetry, and the columns of the index.
    pub fn shape(self, game: &Folk) -> (f64, f64) {
        let mut free = game.point_count().saturating_sub(self.stacks);
        let mut choose = |count: u8| {
            let ways = binomial(free, count) as f64;
            free = free.saturating_sub(count);
            ways
        };
        let side = self.row_side();
        let frames = choose(self.closed) * choose(self.lone[side.index()]);
        (game.stack_arrangements(self.stacks, self.above) * frames, choose(self.lone[(!side).index()]))
    }

    pub fn positions(self, game: &Folk) -> f64 {
        let (frames, columns) = self.shape(game);
        frames * columns
    }

    /// The slices that a move may lead to and that need a table.
    pub fn successors(self, game: &Folk) -> Vec<Self> {
        let (mover, hand) = (self.turn, self.hands[self.turn.index()]);
        let quiet_plies = self.quiet_plies + u16::from(game.quiet_limit().is_some());
        let waited = Self { quiet_plies, must_pass: false, ..self };
        let mut all = Vec::new();
        if self.must_pass || game.may_pass(mover, hand, self.empty_points(game)) {
            all.push(waited);
        }
        if !self.must_pass && hand > 0 {
            all.extend(self.after_placing(game));
        }
        if !self.must_pass && game.moves_men(mover, hand) {
            let outcomes = waited.after_moving().into_iter().flat_map(|moved| moved.after_taking(game));
            all.extend(outcomes.map(|(next, _)| next));
        }
        let mut found = Vec::new();
        for next in all.into_iter().map(|next| next.with_turn(!mover)) {
            if !next.is_over(game) && !found.contains(&next) && next.positions(game) > 0.0 {
                found.push(next);
            }
        }
        found
    }

    fn after_placing(self, game: &Folk) -> impl Iterator<Item = Self> {
        let (mut placed, mover) = (Self { quiet_plies: 0, ..self }, self.turn);
        placed.hands[mover.index()] -= 1;
        placed.lone[mover.index()] += 1;
        let outcomes =
            if game.captures_while_placing(mover) { placed.after_taking(game) } else { vec![(placed, 0)] };
        outcomes.into_iter().map(move |(mut next, emptied)| {
            next.closed += if game.presses(mover) { emptied } else { 0 };
            if next.hands == [0; 2] {
                next.closed = 0;
            }
            let hands = [mover, !mover].map(|side| next.hands[side.index()]);
            Self { must_pass: game.keeps_turn(mover, hands, next.empty_points(game) == 0), ..next }
        })
    }

    fn after_moving(self) -> Vec<Self> {
        if self.turn != Side::White || self.stacks == 0 {
            return vec![self];
        }
        let mut unstacked = [self.lowered(1, 0), self.lowered(1, 1)];
        unstacked.iter_mut().for_each(|slice| slice.lone[WHITE] += 1);
        [self].into_iter().chain(unstacked).collect()
    }

    /// Each outcome, with the number of points that it empties.
    fn after_taking(self, game: &Folk) -> Vec<(Self, u8)> {
        let enemy = (!self.turn).index();
        let rounds = if enemy == WHITE { game.capture_rounds(self.turn) } else { 0 };
        let mut found = Vec::new();
        for tops in 0..=self.above.min(rounds * self.stacks) {
            for levelled in 0..=tops.min(self.stacks) {
                let exposed = self.lone[enemy] + if rounds > 1 { levelled } else { 0 };
                for lone in (0..=exposed).filter(|lone| game.may_take(self.turn, tops + lone)) {
                    let mut next = self.lowered(tops, levelled);
                    next.lone[enemy] -= lone;
                    next.lone[self.turn.index()] += if game.converts(self.turn) { lone } else { 0 };
                    if tops + lone > 0 {
                        next.quiet_plies = 0;
                    }
                    found.push((next, lone));
                }
            }
        }
        found
    }

    /// The stacks lose `tops` men, and `levelled` of them are stacks no more.
    fn lowered(mut self, tops: u8, levelled: u8) -> Self {
        self.above -= tops;
        self.stacks -= levelled;
        self.lone[WHITE] += levelled;
        self
    }

    /// Reads what [`fmt::Display`] writes.
    pub fn parse(name: &str) -> Option<Self> {
        let mut slice = Self::default();
        for part in name.split('-') {
            match part.split_at_checked(1)? {
                ("x", "") => slice.turn = Side::Black,
                ("o", "") => slice.turn = Side::White,
                ("p", "") => slice.must_pass = true,
                ("q", plies) => slice.quiet_plies = plies.parse().ok()?,
                (letter, count) => {
                    let (_, field) = slice.counts().into_iter().find(|(known, _)| *known == letter)?;
                    *field = count.parse().ok().filter(|&count| count <= 128)?;
                }
            }
        }
        let fits = slice.lone.iter().chain(&slice.hands).all(|&count| count <= 64)
            && slice.stacks <= 64
            && [slice.lone[1], slice.hands[1], slice.stacks, slice.above].map(u16::from).iter().sum::<u16>()
                <= 128;
        (fits && slice.to_string() == name).then_some(slice)
    }

    fn counts(&mut self) -> [(&'static str, &mut u8); 7] {
        let Self { lone: [black, white], hands: [black_hand, white_hand], stacks, above, closed, .. } = self;
        [
            ("b", black),
            ("w", white),
            ("h", black_hand),
            ("i", white_hand),
            ("s", stacks),
            ("a", above),
            ("c", closed),
        ]
    }
}

/// As in `b3-w5-x`: Black's and White's lone men, every other count that is not zero, and the turn.
impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (letter, count)) in self.clone().counts().into_iter().enumerate() {
            if place < 2 || *count > 0 {
                write!(f, "{letter}{count}-")?;
            }
        }
        if self.quiet_plies > 0 {
            write!(f, "q{}-", self.quiet_plies)?;
        }
        if self.must_pass {
            write!(f, "p-")?;
        }
        write!(f, "{}", self.turn.symbol().to_ascii_lowercase())
    }
}
