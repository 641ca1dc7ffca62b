//! The order in which a node tries its actions.

use super::Selectivity;
use super::task::{Kind, Task};
use super::worker::{Aborted, Mode, Node, Ranked, Worker};
use crate::game::{Cpu, Game, Score, UNIT};

/// A preview need not tell apart scores that lie further than this outside the window.
const PREVIEW_MARGIN: Score = 8 * UNIT;

/// What it adds to an action's rank to seem `lead` above `alpha`. A lead that is safe gains less by growing.
#[inline(always)]
fn promise(lead: Score) -> i32 {
    lead / 2 + lead.min(16 * UNIT) * 3 / 4
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub fn generate(&mut self, state: &G::State, ply: usize) {
        let actions = &mut self.memory.frames[ply].actions;
        actions.clear();
        self.game.for_each_action(
            self.cpu,
            state,
            #[inline(always)]
            |action| {
                actions.push(Ranked { action, index: actions.len() as u16, rank: 0 });
            },
        );
        if ply == 0 {
            actions.retain(|ranked| !self.excluded.contains(&ranked.action));
        }
    }

    /// Puts first the action that was best when this node was last searched, if there is one.
    #[inline(always)]
    pub fn bring_to_front(&mut self, ply: usize, hint: Option<u16>) -> bool {
        let actions = &mut self.memory.frames[ply].actions;
        let place = match ply {
            0 => actions.iter().position(|ranked| {
                self.root_first.map_or(Some(ranked.index) == hint, |first| first == ranked.action)
            }),
            _ => hint.map(usize::from).filter(|&place| place < actions.len()),
        };
        place.inspect(|&place| actions.swap(0, place)).is_some()
    }

    /// Ranks the actions from `first` on.
    #[inline(always)]
    pub fn rank_actions(&mut self, node: &Node<G>, task: Task, first: usize) -> Result<(), Aborted> {
        let Some(preview_depth) =
            self.game.preview_depth(self.cpu, &node.state, &node.features, task.alpha, task.depth)
        else {
            let memory = &mut *self.memory;
            for ranked in &mut memory.frames[task.ply].actions[first..] {
                let bonus =
                    memory.history.bonus(task.ply, ranked.action, self.game.history_slot(ranked.action));
                ranked.rank = self.game.rank_action(&node.state, ranked.action) + bonus;
            }
            return Ok(());
        };
        let count = self.memory.frames[task.ply].actions.len();
        let mut top = i32::MIN;
        self.nodes += (count - first) as u64;
        for place in first..count {
            let child = self.child(node, self.memory.frames[task.ply].actions[place].action);
            let lead = -self.game.evaluate(self.cpu, &child.state, &child.features) - task.alpha;
            // A preview replaces the promise, but the glance keeps a say.
            let rank = self.game.rank_child(self.cpu, &child.state, task.depth) + promise(lead) + lead / 4;
            self.memory.frames[task.ply].actions[place].rank = rank;
            top = top.max(rank);
        }
        if preview_depth > 0 {
            let hopeless = top - (8 + 2 * preview_depth) * UNIT;
            for place in first..count {
                let Ranked { action, rank, .. } = self.memory.frames[task.ply].actions[place];
                let change = if rank < hopeless {
                    -64 * UNIT
                } else {
                    self.preview(node, task, action, preview_depth)?
                };
                self.memory.frames[task.ply].actions[place].rank += change;
            }
        }
        Ok(())
    }

    /// How a search of `depth` changes the rank that the evaluation gave `action`.
    #[inline(always)]
    fn preview(&mut self, node: &Node<G>, task: Task, action: G::Action, depth: i32) -> Result<i32, Aborted> {
        let child = self.child(node, action);
        let glance = -self.game.evaluate(self.cpu, &child.state, &child.features);
        let (alpha, beta) = (task.alpha - PREVIEW_MARGIN, task.beta.max(glance) + PREVIEW_MARGIN);
        let score =
            -self.scout(&child, Task { alpha, beta, depth, kind: Kind::Principal, ..task }.reply(0))?;
        Ok(promise(score - task.alpha) - promise(glance - task.alpha))
    }

    /// A quick search whose score only steers the real one.
    #[inline(always)]
    pub fn scout(&mut self, node: &Node<G>, task: Task) -> Result<Score, Aborted> {
        let mode = self.mode;
        self.mode = Mode { selectivity: Selectivity::Percent73, scouting: true, ..mode };
        let score = self.search(node, task);
        self.mode = mode;
        score
    }

    /// The action to try as the `number`th. Most nodes try few, so the list is never sorted whole.
    #[inline(always)]
    pub fn pick(&mut self, ply: usize, number: usize, by_rank: bool) -> Ranked<G::Action> {
        let rest = &mut self.memory.frames[ply].actions[number..];
        if by_rank {
            let (mut top, mut top_rank) = (0, i32::MIN);
            for (place, ranked) in rest.iter().enumerate() {
                (top, top_rank) = std::hint::select_unpredictable(
                    ranked.rank > top_rank,
                    (place, ranked.rank),
                    (top, top_rank),
                );
            }
            rest.swap(0, top);
        }
        rest[0]
    }

    /// Notes that the `number`th action tried caused a cut-off.
    #[inline(always)]
    pub fn remember_cut(&mut self, task: Task, number: usize) {
        let memory = &mut *self.memory;
        let actions = &memory.frames[task.ply].actions;
        for failed in &actions[..number] {
            memory.history.punish(task.ply, self.game.history_slot(failed.action), task.depth);
        }
        let action = actions[number].action;
        memory.history.reward(task.ply, action, self.game.history_slot(action), task.depth);
    }
}
