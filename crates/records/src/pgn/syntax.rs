//! PGN's tags, words, comments and variations.

use nom::branch::alt;
use nom::bytes::complete::{is_a, take_till, take_till1, take_until, take_while1};
use nom::character::complete::{char, digit0, multispace0, none_of, one_of, space0};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::{Error, Flaw};

pub struct Tag<'a> {
    pub name: &'a str,
    /// As written, with its escapes.
    pub value: &'a str,
}

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Word(&'a str),
    Comment(&'a str),
    /// A glyph such as `!?` or `$14`, which may stand even between a move and its victim.
    Mark,
    /// The start of one; nothing within it is given.
    Variation,
}

fn rest_of_line(input: &str) -> IResult<&str, &str> {
    take_till(|c| c == '\n').parse(input)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// A value ends at a quote before a `]`, since many programs do not escape the quotes in a name.
fn tag(input: &str) -> IResult<&str, Tag<'_>> {
    let end = || (char('"'), multispace0, char(']'));
    let name = delimited((char('['), space0), take_while1(|c: char| c.is_alphanumeric() || c == '_'), space0);
    let letter = preceded((not(end()), opt(char('\\'))), none_of("\n"));
    let value = delimited(char('"'), recognize(many0_count(letter)), end());
    (name, value).map(|(name, value)| Tag { name, value }).parse(input)
}

/// The tags, and the text after them.
pub fn tags(mut text: &str) -> Result<(Vec<Tag<'_>>, &str), Flaw<'_>> {
    let mut tags = Vec::new();
    loop {
        text = text.trim_start();
        match alt((tag.map(Some), preceded(char('%'), rest_of_line).map(|_| None))).parse(text) {
            Ok((rest, found)) => {
                tags.extend(found);
                text = rest;
            }
            Err(_) if text.starts_with('[') => {
                return Err(Flaw::expected("a tag such as [Black \"name\"]", first_line(text)));
            }
            Err(_) => return Ok((tags, text)),
        }
    }
}

/// `None` for what means nothing: an escaped line, or the `#` after a winning move.
fn token(input: &str) -> IResult<&str, Option<Token<'_>>> {
    let word = take_till1(|c: char| c.is_whitespace() || "{}();!?$#".contains(c));
    let braced = delimited(char('{'), take_until("}"), char('}'));
    alt((
        (not(one_of("%")), word, opt(char('#'))).map(|((), word, _)| Some(Token::Word(word))),
        alt((braced, preceded(char(';'), rest_of_line))).map(|comment| Some(Token::Comment(comment))),
        value(Some(Token::Mark), alt((is_a("!?"), preceded(char('$'), digit0)))),
        value(Some(Token::Variation), char('(')),
        value(None, preceded(one_of("%#"), rest_of_line)),
    ))
    .parse(input)
}

pub fn main_line(text: &str) -> Result<Vec<Token<'_>>, Flaw<'_>> {
    let (mut tokens, mut depth, mut rest) = (Vec::new(), 0_usize, text.trim_start());
    while !rest.is_empty() {
        let (after, found) = match (rest.strip_prefix(')').filter(|_| depth > 0), token(rest)) {
            (Some(after), _) => {
                depth -= 1;
                (after, None)
            }
            (None, Ok(read)) => read,
            _ if rest.starts_with('{') => return Err(Flaw::at(rest, Error::CutShort('}'))),
            _ => return Err(Flaw::expected("a move", first_line(rest))),
        };
        tokens.extend(found.filter(|_| depth == 0));
        depth += usize::from(matches!(found, Some(Token::Variation)));
        rest = after.trim_start();
    }
    if depth > 0 { Err(Flaw::at(text.trim_start(), Error::CutShort(')'))) } else { Ok(tokens) }
}

pub fn unescape(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
