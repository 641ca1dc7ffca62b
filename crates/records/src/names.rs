//! Names as people look for them.

use qiju_core::notation::narrowed;

/// The end of a name that is cut short says too little by itself, with fewer letters than this.
const TELLING_LETTERS: usize = 5;
const LEAST_LIKENESS: f64 = 0.8;
const MOST_OFFERED: usize = 3;

/// Words to look for, in any order and letter case.
#[derive(Clone)]
pub struct Name(Vec<String>);

/// A letter of a script that sets its words apart, or a digit.
fn is_spelt(letter: char) -> bool {
    letter.is_lowercase() || letter.is_ascii_digit()
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !word.is_empty())
}

/// `Li` is in `Li Ming` and not in `Lindholt`. Chinese has no spaces, so any part of it counts.
fn has_word(text: &str, word: &str) -> bool {
    let runs_on = |before: &str, after: &str| before.ends_with(is_spelt) && after.starts_with(is_spelt);
    let mut places = text.match_indices(word);
    places.any(|(at, _)| !runs_on(&text[..at], word) && !runs_on(word, &text[at + word.len()..]))
}

impl std::str::FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Some(Self(words(&narrowed(text).to_lowercase()).map(str::to_owned).collect()))
            .filter(|name| !name.0.is_empty())
            .ok_or("expected a name")
    }
}

impl Name {
    /// A `text` of `cut_at` letters may have lost its end.
    pub fn is_in(&self, text: &str, cut_at: usize) -> bool {
        let (letters, text) = (text.chars().count(), narrowed(text).to_lowercase());
        let missing = || self.0.iter().filter(|word| !has_word(&text, word));
        if missing().next().is_none() {
            return true;
        }
        let stump = words(&text).next_back().filter(|_| letters == cut_at);
        let grows_from = |word: &String| stump.is_some_and(|stump| word.starts_with(stump));
        let is_telling = self.0.len() > 1 || stump.is_some_and(|stump| stump.len() >= TELLING_LETTERS);
        // A cut that fell on a space leaves one letter fewer.
        let is_all_asked_for = (cut_at - 1..=cut_at).contains(&letters)
            && words(&text)
                .all(|own| self.0.iter().any(|word| word == own || Some(own) == stump && grows_from(word)));
        is_telling && missing().all(grows_from) || is_all_asked_for
    }

    /// Those of `texts` that this looks like a slip for, the likeliest first.
    pub(super) fn nearest<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let likeness = |text: &str| {
            let text = narrowed(text).to_lowercase();
            let best = |word: &String| {
                let parts = words(&text).chain(text.split([' ', '-']));
                parts.map(|own| strsim::jaro_winkler(own, word)).fold(0.0, f64::max)
            };
            self.0.iter().map(best).sum::<f64>() / self.0.len() as f64
        };
        let mut near: Vec<_> = texts.map(|text| (likeness(text), text)).collect();
        near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
        near.sort_by(|one, other| other.0.total_cmp(&one.0));
        near.into_iter().take(MOST_OFFERED).map(|(_, text)| text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_in(name: &str, text: &str) -> bool {
        name.parse::<Name>().unwrap().is_in(text, 19)
    }

    #[test]
    fn a_name_is_whole_words_in_any_order() {
        assert!(is_in("marc TASTET", "Tastet Marc") && is_in("Tastet, Marc", "Tastet Marc"));
        assert!(is_in("li", "Lindholt Li") && !is_in("li", "Lindholt") && !is_in("li", "Ali"));
        assert!(is_in("level 2", "qiju --level 2") && !is_in("level 2", "qiju --level 20"));
        assert!(
            is_in("全国", "2019年全国赛") && is_in("２０１９", "2019年全国赛") && is_in("SUÈDE", "de Suède")
        );
        assert!(" , ".parse::<Name>().is_err());
    }

    #[test]
    fn a_name_that_was_cut_short_is_found_by_the_whole() {
        assert!(
            is_in("Thierry Levy-Abegnoli", "Levy-Abegnoli Thier") && is_in("thierry", "Levy-Abegnoli Thier")
        );
        assert!(is_in("Anna Featherstone-Haugh", "Featherstone-Haugh"));
        assert!(is_in("Jan Karel Aardappelboer", "Aardappelboer Jan K"));
        assert!(
            !is_in("Karel", "Aardappelboer Jan K") && !is_in("Marc Levy-Abegnoli", "Levy-Abegnoli Thier")
        );
        assert!(!is_in("Thierry Levy", "Levy Thier"));
    }

    #[test]
    fn a_slip_is_offered_the_nearest_names() {
        let known = ["Tastet Marc", "Tamenori Hideshi", "Lévy-Abégnoli Thier"];
        let nearest = |name: &str| name.parse::<Name>().unwrap().nearest(known.into_iter());
        assert_eq!([nearest("Mark Taster"), nearest("abegnoli")], [[known[0]], [known[2]]]);
        assert!(nearest("Nobody").is_empty());
    }
}
