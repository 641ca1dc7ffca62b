//! SGF's nodes, properties and escapes.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::{many0, many0_count, many1};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::notation::excerpt;
use crate::record::Flaw;

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// As written, with their escapes; never empty.
    pub values: Vec<&'a str>,
}

pub type Node<'a> = Vec<Property<'a>>;

fn property(input: &str) -> IResult<&str, Property<'_>> {
    let text = recognize(many0_count(alt((is_not("\\]"), recognize((char('\\'), anychar))))));
    let values = many1(delimited((multispace0, char('[')), text, char(']')));
    (preceded(multispace0, alpha1), values)
        .map(|(name, values)| Property { name: capitals(name), values })
        .parse(input)
}

/// Old files spell names out, as in `AddBlack`.
fn capitals(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        count if count == name.len() => name.into(),
        0 => name.to_ascii_uppercase().into(),
        _ => name.chars().filter(char::is_ascii_uppercase).collect(),
    }
}

/// The nodes of the main line, and whether there are variations beside it. The main line takes the
/// first branch at every fork, so it ends at the first `)`, and reading it needs no recursion.
pub fn main_line(tree: &str) -> Result<(Vec<Node<'_>>, bool), Flaw<'_>> {
    let (mut nodes, mut rest) = (Vec::new(), tree);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '(');
        match preceded(char(';'), many0(property)).parse(rest) {
            Ok((after, node)) => {
                nodes.push(node);
                rest = after;
            }
            Err(_) if rest.starts_with(')') && !nodes.is_empty() => return Ok((nodes, rest.contains('('))),
            Err(_) => {
                return Err(Flaw::at(
                    rest,
                    format!("expected a property such as B[fe], found {}", excerpt(rest)),
                ));
            }
        }
    }
}

pub fn unescape(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(next) = characters.next() {
        text.extend(if next == '\\' {
            characters.next().filter(|&escaped| escaped != '\n')
        } else {
            Some(next)
        });
    }
    text
}

/// `(;` is broken up too, so that no text can look like the start of another game.
pub fn escape(text: &str) -> String {
    text.replace('\r', "").replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;")
}
