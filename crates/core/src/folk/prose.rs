//! Rules in words, for a game file that gives none.

use super::definition::{Capture, Definition, Direction, NoMove, Protection, SideRules};
use super::set::{Set, points};
use crate::game::Side;
use crate::language::{Argument, Language, Message, message};

/// Lists of figures longer than this are counted, not spelt out.
const MOST_LISTED: usize = 8;

/// A sentence for each rule that there is, present where the rule holds. Both sides' lists line up.
type Sentences = Vec<Option<Message>>;

pub fn rules(definition: &Definition) -> [String; 2] {
    let about = |side, subject| Subject { definition, side, subject }.sentences();
    let shared = Side::BOTH.map(|side| about(side, message!("rule-both-sides")));
    let own = Side::BOTH.map(|side| about(side, side.title()));
    let mut sentences = vec![Some(opening(definition))];
    for (index, black) in shared[0].iter().enumerate() {
        if *black == shared[1][index] {
            sentences.push(black.clone());
        } else {
            sentences.extend(own.iter().map(|own| own[index].clone()));
        }
    }
    sentences.extend(closing(definition));
    [Language::ENGLISH, Language::CHINESE].map(|language| {
        sentences.iter().flatten().map(|sentence| sentence.text(language)).collect::<Vec<_>>().join("\n")
    })
}

fn opening(definition: &Definition) -> Message {
    let (count, side) = (definition.board.all.count_ones(), definition.start.turn);
    message!("rule-board", count, side)
}

fn closing(definition: &Definition) -> Sentences {
    vec![
        definition.moves_first.map(|side| message!("rule-moves-first", side)),
        definition.draws_when_full.then(|| message!("rule-full-board")),
        definition.quiet_limit.map(|plies| message!("rule-quiet-limit", plies)),
        Some(message!("rule-repetition")),
    ]
}

struct Subject<'a> {
    definition: &'a Definition,
    side: Side,
    subject: Message,
}

impl Subject<'_> {
    fn rules(&self) -> &SideRules {
        &self.definition.sides[self.side.index()]
    }

    fn sentences(&self) -> Sentences {
        let sentence = |clause: Message| message!("rule-sentence", subject = self.subject, clause);
        let clauses = [self.placing(), self.moving(), self.capturing(), self.ending()].concat();
        clauses.into_iter().map(|clause| clause.map(sentence)).collect()
    }

    fn region(&self, region: Set, clause: impl Fn(String) -> Message) -> Option<Message> {
        (region != 0).then(|| clause(self.definition.names(points(region))))
    }

    fn sets<'s>(&self, sets: impl ExactSizeIterator<Item = &'s Set>) -> Argument {
        let count = sets.len();
        let list = sets.map(|&set| self.definition.names(points(set))).collect::<Vec<_>>().join("; ");
        if count <= MOST_LISTED {
            Argument::Text(list)
        } else {
            Argument::Message(message!("rule-many-sets", count))
        }
    }

    fn placing(&self) -> Sentences {
        let (rules, start) = (self.rules(), &self.definition.start);
        let (standing, hand, running) =
            (start.count(self.side), start.hands[self.side.index()], rules.places_per_turn);
        let has_stacks = self.side == Side::White && start.stacked != [0; 2];
        vec![
            (standing > 0).then(|| message!("rule-standing", standing)),
            has_stacks.then(|| message!("rule-stacks")),
            (hand > 0).then(|| message!("rule-hand", hand)),
            (running > 1).then(|| message!("rule-places-per-turn", running)),
            (hand > 0).then(|| match rules.moves_while_placing {
                true => message!("rule-moves-while-placing"),
                false => message!("rule-moves-after-placing"),
            }),
            rules.waits.then(|| message!("rule-waits")),
            self.region(rules.no_placing, |at| message!("rule-no-placing", at)),
            self.region(rules.no_first_placing, |at| message!("rule-no-first-placing", at)),
            (!rules.figures_while_placing).then(|| message!("rule-no-placed-figures")),
        ]
    }

    fn moving(&self) -> Sentences {
        let (rules, fly_at) = (self.rules(), self.rules().fly_at);
        let name = |way: &Direction| match way {
            Direction::Up => message!("rule-up"),
            Direction::Down => message!("rule-down"),
            Direction::Left => message!("rule-left"),
            Direction::Right => message!("rule-right"),
        };
        let never = rules.never.iter().rev().map(name).reduce(|rest, first| message!("rule-or", first, rest));
        let steps = rules.wrong_ways.iter().map(|&step| self.definition.names(step).replace(' ', "-"));
        let steps = steps.collect::<Vec<_>>().join(" ");
        vec![
            Some(match rules.slides {
                true => message!("rule-slides"),
                false => message!("rule-steps"),
            }),
            rules.flights.then(|| message!("rule-flights")),
            (fly_at > 0).then(|| message!("rule-fly-at", fly_at)),
            never.map(|never| message!("rule-never", never)),
            (!steps.is_empty()).then(|| message!("rule-wrong-ways", steps)),
            self.region(rules.entry_beside_enemy, |at| message!("rule-entry", at)),
        ]
    }

    fn capturing(&self) -> Sentences {
        let (rules, most) = (self.rules(), self.rules().jumps);
        let by = |capture, clause: Message| rules.captures.contains(&capture).then_some(clause);
        let only_along = |lines: &std::collections::BTreeSet<Set>| {
            (!lines.is_empty()).then(|| message!("rule-along-lines", lines = self.sets(lines.iter())))
        };
        let figures = self.sets(rules.figures.iter());
        vec![
            by(Capture::Jump, message!("rule-jump")),
            rules.long_jumps.then(|| message!("rule-long-jumps")),
            rules.jumps_any_way.then(|| message!("rule-jumps-any-way")),
            (most > 1).then(|| match most {
                super::state::MAX_JUMPS => {
                    message!("rule-any-jumps")
                }
                _ => message!("rule-most-jumps", most),
            }),
            rules.full_chains.then(|| message!("rule-full-chains")),
            by(Capture::Leap, message!("rule-leap")),
            by(Capture::Vault, message!("rule-vault")),
            by(Capture::Between, message!("rule-between")),
            only_along(&rules.between_lines),
            rules.last_man_carries.then(|| message!("rule-last-man")),
            by(Capture::Sandwich, message!("rule-sandwich")),
            rules.long_sandwich.then(|| message!("rule-long-sandwich")),
            only_along(&rules.sandwich_lines),
            by(Capture::TwoAgainstOne, message!("rule-two-against-one")),
            rules.line_of_four.then(|| message!("rule-line-of-four")),
            by(Capture::Surround, message!("rule-surround")),
            by(Capture::Figure, message!("rule-figure", figures)),
            rules.exact_figures.then(|| message!("rule-exact-figures")),
            rules.victim_per_figure.then(|| message!("rule-victim-per-figure")),
            match rules.protection {
                Protection::Never => None,
                Protection::WhileOthersAreLoose => Some(message!("rule-protection")),
                Protection::Always => Some(message!("rule-full-protection")),
            },
            rules.one_capture.then(|| message!("rule-one-capture")),
            rules.must_capture.then(|| message!("rule-must-capture")),
            rules.converts.then(|| message!("rule-converts")),
            (!rules.captures_while_placing).then(|| message!("rule-no-placed-captures")),
            rules.pressing.then(|| message!("rule-pressing")),
        ]
    }

    fn ending(&self) -> Sentences {
        let (rules, least) = (self.rules(), self.rules().least);
        let can_lose_men = !self.definition.sides[(!self.side).index()].captures.is_empty();
        let figures = self.sets(rules.win_figures.iter());
        let trap = self.definition.names(points(rules.trap));
        vec![
            self.region(rules.goal, |at| message!("rule-goal", at)),
            self.region(rules.fill, |at| message!("rule-fill", at)),
            (!rules.win_figures.is_empty()).then(|| message!("rule-win-figures", figures)),
            self.region(rules.trap, |at| message!("rule-trap", at)),
            self.region(rules.gate, |at| message!("rule-gate", at, trap)),
            can_lose_men.then(|| match least {
                1 => message!("rule-no-men"),
                _ => message!("rule-too-few-men", least),
            }),
            Some(match rules.no_move {
                NoMove::Loses => message!("rule-no-move-loses"),
                NoMove::Draws => message!("rule-no-move-draws"),
                NoMove::Passes => message!("rule-no-move-passes"),
            }),
        ]
    }
}
