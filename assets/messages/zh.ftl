### 简体中文。各条目与 en.ftl 一一对应。

## Words that other messages use

black = 黑方
white = 白方
black-name = 黑方
white-name = 白方
comma = ，
semicolon = ；
labelled = { $label }：{ $text }

## The list of games

group-othello = 黑白棋类
group-blocking = 困堵类
group-hunt = 围猎类
group-battle = 对战类
group-mill = 成形吃子类
group-alignment = 连子类
footing-documented = 有文献记载
footing-attested = 有旁证
footing-reconstructed = 据推测复原
source = 出处：{ $source }
solution-draw = 和棋
solution-win = { $winner }胜
solution-win-by = { $winner }胜 { $discs } 子
solution-win-in = { $winner } { $plies } 步胜

## Why a game ended

ending-no-move = 对方无棋可走
ending-no-move-draw = 无棋可走
ending-too-few-men = 对方棋子不足
ending-goal = 到达终点
ending-figure = 摆成棋形
ending-trapped = 困住对方
ending-board-full = 棋盘已满
ending-repetition = 同一局面出现三次
ending-no-capture = 太久没有吃子
ending-discs = { $black }:{ $white }
ending-resignation = 对方认输
ending-time = 对方超时
ending-forfeit = 对方被判负
ending-recorded = 依棋谱记录

## Why a move is illegal

illegal-game-over = 对局已经结束
illegal-must-pass = 无处可下，只能停一手
illegal-cannot-pass = 有棋可走时不能停一手
illegal-must-place = 这一步应当落子
illegal-must-move = 这一步应当走子，写作 a1-b1
illegal-must-capture = 有子可吃时必须吃
illegal-must-jump-on = 还能连跳，不能停下
illegal-barred = 现在不能下在 { $place }
illegal-not-own-man = { $place } 上没有己方棋子
illegal-occupied = { $place } 上已有棋子
illegal-closed = { $place } 已被压住，双方下完手中棋子才能再用
illegal-blocked = { $place } 是障碍格，不能落子
illegal-flips-nothing = 翻不了对方任何棋子
illegal-no-way = { $from } 的棋子不能这样走到 { $to }
illegal-needs-victim = 这一步可以吃子，请在 x 后写出要吃的子
illegal-wrong-victims = 不能这样选吃
illegal-no-victim = 这一步不能指定吃子
illegal-not-enemy = { $place } 上没有对方棋子
illegal-protected = { $place } 的棋子已成形，不能吃

## The rules of an Othello game whose file gives none

othello-rectangle = 棋盘宽 { $width } 格，高 { $height } 格。
othello-shape = 棋盘共 { $count } 格，分布在 { $width } 列 { $height } 行中。缺格处不能落子，也不能隔着缺格夹子。
othello-start = 开局时黑子在 { $black }，白子在 { $white }。
othello-black-first = 黑方先走。
othello-white-first = 白方先走。
othello-move = 在空格落子，须与己方另一子沿直线夹住对方连续的一串棋子；八个方向上被夹住的棋子全部翻成己方颜色。
othello-pass = 无处可下时停一手。
othello-more-wins = 双方都无处可下时终局，子多的一方胜，剩余空格计入胜方的净胜子数。
othello-fewer-wins = 双方都无处可下时终局，子少的一方胜，剩余空格计入胜方的净胜子数。

## The rules of a folk game whose file gives none. Each clause goes into `rule-sentence`

rule-both-sides = 双方
rule-sentence = { $subject }{ $clause }。
rule-or = { $first }、{ $rest }
rule-up = 上
rule-down = 下
rule-left = 左
rule-right = 右
rule-standing = 开局时盘上有 { $standing } 子
rule-hand = 手中有 { $hand } 子，要下在空点上
rule-along-lines = 只在某些线上这样吃子（{ $lines }）
rule-board = 棋盘有 { $count } 个点，{ $side }先行。
rule-moves-first = 下完全部棋子后，{ $side }先走。
rule-full-board = 棋盘下满为和棋。
rule-quiet-limit = 连续 { $plies } 步没有吃子或落子为和棋。
rule-repetition = 同一局面出现三次为和棋。
rule-many-sets = 棋种文件中列有 { $count } 个
rule-stacks = 的叠子每次只走下或被吃一子，不能再叠
rule-places-per-turn = 每轮连下 { $running } 子
rule-moves-while-placing = 可以选择下子或走子
rule-moves-after-placing = 下完手中棋子才能走子
rule-waits = 下完后须等对方也下完
rule-no-placing = 不能下在 { $at }
rule-no-first-placing = 第一子不能下在 { $at }
rule-no-placed-figures = 下子时不能成形
rule-slides = 的棋子可沿一条线走任意远，不能越子
rule-steps = 的棋子沿线走到相邻的空点
rule-flights = 的棋子可从一条线的一端飞到空着的另一端
rule-fly-at = 只剩 { $fly_at } 子或更少时，可以飞到任意空点
rule-never = 不能向{ $never }走
rule-wrong-ways = 不能走 { $steps }
rule-entry = 只有与敌子相邻的棋子才能走到 { $at }
rule-jump = 可沿线跳过相邻的敌子，落到其后的空点，把它吃掉
rule-long-jumps = 可一次跳吃相连的一排敌子
rule-jumps-any-way = 跳吃不受方向限制
rule-any-jumps = 一步之内可以连跳
rule-most-jumps = 一步之内最多连跳 { $most } 次
rule-full-chains = 能连跳时不能中途停下
rule-leap = 可沿线隔一个空点扑吃敌子
rule-vault = 可沿线越过己方一子，吃掉其后的敌子
rule-between = 走到一条线上两个敌子中间，可把两子挑掉
rule-last-man = 的最后一子走到两个敌子中间，可把两子挑掉
rule-sandwich = 在一条线上用两子夹住敌子，可把它吃掉
rule-long-sandwich = 也可夹吃相连的一排敌子
rule-two-against-one = 在一条线上以相连的两子紧顶一个敌子，且线上只有这三子时，可把它吃掉
rule-line-of-four = 在线上有第四子时也能这样吃
rule-surround = 吃掉所有没有相邻空点的敌方棋块
rule-figure = 每当成形（{ $figures }），可任选一个敌子吃掉
rule-exact-figures = 连成的一排长于棋形时不算成形
rule-victim-per-figure = 一步成几个形就吃几子
rule-protection = 成形的棋子不能被选吃，除非盘上的子都已成形
rule-full-protection = 成形的棋子始终不能被选吃
rule-one-capture = 一步有几种吃法时只能选一种
rule-must-capture = 能吃必须吃
rule-converts = 吃掉的棋子就地换成己方的
rule-no-placed-captures = 下子时不吃子
rule-pressing = 下子时吃掉的点被压住，双方下完才能再用
rule-goal = 到达 { $at } 之一即胜
rule-fill = 占满 { $at } 即胜
rule-win-figures = 摆成一个棋形（{ $figures }）即胜
rule-trap = 把对方困在 { $at } 即胜
rule-gate = 在对方棋子都位于 { $trap } 时占住 { $at } 即胜
rule-no-men = 棋子被吃光即负
rule-too-few-men = 少于 { $least } 子即负
rule-no-move-loses = 无棋可走即负
rule-no-move-draws = 无棋可走为和棋
rule-no-move-passes = 无棋可走时停一手

## Mistakes in a game file

file-line = 第 { $line } 行：{ $cause }
file-unreadable = 无法读取：{ $error }
file-not-ordinary = 不是普通文件
file-too-large = 棋种文件不能超过 { $max_kib } KiB
file-not-unicode = 这不是 Unicode 文本：请以 UTF-8 编码保存
file-range = `{ $name }` 须在 { $low } 至 { $high } 之间，不能是 { $found }
file-id = id 只能包含字母、数字、`-` 和 `_`
file-seconds = 应为每步最少和最多的秒数，如 [5, 25]
file-name = 名称须为一行，1 至 { $max_name } 个字符
file-piece = `piece` 应是一个字母或汉字，或下列之一：{ $known }
file-board-as-text = 用文字画出的棋盘须写明 `family = "othello"`；民间棋的棋盘写在 `[board]` 表中
file-not-a-point = `{ $word }` 既不是 a1 至 z26 的点，也不是 a1..a5 这样的一排点
file-crooked-run = `{ $word }` 不在一条横线、竖线或斜线上
file-stray-stack = 叠子只能写在 `start` 中
file-off-the-lines = { $place } 不在棋盘的任何一条线上
file-square = 棋盘第 { $number } 行有 `{ $symbol }`；格子写作 -、X 或 O，缺格写作 #
file-row-width = 棋盘第 { $number } 行有 { $found } 个位置，第 1 行却有 { $width } 个；每个缺格都要写作 #
file-indentation = 棋盘第 { $number } 行的缩进与上面各行不同；每个缺格都要写作 #
file-square-count = 棋盘须有 1 至 { $max_squares } 格，不能是 { $count } 格
file-extent = 棋盘的宽和高都不能超过 { $max_grid }，现为宽 { $width }、高 { $height }
file-no-opening-move = 开局时双方都无处可下；请用 X 和 O 在棋盘上画出开局的棋子
file-no-lines = 棋盘没有线：请给出 `width` 和 `height`，或 `lines`
file-half-a-grid = 方格棋盘须同时给出 `width` 和 `height`
file-large-grid = { $width }x{ $height } 的棋盘有 { $points } 个点，而最多只能有 { $max_points } 个
file-short-line = 一条线至少要有两个点
file-point-twice = { $place } 在这条线上出现了两次
file-too-many-points = { $place } 超出了上限：棋盘最多有 { $max_points } 个点
file-neighbours-twice = { $one } 和 { $other } 已在另一条线上相邻
file-coordinates = 应为一个点及其 [x, y]，两数都在 ±{ $max_coordinate } 以内
file-short-curve = 一条弧线至少要有三个点
file-no-long-line = 棋盘上没有三点或更长的线
file-no-cells = 棋盘上没有方格：请逐个列出棋形的点
file-row-length = 应为一条线上放得下的点数，至少为 2，如 "3 in a row"
file-small-figure = 一个棋形至少要有两个点
file-too-many-figures = 一方最多有 { $max_figures } 个棋形
file-moves-first = `moves_first` 需要有 `hand`；谁先行由 `first` 指定
file-short-run = 一段线至少要有两个点
file-broken-run = 这里须沿着棋盘的线，但 { $one } 和 { $other } 不相邻
file-no-men = { $side }没有棋子：请给出 `start` 或 `hand`
file-too-many-men = { $side }有 { $men } 子，而一方最多 { $max_men } 子
file-two-men = 开局时 { $place } 上摆了两次棋子
file-black-stack = 只有白方可以叠子，{ $place } 不行
file-stack-height = 一摞须有 2 至 { $max_stack } 子，而 { $place } 有 { $height } 子
file-no-first-move = { $side }先走，却无棋可走
file-too-many-chains = 开局时{ $side }的一个棋子就有 { $max_chains } 种以上连跳：请减小 `jumps`
file-exact-figures = 对方能吃子时，{ $side }不能以 `exact_figures` 的棋形获胜
file-need-trap = 同时给出 `trap`
file-starts-on-goal = { $side }开局就在终点上
file-starts-filled = { $side }开局就占满了这些点
file-starts-with-figure = { $side }开局就摆成了获胜的棋形
file-needs = { $side }的 `{ $key }` 需要{ $need }
file-need-hand = 有 `hand`
file-need-enemy-hand = 对方有 `hand`
file-need-hand-and-capture = 有 `hand` 和吃子方式
file-need-removal = 落子能把对方棋子吃下棋盘
file-need-hand-and-figures = 有 `hand` 和棋形
file-need-kind = 吃子方式 "{ $name }"
file-figure-and-jump = 以 "figure" 吃子的一方不能同时用 "jump"、"leap" 或 "vault"
file-need-capture = 有吃子方式
file-need-no-stacks = 棋局中没有叠子
file-clash = { $side }的 `{ $key }` 不能与 { $other } 同用
file-chain-neighbours = 连跳的棋盘上每点最多有 { $max_chain_neighbours } 个邻点，而 { $place } 更多
file-need-chains = {" "}`jumps` 大于 1
file-need-last-man = {" "}`least = 1`
file-need-longer-line = 有短于所在线的棋形
file-no-figures = { $side }的吃子方式 "figure" 需要 `figures` 列表
file-need-few-figures = 每点至多属于 { $max_victims } 个棋形
file-jumps = `jumps`: 应为整数或 "any"
file-protection = `protection`: 应为 true、false 或 "always"
file-toml = TOML 语法有误（{ $cause }）
file-unknown-key = 未知的键 { $found }，应为以下之一：{ $known }
file-unknown-word = 未知的词 { $found }，应为以下之一：{ $known }
file-missing-key = 缺少键 { $key }
file-wrong-kind = { $key }应为{ $expected }，却是 { $found }
file-unquote = { $mistake }；请去掉引号
file-kind-integer = 整数
file-kind-short = {" "}0 至 65535 的整数
file-kind-natural = 非负整数
file-kind-number = 数字
file-kind-switch = {" "}true 或 false
file-kind-list = 方括号中的列表
file-kind-string = 引号中的文字
file-kind-table = 一张表

## Playing in the terminal

play-you = 你
play-engine = 引擎
play-in-hand = 手中 { $count } 子
play-two-people = 双人对弈。
play-against-engine = 你是{ $side }，引擎为 { $level } 级。
play-move-time = 每步 { $least } 至 { $most } 秒。
play-clock = 每方 { $main } 秒，每步加 { $increment } 秒。
play-legal-moves = 合法走法：{ $moves }
play-plays = { $side }走 { $played }。
play-passes = { $side }无处可下，停一手。
play-held-back = 每步至少 { $seconds } 秒……
play-illegal = 不能走 { $played }：{ $cause }。
play-no-such-move = 不能走 { $typed }：棋盘上没有这个点，或写法不对。
play-unknown = { $typed } 既不是走法也不是命令，可输入“帮助”。
play-usage = 用法：{ $name } { $arguments }
play-win = { $winner }胜：{ $why }。
play-draw = 和棋：{ $why }。
play-game-over = 终局
play-is-over = 对局已经结束，可以输入：复盘、新局、悔棋、保存、退出。
play-nothing-to-undo = 没有可以收回的棋。
play-nothing-to-redo = 没有可以重走的棋。
play-nothing-to-review = 还没有可以复盘的棋。
play-exists = { $typed } 已存在，再保存一次即覆盖。
play-unsaved = 本局尚未保存：输入“保存 文件名”可以留下，再输入一次同样的命令即放弃。
play-saved = 已保存 { $typed }。
play-failed = 未能完成：{ $cause }
play-win-in = { $plies } 步后胜
play-loss-in = { $plies } 步后负
play-hint = 提示：{ $best }（{ $score }）
play-estimate = 约 { $score }
play-estimates = 以下分数是估计值：
play-proven = 以下分数已经证明：
play-line = 变化（{ $score }）：{ $moves }
play-opening = 开局：{ $name }
play-other-game = 这是另一局棋，再输入一次即替换当前对局。
play-reviewing = 正在复盘，共 { $count } 步……
play-after-review = 输入“跳到 N”可重下第 N 步。
play-both = 双人
play-on = 开
play-off = 关
play-discs = 子
play-pieces = 子
play-welcome =
    { $chinese }。{ $players }{ $clock }
    请输入走法，或输入“帮助”（help）。
play-legend =
    走法写作 d3、a1-b2，需要指定吃子时写作 a1-a4xd6。按 Tab 补全。
    也可以粘贴棋谱，或输入开局名称。
    棋盘上 [ ] 是上一步，( ) 是被吃或被翻的子，* 是可走之处。

## Its commands: a word that can be typed beside the English one, and a line of help

command-moves = 走法
command-moves-help = 列出所有合法走法
command-hint = 提示
command-hint-help = 请引擎建议一步，或最好的 N 步
command-line = 变化
command-line-help = 最佳变化，或最好的 N 条
command-scores = 分数
command-scores-help = 在棋盘上标出每种走法的分数，可以常开
command-why = 为什么
command-why-help = 逐步讲解已解出局面的胜法与最强防守
command-review = 复盘
command-review-help = 分析本局每一步的得失
command-undo = 悔棋
command-undo-help = 收回你的上一步
command-redo = 重走
command-redo-help = 重走收回的棋
command-go = 跳到
command-go-help = 跳到第 N 步之前的局面
command-board = 棋盘
command-board-help = 重画棋盘
command-rules = 规则
command-rules-help = 显示规则
command-level = 级别
command-level-help = 设定引擎棋力
command-side = 执子
command-side-help = 选择执黑、执白或双人对弈
command-save = 保存
command-save-help = 保存棋谱（.sgf、.ggf 或 .txt）
command-load = 读取
command-load-help = 从文件的第一局或第 N 局继续
command-resign = 认输
command-resign-help = 认输
command-new = 新局
command-new-help = 开始下一局
command-help = 帮助
command-help-help = 显示本说明
command-quit = 退出
command-quit-help = 退出

## The command `why`

why-not-solved = 这个局面未能解出，可输入“变化”查看引擎的看法。
why-how-to-walk = 回车走最佳一步，输入别的走法可以试下，输入 q 回到对局。
why-back = 回到对局。
why-drawn = 双方都走对，结果是和棋。
why-won-by = 双方都走对，{ $winner }胜 { $discs } 子。
why-next = 下一步{ $side } { $best }：{ $reason }。
why-forced = 只有这一步可走
why-best-defence = 怎么走都输，这是最顽强的防守
why-only-win = 唯一能赢的走法
why-only-draw = 唯一能守和的走法
why-wins = 有 { $count } 种走法能赢，没有比它更好的
why-draws = { $count } 种能守和的走法之一
why-keeps-win = 保持胜势
why-holds-draw = 守住和棋
why-won = 双方都走对，{ $winner }获胜。
why-known = 这种棋从开局算起的结果已知：{ $value }。
why-advice = 至于这个局面，{ $advice }
why-takes = 这一步吃 { $men } 子。
why-makes-threat = 下一步威胁走 { $threat }。
why-meets-threat = 这一步防住了对方的 { $threat }。
why-threat-win = { $played } 获胜
why-threat-capture = { $played } 吃子
why-won-in = 双方都走对，{ $winner } { $plies } 步后获胜。

## Reviews. In the headings of a table, a bar stands between the columns

review-game = { $chinese }
review-unfinished = 未下完
review-draw = 和棋
review-win = { $winner }胜
review-win-by = { $winner }胜 { $margin } 子
review-win-by-resignation = { $winner }胜（对方认输）
review-win-on-time = { $winner }胜（对方超时）
review-win-by-forfeit = { $winner }胜（对方判负）
review-win-in = { $plies } 步胜
review-loss-in = { $plies } 步负
review-none = 无
review-grade-inaccuracy = 疑问手
review-grade-mistake = 恶手
review-grade-blunder = 大恶手
review-phase-opening = 开局
review-phase-middle = 中局
review-phase-endgame = 残局
review-turning-point = 转折点
review-is-turning-point = 转折点
review-turn = 第 { $number } 步，{ $side }走了 { $played }，应走 { $best }
review-better-line = 正确变化
review-refutation = 对方应法
review-mean-loss = 平均损失
review-exact-loss = 最佳 { $best }（{ $score }），损失恰为 { $loss }
review-estimated-loss = 最佳 { $best }（{ $score }），损失约为 { $loss }
review-best-move = 最佳走法
review-exact = 精确
review-problem = { $players }，第 { $number } 步
review-move-columns = 步数|行棋|实战|分数|最佳|分数|损失||
review-player-columns = 棋手|棋种|局数|损失
review-game-columns = |黑方|白方|结果|开局|平均损失
review-habit = { $name }：{ $count } 局，平均损失 { $loss }；第一次走的是 { $played }
review-position = 局面
review-after = 此前着法
review-habits = 一再出错的局面
review-summary = { $games } 局的平均损失与失误

## By these a review knows the comments of an earlier one, which it replaces. Keep those of older wordings

review-conclusion-starts = 平均损失：黑方 |转折点：第 |转折点：无
review-remark-starts = 最佳{" "}
review-remark-parts = ），损失恰为 |），损失约为{" "}

## A review's page

page-game = 对局
page-index = 对局目录
page-players = 棋手
page-habits = 一再出错的局面
page-first = 起始局面
page-back = 后退一步
page-forward = 前进一步
page-last = 最后局面
page-turn = 转折点
page-mistake = 下一处失误
page-whose = 谁的失误
page-both = 双方
page-scores = 分数
page-graph = 每步之后黑方的分数
page-black-leads = 黑方领先
page-white-leads = 白方领先
page-start = 起始局面。分数属于行棋方，空心斜体的是估计值。黄框是实战的下一步；橙色是上一步，蓝色是更好的走法。

## `explore`

explore-games = 轮到{ $side }，{ $read } 局中有 { $reached } 局走到这里
explore-ends = 其中 { $ended } 局到此结束
explore-columns = 走法|局数|占比|胜|和|负|得分率|引擎||
explore-novelty = 引擎首选 { $name }（{ $score }），但没有人走过

## `solve` and `table`

result-win = 胜
result-draw = 和
result-loss = 负
result-unknown = 未知
time-left = 约剩 { $time }
solve-effort = { $nodes } 个节点，{ $time } 秒
solve-no-table = 残局库里没有这个局面，而搜索无法证明和棋；{ $advice }
advice-build = 建库即可证明，约需 { $minutes } 分钟：{ $command }
advice-proof = 本机放不下它的残局库，不过明显的胜局不靠残局库也能证明：{ $command }
solve-agrees = 相符
solve-differs = 不符
solve-unproven = 未证明
solve-no-answer = 没有答案
solve-totals = 合计：{ $agree } 题相符，{ $differ } 题不符，{ $unproven } 题未证明，{ $unanswered } 题没有答案；{ $effort }
solve-some-differ = { $answered } 题中有 { $differ } 题与文件的答案不符
solve-some-unproven = 受搜索限制，{ $answered } 题中有 { $unproven } 题未证明
solve-no-answers = 没有一个局面带有答案，如 `; G8:+18` 或 `; win 5`
table-only-folk = { $game }：只有民间棋才有残局库
table-room = 内存 { $memory }、磁盘 { $disk }
table-plan = { $id }：共 { $positions } 个局面；有 { $slices } 张分表待解，约需 { $time } 秒、{ $needs }
table-too-large = 现有{ $room }，不够用
table-fewer-fit = { $cause }；改用 --max-pieces { $black },{ $white } 就放得下
table-none-fits = { $cause }；连最小的残局也放不下
table-built = 建成，用时 { $time } 秒；共 { $size }，存于 { $folder }
table-value = 行棋方：{ $value }
table-digested = { $file }：共 { $positions } 个局面，其中 { $open } 个附有最佳走法；{ $size }
table-no-start = { $folder }：残局库里没有开局局面；请先运行 `qiju table build`
table-verified = { $files } 个文件的 { $values } 个值都正确；用时 { $time } 秒

## What the engine tells the board in the browser

host-language = 中文
host-serving = 棋盘已打开，按 Ctrl-C 关闭。
host-won = { $winner }胜：{ $why }。
host-solved-win = 已解出：{ $winner }必胜
host-solved-draw = 已解出：和棋
host-choose-piece = 请先点自己的棋子
host-stuck = { $place } 的棋子现在走不了
host-stray-taps = 这些点连不成一步棋
host-unknown-game = 没有 { $id } 这种棋。
host-too-long = 一局最多 { $most } 步。
host-stopped = 搜索已停止。
host-no-opening = 这种棋找不到这样的开局。
host-large-file = { $name } 超过了 { $most } MiB 的上限。
host-many-records = { $name } 超过了 { $most } 局的上限。
host-no-records = { $name } 里没有棋谱或局面。
host-forgotten = 这些棋谱已经关闭，请重新打开文件。
host-unread = 这份棋谱中未读入：{ $unread }。
host-lost = { $format } 无法保存，已略去：{ $lost }。
host-alone = 两台设备对弈需要 qiju board --lan。
host-no-room = 没有 { $number } 号桌。
host-not-seated = 你不是这一桌的棋手。
host-many-rooms = { $most } 张桌子都有人。

## The board's own words. Its script fills in the variables, so they cannot choose a plural

board-language = 语言
board-games = 棋种
board-play = 对弈
board-study = 研究
board-practise = 练习
board-invent = 自创
board-together = 联机
board-close = 关闭
board-unreachable = 引擎没有回应。棋局已保存，刷新页面即可继续。
board-unsaved = 浏览器无法保留棋局，请另存为文件。
board-fetching = 正在下载引擎关于这种棋的知识……
board-untrained = 未能下载引擎关于这种棋的知识，它暂时会下得较弱。
board-welcome = 来，下一盘
board-tagline = 从黑白棋到田间地头画出来的民间棋，共 { $count } 种。可以对弈、研究，也可以自己发明一种。
board-search-games = 查找棋种
board-no-such-game = 没有叫这个名字的棋。
board-own-games = 我的棋
board-rules = 规则
board-source = 出处（{ $footing }）：
board-to-move = 轮到{ $side }
board-passes = { $side }无棋可走，停一手
board-pass = 停一手
board-in-hand = 手中 { $count } 子
board-choose-target = 请点要走到的地方
board-choose-victim = 请点要吃掉的棋子
board-go-on-or-stop = 可以接着跳，再点一下这个棋子就停下
board-thinking = 思考中……
board-held-back = 每步至少 { $seconds } 秒……
board-you = 你
board-engine = 引擎 { $level } 级
board-side = 你执哪一方
board-two-people = 双人
board-level = 级别
board-clock = 计时
board-clock-none = 不计时
board-clock-game = { $minutes } 分钟，每步加 { $seconds } 秒
board-clock-move = 每步 { $seconds } 秒
board-clock-range = 每步 { $least } 至 { $most } 秒
board-invite = 和另一台设备对弈
board-undo = 悔棋
board-hint = 提示
board-hint-is = 可以走 { $move }
board-resign = 认输
board-resign-question = { $side }确定认输吗？
board-resign-now = 确定认输
board-new-game = 新局
board-play-again = 再来一局
board-turn = 转棋盘
board-moves = 棋谱
board-save = 保存
board-as-record = 存为棋谱
board-picture = 存为标有步数的图片
board-one-line = 只保存当前这一路，不含其他变化。
board-share = 链接
board-share-note = 打开这个链接就能看到这局棋。
board-copy = 复制
board-copied = 链接已复制。
board-open = 打开
board-open-file = 打开文件
board-paste-here = 粘贴棋谱、着法或局面
board-read-pasted = 读入
board-pasted = 粘贴的内容
board-large-file = { $name } 超过了 { $most } MiB 的上限。
board-unread-records = 有 { $count } 条记录未能读入
board-search-records = 棋手、赛事或年份
board-listed = 共 { $count } 条，列出 { $shown } 条
board-first = 起始局面
board-back = 后退一步
board-forward = 前进一步
board-last = 最后局面
board-scores = 分数
board-estimated = 估计值，深度 { $depth }
board-proven-win = 已证明：{ $side }胜
board-proven-draw = 已证明：和棋
board-move = 着法
board-score = 分数
board-book = 开局库
board-played = 实战
board-results = { $wins } 胜，{ $draws } 和，{ $losses } 负
board-line = 后续
board-refutation = { $move } 丢掉了原有的结果（{ $score }），请看对方的应法。
board-graph = 每步之后的分数
board-promote = 设为主线
board-cut = 删去这一步及其后续
board-new-study = 新建
board-usual-start = 通常的起始局面
board-level-start = 随机的均势开局（类似 XOT）
board-random-start = 随机开局
board-set-up = 摆棋
board-piece = 棋子
board-erase = 擦除
board-clear = 清空棋盘
board-mover = 轮到
board-hand-of = { $side }手中
board-use-position = 开始研究
board-review = 复盘
board-reviewing = 正在复盘……
board-play-on = 接着下
board-drill = 练错着
board-whose-mistakes = 练谁的错着？
board-drill-mistakes = 练习错着
board-drill-own = 练习我的错着
board-no-mistakes = 复盘没有发现错着。
board-last-drill = 上次的练习
board-resume = 继续
board-last-game = 你最近的一局{ $game }
board-last-game-note = 每步错着都是一道题，痛失胜局或和局的排在最前。
board-records = 棋谱与习题
board-records-note = 棋谱文件可以用来练错着、做陪练，局面文件可以当习题。未写明棋种的按{ $game }读入。
board-problems = 习题
board-problems-in = { $name } 里有 { $count } 个局面
board-solve-problems = 开始做题
board-no-problems = 这些局面都已终局。
board-from-games = 用棋谱练习
board-player = 棋手
board-anybody = 所有人
board-last-games = 最近几局
board-spar = 陪练
board-spar-note = 引擎执下面这一方，照这位棋手的实战开局来下，直到棋谱用完。
board-their-side = 对手执哪一方
board-spar-now = 开始陪练
board-as-played = { $player }在这里走过 { $move }（{ $of } 局中的 { $games } 局）
board-problem = 第 { $number } 题，共 { $count } 题
board-find-best = 找出最好的一步，再和最强的防守下下去。
board-judging = 正在判断……
board-right = 走对了！
board-wrong = 还有更好的
board-thrown-away = 这一步丢掉了结果
board-is-best = { $move }（{ $score }）是最佳走法。
board-best-was = { $move } 是 { $score }，而 { $best } 是 { $bestScore }。
board-verdict-proven = 以上数值已经证明。
board-verdict-estimated = 以上数值是估计值。
board-was-played = 实战走的是 { $move }。
board-next-problem = 下一题
board-retry = 重做
board-show-answer = 看答案
board-tally = 已做 { $tried } 题，对 { $right } 题
board-final-tally = 全部做完：{ $tried } 题中对 { $right } 题
board-game-file = 棋种文件
board-start-from = 以某种棋为底稿……
board-play-it = 试下
board-file-is-sound = 没有错误，可以下了。
board-keys = 可以写什么？
board-keys-note =
    点从左上角起记作 a1、b1……；a1..d1 表示连成一线的几个点。
    {"["}board]：width 和 height（宽、高），或 lines（线）。
    {"["}black]、[white] 或 [both]：start（起始位置）、hand（手中棋子）、captures（吃法）、least（最少子数）、goal（终点）、slides（远走）、never（禁行方向）、jumps（连跳）、must_capture（有吃必吃）等。
    captures：jump（跳吃）、leap（扑吃）、vault（隔子吃）、between（挑）、sandwich（夹）、two-against-one（二打一）、surround（围）、figure（成形）。
    {"["}sides]：各方的 name、chinese（名字）和 piece（棋子图案）。
    键或词写错时，提示里会列出正确的写法。删掉 [rules]，规则说明会自动生成。
board-scan = 扫码加入
board-other-networks = 本机的其他网络
board-no-lan = 运行 qiju board --lan，其他设备才能加入。
board-open-games = 棋桌
board-no-open-games = 还没有人在等对手。
board-offer-game = 摆一桌{ $game }
board-offer = 摆桌
board-other-game = 换一种棋
board-your-game = 你的对局
board-join-as = 执{ $side }加入
board-watch = 观战
board-waiting = { $number } 号桌：等待对手……
board-wants-again = { $side }想再来一局。
