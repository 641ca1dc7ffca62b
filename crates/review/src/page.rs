//! Reviews as one self-contained web page. Its script draws the games from the data written here.

use std::collections::HashSet;

use qiju_core::game::{Layout, Move, Position, Side};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::write_move;
use qiju_core::render::svg;
use qiju_records::{Record, Selection};
use serde_json::{Value, json};

use super::scale::Grade;
use super::survey::walk;
use super::{Review, ScoredMove, Summary, Verdict, Words, learners};

/// Each imports only from those before it.
const MODULES: [&str; 4] = ["dom.js", "board.js", "graph.js", "review/review.js"];

fn file(name: &str) -> &'static str {
    qiju_page::file(name).expect("it is built in")
}

/// The modules as one, which needs no imports.
fn script() -> String {
    let lines = MODULES.into_iter().flat_map(|name| file(name).split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The page's own words, by the names that its markup and script use.
fn labels() -> [(&'static str, Message); 17] {
    [
        ("game", message!("page-game")),
        ("index", message!("page-index")),
        ("players", message!("page-players")),
        ("habits", message!("page-habits")),
        ("first", message!("page-first")),
        ("back", message!("page-back")),
        ("forward", message!("page-forward")),
        ("last", message!("page-last")),
        ("turn", message!("page-turn")),
        ("mistake", message!("page-mistake")),
        ("whose", message!("page-whose")),
        ("both", message!("page-both")),
        ("scores", message!("page-scores")),
        ("graph", message!("page-graph")),
        ("blackLeads", message!("page-black-leads")),
        ("whiteLeads", message!("page-white-leads")),
        ("start", message!("page-start")),
    ]
}

pub struct Page {
    words: Words,
    /// The games whose boards have been written.
    boards: HashSet<String>,
    /// The players whose mistakes matter.
    selection: Selection,
}

impl Page {
    /// Whether a file that begins with `start` is such a page.
    pub fn is_start(start: &str) -> bool {
        start.starts_with("<!doctype html>") && start.contains("<title>qiju review</title>")
    }

    /// A page, and the start of its text. Each of its other methods returns the text that comes next.
    pub fn new(language: Language, selection: Selection) -> (Self, String) {
        let start = format!(
            "<!doctype html>\n<html lang=\"{}\">\n{}<style>\n{}</style>\n",
            language.code(),
            file("review/review.html"),
            file("board.css")
        );
        (Self { words: Words(language), boards: HashSet::new(), selection }, start)
    }

    pub fn add(&mut self, record: &Record, review: &Review) -> String {
        let spec = record.line.spec();
        let board = self
            .boards
            .insert(spec.id.clone())
            .then(|| element("picture", &json!([spec.id, svg::parts(spec, 0)])));
        let mut game = Drawn { record, review, layout: &spec.layout, words: self.words }.game();
        game["learners"] = learners(record, &self.selection).into_iter().map(Side::index).collect();
        board.unwrap_or_default() + &element("game", &game)
    }

    /// `summary` is of the games that were added, in their order.
    pub fn finish(self, summary: &Summary) -> String {
        let words = self.words;
        let habits = summary.habits(words).into_iter();
        let habits = habits.map(|(habit, lines)| json!({ "lines": lines, "occasions": habit.occasions }));
        let run = json!({
            "labels": Value::from_iter(labels().map(|(name, label)| (name, words.say(label)))),
            "grades": Grade::ALL.map(|grade| json!([grade.name(), grade.mark(), words.grade(grade)])),
            "heading": words.row(message!("review-game-columns")),
            "players": summary.player_rows(words),
            "habits": habits.collect::<Value>(),
        });
        format!("{}<script type=\"module\">\n{}</script>\n</html>\n", element("run", &run), script())
    }
}

/// With no `<` in it, no text can end the element or start another.
fn element(class: &str, data: &Value) -> String {
    let data = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n")
}

/// One game as the script needs it. Points are numbered in reading order.
struct Drawn<'a> {
    record: &'a Record,
    review: &'a Review,
    layout: &'a Layout,
    words: Words,
}

impl Drawn<'_> {
    fn game(&self) -> Value {
        let Self { record, review, layout, words } = *self;
        let (about, spec, turn) = (&record.about, record.line.spec(), review.turning_point());
        let [black, white] = Side::BOTH.map(|side| words.player(record, side));
        let (result, opening) = (words.result(record), words.opening(record));
        let means = Side::BOTH.map(|side| words.mean(review.mean_loss(side))).join(" – ");
        let moves = review.verdicts.iter().enumerate();
        json!({
            "game": spec.id,
            "title": format!("{black} – {white}"),
            "players": [black, white],
            "about": words.list([&words.game(spec)[..], &about.event, &about.place, &about.date, &result, opening]),
            "listed": [black, white, result, opening, means],
            "conclusions": words.clauses(&review.conclusions(layout, words)),
            "turn": turn.map(|index| index + 1),
            "rows": review.rows(record, words),
            "graph": review.graph(),
            "boards": record.line.positions().iter().map(|position| self.cells(position)).collect::<Value>(),
            "choices": review.choices.iter().map(|choices| self.choices(choices)).collect::<Value>(),
            "moves": moves.map(|(index, verdict)| self.played(index, verdict, turn == Some(index))).collect::<Value>(),
        })
    }

    fn cells(&self, position: &Position) -> String {
        svg::symbols(self.layout, position)
    }

    fn path(&self, shown: &Move) -> Value {
        svg::numbers(self.layout, shown.path())
    }

    fn choices(&self, choices: &[ScoredMove]) -> Value {
        choices
            .iter()
            .map(|choice| choice.mark(self.record.line.spec(), choices[0].score, self.words))
            .collect()
    }

    fn played(&self, index: usize, verdict: &Verdict, is_turn: bool) -> Value {
        let Self { review, layout, words, .. } = *self;
        let text = write_move(layout, &verdict.played);
        let played = format!("{} ({})", words.numbered(verdict, &text), words.score(verdict.played_score));
        let remark = match verdict.best == verdict.played {
            true => words.say(message!("review-best-move")),
            false => review.remark(index, is_turn, layout, words),
        };
        // The better line leaves the game before the move, and the refutation after it.
        let lines = review
            .lines(index, words)
            .zip(index..)
            .map(|((name, moves), from)| self.line(&name, from, moves));
        json!({
            "move": text,
            "side": verdict.side.index(),
            "isMistake": review.is_mistake(verdict),
            "said": words.labelled(&played, &remark),
            "grade": review.grade(verdict).map(Grade::name),
            "paths": [self.path(&verdict.played), self.path(&verdict.best)],
            "lines": lines.collect::<Value>(),
        })
    }

    fn line(&self, name: &str, from: usize, moves: &[Move]) -> Value {
        let game = &self.record.line;
        let steps = moves.iter().zip(walk(game.variant(), game.positions()[from], moves));
        let steps = steps
            .map(|(next, after)| json!([write_move(self.layout, next), self.path(next), self.cells(&after)]));
        json!({ "name": name, "from": from, "steps": steps.collect::<Value>() })
    }
}
