### What qiju says to players, in Fluent (https://projectfluent.org). docs/translating.md is the guide.

## Words that other messages use

black = black
white = white
black-name = Black
white-name = White
comma = ,{" "}
semicolon = ;{" "}
labelled = { $label }: { $text }

## The list of games

group-othello = Othello
group-blocking = Blocking games
group-hunt = Hunts
group-battle = Battles
group-mill = Mills
group-alignment = Races to a figure
footing-documented = documented
footing-attested = attested
footing-reconstructed = reconstructed
source = Source: { $source }
solution-draw = draw
solution-win = { $winner } wins
solution-win-by = { $winner } wins by { $discs }
solution-win-in = { $winner } wins in { $plies }

## Why a game ended

ending-no-move = no move left
ending-no-move-draw = no move left
ending-too-few-men = too few men left
ending-goal = goal reached
ending-figure = figure made
ending-trapped = shut in the trap
ending-board-full = board full
ending-repetition = third repetition
ending-no-capture = too long without a capture
ending-discs = { $black }:{ $white }
ending-resignation = resignation
ending-time = the other side ran out of time
ending-forfeit = forfeit
ending-recorded = as recorded

## Why a move is illegal

illegal-game-over = the game is over
illegal-must-pass = there is no move but to pass
illegal-cannot-pass = there is a move, so there is no passing
illegal-must-place = this turn puts a new piece on the board
illegal-must-move = this turn moves a piece, written as a1-b1
illegal-must-capture = there is a capture, and it must be made
illegal-must-jump-on = the piece can jump on, and must
illegal-barred = no piece may be put on { $place } now
illegal-not-own-man = the mover has no piece on { $place }
illegal-occupied = { $place } is occupied
illegal-closed = { $place } is closed until both hands are empty
illegal-blocked = { $place } is blocked
illegal-flips-nothing = it flips no disc
illegal-no-way = the piece on { $from } cannot go that way to { $to }
illegal-needs-victim = it takes a piece of the mover's choice, so a victim must follow an x
illegal-wrong-victims = those are not victims that it can choose
illegal-no-victim = it gives no choice of victim
illegal-not-enemy = there is no enemy on { $place }
illegal-protected = the piece on { $place } is protected by its figure

## The rules of an Othello game whose file gives none

othello-rectangle = The board is { $width } squares wide and { $height } high.
othello-shape = The board has { $count } squares, in { $width } columns and { $height } rows. No disc stands where a square is missing, and no run passes there.
othello-start = Black starts on { $black }, and White on { $white }.
othello-black-first = Black moves first.
othello-white-first = White moves first.
othello-move = A move puts a disc on an empty square so that it traps a straight, unbroken run of the opponent's discs against another of the mover's; all runs so trapped, in any of the eight directions, change colour.
othello-pass = A player with no such move passes.
othello-more-wins = When neither has one, the side with more discs wins, and the empty squares are added to its margin.
othello-fewer-wins = When neither has one, the side with fewer discs wins, and the empty squares are added to its margin.

## The rules of a folk game whose file gives none. Each clause goes into `rule-sentence`

rule-both-sides = Each side
rule-sentence = { $subject } { $clause }.
rule-or = { $first } or { $rest }
rule-up = up
rule-down = down
rule-left = left
rule-right = right
rule-standing =
    { $standing ->
        [one] starts with 1 man on the board
       *[other] starts with { $standing } men on the board
    }
rule-hand =
    { $hand ->
        [one] has 1 man in hand, to place on empty points
       *[other] has { $hand } men in hand, to place on empty points
    }
rule-along-lines = does so only along certain lines ({ $lines })
rule-board = The board has { $count } points, and { $side } begins.
rule-moves-first = When all men are placed, { $side } moves first.
rule-full-board = A full board is a draw.
rule-quiet-limit = So many plies without a capture or a placement are a draw: { $plies }.
rule-repetition = A position that arises three times is a draw.
rule-many-sets = { $count } are named in the game file
rule-stacks = has stacks, which lose one man at a time and are never rebuilt
rule-places-per-turn = places { $running } men in a turn
rule-moves-while-placing = may move a man instead of placing one
rule-moves-after-placing = moves only once its hand is empty
rule-waits = passes, once its hand is empty, until the enemy's is too
rule-no-placing = may not place on { $at }
rule-no-first-placing = may not place its first man on { $at }
rule-no-placed-figures = may not complete a figure by placing
rule-slides = moves a man any distance along a line, over empty points
rule-steps = moves a man along a line to an empty neighbouring point
rule-flights = may fly a man from one end of a line to its empty other end
rule-fly-at = may fly to any empty point when it has { $fly_at } or fewer men
rule-never = never moves { $never }
rule-wrong-ways = may not go { $steps }
rule-entry = enters { $at } only with a man who stands beside an enemy
rule-jump = takes a neighbouring enemy by jumping over him to the empty point behind
rule-long-jumps = may jump, and take, a whole row of enemies at once
rule-jumps-any-way = may jump in any direction
rule-any-jumps = may jump any number of times in a turn
rule-most-jumps = may jump up to { $most } times in a turn
rule-full-chains = must go on jumping while it can
rule-leap = takes an enemy by leaping on him over one empty point
rule-vault = takes an enemy by vaulting on him over a friend
rule-between = takes two enemies by arriving between them on a line
rule-last-man = takes two enemies when its last man arrives between them
rule-sandwich = takes an enemy by shutting him between two of its men on a line
rule-long-sandwich = takes a whole row of enemies in that way too
rule-two-against-one = takes an enemy by bringing two men side by side next to him, on a line that holds just these three
rule-line-of-four = takes him too if the line holds a fourth man
rule-surround = takes every enemy group that it leaves without an empty neighbour
rule-figure = takes an enemy of its choice on completing a figure ({ $figures })
rule-exact-figures = has no figure in a row that is longer than the figure
rule-victim-per-figure = takes one for each figure that a move completes
rule-protection = loses a man from a figure only if all its men are in figures
rule-full-protection = never has a man chosen from a figure
rule-one-capture = chooses one capture where a move offers several
rule-must-capture = must capture if it can
rule-converts = turns the men that it takes into its own, where they stand
rule-no-placed-captures = takes nothing by placing
rule-pressing = closes the point of a man that a placement takes, until both hands are empty
rule-goal = wins by reaching one of { $at }
rule-fill = wins by filling { $at }
rule-win-figures = wins by making a figure ({ $figures })
rule-trap = wins by leaving the enemy no move on { $at }
rule-gate = wins by holding { $at } while all the enemy's men are on { $trap }
rule-no-men = loses when it has no men left
rule-too-few-men = loses with fewer than { $least } men
rule-no-move-loses = loses if it has no move
rule-no-move-draws = draws the game if it has no move
rule-no-move-passes = passes if it has no move

## Mistakes in a game file

file-line = line { $line }: { $cause }
file-unreadable = { $error }
file-not-ordinary = not an ordinary file
file-too-large = a game file is at most { $max_kib } KiB
file-not-unicode = this is not Unicode text: save the file as UTF-8
file-range = `{ $name }` must be from { $low } to { $high }, not { $found }
file-id = an id has only letters, digits, `-` and `_`
file-seconds = expected the least and the most seconds for a move, as in [5, 25]
file-name = a name is one line of 1 to { $max_name } characters
file-piece = a `piece` is one letter or Chinese character, or one of { $known }
file-board-as-text = a board that is drawn as text needs `family = "othello"`; a folk game has a table `[board]`
file-not-a-point = `{ $word }` is not a point from a1 to z26, or a run such as a1..a5
file-crooked-run = `{ $word }` does not follow a row, a column or a diagonal
file-stray-stack = a stack can stand only in `start`
file-off-the-lines = { $place } is on no line of the board
file-square = row { $number } of the board has `{ $symbol }`; a square is -, X or O, and a hole is #
file-row-width = row { $number } of the board has { $found } places and the first has { $width }; write # for each hole
file-indentation = row { $number } of the board is not indented like those above; write # for each hole
file-square-count = a board has 1 to { $max_squares } squares, not { $count }
file-extent = a board is at most { $max_grid } wide and { $max_grid } high, not { $width } by { $height }
file-no-opening-move = neither side has a move at the start; draw its discs on the board as X and O
file-no-lines = the board has no lines: give `width` and `height`, or `lines`
file-half-a-grid = a grid needs both `width` and `height`
file-large-grid = a { $width }x{ $height } grid has { $points } points, and a board at most { $max_points }
file-short-line = a line needs at least two points
file-point-twice = { $place } is on this line twice
file-too-many-points = { $place } is one point too many: a board has at most { $max_points }
file-neighbours-twice = { $one } and { $other } are already neighbours on another line
file-coordinates = expected one point and its [x, y], each within ±{ $max_coordinate }
file-short-curve = a curve needs at least three points
file-no-long-line = the board has no line of three points or more
file-no-cells = the board has no cells: list the points of each figure instead
file-row-length = expected a number of points that a line has, from 2 up, as in "3 in a row"
file-small-figure = a figure needs two points or more
file-too-many-figures = a side has at most { $max_figures } figures
file-moves-first = `moves_first` needs a `hand`; `first` says who begins
file-short-run = a run needs at least two points
file-broken-run = this must follow the lines, but { $one } and { $other } are not neighbours
file-no-men = { $side } has no men: give it a `start` or a `hand`
file-too-many-men = { $side } has { $men } men, and a side at most { $max_men }
file-two-men = two men start on { $place }
file-black-stack = only white can have a stack, as on { $place }
file-stack-height = a stack has 2 to { $max_stack } men, and { $place } has { $height }
file-no-first-move = { $side } moves first, but has no move
file-too-many-chains = { $side } starts with more than { $max_chains } chains for one man: lower its `jumps`
file-exact-figures = { $side } cannot win by `exact_figures` against an enemy who captures
file-need-trap = a `trap`
file-starts-on-goal = { $side } starts on its goal
file-starts-filled = { $side } starts with these points filled
file-starts-with-figure = { $side } starts with a winning figure
file-needs = { $side }'s `{ $key }` needs { $need }
file-need-hand = a `hand`
file-need-enemy-hand = an enemy with a `hand`
file-need-hand-and-capture = a `hand` and a capture
file-need-removal = placements that take men off the board
file-need-hand-and-figures = a `hand` and figures
file-need-kind = the capture "{ $name }"
file-figure-and-jump = a side that captures by "figure" cannot also "jump", "leap" or "vault"
file-need-capture = a capture
file-need-no-stacks = a game without stacks
file-clash = { $side }'s `{ $key }` cannot go with { $other }
file-chain-neighbours = chained jumps allow a point { $max_chain_neighbours } neighbours, and { $place } has more
file-need-chains = `jumps` above 1
file-need-last-man = `least = 1`
file-need-longer-line = a figure that is part of a longer line
file-no-figures = { $side }'s capture "figure" needs a list of `figures`
file-need-few-figures = at most { $max_victims } figures on any point
file-jumps = `jumps`: expected a whole number or "any"
file-protection = `protection`: expected true, false or "always"
file-toml = { $cause }
file-unknown-key = unknown key { $found }, expected one of { $known }
file-unknown-word = unknown word { $found }, expected one of { $known }
file-missing-key = missing key { $key }
file-wrong-kind = { $key }expected { $expected }, found { $found }
file-unquote = { $mistake }; leave out the quotes
file-kind-integer = a whole number
file-kind-short = a whole number from 0 to 65535
file-kind-natural = a whole number from 0 up
file-kind-number = a number
file-kind-switch = true or false
file-kind-list = a list in square brackets
file-kind-string = a string
file-kind-table = { $table }

## Playing in the terminal

play-you = you
play-engine = engine
play-in-hand = { $count } in hand
play-two-people = Two people play.
play-against-engine = You are { $side }; the engine is at level { $level }.
play-move-time = {" "}Clock: { $control }.
play-clock = {" "}Clock: { $control }.
play-legal-moves = Legal moves: { $moves }
play-plays = { $side } plays { $played }.
play-passes = { $side } has no move and passes.
play-held-back = A move takes at least { $seconds }s…
play-illegal = { $played } is illegal: { $cause }.
play-no-such-move = { $typed } is illegal: { $cause }.
play-unknown = { $typed } is no move and no command; try help.
play-usage = Usage: { $name } { $arguments }
play-win = { $winner } wins: { $why }.
play-draw = Draw: { $why }.
play-game-over = game over
play-is-over = The game is over: review, new, undo, save or quit.
play-nothing-to-undo = There is no move of yours to take back.
play-nothing-to-redo = There is no move to play again.
play-nothing-to-review = There is no move to review.
play-exists = { $typed } exists; save it again to replace it.
play-unsaved = This game is not saved: save FILE keeps it, and the same command again drops it.
play-saved = Saved { $typed }.
play-failed = That failed: { $cause }
play-win-in = win { $plies }
play-loss-in = loss { $plies }
play-hint = Hint: { $best } ({ $score })
play-estimate = about { $score }
play-estimates = These scores are estimates:
play-proven = These scores are proven:
play-line = Line ({ $score }): { $moves }
play-opening = Opening: { $name }
play-other-game = That is another game; enter it again to replace this one.
play-reviewing = Reviewing the game up to move { $count }…
play-after-review = Type go N to play move N again.
play-both = both
play-on = on
play-off = off
play-discs =
    { $count ->
        [one] disc
       *[other] discs
    }
play-pieces =
    { $count ->
        [one] piece
       *[other] pieces
    }
play-welcome =
    { $names }. { $players }{ $clock }
    Type a move, or help.
play-legend =
    A move is d3, a1-b2, or with a victim a1-a4xd6. Tab completes.
    You can also paste a game, or type an opening's name.
    On the board: [ ] the last move, ( ) what it took or flipped, * where you can go.

## Its commands: a word that can be typed beside the English one, and a line of help

command-moves = moves
command-moves-help = list the legal moves
command-hint = hint
command-hint-help = ask the engine for a move, or for the N best
command-line = line
command-line-help = the best line, or the N best
command-scores = scores
command-scores-help = every move's score on the board, now or always
command-why = why
command-why-help = step through the best play in a solved position
command-review = review
command-review-help = what each move of the game lost
command-undo = undo
command-undo-help = take back your last move
command-redo = redo
command-redo-help = play what you took back
command-go = go
command-go-help = go to the position before move N
command-board = board
command-board-help = draw the board again
command-rules = rules
command-rules-help = print the rules
command-level = level
command-level-help = set the engine's strength
command-side = side
command-side-help = choose your colour; both is two people
command-save = save
command-save-help = write the game as .sgf, .ggf or .txt
command-load = load
command-load-help = go on from a file's first or N-th game
command-resign = resign
command-resign-help = give up
command-new = new
command-new-help = start the next game
command-help = help
command-help-help = this list
command-quit = quit
command-quit-help = leave

## The command `why`

why-not-solved = This position could not be solved; line gives the engine's opinion.
why-how-to-walk = Enter plays the best move, a move of your own is tried instead, and q goes back to the game.
why-back = Back in the game.
why-drawn = With best play it is a draw.
why-won-by = With best play { $winner } wins by { $discs }.
why-next = Next, { $side } { $best }: { $reason }.
why-forced = there is no other move
why-best-defence = every move loses, and this is the best defence
why-only-win = the only move that wins
why-only-draw = the only move that holds the draw
why-wins = { $count } moves win, and none is better
why-draws = one of { $count } moves that hold the draw
why-keeps-win = it keeps the win
why-holds-draw = it holds the draw
why-won = With best play { $winner } wins.
why-known = From the start, the game's value is known: { $value }.
why-advice = For this position, { $advice }
why-takes =
    { $men ->
        [one] It takes a man.
       *[other] It takes { $men } men.
    }
why-makes-threat = It threatens { $threat }.
why-meets-threat = It meets the threat of { $threat }.
why-threat-win = { $played }, which wins
why-threat-capture = { $played }, which captures
why-won-in =
    { $plies ->
        [one] With best play { $winner } wins in 1 ply.
       *[other] With best play { $winner } wins in { $plies } plies.
    }

## Reviews. In the headings of a table, a bar stands between the columns

review-game = { $id }
review-unfinished = unfinished
review-draw = { $code }
review-win = { $code }
review-win-by = { $code }
review-win-by-resignation = { $code }
review-win-on-time = { $code }
review-win-by-forfeit = { $code }
review-win-in = win { $plies }
review-loss-in = loss { $plies }
review-none = none
review-grade-inaccuracy = inaccuracy
review-grade-mistake = mistake
review-grade-blunder = blunder
review-phase-opening = opening
review-phase-middle = middle
review-phase-endgame = endgame
review-turning-point = turning point
review-is-turning-point = the turning point
review-turn = move { $number }, { $side } { $played } instead of { $best }
review-better-line = better line
review-refutation = refutation
review-mean-loss = mean loss
review-exact-loss = best { $best } ({ $score }), loss exactly { $loss }
review-estimated-loss = best { $best } ({ $score }), loss about { $loss }
review-best-move = the best move
review-exact = exact
review-problem = { $players }, move { $number }
review-move-columns = move|side|played|score|best|score|loss||
review-player-columns = player|game|games|loss
review-game-columns = |black|white|result|opening|losses
review-habit = { $name }, in { $count } games, losing { $loss } on average; first with { $played }
review-position = position
review-after = after
review-habits = mistakes made again and again
review-summary =
    { $games ->
        [one] mean loss and mistakes in 1 game
       *[other] mean loss and mistakes in { $games } games
    }

## By these a review knows the comments of an earlier one, which it replaces. Keep those of older wordings

review-conclusion-starts = mean loss: black |turning point: move |turning point: none
review-remark-starts = best{" "}
review-remark-parts = ), loss exactly |), loss about{" "}

## A review's page

page-game = game
page-index = Games
page-players = Players
page-habits = Mistakes made again and again
page-first = first position
page-back = one move back
page-forward = one move forward
page-last = last position
page-turn = turning point
page-mistake = next mistake
page-whose = whose mistakes
page-both = both sides
page-scores = scores
page-graph = Black's score after each move
page-black-leads = Black leads
page-white-leads = White leads
page-start = The start. Scores are for the side to move, and the hollow ones in italics are estimates. The next move has a yellow frame. Orange marks the last one, and blue a better one.

## `explore`

explore-games = { $side } to move in { $reached } of { $read } games
explore-ends = of which { $ended } end here
explore-columns = move|games|share|wins|draws|losses|points|engine||
explore-novelty = the engine prefers { $name } ({ $score }), which was not played

## `solve` and `table`

result-win = win
result-draw = draw
result-loss = loss
result-unknown = unknown
time-left = about { $time } left
solve-effort = { $nodes } nodes in { $time } s
solve-no-table = no table holds this position, and a search cannot prove a draw; { $advice }
advice-build = tables would prove it, in about { $minutes } min: { $command }
advice-proof = its tables are too large for this machine, but a clear win can be proven without them: { $command }
solve-agrees = agrees
solve-differs = differs
solve-unproven = unproven
solve-no-answer = no answer
solve-totals = total: { $agree } agree, { $differ } differ, { $unproven } unproven, { $unanswered } with no answer; { $effort }
solve-some-differ = the file's answer differs for { $differ } of { $answered }
solve-some-unproven = a limit left { $unproven } of { $answered } unproven
solve-no-answers = no position has an answer, such as `; G8:+18` or `; win 5`
table-only-folk = { $game }: only folk games have tables
table-room = { $memory } of memory and { $disk } of disk
table-plan =
    { $id }: { $positions } positions; { $slices ->
        [one] 1 slice
       *[other] { $slices } slices
    } to solve, in about { $time } s, { $needs }
table-too-large = too large for { $room }
table-fewer-fit = { $cause }; --max-pieces { $black },{ $white } fits
table-none-fits = { $cause }; not even the smallest endgame fits
table-built = built in { $time } s; { $size } in { $folder }
table-value = for the side to move: { $value }
table-digested = { $file }: { $positions } positions, { $open } of them with a best move, in { $size }
table-no-start = { $folder }: the tables do not hold the start; `qiju table build` makes them
table-verified = { $values } values in { $files } files are right; { $time } s

## What the engine tells the board in the browser

host-language = English
host-serving = The board is open. Ctrl-C closes it.
host-won = { $winner } won: { $why }.
host-solved-win = Solved: { $winner } can force a win
host-solved-draw = Solved: a draw
host-choose-piece = choose one of your pieces first
host-stuck = the piece on { $place } has no move now
host-stray-taps = those points begin no move
host-unknown-game = There is no game { $id }.
host-too-long = A game has at most { $most } moves.
host-stopped = The search was stopped.
host-no-opening = This game has no such opening.
host-large-file = { $name } is larger than the limit of { $most } MiB.
host-many-records = { $name } has more than the limit of { $most } records.
host-no-records = There is no game or position in { $name }.
host-forgotten = Those records are no longer open. Open their file again.
host-unread = Left out of this record: { $unread }.
host-lost = Left out, since { $format } cannot hold it: { $lost }.
host-alone = Games between two devices need qiju board --lan.
host-no-room = There is no table { $number }.
host-not-seated = You are not playing at this table.
host-many-rooms = All { $most } tables are in use.

## The board's own words. Its script fills in the variables, so they cannot choose a plural

board-language = Language
board-games = Games
board-play = Play
board-study = Study
board-practise = Practise
board-invent = Invent
board-together = Together
board-close = Close
board-unreachable = The engine does not answer. Your game is kept; reload the page to go on.
board-unsaved = This browser will not keep your games. Save them as files.
board-fetching = Fetching what the engine knows of this game…
board-untrained = What the engine knows of this game could not be fetched, so it plays weakly for now.
board-welcome = Pull up a board
board-tagline = { $count } games, from Othello to those that were scratched in the dust of Chinese villages. Play them, study them, or invent your own.
board-search-games = Find a game
board-no-such-game = No game has that name.
board-own-games = Your own games
board-rules = Rules
board-source = Source ({ $footing }):
board-to-move = { $side } to move
board-passes = { $side } must pass
board-pass = pass
board-in-hand = { $count } in hand
board-choose-target = Choose where it goes
board-choose-victim = Choose a piece to take
board-go-on-or-stop = Jump on, or tap the piece again to stop
board-thinking = Thinking…
board-held-back = A move takes at least { $seconds } seconds…
board-you = You
board-engine = Level { $level }
board-side = You play
board-two-people = Both
board-level = Level
board-clock = Clock
board-clock-none = None
board-clock-game = { $minutes } min, and { $seconds } s a move
board-clock-move = { $seconds } s a move
board-clock-range = { $least } to { $most } s a move
board-invite = Play someone on another device
board-undo = Undo
board-hint = Hint
board-hint-is = Try { $move }
board-resign = Resign
board-resign-question = Give up this game for { $side }?
board-resign-now = Yes, resign
board-new-game = New game
board-play-again = Play again
board-turn = Turn board
board-moves = Moves
board-save = Save
board-as-record = As a record
board-picture = As a picture with numbered moves
board-one-line = The line that is shown is saved, without the other variations.
board-share = Link
board-share-note = Whoever opens this link sees the game.
board-copy = Copy
board-copied = The link is copied.
board-open = Open
board-open-file = Open a file
board-paste-here = Paste a record, a list of moves or a position
board-read-pasted = Read it
board-pasted = the pasted text
board-large-file = { $name } is larger than the limit of { $most } MiB.
board-unread-records = Records that could not be read: { $count }
board-search-records = Player, event or year
board-listed = { $shown } of { $count }
board-first = First position
board-back = One move back
board-forward = One move forward
board-last = Last position
board-scores = Scores
board-estimated = Estimates, at depth { $depth }
board-proven-win = Proven: { $side } can win
board-proven-draw = Proven: a draw
board-move = Move
board-score = Score
board-book = Book
board-played = Played
board-results = Wins { $wins }, draws { $draws }, losses { $losses }
board-line = Then
board-refutation = { $move } throws the result away ({ $score }). This is the refutation.
board-graph = The score after each move
board-promote = Make this the main line
board-cut = Delete from this move on
board-new-study = New
board-usual-start = The usual start
board-level-start = A random opening that is level, as in XOT
board-random-start = A random opening
board-set-up = Set up
board-piece = Piece
board-erase = Erase
board-clear = Clear the board
board-mover = To move
board-hand-of = { $side }, in hand
board-use-position = Study it
board-review = Review
board-reviewing = Reviewing…
board-play-on = Play on
board-drill = Drill
board-whose-mistakes = Whose mistakes?
board-drill-mistakes = Drill the mistakes
board-drill-own = Drill my mistakes
board-no-mistakes = The review found no mistake.
board-last-drill = Your last drill
board-resume = Go on
board-last-game = Your last game of { $game }
board-last-game-note = Each mistake becomes a problem. Games that were thrown away come first.
board-records = Games and problems
board-records-note = A file of games gives you their mistakes and a sparring partner; a file of positions gives you problems. Records that name no game are taken for { $game }.
board-problems = Problems
board-problems-in = Positions in { $name }: { $count }
board-solve-problems = Solve them
board-no-problems = All of these positions are finished games.
board-from-games = From the games
board-player = Player
board-anybody = Anybody
board-last-games = Last games
board-spar = Spar
board-spar-note = The engine opens as this player does, on this side, for as long as their games last.
board-their-side = Their side
board-spar-now = Start sparring
board-as-played = { $player } played { $move } here, in { $games } of { $of }
board-problem = Problem { $number } of { $count }
board-find-best = Find the best move, then play on against the best defence.
board-judging = Checking…
board-right = Right!
board-wrong = There was better
board-thrown-away = That throws it away
board-is-best = { $move } ({ $score }) is the best move.
board-best-was = { $move } gives { $score }; { $best } gives { $bestScore }.
board-verdict-proven = These values are proven.
board-verdict-estimated = These values are estimates.
board-was-played = In the game, { $move } was played.
board-next-problem = Next
board-retry = Try again
board-show-answer = Answer
board-tally = So far: { $right } right of { $tried }
board-final-tally = All done: { $right } right of { $tried }
board-game-file = The game's file
board-start-from = Start from…
board-play-it = Play it
board-file-is-sound = No mistakes. The game is ready to play.
board-keys = What can I write?
board-keys-note =
    Points are a1, b1…, from the top left; a1..d1 is a run of them.
    {"["}board]: width and height, or lines.
    {"["}black], [white] or [both]: start, hand, captures, least, goal, slides, never, jumps, must_capture and more.
    captures: jump, leap, vault, between, sandwich, two-against-one, surround, figure.
    {"["}sides]: each side's name, chinese and piece.
    Write a wrong key or word, and the message lists the right ones. Delete [rules], and they are written for you.
board-scan = Scan to join
board-other-networks = This computer's other networks
board-no-lan = Run qiju board --lan to let other devices in.
board-open-games = Tables
board-no-open-games = Nobody is waiting for a game yet.
board-offer-game = Offer a game of { $game }
board-offer = Offer it
board-other-game = Another game
board-your-game = Your game
board-join-as = Join as { $side }
board-watch = Watch
board-waiting = Table { $number }: waiting for an opponent…
board-wants-again = { $side } would like another game.
