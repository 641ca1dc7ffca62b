//! What a player can type: a move, or one of these commands.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use super::{ENGINE_NAME, Sitting};
use crate::engine::GameLine;
use crate::game::Side;
use crate::notation::{narrowed, parse_side};
use crate::record::{self, Cause, Format, GameResult, Record, Writer};
use crate::render::prose;
use crate::search::Clock;
use crate::store::Existing;

pub struct Command {
    pub name: &'static str,
    chinese: &'static str,
    arguments: &'static str,
    /// In English and in Chinese.
    help: [&'static str; 2],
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
    Command { name: "moves", chinese: "走法", arguments: "", run: |sitting, _| sitting.list_moves(),
              help: ["list the legal moves", "列出所有合法走法"] },
    Command { name: "hint", chinese: "提示", arguments: "[N]", run: Sitting::hint,
              help: ["ask the engine for a move, or for the N best", "请引擎建议一步，或最好的 N 步"] },
    Command { name: "line", chinese: "变化", arguments: "[N]", run: Sitting::best_line,
              help: ["the best line, or the N best", "最佳变化，或最好的 N 条"] },
    Command { name: "scores", chinese: "分数", arguments: "[on|off]", run: Sitting::scores,
              help: ["every move's score on the board, now or always", "在棋盘上标出每种走法的分数，可以常开"] },
    Command { name: "why", chinese: "为什么", arguments: "", run: Sitting::why,
              help: ["step through the best play in a solved position", "逐步讲解已解出局面的胜法与最强防守"] },
    Command { name: "review", chinese: "复盘", arguments: "", run: Sitting::review,
              help: ["what each move of the game lost", "分析本局每一步的得失"] },
    Command { name: "undo", chinese: "悔棋", arguments: "", run: Sitting::undo,
              help: ["take back your last move", "收回你的上一步"] },
    Command { name: "redo", chinese: "重走", arguments: "", run: Sitting::redo,
              help: ["play what you took back", "重走收回的棋"] },
    Command { name: "go", chinese: "跳到", arguments: "N", run: Sitting::go,
              help: ["go to the position before move N", "跳到第 N 步之前的局面"] },
    Command { name: "board", chinese: "棋盘", arguments: "", run: |sitting, _| sitting.show_board(sitting.shows_scores),
              help: ["draw the board again", "重画棋盘"] },
    Command { name: "rules", chinese: "规则", arguments: "", run: Sitting::rules,
              help: ["print the rules", "显示规则"] },
    Command { name: "level", chinese: "级别", arguments: "1..10", run: Sitting::level,
              help: ["set the engine's strength", "设定引擎棋力"] },
    Command { name: "side", chinese: "执子", arguments: "black|white|both", run: Sitting::side,
              help: ["choose your colour; both is two people", "选择执黑、执白或双人对弈"] },
    Command { name: "save", chinese: "保存", arguments: "FILE", run: Sitting::save,
              help: ["write the game as .sgf, .ggf or .txt", "保存棋谱（.sgf、.ggf 或 .txt）"] },
    Command { name: "load", chinese: "读取", arguments: "FILE [N]", run: Sitting::load,
              help: ["go on from a file's first or N-th game", "从文件的第一局或第 N 局继续"] },
    Command { name: "resign", chinese: "认输", arguments: "", run: Sitting::resign,
              help: ["give up", "认输"] },
    Command { name: "new", chinese: "新局", arguments: "", run: Sitting::new_game,
              help: ["start the next game", "开始下一局"] },
    Command { name: "help", chinese: "帮助", arguments: "", run: Sitting::help,
              help: ["this list", "显示本说明"] },
    Command { name: "quit", chinese: "退出", arguments: "", run: Sitting::quit,
              help: ["leave", "退出"] },
];

/// Who is a person, for `black`, `white` or `both`.
pub fn parse_humans(text: &str) -> Option<[bool; 2]> {
    let is_both = text.eq_ignore_ascii_case("both") || text == "双人";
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
        match COMMANDS.iter().find(|command| command.name == word || command.chinese == word) {
            Some(command) if !command.takes(rest) => self.misuse(command.name),
            Some(command) if self.would_drop_game(command.name, is_slip) && !self.is_confirmed(typed) => {
                self.prompt.say(self.words.unsaved())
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
        self.prompt.say(self.words.usage(name, arguments))
    }

    fn rules(&mut self, _: &str) -> io::Result<()> {
        self.prompt.say(prose::rules(self.engine.line().spec(), self.words.0))
    }

    fn level(&mut self, number: &str) -> io::Result<()> {
        if self.engine.set_option("level", &narrowed(number)).is_ok() {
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
            return self.prompt.say(self.words.exists(typed));
        }
        match self.write(&path) {
            Ok(losses) => {
                self.kept = self.engine.line().clone();
                losses.into_iter().chain([self.words.saved(typed)]).try_for_each(|text| self.prompt.say(text))
            }
            Err(cause) => self.prompt.say(self.words.failed(cause)),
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
        let mut writer = Writer::create(path, format, Existing::Replace)?;
        writer.write(&record)??;
        Ok(writer.finish()?)
    }

    fn load(&mut self, typed: &str) -> io::Result<()> {
        let numbered = typed.rsplit_once(' ').filter(|_| !path_of(typed).exists());
        let (file, number) =
            numbered.and_then(|(file, number)| Some((file, number.parse().ok()?))).unwrap_or((typed, 1));
        match record::load(&path_of(file), number, self.engine.line().variant().clone()) {
            Ok(record) => self.take_up(record),
            Err(cause) => self.prompt.say(self.words.failed(cause)),
        }
    }

    pub(super) fn take_up(&mut self, Record { line, about, .. }: Record) -> io::Result<()> {
        self.begin(line);
        self.about = about;
        self.introduce()
    }

    fn resign(&mut self, _: &str) -> io::Result<()> {
        if self.is_over() {
            return self.prompt.say(self.words.is_over());
        }
        let result = GameResult::by(Some(!self.engine.line().position().turn), Cause::Resignation);
        self.about.result = Some(result);
        self.prompt.say(self.words.result(result))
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
            let name =
                self.words.pick(command.name.to_owned(), format!("{} {}", command.chinese, command.name));
            vec![name, command.arguments.to_owned(), command.help[self.words.0 as usize].to_owned()]
        };
        let rows: Vec<_> = COMMANDS.iter().map(row).collect();
        self.prompt.say(format_args!("{}\n{}", prose::columns(&rows, |_| true), self.words.legend()))
    }

    pub(super) fn quit(&mut self, _: &str) -> io::Result<()> {
        self.has_quit = true;
        Ok(())
    }
}
