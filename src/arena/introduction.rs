//! Starting each engine once before the games, so that a mistyped command or option costs none.

use qiju_core::search::Stop;
use qiju_core::variant::GameLine;

use super::build::Build;
use super::driver::{Fault, Offer, RunningEngine};
use super::game_log::GameLog;
use super::names::{Identity, name_the_unnamed};
use super::record::Ending;
use super::{Entrant, Error, Settings};

/// What one start of an engine shows.
pub struct Acquaintance {
    /// With its rounded time control, and without the files that it writes.
    pub entrant: Entrant,
    identity: Identity,
    /// What it could not be told.
    pub caveats: Vec<String>,
    /// For each of the options that were asked about.
    pub offers: Vec<Offer>,
}

pub fn meet(
    entrant: &Entrant,
    options: &[&str],
    settings: &Settings,
    opening: &GameLine,
    stop: Stop,
) -> Result<Acquaintance, Error> {
    let unfit = |Fault { ending, mut detail }| {
        if ending == Ending::Hang {
            detail += &format!("; it was taken to speak {}", entrant.protocol.name());
        }
        Error::Engine { name: entrant.label().to_owned(), cause: detail }
    };
    let mut player =
        RunningEngine::start(entrant, settings, opening.spec(), &GameLog::default(), stop).map_err(unfit)?;
    player.begin(opening, settings.seed).map_err(unfit)?;
    let rounded_time_control = Some(player.time_control()).filter(|&told| told != entrant.time_control);
    let mut met = Acquaintance {
        entrant: Entrant { rounded_time_control, ..entrant.clone() },
        identity: player.identity().map_err(unfit)?,
        caveats: player.caveats().to_vec(),
        offers: options.iter().map(|name| player.option(name)).collect(),
    };
    player.quit();
    if !entrant.build.is_empty() {
        met.entrant.build = entrant.build.clone().without_outputs(&Build::of(entrant));
    }
    Ok(met)
}

/// Adds to `settings` what meeting its engines shows. `given_names` are those that the user gave, or empty.
pub fn introduce(
    settings: &Settings,
    given_names: &[String],
    opening: &GameLine,
    stop: Stop,
) -> Result<Settings, Error> {
    let met = settings.engines.iter().map(|entrant| meet(entrant, &[], settings, opening, stop));
    let met = met.collect::<Result<Vec<_>, _>>()?;
    // One that joins a stored match is told apart from the others as if it had always been there.
    let as_given =
        |(met, name): (&Acquaintance, &String)| Entrant { name: name.clone(), ..met.entrant.clone() };
    let mut engines: Vec<_> = met.iter().zip(given_names).map(as_given).collect();
    name_the_unnamed(&mut engines, &Vec::from_iter(met.iter().map(|met| met.identity.clone())));
    for (entrant, met) in engines.iter_mut().zip(met) {
        if !met.entrant.name.is_empty() {
            entrant.name = met.entrant.name;
        }
        met.caveats.iter().for_each(|caveat| log::warn!("engine '{}': {caveat}", entrant.name));
    }
    Settings { engines, ..settings.clone() }.checked()
}
