//! SGF's nodes, properties and escapes.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::{fold_many0, fold_many1, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use smallvec::{Array, SmallVec};

use crate::Flaw;

pub struct Property<'a> {
    pub name: Cow<'a, str>,
    /// As written, with their escapes; never empty.
    pub values: SmallVec<[&'a str; 1]>,
}

/// Most nodes are one move, which should cost no allocation.
pub type Node<'a> = SmallVec<[Property<'a>; 1]>;

fn append<A: Array>(mut list: SmallVec<A>, item: A::Item) -> SmallVec<A> {
    list.push(item);
    list
}

fn property(input: &str) -> IResult<&str, Property<'_>> {
    let text = recognize(many0_count(alt((
        take_till1(|c| c == '\\' || c == ']'),
        recognize((char('\\'), anychar)),
    ))));
    let values = fold_many1(delimited((multispace0, char('[')), text, char(']')), SmallVec::new, append);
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
        match preceded(char(';'), fold_many0(property, Node::new, append)).parse(rest) {
            Ok((after, node)) => {
                nodes.push(node);
                rest = after;
            }
            Err(_) if rest.starts_with(')') && !nodes.is_empty() => return Ok((nodes, rest.contains('('))),
            Err(_) => return Err(Flaw::expected("a property such as B[fe]", rest)),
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
