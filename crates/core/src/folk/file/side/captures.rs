//! The keys by which a side takes men.

use std::collections::BTreeSet;

use toml::{Spanned, Value};

use super::{Need, SideReader};
use crate::folk::definition::{Capture, Protection, SideRules};
use crate::folk::file::{figures, runs};
use crate::folk::set::{Set, contains, points, set_of};
use crate::folk::state::MAX_JUMPS;
use crate::game::{MAX_VICTIMS, Position};
use crate::game_file::{Checked, Fault, Text, number, require};
use crate::language::message;

/// Chains multiply with every way out of a point, so their boards are limited.
const MAX_CHAIN_NEIGHBOURS: u32 = 8;
const HOPS: [Capture; 3] = [Capture::Jump, Capture::Leap, Capture::Vault];

fn kind(rules: &SideRules, capture: Capture) -> Need {
    let name = capture.name();
    (rules.captures.contains(&capture), message!("file-need-kind", name))
}

impl SideReader<'_> {
    /// Follows the endings.
    pub(super) fn read_captures(&self, start: &Position, rules: &mut SideRules) -> Checked<()> {
        if let Some(list) = self.get(|table| &table.captures) {
            rules.captures = list.get_ref().iter().copied().collect();
            let hops = HOPS.iter().any(|hop| rules.captures.contains(hop));
            require(!(hops && rules.captures.contains(&Capture::Figure)), list.span(), || {
                message!("file-figure-and-jump")
            })?;
        }
        self.read_jumps(rules)?;
        self.read_line_captures(rules)?;
        self.read_figures(rules)?;
        self.read_exactness(rules)?;

        let captor = (!rules.captures.is_empty() || rules.last_man_carries, message!("file-need-capture"));
        rules.must_capture = self.switch("must_capture", self.get(|table| &table.must_capture), &captor)?;
        let (converts, one_capture) =
            (self.get(|table| &table.converts), self.get(|table| &table.one_capture));
        rules.converts = self.switch("converts", converts, &captor)?;
        rules.one_capture = self.switch("one_capture", one_capture, &captor)?;
        let has = |capture| (rules.captures.contains(&capture), format!("\"{}\"", capture.name()));
        let key = |is_on, name| (is_on, format!("`{name}`"));
        self.keep_apart("converts", converts, [has(Capture::Leap), has(Capture::Vault)])?;
        let unstacked = (start.stacked == [0; 2], message!("file-need-no-stacks"));
        self.switch("converts", converts, &unstacked)?;
        let many =
            [key(rules.long_sandwich, "long_sandwich"), key(rules.victim_per_figure, "victim_per_figure")];
        let unchosen = HOPS.into_iter().chain([Capture::Surround]).map(has);
        self.keep_apart("one_capture", one_capture, unchosen.chain(many))
    }

    /// Refuses a switch that is on together with any of `others`.
    fn keep_apart(
        &self,
        key: &str,
        value: Option<&Spanned<bool>>,
        others: impl IntoIterator<Item = (bool, String)>,
    ) -> Checked<()> {
        let side = self.side;
        match (value.filter(|value| *value.get_ref()), others.into_iter().find(|(is_on, _)| *is_on)) {
            (Some(value), Some((_, other))) => {
                Err(Fault::new(value.span(), message!("file-clash", side, key, other)))
            }
            _ => Ok(()),
        }
    }

    fn read_jumps(&self, rules: &mut SideRules) -> Checked<()> {
        let (jump, value) = (kind(rules, Capture::Jump), self.get(|table| &table.jumps));
        rules.jumps = value.map_or(Ok(1), most_jumps)?;
        if let Some(value) = value.filter(|_| rules.jumps > 1) {
            self.need("jumps", value.span(), &jump)?;
            for point in points(self.board.all) {
                let place = self.board.layout.place(point);
                require(
                    self.board.neighbours[point].count_ones() <= MAX_CHAIN_NEIGHBOURS,
                    value.span(),
                    || message!("file-chain-neighbours", max_chain_neighbours = MAX_CHAIN_NEIGHBOURS, place),
                )?;
            }
        }
        let chains = (rules.jumps > 1, message!("file-need-chains"));
        rules.full_chains = self.switch("full_chains", self.get(|table| &table.full_chains), &chains)?;
        rules.long_jumps = self.switch("long_jumps", self.get(|table| &table.long_jumps), &jump)?;
        rules.jumps_any_way = self.switch("jumps_any_way", self.get(|table| &table.jumps_any_way), &jump)?;
        Ok(())
    }

    fn read_line_captures(&self, rules: &mut SideRules) -> Checked<()> {
        let (sandwich, between) = (kind(rules, Capture::Sandwich), kind(rules, Capture::Between));
        let two_against_one = kind(rules, Capture::TwoAgainstOne);
        let last_man = (rules.least == 1, message!("file-need-last-man"));
        rules.long_sandwich =
            self.switch("long_sandwich", self.get(|table| &table.long_sandwich), &sandwich)?;
        rules.sandwich_lines =
            self.lines("sandwich_lines", self.get(|table| &table.sandwich_lines), &sandwich)?;
        rules.between_lines =
            self.lines("between_lines", self.get(|table| &table.between_lines), &between)?;
        rules.line_of_four =
            self.switch("line_of_four", self.get(|table| &table.line_of_four), &two_against_one)?;
        rules.last_man_carries =
            self.switch("last_man_carries", self.get(|table| &table.last_man_carries), &last_man)?;
        Ok(())
    }

    fn lines(&self, key: &str, lists: Option<&Vec<Text>>, need: &Need) -> Checked<BTreeSet<Set>> {
        let line = |list: &Text| {
            self.need(key, list.span(), need)?;
            runs::read(self.board, list).map(set_of)
        };
        lists.into_iter().flatten().map(line).collect()
    }

    fn read_exactness(&self, rules: &mut SideRules) -> Checked<()> {
        let Some(value) = self.get(|table| &table.exact_figures).filter(|value| *value.get_ref()) else {
            return Ok(());
        };
        let figures = &rules.figures | &rules.winning_sets();
        let overlines = |&figure: &Set| points(self.board.rim(figure)).map(move |end| figure | 1 << end);
        (rules.exact_figures, rules.overlines) = (true, figures.iter().flat_map(overlines).collect());
        let rows = message!("file-need-longer-line");
        self.need("exact_figures", value.span(), &(!rules.overlines.is_empty(), rows))
    }

    fn read_figures(&self, rules: &mut SideRules) -> Checked<()> {
        let (figure, side) = (kind(rules, Capture::Figure), self.side);
        if let Some(list) = self.get(|table| &table.figures).filter(|list| !list.get_ref().is_empty()) {
            self.need("figures", list.span(), &figure)?;
            rules.figures = figures::read(self.board, list.get_ref())?;
        }
        let span = self.get(|table| &table.captures).map_or(self.span(), Spanned::span);
        require(!figure.0 || !rules.figures.is_empty(), span, || message!("file-no-figures", side))?;
        if let Some(value) = self.get(|table| &table.protection) {
            rules.protection = protection(value)?;
            if rules.protection != Protection::Never {
                self.need("protection", value.span(), &figure)?;
            }
        }
        let value = self.get(|table| &table.victim_per_figure);
        rules.victim_per_figure = self.switch("victim_per_figure", value, &figure)?;
        let figures_on = |point| rules.figures.iter().filter(|&&figure| contains(figure, point)).count();
        let few = message!("file-need-few-figures", max_victims = MAX_VICTIMS);
        let are_few = points(self.board.all).all(|point| figures_on(point) <= MAX_VICTIMS);
        self.switch("victim_per_figure", value, &(are_few, few)).map(drop)
    }
}

fn most_jumps(value: &Spanned<Value>) -> Checked<u8> {
    match value.get_ref() {
        Value::String(word) if word == "any" => Ok(MAX_JUMPS),
        &Value::Integer(most) => number("jumps", Some(&Spanned::new(value.span(), most)), 1..=MAX_JUMPS)
            .map(|most| most.unwrap_or(1)),
        _ => Err(Fault::new(value.span(), message!("file-jumps"))),
    }
}

fn protection(value: &Spanned<Value>) -> Checked<Protection> {
    match value.get_ref() {
        Value::Boolean(false) => Ok(Protection::Never),
        Value::Boolean(true) => Ok(Protection::WhileOthersAreLoose),
        Value::String(word) if word == "always" => Ok(Protection::Always),
        _ => Err(Fault::new(value.span(), message!("file-protection"))),
    }
}
