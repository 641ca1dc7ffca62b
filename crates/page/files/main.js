// The frame around the pages, and the way from one to another.
import { box, fill, make } from "./dom.js";
import { drill } from "./drill.js";
import { greet, host, say } from "./engine.js";
import { gallery } from "./gallery.js";
import { invent } from "./invent.js";
import { play } from "./play.js";
import { practise } from "./practise.js";
import { study } from "./study.js";
import { room, together } from "./together.js";
import { go, here, linkTo, succession } from "./visit.js";
import { button, card, icon, menu, toast } from "./widgets.js";

/** @type {Map<string, [(visit: import("./visit.js").Visit) => Promise<void>, tab: import("./widgets.js").Icon]>} */
const PAGES = new Map([
  ["games", [gallery, "games"]],
  ["play", [play, "play"]],
  ["study", [study, "study"]],
  ["practise", [practise, "practise"]],
  ["drill", [drill, "practise"]],
  ["invent", [invent, "invent"]],
  ["together", [together, "together"]],
  ["room", [room, "together"]],
]);

const [root, tabs, languages] = [
  /** @type {HTMLElement} */ (document.querySelector("main")),
  make("nav"),
  box(""),
];
const nextVisit = succession(new AbortController().signal);
let shownPage = "";

/** @param {unknown} error */
const wasStopped = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
const textOf = (error) => (error instanceof Error ? error.message : `${error}`);

/** @param {string} current */
function drawFrame(current) {
  const names = new Set([...PAGES.values()].map(([, tab]) => tab));
  if (host.invitations.length === 0) names.delete("together");
  /** @param {import("./widgets.js").Icon} name */
  const tab = (name) =>
    make("a", { href: `#${name}`, ariaCurrent: name === current ? "page" : null }, icon(name), say(name));
  fill(tabs, ...[...names].map(tab));
  const chooser = menu("language", host.languages, host.language, (code) => greet(code).then(show));
  chooser.ariaLabel = say("language");
  fill(languages, chooser);
}

async function show() {
  const [signal, { page, query, state }] = [nextVisit(), here()];
  const [draw, tab] = PAGES.get(page) ?? [gallery, "games"];
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.title = "qiju 棋局";
  drawFrame(tab);
  if (page !== shownPage) scrollTo(0, 0);
  shownPage = page;
  const before = root.firstChild;
  try {
    await draw({ root, signal, query, state });
  } catch (error) {
    if (wasStopped(error) || root.firstChild !== before) throw error;
    fill(
      root,
      box(
        "hall",
        card(
          textOf(error),
          button("games", "games", () => go("#games"), "primary"),
        ),
      ),
    );
  }
}

/**
 * @param {Event} event
 * @param {unknown} error
 */
function complain(event, error) {
  if (wasStopped(error)) event.preventDefault();
  else toast(textOf(error));
}

addEventListener("unhandledrejection", (event) => complain(event, event.reason));
addEventListener("error", (event) => complain(event, event.error));
addEventListener("notice", (event) => toast(/** @type {CustomEvent<string>} */ (event).detail));
addEventListener("unsaved", () => toast(say("unsaved")), { once: true });

try {
  await greet();
} catch (error) {
  // The words for this would have come from the engine.
  fill(root, box("hall", card("The engine did not start. 引擎未能启动。")));
  throw error;
}
document.querySelector("header")?.append(tabs, languages);
if (!location.hash && host.game)
  history.replaceState(null, "", linkTo("play", { game: host.game, start: null, moves: [] }));
addEventListener("popstate", () => void show());
void show();
