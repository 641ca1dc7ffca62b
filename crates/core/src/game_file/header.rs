//! The keys that name and describe a game. None of them but `family` changes how it is played.

use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::sides::SidesTable;
use super::{Checked, Fault, Text, require};
use crate::game::{Custom, Drawing, Family, Footing, Group, Layout, Position, Spec};
use crate::language::message;

const MAX_NAME: usize = 64;

pub(super) const KEYS: [&str; 11] =
    ["id", "name", "chinese", "aliases", "family", "group", "footing", "source", "rules", "custom", "sides"];

pub(super) fn has(key: &str) -> bool {
    KEYS.contains(&key)
}

#[derive(Deserialize)]
pub struct Header {
    pub id: Text,
    pub name: Option<Text>,
    pub chinese: Option<Text>,
    #[serde(default)]
    pub aliases: Vec<Text>,
    #[serde(default)]
    pub family: Family,
    group: Option<Group>,
    footing: Option<Footing>,
    #[serde(default)]
    source: String,
    #[serde(default)]
    rules: RulesTable,
    #[serde(default)]
    custom: CustomTable,
    #[serde(default)]
    sides: SidesTable,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with the keys `en` and `zh`")]
struct RulesTable {
    en: String,
    zh: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with the keys `seconds` and `swap_colours`")]
struct CustomTable {
    seconds: Option<Spanned<Vec<u16>>>,
    swap_colours: bool,
}

/// Letter for letter, however the lines are broken.
fn is_same_prose(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    !one.trim().is_empty() && letters(one) == letters(other)
}

impl Header {
    fn prose(&self) -> [&String; 3] {
        [&self.rules.en, &self.rules.zh, &self.source]
    }

    /// Whether this file may have begun as a copy of `other`.
    pub fn resembles(&self, other: &Self) -> bool {
        self.id.get_ref() == other.id.get_ref()
            || self.prose().iter().zip(other.prose()).any(|(own, other)| is_same_prose(own, other))
    }

    /// Drops what was written for `other`, which has other rules, unless one of the `same` rules has it too.
    /// A footing rests on its source.
    pub fn disown(&mut self, other: &Self, same: &[Self]) {
        for (index, own) in [&mut self.rules.en, &mut self.rules.zh, &mut self.source].into_iter().enumerate()
        {
            let has_it = |model: &Self| is_same_prose(own, model.prose()[index]);
            if has_it(other) && !same.iter().any(has_it) {
                own.clear();
            }
        }
        self.footing =
            self.footing.filter(|&footing| !self.source.is_empty() || Some(footing) != other.footing);
    }

    pub(super) fn spec(&self, text: &str, layout: Layout, start: Position, rules_hash: u64) -> Checked<Spec> {
        let id = name(&self.id)?;
        require(id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)), self.id.span(), || {
            message!("file-id")
        })?;
        Ok(Spec {
            id,
            name: name(self.name.as_ref().unwrap_or(&self.id))?,
            chinese: self.chinese.as_ref().map(name).transpose()?.unwrap_or_default(),
            aliases: self.aliases.iter().map(name).collect::<Checked<_>>()?,
            group: self.group.or((self.family == Family::Othello).then_some(Group::Othello)),
            footing: self.footing.unwrap_or(Footing::Reconstructed),
            source: prose(&self.source),
            rules: [prose(&self.rules.en), prose(&self.rules.zh)],
            text: text.into(),
            custom: self.custom.read()?,
            roles: self.sides.read()?,
            family: self.family,
            layout,
            drawing: Drawing::default(),
            start,
            has_hands: false,
            has_quiet_limit: false,
            rules_hash,
        })
    }
}

impl CustomTable {
    fn read(&self) -> Checked<Custom> {
        let move_time = self.seconds.as_ref().map(|seconds| match *seconds.get_ref().as_slice() {
            [least, most] if least <= most && most > 0 => {
                Ok([least, most].map(|whole| Duration::from_secs(whole.into())))
            }
            _ => Err(Fault::new(seconds.span(), message!("file-seconds"))),
        });
        Ok(Custom { move_time: move_time.transpose()?, swaps_colours: self.swap_colours })
    }
}

pub(super) fn name(text: &Text) -> Checked<String> {
    let name = text.get_ref().trim();
    let fits = (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    require(fits, text.span(), || message!("file-name", max_name = MAX_NAME))?;
    Ok(name.to_owned())
}

/// Keeps the text's lines, but nothing else that could steer a terminal.
fn prose(text: &str) -> String {
    text.trim().replace('\t', " ").replace(|c: char| c.is_control() && c != '\n', "")
}
