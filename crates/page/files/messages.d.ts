// What the page and the crate `qiju-board` say to each other. Points are numbered in reading order.
// A request is `{ language, body: { NAME: REQUEST } }`, and its answer a `Message`.

/** Black is 0. */
type Side = 0 | 1;
type Pair<T> = [T, T];
/** A built-in game's id, or the text of a game file. */
type GameName = { id: string } | { file: string };

interface Line {
  game: GameName;
  start: string | null;
  moves: string[];
}

interface Timing {
  control: string;
  used: number[];
}

interface Ending {
  loser: Side;
  isOnTime: boolean;
}

interface Heading {
  players?: Pair<string>;
  event?: string;
  date?: string;
  comment?: string;
  result?: string | null;
}

/** A board in parts. Its markup is the engine's own. */
interface Picture {
  size: Pair<number>;
  empty: string;
  hasSquares: boolean;
  points: Pair<number>[];
  names: string[];
  cells: Record<string, string>;
}

interface Game {
  id: string;
  name: string;
  otherName: string;
  rules: string[];
  source: string;
  footing: string;
  value: string | null;
  sides: Pair<string>;
  first: Side;
  hasHands: boolean;
  /** The symbols that a position can be set up with. */
  palette: string;
  custom: string | null;
  swapsColours: boolean;
  file: string;
  picture: Picture;
}

interface Card {
  id: string;
  name: string;
  otherName: string;
  aliases: string[];
  group: string;
  value: string | null;
  picture: string;
}

interface Clocks {
  left: Pair<number>;
  least: number;
}

interface View {
  moves: string[];
  position: string;
  cells: string;
  first: Side;
  turn: Side;
  counts: Pair<number>;
  hands: Pair<number>;
  last: number[];
  starts: number[];
  mustPass: boolean;
  opening: string | null;
  outcome: { winner: Side | null; text: string } | null;
  clocks: Clocks | null;
}

/** A move that has been begun. */
interface Entry {
  taps: number[];
  path: number[];
  targets: number[];
  awaitsVictim: boolean;
  mayStop: boolean;
  cells: string;
}

type Mark = [move: string, path: number[], score: string, kind: string, isProven: 0 | 1];

interface Analysis {
  depth: number;
  /** For Black: 1, 0 or -1 if it is proven. */
  result: number | null;
  worth: number;
  rows: { mark: Mark; line: string[]; throwsAway: boolean }[];
  book: [move: string, score: string][];
}

interface Review {
  graph: number[];
  notes: { grade: string | null; remark: string | null }[];
  problems: { ply: number; side: Side; urgency: number; source: string }[];
  conclusions: string;
}

interface Verdict {
  isRight: boolean;
  throwsAway: boolean;
  isProven: boolean;
  score: string;
  best: string;
  bestScore: string;
}

interface Collection {
  id: string;
  name: string;
  game: GameName;
  count: number;
  positions: number;
  players: [name: string, games: number][];
  failures: number;
  warnings: string[];
}

interface Listed {
  index: number;
  game: string;
  players: Pair<string>;
  result: string | null;
  event: string;
  date: string;
}

interface Recorded {
  line: Line;
  heading: Heading;
  comments: string[];
  warning: string | null;
}

interface Problem {
  start: string | null;
  moves: string[];
  /** Shown with the position. */
  source?: string;
  /** Shown after the answer. */
  comment?: string;
}

interface Played {
  move: string;
  games: number;
  results: [wins: number, draws: number, losses: number];
}

type Act = "look" | "join" | "resign" | "again" | { move: { ply: number; played: string } };

interface Room {
  line: Line;
  timing: Timing | null;
  ending: Ending | null;
  side: Side | null;
  isFull: boolean;
  /** Who has asked for another game. */
  eager: Side | null;
  spent: number;
}

interface Hello {
  language: string;
  languages: [code: string, name: string][];
  words: Record<string, string>;
  game: GameName | null;
  records: Collection | null;
  invitations: { link: string; code: string }[];
}

/** Each request with its answer. */
interface Questions {
  hello: [object, Hello];
  gallery: [object, Card[]];
  game: [{ game: GameName; turns: number }, Game];
  view: [{ line: Line; timing?: Timing | null; ending?: Ending | null }, View];
  tap: [{ line: Line; taps: number[] }, { played?: string; entry?: Entry | null; refusal?: string | null }];
  setUp: [{ game: GameName; cells: string; turn: Side; hands: Pair<number> }, string];
  write: [
    { line: Line; format: string; heading?: Heading; comments?: string[]; ending?: Ending | null },
    { text: string; warning: string | null },
  ];
  picture: [{ line: Line; turns: number }, string];
  open: [{ game: GameName; name: string; base64: string }, Collection];
  list: [{ collection: string; search: string }, { count: number; rows: Listed[] }];
  record: [{ collection: string; index: number }, Recorded];
  problems: [{ collection: string }, Problem[]];
  gamesOf: [{ collection: string; player: string | null; most: number }, { index: number; sides: Side[] }[]];
  explore: [{ collection: string; line: Line }, Played[]];
  imitate: [
    { collection: string; line: Line; player: string },
    { move: string; games: number; of: number } | null,
  ];
  openRoom: [{ game: GameName; control: string | null; side: Side; token: string }, number];
  rooms: [{ token: string }, { room: number; name: string; isOwn: boolean; free: string | null }[]];
  visit: [{ room: number; token: string; act: Act }, Room];
}

/** Each request with its answer and its progress. */
interface Jobs {
  choose: [{ line: Line; level: number; timing?: Timing | null }, { move: string; path: number[] }, never];
  analyse: [{ line: Line }, Analysis, Analysis];
  review: [{ line: Line; heading?: Heading }, Review, pliesLeft: number];
  judge: [{ line: Line }, Verdict, never];
  opening: [{ line: Line; isLevel: boolean }, string[], never];
  bench: [{ line: Line; nodes?: number }, { nodes: number; seconds: number; cpu: string }, never];
}

interface Message {
  done?: unknown;
  progress?: unknown;
  /** Something for the player to know, by the name of its words. */
  notice?: string;
  error?: string;
  /** Of a mistake in a game file. */
  line?: number;
  isForgotten?: boolean;
}

/** The way that a request takes. Opening a file is consulting with a larger limit. */
type Route = "ask" | "consult" | "open" | "think";
