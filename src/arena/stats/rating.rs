//! Ratings for several players: those under which the results are most likely (Bradley and Terry).

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use super::Z;
use super::laplacian::Factors;

/// Strengths are natural logarithms of odds.
const ELO: f64 = 400.0 / LN_10;
const MAX_STEPS: usize = 200;
/// Newton's method may overshoot where results are lopsided, so no difference changes by more in a step.
const LONGEST_STEP: f64 = 2.0;

/// The games between two players.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub players: [usize; 2],
    /// Each one's wins.
    pub wins: [f64; 2],
    pub draws: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rating {
    /// Around a mean of zero in its group, or from the anchor.
    pub elo: f64,
    /// Half the width of the 95% interval of its distance from that mean or the anchor.
    pub error: f64,
    /// Players of different groups are not connected by any games. The largest group is 0.
    pub group: usize,
    /// The games leave its distance from the others open on one side, as when it won them all.
    pub is_open: bool,
}

impl Encounter {
    fn games(&self) -> f64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The first player's expected share.
    fn share(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    /// The variance of its points, if no game were drawn.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let share = self.share(strengths);
        (self.games() * share * (1.0 - share)).max(1e-12)
    }
}

/// Each of `encounters` has games, between two of `count` players.
pub fn ratings(count: usize, encounters: &[Encounter], anchor: Option<usize>) -> Vec<Rating> {
    let circles = circles(count, encounters);
    let mut ratings = vec![Rating::default(); count];
    for (group, (players, encounters)) in
        groups(count, &made_finite(encounters, &circles)).into_iter().enumerate()
    {
        let mut sizes = BTreeMap::new();
        players.iter().for_each(|&player| *sizes.entry(circles[player]).or_insert(0) += 1);
        let anchor = players.iter().position(|&player| Some(player) == anchor);
        let largest = sizes.into_iter().max_by_key(|&(_, size)| size).filter(|&(_, size)| size > 1);
        let settled = anchor.map(|anchor| circles[players[anchor]]).or(largest.map(|(circle, _)| circle));
        for (&player, (elo, error)) in players.iter().zip(fit(players.len(), &encounters, anchor)) {
            ratings[player] = Rating { elo, error, group, is_open: settled != Some(circles[player]) };
        }
    }
    ratings
}

/// Numbers the sets of players within which each has, by way of others, scored against each.
fn circles(count: usize, encounters: &[Encounter]) -> Vec<usize> {
    let mut scored = DiGraph::<(), (), usize>::default();
    (0..count).for_each(|_| _ = scored.add_node(()));
    for Encounter { players, wins, draws } in encounters {
        for own in (0..2).filter(|&own| wins[own] + draws > 0.0) {
            scored.add_edge(NodeIndex::new(players[own]), NodeIndex::new(players[1 - own]), ());
        }
    }
    let mut circles = vec![0; count];
    for (circle, members) in kosaraju_scc(&scored).into_iter().enumerate() {
        members.into_iter().for_each(|member| circles[member.index()] = circle);
    }
    circles
}

/// One circle has won all its games against another, which would put it endlessly far above. So one draw is added
/// between them, shared out over their encounters.
fn made_finite(encounters: &[Encounter], circles: &[usize]) -> Vec<Encounter> {
    let between = |encounter: &Encounter| {
        let [one, other] = encounter.players.map(|player| circles[player]);
        (one != other).then_some([one.min(other), one.max(other)])
    };
    let mut games = BTreeMap::new();
    encounters
        .iter()
        .for_each(|encounter| *games.entry(between(encounter)).or_insert(0.0) += encounter.games());
    let softened = |encounter: &Encounter| match between(encounter) {
        None => *encounter,
        pair => Encounter { draws: encounter.games() / games[&pair], ..*encounter },
    };
    encounters.iter().map(softened).collect()
}

/// The largest first. Each has its players, those with the fewest opponents first, and its encounters by their
/// places there.
fn groups(count: usize, encounters: &[Encounter]) -> Vec<(Vec<usize>, Vec<Encounter>)> {
    let (mut connected, mut opponents) = (UnionFind::new(count), vec![0; count]);
    for &Encounter { players: [one, other], .. } in encounters {
        connected.union(one, other);
        opponents[one] += 1;
        opponents[other] += 1;
    }
    let (roots, mut order) = (connected.into_labeling(), Vec::from_iter(0..count));
    order.sort_by_key(|&player| opponents[player]);
    let (mut groups, mut places) = (BTreeMap::<_, (Vec<_>, Vec<_>)>::new(), vec![0; count]);
    for player in order {
        let (players, _) = groups.entry(roots[player]).or_default();
        places[player] = players.len();
        players.push(player);
    }
    for encounter in encounters {
        let (_, own) = groups.entry(roots[encounter.players[0]]).or_default();
        own.push(Encounter { players: encounter.players.map(|player| places[player]), ..*encounter });
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|(players, _)| std::cmp::Reverse(players.len()));
    groups
}

/// Each player's Elo and its error, in one group.
fn fit(count: usize, encounters: &[Encounter], anchor: Option<usize>) -> Vec<(f64, f64)> {
    let curvature = |strengths: &[f64]| {
        Factors::new(
            count,
            encounters.iter().map(|encounter| (encounter.players, encounter.variance(strengths))),
        )
    };
    let mut strengths = vec![0.0; count];
    let mut factors = curvature(&strengths);
    for _ in 0..MAX_STEPS {
        let mut surplus = vec![0.0; count];
        for encounter @ &Encounter { players: [one, other], wins, draws } in encounters {
            let points = wins[0] + draws / 2.0 - encounter.games() * encounter.share(&strengths);
            (surplus[one], surplus[other]) = (surplus[one] + points, surplus[other] - points);
        }
        let step = factors.solve(surplus);
        let longest = encounters
            .iter()
            .map(|Encounter { players: [one, other], .. }| (step[*one] - step[*other]).abs())
            .fold(0.0, f64::max);
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, step)| *strength += step * (LONGEST_STEP / longest).min(1.0));
        if longest < 1e-5 {
            break;
        }
        factors = curvature(&strengths);
    }
    // Draws make results vary less. One more game that is won and one that is lost keep that above zero.
    let variance = encounters.iter().map(|encounter| encounter.variance(&strengths)).sum::<f64>();
    let drawn = encounters.iter().map(|encounter| encounter.draws / 4.0).sum::<f64>();
    let dispersion = ((variance - drawn).max(0.0) + 0.5) / (variance + 0.5);

    let origin: Vec<_> = (0..count)
        .map(|player| anchor.map_or(1.0 / count as f64, |anchor| f64::from(player == anchor)))
        .collect();
    let at_origin =
        |values: &[f64]| values.iter().zip(&origin).map(|(value, weight)| value * weight).sum::<f64>();
    let (with_origin, alone) = (factors.solve(origin.clone()), factors.inverse_diagonal());
    let (zero, of_origin) = (at_origin(&strengths), at_origin(&with_origin));
    let rated = |player: usize| {
        let variance = (alone[player] - 2.0 * with_origin[player] + of_origin).max(0.0);
        (ELO * (strengths[player] - zero), ELO * Z * (dispersion * variance).sqrt())
    };
    (0..count).map(rated).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::super::share_of;
    use super::*;

    const TRUTH: [f64; 4] = [150.0, 50.0, 0.0, -200.0];
    const PAIRINGS: [[usize; 2]; 6] = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];

    fn met(players: [usize; 2], [won, draws, lost]: [f64; 3]) -> Encounter {
        Encounter { players, wins: [won, lost], draws }
    }

    #[test]
    fn known_ratings_come_back_from_a_round_robin_and_a_gauntlet() {
        for pairings in [&PAIRINGS[..], &PAIRINGS[..3]] {
            let expected = |&[one, other]: &[usize; 2]| {
                let share = share_of(TRUTH[one] - TRUTH[other]);
                met([one, other], [1e6 * share, 0.0, 1e6 * (1.0 - share)])
            };
            let found = ratings(4, &Vec::from_iter(pairings.iter().map(expected)), None);
            assert!(
                found
                    .iter()
                    .zip(TRUTH)
                    .all(|(found, truth)| (found.elo - truth).abs() < 0.01 && !found.is_open),
                "{found:?}"
            );
        }
    }

    #[test]
    fn perfect_scores_stay_finite_and_players_who_never_met_are_not_compared() {
        let games =
            [met([0, 1], [10.0, 0.0, 0.0]), met([1, 2], [1.0, 0.0, 1.0]), met([3, 4], [0.0, 1.0, 0.0])];
        let found = ratings(6, &games, None);
        assert!((found[0].elo - found[1].elo - 400.0 * 21f64.log10()).abs() < 0.01);
        assert!(found.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()));
        assert_eq!(
            Vec::from_iter(found.iter().map(|rating| (rating.group, rating.is_open))),
            [(0, true), (0, false), (0, false), (1, false), (1, false), (2, true)]
        );
    }

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_truth() {
        let (random, mut held) = (&mut Pcg64::seed_from_u64(1), 0);
        for run in 0..2000 {
            let play = |[one, other]: [usize; 2]| {
                let (share, mut results) = (share_of(TRUTH[one] - TRUTH[other]), [0.0; 3]);
                for _ in 0..100 {
                    let luck = random.random::<f64>() - share;
                    results[usize::from(luck > -0.1) + usize::from(luck > 0.1)] += 1.0;
                }
                met([one, other], results)
            };
            // Player 2 is at the mean.
            let found = ratings(4, &PAIRINGS.map(play), (run % 2 == 0).then_some(2));
            held += usize::from((found[3].elo - TRUTH[3]).abs() < found[3].error);
        }
        assert!((1870..1930).contains(&held), "{held}");
    }
}
