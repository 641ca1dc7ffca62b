//! What is tuned, and how an engine is told of it.

use std::str::FromStr;

use qiju_core::notation::excerpt;
use qiju_core::search::{self, Tuning};
use serde_json::{Value, json};

use crate::arena::{Entrant, Offer, Protocol};

/// A step is this much of the range, unless one is given.
const STEPS_IN_RANGE: f64 = 10.0;
const LARGEST: f64 = 1e12;

/// A parameter as a user names it, with up to four numbers: its start, its least and greatest value, and its step.
#[derive(Clone)]
pub struct Wish {
    pub name: String,
    numbers: Vec<f64>,
    is_whole: bool,
}

impl FromStr for Wish {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, list) = text.split_once('=').map_or((text, None), |(name, list)| (name, Some(list)));
        let words: Vec<_> = list.into_iter().flat_map(|list| list.split(',')).map(str::trim).collect();
        let numbers: Option<Vec<f64>> = words
            .iter()
            .map(|word| word.parse().ok().filter(|number: &f64| number.abs() <= LARGEST))
            .collect();
        let is_name =
            !name.trim().is_empty() && !name.contains(|letter: char| letter.is_control() || letter == '#');
        let numbers = numbers.filter(|numbers| is_name && matches!(numbers.len(), 0 | 1 | 3 | 4));
        Ok(Self {
            name: name.trim().to_owned(),
            numbers: numbers.ok_or("expected NAME, NAME=START or NAME=START,MIN,MAX[,STEP]")?,
            is_whole: words.iter().all(|word| word.parse::<i64>().is_ok()),
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub start: f64,
    range: [f64; 2],
    /// How far each engine of a trial is from the present value.
    pub step: f64,
    is_whole: bool,
}

impl Wish {
    /// As one of qiju's own parameters.
    pub fn built_in(&self) -> Result<Parameter, String> {
        let known = search::Parameter::named(&self.name).map(Parameter::built_in).ok_or_else(|| {
            let known: Vec<_> = search::PARAMETERS.iter().map(|parameter| parameter.name).collect();
            format!("unknown {}; there are {}", excerpt(&self.name), known.join(", "))
        })?;
        let [least, most] = known.range;
        if !self.is_whole || self.numbers.iter().take(3).any(|number| !(least..=most).contains(number)) {
            return Err(format!("{}: expected a whole number from {least} to {most}", known.name));
        }
        self.completed(&known.name.clone(), Some(known))
    }

    /// As an option of which `engine` makes that `offer`.
    pub fn offered(&self, engine: &Entrant, offer: Offer) -> Result<Parameter, String> {
        let name = &self.name;
        if offer == Offer::Lacks && engine.protocol != Protocol::NBoard && !has_place_for(engine, name) {
            return Err(format!(
                "the engine has no way to be told {}; write {{{name}}} for its value in the command or the setup",
                excerpt(name)
            ));
        }
        let known = match offer {
            Offer::Spin([start, least, most]) => Some(Parameter::new(name, start, [least, most], true)),
            Offer::Lacks | Offer::Takes => None,
        };
        self.completed(name, known)
    }

    fn completed(&self, name: &str, known: Option<Parameter>) -> Result<Parameter, String> {
        let is_whole = self.is_whole;
        let parameter = match (&self.numbers[..], known) {
            ([], Some(known)) => known,
            (&[start], Some(known)) => Parameter { start, ..known },
            (&[start, least, most], _) => Parameter::new(name, start, [least, most], is_whole),
            (&[start, least, most, step], _) => {
                Parameter { step, ..Parameter::new(name, start, [least, most], is_whole) }
            }
            _ => return Err(format!("the engine tells no range, so give {name}=START,MIN,MAX")),
        };
        match parameter {
            Parameter { start, range: [least, most], .. }
                if least >= most || !(least..=most).contains(&start) =>
            {
                Err(format!(
                    "{name}: expected a start within a rising range, found {start} and {least} to {most}"
                ))
            }
            Parameter { step, .. } if step <= 0.0 => Err(format!("{name}: expected a step above 0")),
            _ => Ok(parameter),
        }
    }

    /// Gives `engine` a value in its command and setup, so that it starts before the range is known.
    pub fn fill_in(&self, engine: &mut Entrant) {
        self.numbers.first().into_iter().for_each(|start| fill_in(engine, &self.name, &start.to_string()));
    }
}

fn has_place_for(engine: &Entrant, name: &str) -> bool {
    engine.command.iter().chain(&engine.setup).any(|text| text.contains(&format!("{{{name}}}")))
}

fn fill_in(engine: &mut Entrant, name: &str, value: &str) {
    for text in engine.command.iter_mut().chain(&mut engine.setup) {
        *text = text.replace(&format!("{{{name}}}"), value);
    }
}

impl Parameter {
    pub fn new(name: &str, start: f64, range: [f64; 2], is_whole: bool) -> Self {
        let step = (range[1] - range[0]) / STEPS_IN_RANGE;
        Self {
            name: name.to_owned(),
            start,
            range,
            step: if is_whole { step.max(1.0) } else { step },
            is_whole,
        }
    }

    pub fn built_in(known: &search::Parameter) -> Self {
        let range = [*known.range.start(), *known.range.end()].map(f64::from);
        Self {
            step: known.step.into(),
            ..Self::new(known.name, known.get(Tuning::default()).into(), range, true)
        }
    }

    pub fn within(&self, value: f64) -> f64 {
        value.clamp(self.range[0], self.range[1])
    }

    /// As the engine gets it. A fraction has the digits for a hundredth of a step.
    pub fn write(&self, value: f64) -> String {
        match self.is_whole {
            true => (value.round() as i64).to_string(),
            false => format!("{value:.*}", (2.0 - self.step.log10().floor()).clamp(1.0, 15.0) as usize),
        }
    }

    pub fn tell(&self, engine: &mut Entrant, value: f64) {
        let (name, value) = (&self.name, self.write(value));
        if has_place_for(engine, name) {
            fill_in(engine, name, &value);
        } else if engine.protocol == Protocol::NBoard && !name.eq_ignore_ascii_case("depth") {
            engine.setup.push(format!("set {name} {value}"));
        } else {
            engine.options.retain(|other, _| !other.eq_ignore_ascii_case(name));
            engine.options.insert(name.clone(), value);
        }
    }

    /// What a trial's file knows it by. The name tells the range and the step of one of qiju's own.
    pub fn identity(&self) -> Value {
        let Self { name, start, range, step, is_whole } = self;
        match search::Parameter::named(name).map(Self::built_in) {
            Some(usual) if *self == (Self { start: *start, ..usual.clone() }) => json!([name, *start as i64]),
            _ => json!([name, start, range, step, is_whole]),
        }
    }
}
