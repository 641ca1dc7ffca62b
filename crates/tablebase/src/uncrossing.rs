//! Taking back the crossings of a circle, with no knowledge of the rules.
//!
//! Seeding plays every crossing once, and notes which points it changes and what always stands around them.
//! Those notes name the few positions from which one can have come. The move generator then says how many
//! moves of each really lead here, so the counts stay exact.

use hashbrown::HashMap;
use qiju_core::cpu::Cpu;
use qiju_core::folk::{Actions, Folk, Set, points};
use qiju_core::game::Position;

use super::bits::Symmetry;
use super::circle::Member;
use super::layer::Target;
use super::value::Value;

/// The men of the side that moves, and then the enemy's.
type Men = [Set; 2];
/// Points that hold the mover's men, the enemy's, and none.
type Scene = [Set; 3];

/// What a move does to the men.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Effect {
    crossing: usize,
    flipped: Men,
    /// Those of the mover's flipped points that are now his: it tells a move from its reverse.
    gained: Set,
}

/// The crossings of one member: for each effect, what stood after every move that had it.
#[derive(Default)]
pub struct Notes(HashMap<Effect, Scene>);

/// The men of `position`, for the side that has just moved.
#[inline(always)]
fn scene(position: &Position) -> Scene {
    let [own, enemy] = [!position.turn, position.turn].map(|side| position.men[side.index()] as Set);
    [own, enemy, !(own | enemy)]
}

impl Notes {
    #[inline(always)]
    pub fn add(&mut self, crossing: usize, before: &Position, after: &Position) {
        let ([enemy_before, own_before, _], scene) = (scene(before), scene(after));
        let flipped = [own_before ^ scene[0], enemy_before ^ scene[1]];
        self.narrow(Effect { crossing, flipped, gained: flipped[0] & scene[0] }, scene);
    }

    #[inline(always)]
    fn narrow(&mut self, effect: Effect, scene: Scene) {
        let always = self.0.entry(effect).or_insert(scene);
        *always = std::array::from_fn(|part| always[part] & scene[part]);
    }

    pub fn merged(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(effect, scene)| self.narrow(effect, scene));
        self
    }

    /// Only one of the positions that are equal by symmetry was seen.
    fn with_images(&self, symmetries: &[Symmetry]) -> Self {
        let mut images = Self::default();
        for ((&Effect { crossing, flipped, gained }, scene), symmetry) in
            self.0.iter().flat_map(|note| symmetries.iter().map(move |symmetry| (note, symmetry)))
        {
            let image = |set| symmetry.forth.of(set);
            images.narrow(
                Effect { crossing, flipped: flipped.map(image), gained: image(gained) },
                scene.map(image),
            );
        }
        images
    }
}

struct Change {
    always: Scene,
    flipped: Men,
    /// The member whose move it is.
    origin: usize,
}

/// The changes that give the mover the same points.
struct Gain {
    gained: Set,
    changes: Vec<Change>,
}

/// By the lowest point gained; the last list is for none.
type Gains = [Vec<Gain>; Set::BITS as usize + 1];

/// The crossings into each member.
pub struct Uncrossing<'a> {
    game: &'a Folk,
    members: &'a [Member<'a>],
    gains: Vec<Gains>,
}

/// One thread's room.
#[derive(Default)]
pub struct Room {
    /// Each is a member and one of its cells.
    origins: Vec<(usize, usize)>,
    actions: Actions,
}

impl<'a> Uncrossing<'a> {
    /// `notes` are those of each member.
    pub fn new(game: &'a Folk, members: &'a [Member<'a>], notes: &[Notes]) -> Self {
        let mut changes: HashMap<_, Vec<_>> = HashMap::new();
        for (origin, (member, notes)) in members.iter().zip(notes).enumerate() {
            for (Effect { crossing, flipped, gained }, always) in
                notes.with_images(&member.listing.index.symmetries).0
            {
                let key = (member.crossings[crossing].member, gained);
                changes.entry(key).or_default().push(Change { always, flipped, origin });
            }
        }
        let mut gains: Vec<Gains> = members.iter().map(|_| std::array::from_fn(|_| Vec::new())).collect();
        for ((member, gained), changes) in changes {
            gains[member][gained.trailing_zeros() as usize].push(Gain { gained, changes });
        }
        Self { game, members, gains }
    }

    pub fn leads_to(&self, member: usize) -> bool {
        self.gains[member].iter().any(|gains| !gains.is_empty())
    }

    /// Tells the open positions that cross to `cell` of `member` that this is worth `value` to them.
    #[inline(always)]
    pub fn take_back(
        &self,
        cpu: impl Cpu,
        (member, cell): (usize, usize),
        value: Value,
        targets: &[Target],
        room: &mut Room,
    ) {
        let (Room { origins, actions }, reached) = (room, &self.members[member]);
        self.list_origins(cpu, member, &reached.listing.position_of(cpu, cell, reached.slice.turn), origins);
        origins.retain(|&(origin, cell)| targets[origin].is_open(cell));
        origins.sort_unstable();
        origins.dedup();
        for &(number, earlier) in &*origins {
            let origin = &self.members[number];
            let position = origin.listing.position_of(cpu, earlier, origin.slice.turn);
            self.game.for_each_exit(
                cpu,
                &position,
                origin.twin.is_none(),
                actions,
                #[inline(always)]
                |next| {
                    if let Some(crossing) = origin.crossing_to(next).map(|number| origin.crossings[number])
                        && crossing.member == member
                        && reached.listing.index.locate(cpu, next, crossing.is_recoloured) == cell
                    {
                        targets[number].learn(earlier / origin.listing.index.columns, &[earlier], value);
                    }
                },
            );
        }
    }

    /// Every cell with a crossing to `after`, and a few without.
    #[inline(always)]
    fn list_origins(
        &self,
        cpu: impl Cpu,
        member: usize,
        after: &Position,
        origins: &mut Vec<(usize, usize)>,
    ) {
        let [own, enemy, empty] = scene(after);
        origins.clear();
        for lowest in points(own).map(usize::from).chain([Set::BITS as usize]) {
            for gain in self.gains[member][lowest].iter().filter(|gain| gain.gained & !own == 0) {
                for &Change { always, flipped, origin } in &gain.changes {
                    if always[0] & !own | always[1] & !enemy | always[2] & !empty != 0 {
                        continue;
                    }
                    let (Member { slice, listing, .. }, mut before) = (&self.members[origin], *after);
                    before.men[slice.turn.index()] = (own ^ flipped[0]).into();
                    before.men[(!slice.turn).index()] = (enemy ^ flipped[1]).into();
                    listing.index.for_each_image(cpu, &before, |cell| origins.push((origin, cell)));
                }
            }
        }
    }
}
