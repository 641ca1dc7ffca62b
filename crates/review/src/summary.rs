//! What many reviews say of each player: in which phase they lose, and in which positions again and again.

use std::collections::{BTreeMap, HashMap};

use qiju_core::game::{Move, Side};
use qiju_core::language::{Language, message};
use qiju_core::notation::{write_move, write_moves, write_position};
use qiju_core::render::prose::columns;
use qiju_core::variant::{GameLine, Opening};
use qiju_records::{Record, Selection};
use serde_json::{Value, json};

use super::scale::Grade;
use super::survey::Id;
use super::words::write_line;
use super::{Mean, Phase, Review, Words};

/// The most recurring mistakes of one player that people are shown.
const HABITS_SHOWN: usize = 10;
/// A position that takes more plies to reach is shown as such.
const LONGEST_WAY: usize = 30;

/// A position in which a player has gone wrong, as it stood in the first such game.
pub(super) struct Habit {
    /// The games, numbered from 0 as they were added, each with the index of its move.
    pub occasions: Vec<(usize, usize)>,
    loss: Mean,
    opening: Option<&'static Opening>,
    position: String,
    /// From the usual start, if the way is short.
    moves: String,
    played: Move,
    best_line: Vec<Move>,
}

struct PlayerStats {
    /// The start of one of their games, for its rules.
    start: GameLine,
    games: u64,
    loss: Mean,
    loss_by_phase: [Mean; 3],
    grades: [u64; 3],
    habits: HashMap<Id, Habit>,
}

pub struct Summary {
    /// Only its players are kept.
    selection: Selection,
    games: usize,
    /// By the id of a game and a name, since discs and men do not add up.
    players: BTreeMap<(String, String), PlayerStats>,
}

impl PlayerStats {
    fn new(game: &GameLine) -> Self {
        let (loss, loss_by_phase, grades, habits) = Default::default();
        Self { start: GameLine::new(game.variant().clone()), games: 0, loss, loss_by_phase, grades, habits }
    }

    fn add(&mut self, number: usize, game: &GameLine, review: &Review, side: Side) {
        self.games += 1;
        for (index, verdict) in review.chosen_by(side) {
            let (loss, position) = (review.loss(verdict), &game.positions()[index]);
            for mean in [&mut self.loss, &mut self.loss_by_phase[verdict.phase as usize]] {
                *mean = mean.with(loss);
            }
            let Some(grade) = review.grade(verdict) else { continue };
            self.grades[grade as usize] += 1;
            let id = Id::canonical(game.variant(), &position.for_repetition());
            let habit = self.habits.entry(id).or_insert_with(|| Habit {
                occasions: Vec::new(),
                loss: Mean::default(),
                opening: game.positions()[..=index].iter().rev().find_map(|at| Opening::at(game.spec(), at)),
                position: write_position(game.spec(), position),
                moves: match *game.start() == game.spec().start && index <= LONGEST_WAY {
                    true => write_line(&game.spec().layout, &game.moves()[..index]),
                    false => String::new(),
                },
                played: verdict.played,
                best_line: verdict.best_line.clone(),
            });
            if habit.occasions.last().is_none_or(|&(last, _)| last != number) {
                habit.occasions.push((number, index));
                habit.loss = habit.loss.with(loss);
            }
        }
    }

    /// The positions of mistakes in several games, the most costly first.
    fn recurring(&self) -> Vec<&Habit> {
        let mut habits: Vec<_> = self.habits.values().filter(|habit| habit.occasions.len() > 1).collect();
        habits.sort_by(|one, other| {
            other.loss.total.total_cmp(&one.loss.total).then_with(|| one.occasions.cmp(&other.occasions))
        });
        habits
    }
}

impl Summary {
    pub fn new(selection: Selection) -> Self {
        Self { selection, games: 0, players: BTreeMap::new() }
    }

    pub fn games(&self) -> usize {
        self.games
    }

    pub fn add(&mut self, record: &Record, review: &Review, language: Language) {
        for side in Side::BOTH {
            let name = Words(language).player(record, side);
            if self.selection.concerns(&name) {
                let player = self.players.entry((record.line.spec().id.clone(), name));
                player.or_insert_with(|| PlayerStats::new(&record.line)).add(
                    self.games,
                    &record.line,
                    review,
                    side,
                );
            }
        }
        self.games += 1;
    }

    /// Those with the most games first.
    fn players(&self) -> Vec<(&str, &PlayerStats)> {
        let mut players: Vec<_> =
            self.players.iter().map(|((_, name), player)| (&name[..], player)).collect();
        players.sort_by_key(|(_, player)| std::cmp::Reverse(player.games));
        players
    }

    /// A heading, and then a row for each player.
    pub(super) fn player_rows(&self, words: Words) -> Vec<Vec<String>> {
        let mut heading = words.row(message!("review-player-columns"));
        heading.extend(Phase::ALL.map(|phase| words.phase(phase)));
        heading.extend(Grade::ALL.map(|grade| grade.mark().to_owned()));
        let rows = self.players().into_iter().map(|(name, player)| {
            let mut row = vec![name.to_owned(), words.game(player.start.spec()), player.games.to_string()];
            row.extend(
                [player.loss].iter().chain(&player.loss_by_phase).map(|mean| words.mean(mean.value())),
            );
            row.extend(player.grades.map(|count| count.to_string()));
            row
        });
        [heading].into_iter().chain(rows).collect()
    }

    /// Each recurring mistake in three lines: who and how often, where, and what is better.
    pub(super) fn habits(&self, words: Words) -> Vec<(&Habit, [String; 3])> {
        let mut told = Vec::new();
        for (name, player) in self.players() {
            let layout = &player.start.spec().layout;
            for habit in player.recurring().into_iter().take(HABITS_SHOWN) {
                let (count, loss) = (habit.occasions.len(), words.mean(habit.loss.value()));
                let played = write_move(layout, &habit.played);
                let often = words.say(message!("review-habit", name, count, loss, played));
                let place = match &habit.moves[..] {
                    "" => words.labelled(message!("review-position"), &habit.position),
                    moves => words.labelled(message!("review-after"), moves),
                };
                let place =
                    words.list([&place[..], habit.opening.map_or("", |opening| opening.name(words.0))]);
                let better =
                    words.labelled(message!("review-better-line"), &write_line(layout, &habit.best_line));
                told.push((habit, [often, place, better]));
            }
        }
        told
    }

    pub fn text(&self, language: Language) -> String {
        let (words, games) = (Words(language), self.games);
        let mut text = vec![
            words.say(message!("review-summary", games)),
            columns(&self.player_rows(words), |column| column < 2),
        ];
        let habits = self.habits(words);
        if !habits.is_empty() {
            text.push(format!("\n{}", words.say(message!("review-habits"))));
        }
        text.extend(habits.iter().map(|(_, lines)| lines.join("\n    ")));
        text.join("\n")
    }

    /// An object for each player.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.players().into_iter().map(|(name, player)| {
            let spec = player.start.spec();
            let habit = |habit: &Habit| {
                json!({
                    "position": habit.position,
                    "opening": habit.opening.map(|opening| opening.name(Language::ENGLISH)),
                    "games": habit.occasions.len(),
                    "mean_loss": habit.loss.value(),
                    "move": write_move(&spec.layout, &habit.played),
                    "best_line": write_moves(&spec.layout, &habit.best_line),
                })
            };
            let phases = Phase::ALL.map(|phase| (phase.name(), player.loss_by_phase[phase as usize].value()));
            json!({
                "player": name,
                "game": spec.id,
                "games": player.games,
                "mean_loss": player.loss.value(),
                "phases": Value::from_iter(phases),
                "grades": Value::from_iter(Grade::ALL.map(|grade| (grade.name(), player.grades[grade as usize]))),
                "recurring": player.recurring().into_iter().map(habit).collect::<Value>(),
            })
        })
    }
}
