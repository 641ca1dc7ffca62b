//! What a player can type: a move, or one of these commands.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use qiju_core::game::Side;
use qiju_core::language::{Language, message};
use qiju_core::notation::{narrowed, parse_side};
use qiju_core::render::prose;
use qiju_core::search::Clock;
use qiju_core::variant::GameLine;
use qiju_files::Existing;
use qiju_records as record;
use qiju_records::{Cause, Format, GameResult, Record};
use qiju_review::ENGINE_NAME;

use super::{Sitting, words};
use crate::record_file::RecordFile;

pub struct Command {
    pub name: &'static str,
    arguments: &'static str,
    run: fn(&mut Sitting, &str) -> io::Result<()>,
}

impl Command {
    /// Whether `arguments` are there if needed, and not if they would be ignored.
    fn takes(&self, arguments: &str) -> bool {
        self.name == "help"
            || self.arguments.starts_with('[')
            || self.arguments.is_empty() == arguments.is_empty()
    }
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    Command { name: "moves", arguments: "", run: |sitting, _| sitting.list_moves() },
    Command { name: "hint", arguments: "[N]", run: Sitting::hint },
    Command { name: "line", arguments: "[N]", run: Sitting::best_line },
    Command { name: "scores", arguments: "[on|off]", run: Sitting::scores },
    Command { name: "why", arguments: "", run: Sitting::why },
    Command { name: "review", arguments: "", run: Sitting::review },
    Command { name: "undo", arguments: "", run: Sitting::undo },
    Command { name: "redo", arguments: "", run: Sitting::redo },
    Command { name: "go", arguments: "N", run: Sitting::go },
    Command { name: "board", arguments: "", run: |sitting, _| sitting.show_board(sitting.shows_scores) },
    Command { name: "rules", arguments: "", run: Sitting::rules },
    Command { name: "level", arguments: "1..10", run: Sitting::level },
    Command { name: "side", arguments: "black|white|both", run: Sitting::side },
    Command { name: "save", arguments: "FILE", run: Sitting::save },
    Command { name: "load", arguments: "FILE [N]", run: Sitting::load },
    Command { name: "resign", arguments: "", run: Sitting::resign },
    Command { name: "new", arguments: "", run: Sitting::new_game },
    Command { name: "help", arguments: "", run: Sitting::help },
    Command { name: "quit", arguments: "", run: Sitting::quit },
];

/// Who is a person, for `black`, `white` or `both`.
pub fn parse_humans(text: &str) -> Option<[bool; 2]> {
    let is_both = Language::is_word("play-both", &text.to_lowercase());
    parse_side(text).map(|own| Side::BOTH.map(|side| side == own)).or(is_both.then_some([true; 2]))
}

/// As a shell would take it: without quotes, and with `~` for the home folder.
fn path_of(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'']);
    let home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    home.unwrap_or_else(|| typed.into())
}

impl Sitting {
    pub(super) fn carry_out(&mut self, typed: &str) -> io::Result<()> {
        let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let is_slip = narrowed(word).eq_ignore_ascii_case("q");
        let word = match narrowed(word).to_lowercase() {
            word if word == "?" => "help".to_owned(),
            word if word == "exit" || word == "q" => "quit".to_owned(),
            word => word,
        };
        match COMMANDS.iter().find(|command| Language::is_word(&format!("command-{}", command.name), &word)) {
            Some(command) if !command.takes(rest) => self.misuse(command.name),
            Some(command) if self.would_drop_game(command.name, is_slip) && !self.is_confirmed(typed) => {
                self.tell(message!("play-unsaved"))
            }
            Some(command) => {
                self.offered = None;
                (command.run)(self, rest.trim())
            }
            None if typed.is_empty() => Ok(()),
            None => self.take_moves(typed),
        }
    }

    /// A `q` may be meant for something else. Other commands are taken at their word from a script, and once
    /// the game is over.
    fn would_drop_game(&self, command: &str, is_slip: bool) -> bool {
        let is_unsaved = !self.kept.positions().starts_with(self.engine.line().positions());
        let is_in_progress = self.prompt.is_interactive() && !self.is_over();
        is_unsaved && ["quit", "new", "load"].contains(&command) && (is_slip || is_in_progress)
    }

    /// Whether `typed` has been warned of, with no move or command since.
    pub(super) fn is_confirmed(&mut self, typed: &str) -> bool {
        self.offered.replace(typed.to_owned()).as_deref() == Some(typed)
    }

    pub(super) fn misuse(&mut self, name: &str) -> io::Result<()> {
        let arguments =
            COMMANDS.iter().find(|command| command.name == name).map_or("", |command| command.arguments);
        self.tell(message!("play-usage", name, arguments))
    }

    fn rules(&mut self, _: &str) -> io::Result<()> {
        self.prompt.say(prose::rules(self.engine.line().spec(), self.language))
    }

    fn level(&mut self, number: &str) -> io::Result<()> {
        if self.engine.set_option("level", &narrowed(number)).is_ok() {
            self.is_level_chosen = true;
            self.introduce()
        } else {
            self.misuse("level")
        }
    }

    fn side(&mut self, side: &str) -> io::Result<()> {
        let Some(is_human) = parse_humans(&narrowed(side)) else { return self.misuse("side") };
        (self.is_human, self.turn_began) = (is_human, None);
        self.introduce()
    }

    fn save(&mut self, typed: &str) -> io::Result<()> {
        let path = path_of(typed);
        if self.own_file.replace(path.clone()).as_ref() != Some(&path) && path.exists() {
            return self.tell(message!("play-exists", typed));
        }
        match self.write(&path) {
            Ok(losses) => {
                self.kept = self.engine.line().clone();
                losses.into_iter().try_for_each(|loss| self.prompt.say(loss))?;
                self.tell(message!("play-saved", typed))
            }
            Err(cause) => self.tell(words::failed(cause)),
        }
    }

    /// Returns what the format left out.
    fn write(&self, path: &Path) -> Result<Vec<String>, Box<dyn Error>> {
        let mut record = Record { about: self.about.clone(), ..Record::new(self.engine.line().clone()) };
        let format = Format::of_path(path)?;
        for (name, is_human) in record.about.players.iter_mut().zip(self.is_human) {
            if name.is_empty() && !is_human && matches!(format, Format::Sgf | Format::Ggf | Format::Pgn) {
                *name = format!("{ENGINE_NAME}{}", self.engine.options().level.number());
            }
        }
        let mut writer = RecordFile::create(path, format, Existing::Replace)?;
        writer.write(&record)??;
        Ok(writer.finish()?)
    }

    fn load(&mut self, typed: &str) -> io::Result<()> {
        let numbered = typed.rsplit_once(' ').filter(|_| !path_of(typed).exists());
        let (file, number) =
            numbered.and_then(|(file, number)| Some((file, number.parse().ok()?))).unwrap_or((typed, 1));
        match record::load(&path_of(file), number, self.engine.line().variant().clone()) {
            Ok(record) => self.take_up(record),
            Err(cause) => self.tell(words::failed(cause)),
        }
    }

    pub(super) fn take_up(&mut self, Record { line, about, .. }: Record) -> io::Result<()> {
        self.begin(line);
        self.about = about;
        self.introduce()
    }

    fn resign(&mut self, _: &str) -> io::Result<()> {
        if self.is_over() {
            return self.tell(message!("play-is-over"));
        }
        let result = GameResult::by(Some(!self.engine.line().position().turn), Cause::Resignation);
        self.about.result = Some(result);
        self.tell(words::result(result))
    }

    pub(super) fn wind_clocks(&mut self) {
        self.clocks = self.clocks.map(|clock| Clock::new(clock.control));
    }

    fn begin(&mut self, line: GameLine) {
        (self.furthest, self.kept) = (line.clone(), line.clone());
        self.engine.set_line(line);
        self.wind_clocks();
        (self.about, self.turn_began, self.own_file, self.offered) = (Box::default(), None, None, None);
    }

    fn new_game(&mut self, _: &str) -> io::Result<()> {
        if self.engine.line().spec().custom.swaps_colours {
            self.is_human.reverse();
        }
        self.begin(GameLine::new(self.engine.line().variant().clone()));
        self.introduce()
    }

    fn help(&mut self, _: &str) -> io::Result<()> {
        let row = |command: &Command| {
            let [own, help] =
                ["", "-help"].map(|part| self.language.word(&format!("command-{}{part}", command.name)));
            let name = if own == command.name { own } else { format!("{own} {}", command.name) };
            vec![name, command.arguments.to_owned(), help]
        };
        let rows: Vec<_> = COMMANDS.iter().map(row).collect();
        self.prompt.say(format_args!(
            "{}\n{}",
            prose::columns(&rows, |_| true),
            self.language.say(message!("play-legend"))
        ))
    }

    pub(super) fn quit(&mut self, _: &str) -> io::Result<()> {
        self.has_quit = true;
        Ok(())
    }
}
