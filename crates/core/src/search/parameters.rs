//! The search's parameters that are fitted by playing: hidden options, which `qiju tune` varies.

pub struct Parameter {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i32>,
    /// A change that is just large enough to show in a long match.
    pub step: i32,
    field: fn(&mut Tuning) -> &mut i32,
}

impl Parameter {
    pub fn named(name: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, mut tuning: Tuning) -> i32 {
        *(self.field)(&mut tuning)
    }

    /// `value` is within the range.
    pub fn set(&self, tuning: &mut Tuning, value: i32) {
        *(self.field)(tuning) = value;
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr, step $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        pub static PARAMETERS: &[Parameter] = &[
            $(Parameter { name: stringify!($name), range: $range, step: $step, field: |tuning| &mut tuning.$name },)*
        ];
    };
}

parameters! {
    /// ProbCut's margin before the end is in sight, in percent of what the selectivity asks for, and what ten plies add.
    probcut_margin = 110 in 30..=200, step 15;
    probcut_growth = 7 in 0..=60, step 15;
    /// The least depth for which it tries a shallower search.
    probcut_from = 8 in 3..=16, step 1;
    /// How far the static eval alone must lie outside the window, in percent of its own margin.
    static_margin = 200 in 50..=400, step 25;
    /// The same where no shallower search is tried, and in the last ply.
    futility_margin = 118 in 30..=2000, step 25;
    frontier_margin = 65 in 0..=2000, step 25;
    /// What is left of those three above the window, in percent. Below it they grow by as much.
    fail_high_margin = 88 in 50..=150, step 12;
    /// Late move reductions are this plus `lmr_slope` times ln(depth) ln(number), in hundredths of a ply.
    lmr_base = 35 in 0..=200, step 25;
    lmr_slope = 62 in 0..=150, step 12;
    /// A policy's second choices are dropped once the static eval lies this far below `alpha`, in percent of its
    /// margin, and so much more for each ply.
    doubt_margin = 115 in 0..=2000, step 25;
    doubt_growth = 18 in 0..=200, step 8;
    /// The doubt that each disc above that allows, in hundredths of a nat.
    doubt_per_disc = 40 in 10..=300, step 12;
    /// The doubt that is always allowed, in sixteenths of a nat.
    least_doubt = 14 in 0..=255, step 8;
    /// How much killers and history count beside a policy, in 128ths.
    history_share = 110 in 0..=512, step 32;
    /// The greatest depth at which a policy alone orders the moves.
    policy_to = 4 in 2..=30, step 1;
    /// Above that, what each nat of doubt costs a move's rank, in hundredths of a disc.
    doubt_cost = 160 in 0..=1000, step 60;
    /// Without a policy, the least depth at which moves are ordered by their static evals.
    eval_order_from = 3 in 2..=6, step 1;
    /// The least depth at which they are ordered by a search.
    preview_from = 20 in 4..=30, step 2;
    /// What each reply costs a move's rank, in hundredths of a disc.
    reply_cost = 80 in 0..=200, step 20;
    /// A line that leaves no more moves than this is searched to the end.
    finish_from = 10 in 0..=12, step 1;
    /// Once the depth is this near the end of the game, a selective search to the end is the better buy.
    solve_within = 3 in 1..=20, step 1;
    /// With so many moves left, the guesses go on to the last move instead, and prune less and less.
    careful_from = 22 in 17..=100, step 2;
    /// The time after which no pass starts, in percent of the usual: after a new best move, and with a steady one.
    unsteady_time = 270 in 50..=400, step 25;
    steady_time = 62 in 20..=200, step 15;
    /// That time grows in proportion to this plus the percentage of the search that went to the best move's rivals.
    least_rivalry = 15 in 1..=200, step 8;
    /// The percentage of it that is left for a pass to the end, which takes many times as long as those before it.
    finish_time = 20 in 5..=100, step 10;
}
