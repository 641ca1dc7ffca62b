//! What a move of a folk game does at once: the men that it takes, and the threats that it makes or meets.

use qiju_core::game::{Family, Move, Position};
use qiju_core::language::{Message, message};
use qiju_core::notation::write_move;
use qiju_core::variant::Variant;

/// What the best move of a position gains at once. Winning is more than any capture.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    wins: bool,
    men: u32,
}

fn gain(variant: &Variant, before: &Position, after: &Position) -> Gain {
    let wins = variant.outcome(after).is_some_and(|outcome| outcome.winner == Some(before.turn));
    Gain { wins, men: before.count(!before.turn).saturating_sub(after.count(!before.turn)) }
}

/// The move that gains most, if any gains.
fn blow(variant: &Variant, position: &Position) -> Option<(Gain, Move)> {
    let gains = variant
        .successors(position)
        .into_iter()
        .map(|(played, after)| (gain(variant, position, &after), played));
    gains.filter(|&(gain, _)| gain > Gain::default()).max_by_key(|&(gain, _)| gain)
}

/// The same for the side that is not to move, were it let.
fn threat(variant: &Variant, position: &Position) -> Option<(Gain, Move)> {
    let passed = Position { turn: !position.turn, must_pass: false, ..*position };
    variant.check(&passed).ok().and_then(|()| blow(variant, &passed))
}

/// Sentences about `played`, which is legal in `before`.
pub fn remarks(variant: &Variant, before: &Position, played: Move) -> Vec<Message> {
    let goes_on =
        |after: &Position| variant.spec().family == Family::Folk && variant.outcome(after).is_none();
    let Some(after) = variant.play(before, played).filter(goes_on) else { return Vec::new() };
    let in_words = |(gain, played): (Gain, Move)| {
        let written = write_move(&variant.spec().layout, &played);
        match gain.wins {
            true => message!("why-threat-win", played = written),
            false => message!("why-threat-capture", played = written),
        }
    };
    let exceeds =
        |(gain, _): &(Gain, Move), position| blow(variant, position).is_none_or(|(other, _)| *gain > other);
    let men = gain(variant, before, &after).men;
    let met = threat(variant, before).filter(|threat| exceeds(threat, &after));
    let made = threat(variant, &after).filter(|threat| men > 0 || exceeds(threat, before));
    let remarks = [
        (men > 0).then(|| message!("why-takes", men)),
        met.map(|threat| message!("why-meets-threat", threat = in_words(threat))),
        made.map(|threat| message!("why-makes-threat", threat = in_words(threat))),
    ];
    remarks.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use qiju_core::language::Language;
    use qiju_core::variant::built_in_game;

    use super::*;

    fn said(game: &str, position: &str, played: &str) -> String {
        let variant = built_in_game(game).unwrap();
        let (before, layout) = (variant.parse_position(position).unwrap(), &variant.spec().layout);
        let mut moves = variant.successors(&before).into_iter().map(|(legal, _)| legal);
        let played = moves.find(|legal| write_move(layout, legal) == played).unwrap();
        let remarks = remarks(&variant, &before, played).into_iter();
        Vec::from_iter(remarks.map(|remark| Language::ENGLISH.say(remark))).join(" ")
    }

    #[test]
    fn a_move_is_told_by_what_it_takes_threatens_and_meets() {
        assert_eq!(said("tic-tac-toe", "---/---/--- X 5 4", "b2"), "");
        assert_eq!(said("tic-tac-toe", "X--/-O-/--- X 4 3", "b1"), "It threatens c1, which wins.");
        assert_eq!(
            said("tic-tac-toe", "XX-/-O-/--- O 3 3", "c1"),
            "It meets the threat of c1, which wins. It threatens a3, which wins."
        );
        assert_eq!(
            said("wolves", "X-O-O/-----/-----/OOOOO/X---X X", "a1-c1"),
            "It takes a man. It threatens c1-e1, which captures."
        );
    }
}
