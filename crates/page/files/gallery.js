// Every game, to choose from.
import { box, fill, make } from "./dom.js";
import { ask, say } from "./engine.js";
import { inventions } from "./invent.js";
import { linkTo } from "./visit.js";
import { imageAddress, note } from "./widgets.js";

/** @param {Card} card */
const tile = ({ id, name, otherName, value, picture }) =>
  make(
    "a",
    { className: "tile", href: `#play?game=${id}` },
    make("img", { src: imageAddress(picture), alt: "", loading: "lazy" }),
    make("b", {}, name),
    make("small", {}, otherName),
    value && make("small", { className: "value" }, value),
  );

/**
 * @param {string} title
 * @param {HTMLElement[]} tiles
 */
const shelf = (title, tiles) =>
  tiles.length > 0 && make("section", {}, make("h2", {}, title), box("tiles", ...tiles));

/** @param {import("./visit.js").Visit} visit */
export async function gallery({ root, signal }) {
  const cards = await ask("gallery", {}, signal);
  const tiles = new Map(cards.map((card) => [card, tile(card)]));
  const own = inventions().map(({ name, file, picture }) =>
    make(
      "a",
      { className: "tile", href: linkTo("play", { game: { file }, start: null, moves: [] }) },
      make("img", { src: imageAddress(picture), alt: "" }),
      make("b", {}, name),
    ),
  );
  const shelves = box("shelves");
  const search = make("input", {
    type: "search",
    placeholder: say("search-games"),
    ariaLabel: say("search-games"),
  });
  search.oninput = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = [...tiles].filter(([{ id, name, otherName, aliases }]) =>
      [id, name, otherName, ...aliases].some((text) => text.toLowerCase().includes(wanted)),
    );
    const groups = [...new Set(found.map(([card]) => card.group))];
    const inGroup = (/** @type {string} */ group) =>
      found.flatMap(([card, tile]) => (card.group === group ? [tile] : []));
    fill(
      shelves,
      !wanted && shelf(say("own-games"), own),
      ...groups.map((group) => shelf(group, inGroup(group))),
      found.length === 0 && note(say("no-such-game")),
    );
  };
  search.dispatchEvent(new Event("input"));
  const welcome = box(
    "welcome",
    make("h1", {}, say("welcome")),
    make("p", {}, say("tagline", { count: cards.length })),
    search,
  );
  fill(root, box("gallery", welcome, shelves));
}
