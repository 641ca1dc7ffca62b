//! The six built-in games.

use super::geometry::Shape;

#[derive(Debug)]
pub struct Definition {
    pub id: &'static str,
    pub name: &'static str,
    pub chinese: &'static str,
    pub aliases: &'static [&'static str],
    pub shape: Shape,
    /// The side with fewer discs wins.
    pub misere: bool,
}

const fn plain(id: &'static str, name: &'static str, chinese: &'static str, size: u32) -> Definition {
    Definition { id, name, chinese, aliases: &[], shape: Shape { size, cut: 0 }, misere: false }
}

pub const DEFINITIONS: [Definition; 6] = [
    Definition {
        aliases: &["Reversi", "翻转棋", "奥赛罗"], ..plain("othello", "Othello", "黑白棋", 8)
    },
    plain("othello-10", "Othello 10x10", "十路黑白棋", 10),
    Definition {
        shape: Shape { size: 10, cut: 2 },
        ..plain("othello-octagon", "Octagonal Othello", "八角黑白棋", 10)
    },
    Definition { misere: true, ..plain("anti-othello", "Anti-Othello", "反黑白棋", 8) },
    plain("othello-6", "Othello 6x6", "六路黑白棋", 6),
    plain("othello-4", "Othello 4x4", "四路黑白棋", 4),
];

impl Definition {
    pub fn english_rules(&self) -> String {
        let size = self.shape.size;
        let corners = if self.shape.cut > 0 { ", less three at each corner" } else { "" };
        let winner = if self.misere { "fewer" } else { "more" };
        format!(
            "The board has {size} by {size} squares{corners}. Black moves first. A move puts a disc on an \
             empty square so that it traps a straight, unbroken run of the opponent's discs against \
             another of the mover's; all runs so trapped, in any of the eight directions, change colour. \
             A player with no such move passes. When neither has one, the side with {winner} discs wins, \
             and the empty squares are added to its margin."
        )
    }

    pub fn chinese_rules(&self) -> String {
        let size = self.shape.size;
        let corners = if self.shape.cut > 0 { "，四角各去掉三格" } else { "" };
        let winner = if self.misere { "少" } else { "多" };
        format!(
            "棋盘纵横各 {size} 格{corners}，黑方先走。\n\
             在空格落子，须与己方另一子沿直线夹住对方连续的一串棋子；\n\
             八个方向上被夹住的棋子全部翻成己方颜色。\n\
             无处可下时停一手。\n\
             双方都无处可下时终局，子{winner}的一方胜，剩余空格计入胜方的净胜子数。"
        )
    }
}
