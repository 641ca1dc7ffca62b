//! An exploration as text and as JSON.

use qiju_core::language::{Language, message};
use qiju_core::notation::{score_number, write_move, write_moves, write_position};
use qiju_core::render;
use qiju_core::render::prose::columns;
use qiju_core::variant::Opening;
use qiju_review::Words;
use serde_json::{Value, json};

use super::{Branch, Example, Explorer};

fn percent(part: f64, whole: u64) -> String {
    if whole == 0 { String::new() } else { format!("{:.1}%", 100.0 * part / whole as f64) }
}

impl Explorer {
    fn name(&self, branch: &Branch) -> String {
        write_move(&self.line.spec().layout, &branch.usual().legal)
    }

    /// The other moves that count as this one.
    fn mirrors(&self, branch: &Branch) -> Vec<String> {
        let others = branch.spellings.iter().filter(|other| other.legal != branch.usual().legal);
        others.map(|other| write_move(&self.line.spec().layout, &other.legal)).collect()
    }

    fn opening(&self, branch: &Branch, language: Language) -> Option<&'static str> {
        Opening::at(self.line.spec(), &branch.usual().after).map(|opening| opening.name(language))
    }

    fn headline(&self, reached: u64, words: Words) -> String {
        let (read, ended, side) = (self.read, self.ended, self.line.position().turn);
        let opening = self.line.opening().map_or("", |opening| opening.name(words.0));
        let games = words.say(message!("explore-games", side, reached, read));
        let ends = words.say(message!("explore-ends", ended));
        words.list([opening, &games, if ended > 0 { &ends } else { "" }])
    }

    fn table(&self, played: &[&Branch], words: Words) -> String {
        let all = played.iter().map(|branch| branch.games).sum();
        let heading = words.row(message!("explore-columns"));
        let rows = played.iter().map(|branch| {
            let Branch { games, wins, draws, losses, .. } = **branch;
            let mut row = vec![self.name(branch), games.to_string(), percent(games as f64, all)];
            row.extend([wins, draws, losses].map(|count| count.to_string()));
            row.push(percent(wins as f64 + draws as f64 / 2.0, wins + draws + losses));
            row.push(branch.score.map(|score| words.score(score)).unwrap_or_default());
            row.push(self.opening(branch, words.0).unwrap_or_default().to_owned());
            row.push(
                self.mirrors(branch).iter().map(|mirror| format!("={mirror}")).collect::<Vec<_>>().join(" "),
            );
            row
        });
        columns(&Vec::from_iter([heading].into_iter().chain(rows)), |column| matches!(column, 0 | 8 | 9))
    }

    /// The engine's best move, if it is better than all that were played.
    fn novelty(&self, words: Words) -> Option<String> {
        let best = self.branches.iter().max_by_key(|branch| (branch.score, branch.games))?;
        let (name, score) = (self.name(best), words.score(best.score?));
        (best.games == 0).then(|| words.say(message!("explore-novelty", name, score)))
    }

    fn examples(&self, played: &[&Branch], words: Words) -> String {
        let row = |branch, Example { origin, record, .. }: &Example| {
            let (result, about) = (words.result(record), &record.about);
            let game =
                words.list([&words.players(record), &result, &about.event, &about.date].map(String::as_str));
            vec![self.name(branch), format!("{game} ({origin})")]
        };
        let rows =
            played.iter().flat_map(|&branch| branch.examples.iter().map(move |example| row(branch, example)));
        columns(&Vec::from_iter(rows), |_| true)
    }

    pub fn text(&self, language: Language) -> String {
        let (words, played) = (Words(language), self.played());
        let reached = self.ended + played.iter().map(|branch| branch.games).sum::<u64>();
        let mut counts = vec![self.headline(reached, words)];
        counts.extend((!played.is_empty()).then(|| self.table(&played, words)));
        counts.extend(self.novelty(words));
        let board = render::draw(self.line.spec(), self.line.position());
        [board, counts.join("\n"), self.examples(&played, words)].join("\n\n").trim_end().to_owned()
    }

    /// An object for each move that was played.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        let example = |Example { origin, record, .. }: &Example| {
            let (spec, about) = (record.line.spec(), &record.about);
            json!({
                "file": *origin.file,
                "line": origin.number,
                "black": about.players[0],
                "white": about.players[1],
                "event": about.event,
                "date": about.date,
                "result": record.result().map(|result| result.to_string()),
                "position": write_position(spec, record.line.start()),
                "moves": write_moves(&spec.layout, record.line.moves()),
            })
        };
        self.played().into_iter().map(move |branch| {
            json!({
                "move": self.name(branch),
                "games": branch.games,
                "wins": branch.wins,
                "draws": branch.draws,
                "losses": branch.losses,
                "score": branch.score.map(score_number),
                "opening": self.opening(branch, Language::ENGLISH),
                "mirrors": self.mirrors(branch),
                "examples": branch.examples.iter().map(example).collect::<Value>(),
            })
        })
    }
}
