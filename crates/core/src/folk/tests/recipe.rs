//! Random game files, which mix every mechanism with every board.

use std::collections::BTreeMap;
use std::fmt::Write;

use qiju_core::folk::{Folk, built_in};
use qiju_core::game::{Place, Side};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// What a file says, as plain data.
#[derive(Debug)]
pub struct Recipe {
    /// A ring ends where it starts.
    pub lines: Vec<Vec<Place>>,
    pub first: Side,
    pub moves_first: Option<Side>,
    pub quiet_limit: Option<u16>,
    pub draw_when_full: bool,
    pub sides: [SideRecipe; 2],
}

#[derive(Debug, Default)]
pub struct SideRecipe {
    pub start: Vec<(Place, u8)>,
    pub hand: u8,
    pub places_per_turn: u8,
    pub least: u8,
    pub never: Vec<&'static str>,
    pub fly_at: Option<u8>,
    pub captures: Vec<&'static str>,
    pub jumps: u8,
    pub protection: &'static str,
    pub no_move: &'static str,
    switches: BTreeMap<&'static str, bool>,
    regions: BTreeMap<&'static str, Vec<Place>>,
    lists: BTreeMap<&'static str, Vec<Vec<Place>>>,
}

/// What chance may bring about, and a file may not.
const UNPLAYABLE: [&str; 4] =
    ["but has no move", "`exact_figures`", "figures on any point", "without stacks"];

/// The first `count` generated games, always the same.
pub fn generated(count: usize) -> Vec<(Recipe, Folk)> {
    let mut boards: Vec<_> = built_in().take(17).map(|game| game.lines()).collect();
    boards.extend([
        grid(8, 8, false),
        grid(8, 8, true),
        grid(4, 4, true),
        grid(6, 3, true),
        grid(3, 2, false),
    ]);
    let games = (0..).filter_map(|seed| {
        let mut rng = Pcg64::seed_from_u64(seed);
        let recipe = Recipe::random(boards.choose(&mut rng).unwrap().clone(), &mut rng);
        match Folk::from_toml(&recipe.to_toml(seed)) {
            Ok(game) => Some((recipe, game)),
            Err(error) if UNPLAYABLE.iter().any(|cause| error.to_string().contains(cause)) => None,
            Err(error) => panic!("{error}\n{}", recipe.to_toml(seed)),
        }
    });
    games.take(count).collect()
}

fn grid(width: u8, height: u8, has_diagonals: bool) -> Vec<Vec<Place>> {
    let places = || (0..height).flat_map(|row| (0..width).map(move |column| Place { column, row }));
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().take(if has_diagonals { 4 } else { 2 });
    let lines = directions.flat_map(|(across, down)| {
        let level = move |place: &Place| across * i32::from(place.column) + down * i32::from(place.row);
        (-16..16).map(move |wanted| places().filter(|place| level(place) == wanted).collect::<Vec<_>>())
    });
    lines.filter(|line| line.len() > 1).collect()
}

impl Recipe {
    fn random(lines: Vec<Vec<Place>>, rng: &mut Pcg64) -> Self {
        let mut free = places_on(&lines);
        free.shuffle(rng);
        let most = free.len() * 2 / 5;
        let hands = Side::BOTH.map(|_| if rng.random_bool(0.4) { rng.random_range(1..6) } else { 0 });
        let mut sides =
            Side::BOTH.map(|side| SideRecipe::men(side, hands[side.index()], &mut free, most, rng));
        for (recipe, enemy_hand) in sides.iter_mut().zip([hands[1], hands[0]]) {
            recipe.add_endings(&lines, &free, rng);
            recipe.add_captures(&lines, rng);
            recipe.add_moving(&lines, rng);
            recipe.add_placing(&lines, enemy_hand, rng);
        }
        Self {
            sides,
            first: *Side::BOTH.choose(rng).unwrap(),
            moves_first: Side::BOTH.choose(rng).copied().filter(|_| hands != [0; 2] && rng.random_bool(0.4)),
            quiet_limit: rng.random_bool(0.3).then(|| rng.random_range(1..12)),
            draw_when_full: rng.random(),
            lines,
        }
    }

    fn to_toml(&self, seed: u64) -> String {
        let mut text = format!("id = \"generated-{seed}\"\nfirst = \"{}\"\n", self.first);
        text.extend(self.quiet_limit.map(|plies| format!("quiet_limit = {plies}\n")));
        text.extend(self.moves_first.map(|side| format!("moves_first = \"{side}\"\n")));
        writeln!(text, "draw_when_full = {}", self.draw_when_full).unwrap();
        writeln!(text, "[board]\nlines = {:?}", lists(&self.lines)).unwrap();
        for (side, recipe) in Side::BOTH.into_iter().zip(&self.sides) {
            writeln!(text, "[{side}]\n{}", recipe.to_toml()).unwrap();
        }
        text
    }
}

impl SideRecipe {
    pub fn has(&self, switch: &str) -> bool {
        self.switches[switch]
    }

    pub fn region(&self, key: &str) -> &[Place] {
        &self.regions[key]
    }

    pub fn list(&self, key: &str) -> &[Vec<Place>] {
        &self.lists[key]
    }

    fn switch(&mut self, key: &'static str, is_allowed: bool, chance: f64, rng: &mut Pcg64) {
        self.switches.insert(key, is_allowed && rng.random_bool(chance));
    }

    fn total(&self) -> u8 {
        self.hand + self.start.iter().map(|(_, height)| height).sum::<u8>()
    }

    fn men(side: Side, hand: u8, free: &mut Vec<Place>, most: usize, rng: &mut Pcg64) -> Self {
        let standing = free.split_off(free.len() - rng.random_range(usize::from(hand == 0)..=most));
        let tallest = if side == Side::White && rng.random_bool(0.25) { 4 } else { 1 };
        let start = standing.into_iter().map(|place| (place, rng.random_range(1..=tallest))).collect();
        Self { start, hand, ..Self::default() }
    }

    fn add_endings(&mut self, lines: &[Vec<Place>], free: &[Place], rng: &mut Pcg64) {
        self.least = if rng.random() { 1 } else { rng.random_range(1..=self.total().min(3)) };
        self.no_move = ["loses", "loses", "draws", "passes", "passes"].choose(rng).unwrap();
        self.regions.insert("goal", some(free, 2, 0.1, rng));
        self.regions.insert("fill", some(free, 2, 0.15, rng));
        let trap = some(&places_on(lines), 12, 0.2, rng);
        self.regions.insert("gate", some(free, usize::from(!trap.is_empty()), 0.4, rng));
        self.regions.insert("trap", trap);
        let mut figures = some(&beginnings(lines, rng), 4, 0.2, rng);
        figures.retain(|figure| figure.iter().any(|place| free.contains(place)));
        self.lists.insert("win_figures", figures);
    }

    fn add_captures(&mut self, lines: &[Vec<Place>], rng: &mut Pcg64) {
        let hops = ["jump", "leap", "vault"];
        let mut captures =
            [&hops[..], &["between", "sandwich", "two-against-one", "surround", "figure"]].concat();
        captures.retain(|&capture| {
            rng.random_bool(if ["vault", "surround"].contains(&capture) { 0.15 } else { 0.3 })
        });
        if captures.contains(&"figure") {
            captures.retain(|capture| !hops.contains(capture));
        }
        let (has, is_captor) = (|capture| captures.contains(&capture), !captures.is_empty());
        self.jumps = if has("jump") { *[1, 2, 3, 6, 40].choose(rng).unwrap() } else { 1 };
        self.switch("full_chains", self.jumps > 1, 0.4, rng);
        self.switch("long_jumps", has("jump"), 0.3, rng);
        self.switch("jumps_any_way", has("jump"), 0.3, rng);
        self.switch("exact_figures", has("figure") || !self.list("win_figures").is_empty(), 0.3, rng);
        self.switch("long_sandwich", has("sandwich"), 0.4, rng);
        self.switch("line_of_four", has("two-against-one"), 0.5, rng);
        self.switch("last_man_carries", self.least == 1, 0.5, rng);
        self.switch("victim_per_figure", has("figure"), 0.4, rng);
        self.switch("must_capture", is_captor, 0.25, rng);
        self.switch("converts", is_captor && !has("leap") && !has("vault"), 0.25, rng);
        let takes_many = self.has("long_sandwich") || self.has("victim_per_figure") || has("surround");
        self.switch("one_capture", is_captor && !takes_many && !hops.into_iter().any(has), 0.4, rng);
        for (key, capture) in [("sandwich_lines", "sandwich"), ("between_lines", "between")] {
            let runs = some(&beginnings(lines, rng), if has(capture) { lines.len() } else { 0 }, 0.3, rng);
            self.lists.insert(key, runs);
        }
        self.lists.insert("figures", if has("figure") { beginnings(lines, rng) } else { vec![] });
        self.protection =
            if has("figure") { ["false", "true", "'always'"].choose(rng).unwrap() } else { "false" };
        self.captures = captures;
    }

    fn add_moving(&mut self, lines: &[Vec<Place>], rng: &mut Pcg64) {
        self.never = ["up", "down", "left", "right"].into_iter().filter(|_| rng.random_bool(0.08)).collect();
        self.fly_at = rng.random_bool(0.2).then(|| rng.random_range(self.least..=self.total().min(4)));
        self.switch("flights", true, 0.2, rng);
        self.switch("slides", true, 0.2, rng);
        self.lists.insert("one_way", some(&beginnings(lines, rng), 4, 0.15, rng));
        self.regions.insert("entry_beside_enemy", some(&places_on(lines), 4, 0.15, rng));
    }

    fn add_placing(&mut self, lines: &[Vec<Place>], enemy_hand: u8, rng: &mut Pcg64) {
        let places = self.hand > 0;
        self.places_per_turn = if places && rng.random_bool(0.2) { rng.random_range(2..=3) } else { 1 };
        for key in ["no_placing", "no_first_placing"] {
            self.regions.insert(key, some(&places_on(lines), if places { 4 } else { 0 }, 0.2, rng));
        }
        self.switch("waits", enemy_hand > 0, 0.25, rng);
        self.switch("moves_while_placing", places, 0.25, rng);
        let is_captor = places && !self.captures.is_empty();
        let builds = places && self.list("figures").len() + self.list("win_figures").len() > 0;
        self.switches.insert("captures_while_placing", !(is_captor && rng.random_bool(0.25)));
        self.switches.insert("figures_while_placing", !(builds && rng.random_bool(0.25)));
        let empties = is_captor && self.has("captures_while_placing") && !self.has("converts");
        self.switch("pressing", empties, 0.5, rng);
    }

    fn to_toml(&self) -> String {
        let start: String = self.start.iter().map(|(place, height)| format!("{place}*{height} ")).collect();
        let mut keys = vec![
            format!("start = {start:?}\nhand = {}\nplaces_per_turn = {}", self.hand, self.places_per_turn),
            format!("least = {}\nnever = {:?}\nno_move = {:?}", self.least, self.never, self.no_move),
            format!(
                "captures = {:?}\njumps = {}\nprotection = {}",
                self.captures, self.jumps, self.protection
            ),
        ];
        keys.extend(self.fly_at.map(|men| format!("fly_at = {men}")));
        keys.extend(self.switches.iter().map(|(key, is_on)| format!("{key} = {is_on}")));
        keys.extend(self.regions.iter().map(|(key, places)| format!("{key} = {:?}", list(places))));
        keys.extend(self.lists.iter().map(|(key, runs)| format!("{key} = {:?}", lists(runs))));
        keys.join("\n")
    }
}

/// With that chance up to `most` of the items, and otherwise none.
fn some<T: Clone>(items: &[T], most: usize, chance: f64, rng: &mut Pcg64) -> Vec<T> {
    let count = if rng.random_bool(chance) { most } else { 0 };
    items.sample(rng, count).cloned().collect()
}

/// The first few places of each line.
fn beginnings(lines: &[Vec<Place>], rng: &mut Pcg64) -> Vec<Vec<Place>> {
    lines.iter().map(|line| line.iter().copied().take(rng.random_range(2..=4)).collect()).collect()
}

fn places_on(lines: &[Vec<Place>]) -> Vec<Place> {
    let mut places = lines.concat();
    places.sort_by_key(|place| (place.row, place.column));
    places.dedup();
    places
}

fn list(places: &[Place]) -> String {
    places.iter().map(|place| format!("{place} ")).collect()
}

fn lists(lists: &[Vec<Place>]) -> Vec<String> {
    lists.iter().map(|places| list(places)).collect()
}
