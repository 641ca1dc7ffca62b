//! Which slices a build must solve, and what that will take.

use std::collections::HashSet;
use std::path::Path;

use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules, Side};
use qiju_core::search::Stop;

use super::{Metric, Recipe, Slice, Step, TableError, Tables, Unit};

const MAX_SLICES: usize = 50_000;

/// The positions that a build is for. It also solves all that they lead to.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// The start, and unless men change sides, every endgame.
    Whole,
    /// At most that many Black and White men. Short of the whole game, that leaves out hands and stacks.
    Pieces([u8; 2]),
    From(Position),
    /// The unit of this slice and nothing more: the tables that it needs must be there.
    Unit(Slice),
}

impl Scope {
    /// Each side's fewest men in a game that goes on, and its most.
    pub fn limits(game: &Folk) -> [[u8; 2]; 2] {
        let most = Slice::of(&game.spec().start).men();
        let can_lose_men = |side: Side| game.may_take(!side, 1) || game.may_take(!side, 2);
        [Side::BOTH.map(|side| if can_lose_men(side) { game.least(side) } else { most[side.index()] }), most]
    }

    /// Ever larger piece counts up to `most`, each with one more for the side that has fewer.
    pub fn endgames(game: &Folk, most: [u8; 2]) -> impl Iterator<Item = [u8; 2]> {
        let [fewest, all] = Self::limits(game);
        let most = [0, 1].map(|side| most[side].min(all[side]));
        std::iter::successors(Some(fewest), move |&pieces| {
            let side = (0..2).filter(|&side| pieces[side] < most[side]).min_by_key(|&side| pieces[side])?;
            Some([0, 1].map(|other| pieces[other] + u8::from(other == side)))
        })
    }

    /// False if the slice needs no table, or has more of something than the game does.
    pub fn may_hold(game: &Folk, slice: Slice) -> bool {
        let start = Slice::of(&game.spec().start);
        let (men, most) = (slice.men().map(u16::from), start.men().map(u16::from));
        let recruits =
            |side: usize| most[1 - side].saturating_sub(men[1 - side]) * u16::from(game.has_conversions());
        (0..2).all(|side| men[side] <= most[side] + recruits(side) && slice.hands[side] <= start.hands[side])
            && slice.quiet_plies <= game.quiet_limit().unwrap_or(0)
            && !slice.is_over(game)
            && slice.positions(game) > 0.0
    }

    fn roots(self, game: &Folk) -> Vec<Slice> {
        let [fewest, all] = Self::limits(game);
        let most = match self {
            Scope::From(position) => return vec![Slice::of(&position)],
            Scope::Unit(slice) => return vec![slice],
            Scope::Pieces(most) => [most[0].min(all[0]), most[1].min(all[1])],
            Scope::Whole if game.has_conversions() => return vec![Slice::of(&game.spec().start)],
            Scope::Whole => all,
        };
        let pairs =
            (fewest[0]..=most[0]).flat_map(|black| (fewest[1]..=most[1]).map(move |white| [black, white]));
        let endgames = pairs.flat_map(|lone| Side::BOTH.map(|turn| Slice { lone, turn, ..Slice::default() }));
        endgames.chain((most == all).then(|| Slice::of(&game.spec().start))).collect()
    }
}

/// The bytes that a build may use.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub memory: f64,
    pub disk: f64,
}

impl Room {
    /// What this machine has free; no limit where it does not say. `folder` need not exist yet.
    pub fn free(folder: Option<&Path>) -> Self {
        let [_, memory] = qiju_files::memory::total_and_free();
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        let disk =
            folder.and_then(|folder| folder.ancestors().find_map(|path| fs4::available_space(path).ok()));
        let bytes = |known: Option<u64>| known.map_or(f64::INFINITY, |bytes| bytes as f64);
        Self { memory: bytes(memory), disk: bytes(disk) }
    }
}

/// All figures but `positions` are estimates, and cover only what is still to build.
#[derive(Debug, Default)]
pub struct Plan {
    pub recipe: Recipe,
    /// In the order of solving.
    pub steps: Vec<Step>,
    /// The units of the scope that have their tables, in the same order.
    pub built: Vec<Unit>,
    /// In the whole scope, with no reduction by symmetry.
    pub positions: f64,
    pub memory: f64,
    /// The files, and the most that any step needs beside them.
    pub disk: f64,
    pub core_seconds: f64,
    scratch: f64,
}

impl Plan {
    /// Gives up as soon as the work is known to exceed `max_core_seconds`.
    pub fn new(
        tables: &Tables,
        recipe: Recipe,
        scope: Scope,
        max_core_seconds: f64,
    ) -> Result<Self, TableError> {
        Self::unless_stopped(tables, recipe, scope, max_core_seconds, &|| false)
    }

    pub fn unless_stopped(
        tables: &Tables,
        recipe: Recipe,
        scope: Scope,
        max_core_seconds: f64,
        stop: Stop,
    ) -> Result<Self, TableError> {
        let game = tables.game();
        let (mut plan, mut seen, mut waiting) =
            (Self { recipe, ..Self::default() }, HashSet::new(), scope.roots(game));
        waiting.retain(|slice| !slice.is_over(game) && slice.positions(game) > 0.0);
        while let Some(slice) = waiting.pop() {
            if seen.contains(&slice.stored(game)) {
                continue;
            }
            if stop() {
                return Err(TableError::Stopped);
            }
            let unit = Unit::of(game, slice);
            seen.extend(unit.slices.iter().copied());
            if !matches!(scope, Scope::Unit(_)) {
                waiting.extend(&unit.needs);
            }
            plan.add(tables, unit)?;
            if plan.steps.len() + plan.built.len() > MAX_SLICES {
                return Err(TableError::TooLarge(format!("more than {MAX_SLICES} slices")));
            }
            if plan.core_seconds > max_core_seconds {
                return Err(TableError::TooLarge(format!("more than {max_core_seconds} s of work")));
            }
        }
        plan.steps.sort_by_key(|step| step.unit.name().order());
        plan.built.sort_by_key(|unit| unit.name().order());
        Ok(plan)
    }

    fn add(&mut self, tables: &Tables, unit: Unit) -> Result<(), TableError> {
        let colourings = if tables.game().treats_sides_alike() { 2.0 } else { 1.0 };
        self.positions +=
            colourings * unit.slices.iter().map(|slice| slice.positions(tables.game())).sum::<f64>();
        let metric = self.recipe.metric;
        if unit.slices.iter().all(|&slice| tables.table(slice).is_some_and(|table| table.metric >= metric)) {
            self.built.push(unit);
            return Ok(());
        }
        if metric == Metric::Wdl
            && !self.recipe.sweeps(tables.game(), &unit.name().with_twin(tables.game()), metric)
        {
            let is_left_at_once = unit.name() == Slice::of(&tables.game().spec().start).stored(tables.game())
                && !unit.name().is_cyclic(tables.game());
            return if is_left_at_once { Ok(()) } else { Err(TableError::NoSweep(unit.name())) };
        }
        let step = Step::new(tables, self.recipe, unit);
        self.memory = self.memory.max(step.memory);
        self.disk += step.disk + (step.scratch - self.scratch).max(0.0);
        self.scratch = self.scratch.max(step.scratch);
        self.core_seconds += step.core_seconds;
        self.steps.push(step);
        Ok(())
    }

    pub fn values(&self) -> f64 {
        self.steps.iter().map(|step| step.values).sum()
    }

    pub fn fits(&self, room: Room) -> bool {
        self.memory <= room.memory
            && self.disk <= room.disk
            && !self.steps.iter().any(|step| step.has_too_many_frames)
    }

    /// The largest of [`Scope::endgames`] that fits.
    pub fn pieces_that_fit(tables: &Tables, recipe: Recipe, most: [u8; 2], room: Room) -> Option<[u8; 2]> {
        let fits = |&pieces: &[u8; 2]| {
            Self::new(tables, recipe, Scope::Pieces(pieces), f64::INFINITY).is_ok_and(|plan| plan.fits(room))
        };
        Scope::endgames(tables.game(), most).take_while(fits).last()
    }
}
