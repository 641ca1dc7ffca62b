//! Counts move sequences, to check and to time move generation.

use super::Stop;
use crate::cpu::Cpu;
use crate::game::Rules;

#[derive(Clone, Copy)]
pub struct Perft<'a> {
    /// A finished game has no moves, so it adds nothing to deeper counts. With this set it counts
    /// once at every deeper depth, as in the tables that count the leaves of the tree.
    pub count_finished: bool,
    pub stop: Stop<'a>,
}

impl Perft<'_> {
    /// The number of move sequences of length `depth`, or `None` if stopped first.
    pub fn count<R: Rules>(&self, cpu: impl Cpu, rules: &R, state: &R::State, depth: u32) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(rules.count_actions(cpu, state).max(self.count_finished.into())),
            _ => self.descend(cpu, rules, state, depth),
        }
    }

    #[inline(always)]
    fn descend<R: Rules>(&self, cpu: impl Cpu, rules: &R, state: &R::State, depth: u32) -> Option<u64> {
        cpu.run(
            #[inline(always)]
            move || {
                let (mut total, least) = (0, u64::from(self.count_finished));
                if depth == 2 {
                    rules.for_each_action(
                        cpu,
                        state,
                        #[inline(always)]
                        |action| {
                            total += rules.count_actions(cpu, &rules.play(cpu, state, action)).max(least);
                        },
                    );
                    return Some(total.max(least));
                }
                let mut is_stopped = (self.stop)();
                rules.for_each_action(
                    cpu,
                    state,
                    #[inline(always)]
                    |action| {
                        if !is_stopped {
                            let below = self.descend(cpu, rules, &rules.play(cpu, state, action), depth - 1);
                            is_stopped = below.is_none();
                            total += below.unwrap_or(0);
                        }
                    },
                );
                (!is_stopped).then_some(total.max(least))
            },
        )
    }
}
