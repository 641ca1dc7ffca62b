//! The table `[sides]`: what each side is called, and what its men look like.

use serde::Deserialize;

use super::header::name;
use super::{Checked, Fault, Text};
use crate::game::{Face, Role};
use crate::language::message;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with the keys `black` and `white`")]
pub struct SidesTable {
    black: RoleTable,
    white: RoleTable,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with the keys `name`, `chinese` and `piece`")]
struct RoleTable {
    name: Option<Text>,
    chinese: Option<Text>,
    piece: Option<Text>,
}

impl SidesTable {
    pub fn read(&self) -> Checked<[Role; 2]> {
        Ok([self.black.read()?, self.white.read()?])
    }
}

impl RoleTable {
    fn read(&self) -> Checked<Role> {
        Ok(Role {
            name: self.name.as_ref().map(name).transpose()?,
            chinese: self.chinese.as_ref().map(name).transpose()?,
            face: self.piece.as_ref().map(face).transpose()?,
        })
    }
}

fn face(text: &Text) -> Checked<Face> {
    let wanted = text.get_ref().trim();
    let picture = qiju_assets::pieces().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    let letter = wanted.parse().ok().filter(|letter: &char| letter.is_alphanumeric());
    picture.map(|(_, svg)| Face::Picture(svg)).or(letter.map(Face::Letter)).ok_or_else(|| {
        let known = Vec::from_iter(qiju_assets::pieces().map(|(name, _)| name)).join(", ");
        Fault::new(text.span(), message!("file-piece", known))
    })
}
