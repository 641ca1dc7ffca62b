//! One side's rules, compiled: where its men go and what they take.

use super::board::Board;
use super::capture::{Between, Figures, Jumps, Leaps, Sandwich, TwoAgainstOne, surround};
use super::definition::{Capture, Definition, Protection, SideRules};
use super::gait::Gait;
use super::set::{NOWHERE, Set, contains, set_of};
use super::state::{Action, View};
use super::ways::Ways;
use crate::game::{Point, Side};

#[derive(Clone, Debug)]
pub struct Army {
    pub rules: SideRules,
    /// How many the side starts with, board and hand together.
    pub men: u8,
    pub hand: u8,
    pub gait: Gait,
    pub jumps: Option<Box<Jumps>>,
    pub leaps: Option<Box<Leaps>>,
    pub between: Option<Box<Between>>,
    /// `between` applies when the side has at most this many men.
    between_at: u8,
    pub sandwich: Option<Box<Sandwich>>,
    pub two_against_one: Option<Box<TwoAgainstOne>>,
    pub surrounds: bool,
    pub figures: Option<Box<Figures>>,
    /// The figures that win, and the region to fill.
    pub win_figures: Option<Box<Figures>>,
    pub can_capture: bool,
    /// Whether a step, and a placement, can take men with no choice in it.
    pub takes_unasked: [bool; 2],
    /// A move may name several victims, or victims that no figure takes.
    pub has_wide_choice: bool,
    /// A position's moves can be counted without listing them, and a man with an empty point to
    /// step to shows that there is one.
    pub is_simple: bool,
}

impl Army {
    pub fn new(definition: &Definition, side: Side) -> Self {
        let (board, rules) = (&definition.board, &definition.sides[side.index()]);
        let has = |capture| rules.captures.contains(&capture);
        let longest = |is_long| if is_long { usize::MAX } else { 3 };
        let within = |zones: &std::collections::BTreeSet<Set>, run: &[Point]| {
            zones.is_empty() || zones.iter().any(|zone| set_of(run.iter().copied()) & !zone == 0)
        };
        // Each jump takes a man, and only the men that change sides can add to the enemy's.
        let enemies = Side::BOTH.into_iter().filter(|&other| other != side || definition.has_conversions());
        let most_jumps =
            rules.jumps.min(enemies.map(|other| definition.men(other)).fold(0, u8::saturating_add));
        let jumps = || match 3..=longest(rules.long_jumps) {
            lengths if rules.jumps_any_way => Ways::new(board.runs(lengths)),
            lengths => Ways::new(rules.ways(board, lengths)),
        };
        let leaps = || Leaps {
            ways: Ways::new(rules.ways(board, 3..=3)),
            over_empty: has(Capture::Leap),
            over_friend: has(Capture::Vault),
        };
        let flanked = || board.runs(3..=3).filter(|run| within(&rules.between_lines, run));
        let sandwiches =
            || board.runs(3..=longest(rules.long_sandwich)).filter(|run| within(&rules.sandwich_lines, run));
        let carries = has(Capture::Between) || rules.last_man_carries;
        let takes_unasked = !rules.one_capture
            && (carries
                || [Capture::Sandwich, Capture::TwoAgainstOne, Capture::Surround].into_iter().any(has));
        let (gait, wins) = (Gait::new(board, rules), rules.winning_sets());
        let rim = rules.exact_figures.then_some(|figure| board.rim(figure));
        let has_wide_choice = rules.one_capture | rules.victim_per_figure;
        let places_freely = rules.no_placing | rules.no_first_placing == 0
            && rules.captures_while_placing & rules.figures_while_placing & !rules.moves_while_placing;
        let is_sheltered = definition.sides[(!side).index()].protection == Protection::Always;
        Self {
            men: definition.men(side),
            hand: definition.start.hands[side.index()],
            jumps: has(Capture::Jump)
                .then(|| Jumps::new(jumps(), most_jumps.max(rules.jumps.min(2)), rules.full_chains).into()),
            leaps: (has(Capture::Leap) || has(Capture::Vault)).then(|| leaps().into()),
            between: carries.then(|| Between::new(flanked()).into()),
            between_at: if has(Capture::Between) { u8::MAX } else { 1 },
            sandwich: has(Capture::Sandwich).then(|| Sandwich(Ways::new(sandwiches())).into()),
            two_against_one: has(Capture::TwoAgainstOne)
                .then(|| TwoAgainstOne::new(board, rules.line_of_four).into()),
            surrounds: has(Capture::Surround),
            figures: has(Capture::Figure).then(|| Figures::new(&rules.figures, rim).into()),
            win_figures: (!wins.is_empty()).then(|| Figures::new(&wins, rim).into()),
            can_capture: !rules.captures.is_empty() || rules.last_man_carries,
            takes_unasked: [takes_unasked, takes_unasked & rules.captures_while_placing],
            has_wide_choice,
            is_simple: gait.is_plain()
                && places_freely
                && !(has_wide_choice | is_sheltered | rules.must_capture | rules.full_chains)
                && !rules.exact_figures,
            gait,
            rules: rules.clone(),
        }
    }

    /// Whether the men have jumps or leaps.
    #[inline(always)]
    pub fn hops(&self) -> bool {
        self.jumps.is_some() | self.leaps.is_some()
    }

    /// Where the man on `from` arrives by one jump or leap.
    #[inline(always)]
    pub fn hop_targets(&self, view: &View, from: Point) -> Set {
        let mut targets = 0;
        if let Some(jumps) = &self.jumps {
            targets |= jumps.targets(view, from);
        }
        if let Some(leaps) = &self.leaps {
            targets |= leaps.targets(view, from);
        }
        targets
    }

    /// The men that `action` jumps over or leaps on.
    #[inline(always)]
    pub fn hop_victims(&self, view: &View, action: Action) -> Set {
        match &self.jumps {
            Some(jumps) if action.from != NOWHERE && !contains(view.enemy, action.to) => {
                jumps.victims(view, action)
            }
            _ => view.enemy & 1 << action.to,
        }
    }

    /// The men that fall to the man who has arrived on `to`, by every capture but a figure.
    #[inline(always)]
    pub fn arrival_victims(&self, board: &Board, after: &View, to: Point) -> Set {
        let mut victims = 0;
        if let Some(between) = self.between(after) {
            victims |= between.victims(after, to);
        }
        if let Some(sandwich) = &self.sandwich {
            victims |= sandwich.victims(after, to);
        }
        if let Some(two_against_one) = &self.two_against_one {
            victims |= two_against_one.victims(after, to);
        }
        if self.surrounds {
            victims |= surround::victims(board, after);
        }
        victims
    }

    /// The empty points outside which no arrival captures or completes a figure.
    #[inline(always)]
    pub fn chances(&self, board: &Board, view: &View) -> Set {
        let mut chances = 0;
        if let Some(between) = self.between(view) {
            chances |= between.chances(view);
        }
        if let Some(sandwich) = &self.sandwich {
            chances |= sandwich.chances(view);
        }
        if let Some(two_against_one) = &self.two_against_one {
            chances |= two_against_one.chances(view);
        }
        if self.surrounds {
            chances |= surround::chances(board, view);
        }
        if let Some(figures) = &self.figures {
            chances |= figures.gaps(view.own);
        }
        chances & view.empty
    }

    #[inline(always)]
    pub fn completes_figure(&self, after: &View, to: Point) -> bool {
        match &self.figures {
            Some(figures) => figures.is_completed(after, to),
            None => false,
        }
    }

    /// Those of this side's `men` that an enemy figure may take.
    #[inline(always)]
    pub fn exposed(&self, men: Set) -> Set {
        match (&self.figures, self.rules.protection) {
            (None, _) | (_, Protection::Never) => men,
            (Some(figures), protection) => match men & !figures.members(men) {
                0 if protection == Protection::WhileOthersAreLoose => men,
                loose => loose,
            },
        }
    }

    #[inline(always)]
    pub fn between(&self, view: &View) -> Option<&Between> {
        self.between.as_deref().filter(|_| view.total <= self.between_at)
    }
}
