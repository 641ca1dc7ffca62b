//! Everything that is said to the player, in English and in Chinese.

mod study;

use std::time::Duration;

use crate::engine::Objection;
use crate::game::{Family, Language, Outcome, Reason, Side, Spec};
use crate::record::{Cause, GameResult};
use crate::search::TimeControl;

#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        if self.0 == Language::Chinese { chinese } else { english }
    }

    pub fn side(self, side: Side) -> &'static str {
        self.pick(["Black", "White"], ["黑方", "白方"])[side.index()]
    }

    pub fn player(self, is_human: [bool; 2], side: Side) -> &'static str {
        match is_human {
            [true, true] => "",
            _ if is_human[side.index()] => self.pick("you", "你"),
            _ => self.pick("engine", "引擎"),
        }
    }

    pub fn men(self, family: Family, count: u32) -> String {
        let noun = if family == Family::Othello { "disc" } else { "piece" };
        self.pick(format!("{count:2} {noun}{}", if count == 1 { "" } else { "s" }), format!("{count:2} 子"))
    }

    pub fn in_hand(self, count: u8) -> String {
        self.pick(format!("{count} in hand"), format!("手中 {count} 子"))
    }

    pub fn welcome(self, spec: &Spec, is_human: [bool; 2], level: usize, control: TimeControl) -> String {
        let own = self.side(if is_human[0] { Side::Black } else { Side::White });
        let players = match is_human {
            [true, true] => self.pick("Two people play.", "双人对弈。").to_owned(),
            _ => self.pick(
                format!("You are {own}; the engine is at level {level}."),
                format!("你是{own}，引擎为 {level} 级。"),
            ),
        };
        let [main, increment, least] =
            [control.main, control.increment, control.least].map(|time| time.as_secs_f32());
        let clock = match control.move_time() {
            _ if control.is_unlimited() => String::new(),
            Some(most) => self
                .pick(format!(" Clock: {control}."), format!("每步 {least} 至 {} 秒。", most.as_secs_f32())),
            None => {
                self.pick(format!(" Clock: {control}."), format!("每方 {main} 秒，每步加 {increment} 秒。"))
            }
        };
        let chinese = if spec.chinese.is_empty() { &spec.name } else { &spec.chinese };
        self.pick(
            format!(
                "{}. {players}{clock}\nType a move, or help.",
                format!("{} {}", spec.name, spec.chinese).trim()
            ),
            format!("{chinese}。{players}{clock}\n请输入走法，或输入“帮助”（help）。"),
        )
    }

    pub fn legend(self) -> &'static str {
        self.pick(
            "A move is d3, a1-b2, or with a victim a1-a4xd6. Tab completes.\n\
             You can also paste a game, or type an opening's name.\n\
             On the board: [ ] the last move, ( ) what it took or flipped, * where you can go.",
            "走法写作 d3、a1-b2，需要指定吃子时写作 a1-a4xd6。按 Tab 补全。\n\
             也可以粘贴棋谱，或输入开局名称。\n\
             棋盘上 [ ] 是上一步，( ) 是被吃或被翻的子，* 是可走之处。",
        )
    }

    pub fn legal_moves(self, moves: &str) -> String {
        self.pick(format!("Legal moves: {moves}"), format!("合法走法：{moves}"))
    }

    pub fn plays(self, side: Side, text: &str) -> String {
        self.pick(format!("{} plays {text}.", self.side(side)), format!("{}走 {text}。", self.side(side)))
    }

    pub fn passes(self, side: Side) -> String {
        self.pick(
            format!("{} has no move and passes.", self.side(side)),
            format!("{}无处可下，停一手。", self.side(side)),
        )
    }

    pub fn held_back(self, least: Duration) -> String {
        self.pick(
            format!("A move takes at least {least:?}…"),
            format!("每步至少 {} 秒……", least.as_secs_f32()),
        )
    }

    pub fn objection(self, text: &str, objection: Objection) -> String {
        let chinese = match objection {
            Objection::GameOver => "对局已经结束".to_owned(),
            Objection::MustPass => "无处可下，只能停一手".to_owned(),
            Objection::CannotPass => "有棋可走时不能停一手".to_owned(),
            Objection::MustPlace => "这一步应当落子".to_owned(),
            Objection::MustMove => "这一步应当走子，写作 a1-b1".to_owned(),
            Objection::MustCapture => "有子可吃时必须吃".to_owned(),
            Objection::MustJumpOn => "还能连跳，不能停下".to_owned(),
            Objection::Barred(place) => format!("现在不能下在 {place}"),
            Objection::WrongVictims => "不能这样选吃".to_owned(),
            Objection::NotOwnMan(place) => format!("{place} 上没有己方棋子"),
            Objection::Occupied(place) => format!("{place} 上已有棋子"),
            Objection::Closed(place) => format!("{place} 已被压住，双方下完手中棋子才能再用"),
            Objection::Blocked(place) => format!("{place} 是障碍格，不能落子"),
            Objection::FlipsNothing => "翻不了对方任何棋子".to_owned(),
            Objection::NoWay(from, to) => format!("{from} 的棋子不能这样走到 {to}"),
            Objection::NeedsVictim => "这一步可以吃子，请在 x 后写出要吃的子".to_owned(),
            Objection::NoVictim => "这一步不能指定吃子".to_owned(),
            Objection::NotEnemy(place) => format!("{place} 上没有对方棋子"),
            Objection::Protected(place) => format!("{place} 的棋子已成形，不能吃"),
        };
        self.pick(format!("{text} is illegal: {objection}."), format!("不能走 {text}：{chinese}。"))
    }

    pub fn no_such_move(self, typed: &str, cause: &str) -> String {
        self.pick(
            format!("{typed} is illegal: {cause}."),
            format!("不能走 {typed}：棋盘上没有这个点，或写法不对。"),
        )
    }

    pub fn unknown(self, typed: &str) -> String {
        self.pick(
            format!("{typed} is no move and no command; try help."),
            format!("{typed} 既不是走法也不是命令，可输入“帮助”。"),
        )
    }

    pub fn usage(self, name: &str, arguments: &str) -> String {
        self.pick(format!("Usage: {name} {arguments}"), format!("用法：{name} {arguments}"))
    }

    fn verdict(self, winner: Option<Side>, why: &str) -> String {
        match winner.map(|winner| self.side(winner)) {
            Some(winner) => self.pick(format!("{winner} wins: {why}."), format!("{winner}胜：{why}。")),
            None => self.pick(format!("Draw: {why}."), format!("和棋：{why}。")),
        }
    }

    pub fn outcome(self, Outcome { winner, reason }: Outcome) -> String {
        let chinese = match reason {
            Reason::Discs { .. } => &reason.to_string(),
            Reason::NoMove if winner.is_none() => "无棋可走",
            Reason::FigureMade => "摆成棋形",
            Reason::Trapped => "困住对方",
            Reason::BoardFull => "棋盘已满",
            Reason::NoMove => "对方无棋可走",
            Reason::TooFewMen => "对方棋子不足",
            Reason::GoalReached => "到达终点",
            Reason::Repetition => "同一局面出现三次",
            Reason::NoCapture => "太久没有吃子",
        };
        self.verdict(winner, self.pick(&reason.to_string(), chinese))
    }

    pub fn result(self, result: GameResult) -> String {
        let why = match result.cause {
            Cause::Resignation => self.pick("resignation", "对方认输"),
            Cause::Time => self.pick("the other side ran out of time", "对方超时"),
            Cause::Forfeit => self.pick("forfeit", "对方被判负"),
            Cause::Play => self.pick("as recorded", "依棋谱记录"),
        };
        self.verdict(result.winner, why)
    }

    pub fn game_over(self) -> &'static str {
        self.pick("game over", "终局")
    }

    pub fn is_over(self) -> &'static str {
        self.pick(
            "The game is over: review, new, undo, save or quit.",
            "对局已经结束，可以输入：复盘、新局、悔棋、保存、退出。",
        )
    }

    pub fn nothing_to_undo(self) -> &'static str {
        self.pick("There is no move of yours to take back.", "没有可以收回的棋。")
    }

    pub fn exists(self, file: &str) -> String {
        self.pick(
            format!("{file} exists; save it again to replace it."),
            format!("{file} 已存在，再保存一次即覆盖。"),
        )
    }

    pub fn unsaved(self) -> &'static str {
        self.pick(
            "This game is not saved: save FILE keeps it, and the same command again drops it.",
            "本局尚未保存：输入“保存 文件名”可以留下，再输入一次同样的命令即放弃。",
        )
    }

    pub fn saved(self, file: &str) -> String {
        self.pick(format!("Saved {file}."), format!("已保存 {file}。"))
    }

    pub fn failed(self, cause: impl std::fmt::Display) -> String {
        self.pick(format!("That failed: {cause}"), format!("未能完成：{cause}"))
    }
}
