//! What is said to players, from one [Fluent](https://projectfluent.org) catalogue for each language.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// A language that has a catalogue, by its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(&'static str);

struct Catalogue {
    language: Language,
    source: &'static str,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let catalogue = |(code, source)| Catalogue { language: Language(code), source, bundle: OnceLock::new() };
    qiju_assets::catalogues().map(catalogue).collect()
});

impl Catalogue {
    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.bundle.get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![self.language.0.parse().unwrap_or_default()]);
            // Terminals and records would show the marks that isolate a right-to-left name.
            bundle.set_use_isolating(false);
            let resource = FluentResource::try_new(self.source.to_owned()).expect("the catalogues are valid");
            bundle.add_resource_overriding(resource);
            bundle
        })
    }
}

impl Language {
    pub const ENGLISH: Self = Self("en");
    pub const CHINESE: Self = Self("zh");

    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUES.iter().map(|catalogue| catalogue.language)
    }

    /// For a locale such as `zh_CN.UTF-8`; English if there is no catalogue for it.
    pub fn of_locale(locale: &str) -> Self {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        Self::all().find(|language| language.0.eq_ignore_ascii_case(code)).unwrap_or(Self::ENGLISH)
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    pub fn say(self, message: Message) -> String {
        message.text(self)
    }

    /// A message without arguments, for an id that is put together at run time.
    pub fn word(self, id: &str) -> String {
        self.format(id, &FluentArgs::new())
    }

    /// The id and the text of each message whose id has that `prefix`. A variable is left as `{$name}`.
    pub fn family(self, prefix: &str) -> impl Iterator<Item = (&'static str, String)> {
        let english = CATALOGUES.iter().filter(|catalogue| catalogue.language == Self::ENGLISH);
        let lines = english
            .flat_map(|catalogue| catalogue.source.lines())
            .filter(move |line| line.starts_with(prefix));
        lines.filter_map(|line| line.split(' ').next()).map(move |id| (id, self.word(id)))
    }

    /// Whether `typed` is that word in any language.
    pub fn is_word(id: &str, typed: &str) -> bool {
        Self::all().any(|language| language.word(id) == typed)
    }

    /// In English where this catalogue lacks the message.
    fn format(self, id: &str, arguments: &FluentArgs) -> String {
        let format = |language: Self| {
            let bundle = CATALOGUES.iter().find(|catalogue| catalogue.language == language)?.bundle();
            Some(
                bundle
                    .format_pattern(bundle.get_message(id)?.value()?, Some(arguments), &mut Vec::new())
                    .into(),
            )
        };
        format(self).or_else(|| format(Self::ENGLISH)).unwrap_or_else(|| id.to_owned())
    }
}

/// Something to say, in no language yet. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub id: &'static str,
    pub arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Text(String),
    /// Can choose between singular and plural.
    Count(i32),
    Message(Message),
}

/// A [`Message`] from its id and its arguments, each a variable or `name = value`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Message {
            id: $id,
            arguments: vec![$((
                stringify!($name),
                $crate::language::ToArgument::to_argument(&$crate::language::message!(@value $name $(= $value)?)),
            )),*],
        }
    };
}
#[doc(inline)]
pub use message;

impl Argument {
    pub fn text(&self, language: Language) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Message(message) => message.text(language),
        }
    }
}

impl Message {
    pub fn text(&self, language: Language) -> String {
        let arguments = self.arguments.iter().map(|(name, argument)| match argument {
            Argument::Count(count) => (*name, FluentValue::from(count)),
            other => (*name, other.text(language).into()),
        });
        language.format(self.id, &arguments.collect())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::ENGLISH))
    }
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        T::to_argument(self)
    }
}

macro_rules! arguments {
    ($($kind:ty),* => |$value:ident| $argument:expr) => {$(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )*};
}

arguments!(Argument => |argument| argument.clone());
arguments!(Message => |message| Argument::Message(message.clone()));
arguments!(str, String, char, f32, f64 => |value| Argument::Text(value.to_string()));
// Fluent's numbers are floats, which would round the largest.
arguments!(u8, u16, u32, u64, usize, i32, i64 => |value| {
    let text = value.to_string();
    text.parse().map_or(Argument::Text(text), Argument::Count)
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_stay_text_and_inner_messages_follow_the_language() {
        let message = message!("labelled", label = message!("black"), text = "{ $label }");
        assert_eq!(message.to_string(), "black: { $label }");
        assert_eq!(message.text(Language::of_locale("zh_CN.UTF-8")), "黑方：{ $label }");
        assert_eq!(Language::of_locale("tlh"), Language::ENGLISH);
        assert_eq!([1, 2].map(|count| message!("play-discs", count).to_string()), ["disc", "discs"]);
    }
}
