//! The framing of a GTP command: an optional id, a name and arguments.

use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::{digit1, multispace0, multispace1};
use nom::combinator::{eof, opt, rest};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// Empty if the command has none.
    pub id: String,
    /// In lower case.
    pub name: String,
    pub arguments: String,
}

fn request(input: &str) -> IResult<&str, Request> {
    let id = opt(terminated(digit1, multispace1.or(eof)));
    let parts = (preceded(multispace0, id), take_till(char::is_whitespace), rest);
    let build = |(id, name, arguments): (Option<&str>, &str, &str)| Request {
        id: id.unwrap_or_default().to_owned(),
        name: name.to_ascii_lowercase(),
        arguments: arguments.trim().to_owned(),
    };
    parts.map(build).parse(input)
}

/// `None` for a line that holds only space or a comment, which gets no reply.
pub fn parse(line: &str) -> Option<Request> {
    let before_comment: IResult<&str, &str> = take_till1(|c| c == '#')(line);
    let visible = before_comment.ok()?.1.chars().filter(|&c| c == '\t' || !c.is_control());
    let cleaned: String = visible.map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    request(&cleaned)
        .ok()
        .map(|(_, request)| request)
        .filter(|request| !(request.id.is_empty() && request.name.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_tabs_comments_and_control_characters() {
        let parts = |line| parse(line).map(|request| [request.id, request.name, request.arguments]);
        assert_eq!(parts(" 12\tPlay b\td3 # why\r").unwrap(), ["12", "play", "b d3"]);
        assert_eq!(parts("na\u{0}me").unwrap(), ["", "name", ""]);
        assert_eq!(parts("7").unwrap(), ["7", "", ""]);
        assert_eq!(parts("7up").unwrap(), ["", "7up", ""]);
        assert_eq!([parts(""), parts(" \t"), parts("# only this")], [None, None, None]);
    }
}
