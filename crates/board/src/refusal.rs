use qiju_core::game_file::GameFileError;
use qiju_core::language::{Language, Message, message};
use serde_json::{Value, json};

pub type Answer<T = Value> = Result<T, Refusal>;

/// Why a request is not carried out.
pub enum Refusal {
    Said(Message),
    GameFile(GameFileError),
    /// The records that it names have been let go. The page can send them again.
    Forgotten,
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self::Said(message!("play-failed", cause = cause.to_string()))
    }
}

impl Refusal {
    pub fn json(&self, language: Language) -> Value {
        match self {
            Self::Said(message) => json!({ "error": message.text(language) }),
            Self::GameFile(mistake) => json!({ "error": mistake.text(language), "line": mistake.line }),
            Self::Forgotten => {
                json!({ "error": language.say(message!("host-forgotten")), "isForgotten": true })
            }
        }
    }
}

/// Refuses unless `holds`.
pub fn require(holds: bool, cause: impl FnOnce() -> Message) -> Answer<()> {
    if holds { Ok(()) } else { Err(Refusal::Said(cause())) }
}
