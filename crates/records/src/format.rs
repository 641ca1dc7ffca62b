//! The formats that records are written in.

use std::path::Path;

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sgf,
    Ggf,
    Pgn,
    Transcript,
    Obf,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sgf => "SGF",
            Self::Ggf => "GGF",
            Self::Pgn => "PGN",
            Self::Transcript => "a transcript",
            Self::Obf => "OBF",
        }
    }

    /// Whether it holds only moves or a position, and so no comment that could tell who wrote it.
    pub fn is_bare(self) -> bool {
        matches!(self, Self::Transcript | Self::Obf)
    }

    /// By its name or its files' ending.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase() {
            "sgf" => Some(Self::Sgf),
            "ggf" => Some(Self::Ggf),
            "pgn" => Some(Self::Pgn),
            "txt" | "transcript" => Some(Self::Transcript),
            "obf" => Some(Self::Obf),
            _ => None,
        }
    }

    /// The format that a file's ending names, or SGF if it has none.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        let Some(ending) = path.extension() else { return Ok(Self::Sgf) };
        ending.to_str().and_then(Self::named).ok_or_else(|| Error::UnknownEnding.at(path.display()))
    }
}
