//! What is wrong with the keys and values of a TOML file, in its writer's words and not in Rust's.

use crate::language::{Argument, Message, ToArgument, message};

/// The cause of an `error` in reading `text`. `other_keys` may also stand where an unknown one does.
pub fn explain_toml_error(text: &str, error: &toml::de::Error, other_keys: &[&str]) -> Message {
    let (cause, expected) = error.message().rsplit_once(", expected ").unwrap_or((error.message(), ""));
    let known = expected.trim_start_matches("one of ").replace(" or ", ", ");
    let is_mismatch = cause.starts_with("invalid type") || cause.starts_with("invalid value");
    if let Some(found) = cause.strip_prefix("unknown field ") {
        let others: String = other_keys.iter().map(|key| format!(", `{key}`")).collect();
        message!("file-unknown-key", found, known = known + &others)
    } else if let Some(found) = cause.strip_prefix("unknown variant ") {
        message!("file-unknown-word", found, known)
    } else if let Some(key) = cause.strip_prefix("missing field ") {
        message!("file-missing-key", key)
    } else if let Some(span) = error.span().filter(|_| is_mismatch) {
        wrong_kind(&text[..span.start], &text[span], expected)
    } else {
        message!("file-toml", cause = error.message())
    }
}

/// `before` is all the text in front of the value that was `found`.
fn wrong_kind(before: &str, found: &str, expected: &str) -> Message {
    let unquoted =
        found.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_suffix(['"', '\''])).unwrap_or("");
    let (expected, would_fit) = match expected {
        "i64" => (message!("file-kind-integer").to_argument(), unquoted.parse::<i64>().is_ok()),
        "u16" => (message!("file-kind-short").to_argument(), unquoted.parse::<u16>().is_ok()),
        "u32" | "u64" => (message!("file-kind-natural").to_argument(), unquoted.parse::<u64>().is_ok()),
        "f32" => (message!("file-kind-number").to_argument(), unquoted.parse::<f32>().is_ok()),
        "a boolean" => (message!("file-kind-switch").to_argument(), unquoted.parse::<bool>().is_ok()),
        "a sequence" => (message!("file-kind-list").to_argument(), false),
        "a string" => (message!("file-kind-string").to_argument(), false),
        table if table.starts_with("a table") => (message!("file-kind-table", table).to_argument(), false),
        other => (Argument::Text(other.to_owned()), false),
    };
    let is_heading = before.ends_with('\n') && found.starts_with('[');
    let start = before.rsplit_once('=').filter(|_| !is_heading).map(|(start, _)| start.trim_end());
    let key = start.and_then(|start| start.rsplit([' ', '\n', '{', ',', '.']).next());
    let key = key.map(|key| format!("`{key}`: ")).unwrap_or_default();
    let mistake = message!("file-wrong-kind", key, expected, found);
    if would_fit { message!("file-unquote", mistake) } else { mistake }
}
