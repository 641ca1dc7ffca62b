use std::collections::BTreeSet;

use super::{Board, Plain};
use crate::game::{Point, Side};

type Victims = Vec<Point>;

impl Plain<'_> {
    /// Who falls anyway to the man who has arrived on `to`, and the further victims that he chooses between.
    pub(super) fn captures(&self, board: &Board, side: Side, to: Point, men: u8) -> (Victims, Vec<Victims>) {
        let (rules, offers) = (self.rules(side), self.offers(board, side, to, men));
        let figures = self.figures_on(board, side, to);
        let most = if rules.has("victim_per_figure") { figures } else { figures.min(1) };
        let mut choices = self.victims_in_turn(board, !side, &[], most);
        let mut fallen = offers.concat();
        if rules.has("one_capture") && !offers.is_empty() {
            fallen.clear();
            choices.retain(|choice| !choice.is_empty());
            choices.extend(offers);
        }
        choices.iter_mut().for_each(|choice| choice.sort());
        (fallen, BTreeSet::from_iter(choices).into_iter().collect())
    }

    /// Each capture that is not by a figure.
    fn offers(&self, board: &Board, side: Side, to: Point, men: u8) -> Vec<Victims> {
        let rules = self.rules(side);
        let has = |capture| rules.captures.contains(&capture);
        let is_along = |key, run: &[Point]| {
            let mut lines = rules.list(key).iter().map(|line| self.points(line));
            rules.list(key).is_empty() || lines.any(|line| run.iter().all(|point| line.contains(point)))
        };
        let (own, enemy, mut offers) = (Some(side), Some(!side), Vec::new());
        let triples = self.runs.values().flatten().filter(|(run, _)| run.len() == 3 && run.contains(&to));
        for (run, line) in triples {
            let owners = [0, 1, 2].map(|index| board.owner(run[index]));
            let carries = has("between") || rules.has("last_man_carries") && men == 1;
            if carries && owners == [enemy, own, enemy] && is_along("between_lines", run) {
                offers.push(vec![run[0], run[2]]);
            }
            if has("two-against-one") && owners == [own, own, enemy] {
                let held =
                    BTreeSet::from_iter(self.lines[*line].iter().filter(|&&p| board.owner(p).is_some()));
                if held.len() == 3 || rules.has("line_of_four") && held.len() == 4 {
                    offers.push(vec![run[2]]);
                }
            }
        }
        for run in self.runs_from(to).filter(|run| has("sandwich") && is_along("sandwich_lines", run)) {
            let (inside, friend) = run[1..].split_at(run.len() - 2);
            let is_short_enough = inside.len() == 1 || rules.has("long_sandwich");
            if is_short_enough && board.holds(!side, inside) && board.holds(side, friend) {
                offers.push(inside.to_vec());
            }
        }
        let surrounded = board.men(!side).into_iter().filter(|_| has("surround"));
        offers.extend(surrounded.filter(|&man| !self.breathes(board, man, &mut vec![])).map(|man| vec![man]));
        offers
    }

    fn breathes(&self, board: &Board, man: Point, seen: &mut Vec<Point>) -> bool {
        seen.push(man);
        self.neighbours(man).any(|next| {
            board.is_empty(next)
                || board.owner(next) == board.owner(man)
                    && !seen.contains(&next)
                    && self.breathes(board, next, seen)
        })
    }

    fn figures_on(&self, board: &Board, side: Side, man: Point) -> usize {
        let figures = self.rules(side).list("figures").iter().map(|figure| self.points(figure));
        let made = figures.filter(|figure| figure.contains(&man) && self.has_figure(board, side, figure));
        made.map(BTreeSet::from_iter).collect::<BTreeSet<_>>().len()
    }

    fn victims_in_turn(&self, board: &Board, loser: Side, taken: &[Point], more: usize) -> Vec<Victims> {
        // A stack that has lost a man is out of the choice, as if it had gone.
        let left = taken.iter().fold(board.clone(), |board, &point| board.with(point, !loser));
        let mut victims = if more == 0 { vec![] } else { left.men(loser) };
        let is_loose = |man: &Point| self.figures_on(&left, loser, *man) == 0;
        match self.rules(loser).protection {
            "'always'" => victims.retain(is_loose),
            "true" if victims.iter().any(is_loose) => victims.retain(is_loose),
            _ => {}
        }
        if victims.is_empty() {
            return vec![taken.to_vec()];
        }
        let after = |victim| self.victims_in_turn(board, loser, &[taken, &[victim]].concat(), more - 1);
        victims.into_iter().flat_map(after).collect()
    }
}
