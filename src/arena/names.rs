//! Names for the engines that the user gave none. They go into records, so a command has no part in them.

use std::path::Path;

use super::Entrant;

const MAX_LETTERS: usize = 64;
/// The numbers that may tell two engines of one name apart.
const LIMITS: [&str; 3] = ["level", "depth", "nodes"];

/// What an engine says of itself. Either may be empty.
#[derive(Clone, Default)]
pub struct Identity {
    pub name: String,
    pub version: String,
}

fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").chars().take(MAX_LETTERS).collect()
}

/// `identities` are those of `entrants`. Two of one name get their version, their limits or their number.
pub fn name_the_unnamed(entrants: &mut [Entrant], identities: &[Identity]) {
    let unnamed: Vec<_> = (0..entrants.len()).filter(|&index| entrants[index].name.is_empty()).collect();
    for &index in &unnamed {
        entrants[index].name =
            Some(tidy(&identities[index].name)).filter(|name| !name.is_empty()).unwrap_or("engine".into());
    }
    let mut tell_apart = |mark: &dyn Fn(usize, &Entrant) -> Option<String>| {
        let marked: Vec<_> = entrants
            .iter()
            .enumerate()
            .map(|(index, entrant)| (entrant.name.clone(), mark(index, entrant)))
            .collect();
        for &index in &unnamed {
            if let (name, Some(own)) = &marked[index]
                && marked.iter().any(|(other, theirs)| other == name && theirs.as_ref() != Some(own))
            {
                entrants[index].name = format!("{name} {own}");
            }
        }
    };
    tell_apart(&|index, _| Some(tidy(&identities[index].version)).filter(|version| !version.is_empty()));
    for limit in LIMITS {
        tell_apart(&|_, entrant| Some(format!("{limit} {}", entrant.value_of(limit)?.parse::<u64>().ok()?)));
    }
    tell_apart(&|index, _| Some(format!("#{}", index + 1)));
}

/// What records call the engines of a stored match that are named after their whole commands.
#[derive(Default)]
pub struct Aliases(Vec<(String, String)>);

impl Aliases {
    pub fn of(entrants: &[Entrant]) -> Self {
        let alias = |(number, entrant): (usize, &Entrant)| {
            let (program, arguments) = entrant.command.split_first()?;
            let program = Path::new(program).file_name()?.to_string_lossy();
            let command = format!("{program} {}", arguments.join(" ")).replace(char::is_control, " ");
            let is_command = !arguments.is_empty() && entrant.name.starts_with(command.trim());
            is_command.then(|| (entrant.name.clone(), format!("{program} #{number}")))
        };
        Self((1..).zip(entrants).filter_map(alias).collect())
    }

    pub fn public<'a>(&'a self, name: &'a str) -> &'a str {
        self.0.iter().find(|(stored, _)| stored == name).map_or(name, |(_, alias)| alias)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Terms;

    #[test]
    fn a_stored_name_that_is_a_command_stays_out_of_records() {
        let engines =
            [("/opt/bot --token 7", "bot --token 7"), ("./bot --token 8", "mine"), ("edax", "edax")];
        let entrants =
            engines.map(|(command, name)| Entrant::new(command, Some(name), &Terms::default()).unwrap());
        let aliases = Aliases::of(&entrants);
        assert_eq!(engines.map(|(_, name)| aliases.public(name)), ["bot #1", "mine", "edax"]);
    }

    #[test]
    fn engines_of_one_name_are_told_apart_without_their_commands() {
        let engines = [
            ("./a --token secret", "Edax", "4.6", "Edax 4.6"),
            ("./b", "Edax", "4.5", "Edax 4.5"),
            ("qiju --level 2", "qiju", "1", "qiju level 2"),
            ("/home/me/new", "qiju", "1", "qiju #4"),
            ("/home/me/old", "qiju", "1", "qiju #5"),
            ("./c --level 3", "Zebra\n2", "1", "Zebra 2"),
            ("./d", "", "", "engine"),
        ];
        let mut entrants =
            engines.map(|(command, ..)| Entrant::new(command, None, &Terms::default()).unwrap());
        name_the_unnamed(
            &mut entrants,
            &engines.map(|(_, name, version, _)| Identity { name: name.into(), version: version.into() }),
        );
        assert_eq!(entrants.map(|entrant| entrant.name), engines.map(|(.., name)| name));
    }
}
