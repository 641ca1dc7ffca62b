// The controls that every page is made of.
import { box, make, shape } from "./dom.js";
import { say } from "./engine.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_MS = 6000;

/** Strokes on a grid of 24. */
const ICONS = {
  games: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  play: "M7 4l13 8-13 8z",
  study: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5L21 21",
  practise: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0zM16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM12 12h.01",
  invent: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  together: "M3 5h8v15H3zM14 8h7v12h-7zM7 17h.01M17.5 17h.01",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  add: "M12 5v14M5 12h14",
  turn: "M20 4v6h-6M20 10a8.3 8.3 0 1 0-.5 5.5",
  share: "M10 14l4-4M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11M7 11l5 5 5-5M4 20h16",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  review: "M3 17l5-7 4 4 8-9M3 21h18",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  close: "M6 6l12 12M18 6L6 18",
  done: "M4 13l5 5L20 7",
  up: "M12 20V5M6 11l6-6 6 6",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  shape(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    shape("path", { d: ICONS[name] }),
  );

/**
 * @param {string} name That of its words.
 * @param {Icon | null} picture
 * @param {() => unknown} action
 * @param {string} className With `bare`, only the picture shows.
 */
export function button(name, picture, action, className = "") {
  const text = say(name);
  const label = className.includes("bare") ? { title: text, ariaLabel: text } : {};
  const properties = {
    type: /** @type {const} */ ("button"),
    name,
    className,
    onclick: () => void action(),
    ...label,
  };
  return make("button", properties, picture && icon(picture), !("title" in label) && make("span", {}, text));
}

/**
 * @param {string} name
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function menu(name, options, value, onChange = () => {}) {
  const select = make("select", { name }, ...options.map(([value, text]) => new Option(text, value)));
  select.value = value;
  select.onchange = () => void onChange(select.value);
  return select;
}

/**
 * @param {string} text
 * @param {Child[]} controls
 */
export const field = (text, ...controls) =>
  make("label", { className: "field" }, make("span", {}, text), ...controls);

/**
 * One button for each option, of which one is pressed.
 * @template T
 * @param {string} name
 * @param {[value: T, ...content: Child[]][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onChange
 */
export function choice(name, options, chosen, onChange) {
  const buttons = options.map(([value, ...content]) => {
    const onclick = () => {
      buttons.forEach((other) => (other.ariaPressed = `${other === pressed}`));
      onChange(value);
    };
    const properties = { name, value: `${value}`, ariaPressed: `${value === chosen}`, onclick };
    /** @type {HTMLButtonElement} */
    const pressed = make("button", properties, ...content);
    return pressed;
  });
  return make("div", { className: "options", role: "group", ariaLabel: say(name) }, ...buttons);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) =>
  make("section", { className: "card" }, title && make("h2", {}, title), ...children);

/** @param {string} text */
export const note = (text) => make("p", { className: "note" }, text);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const element = make("dialog", { ariaLabel: title, onclose: () => element.remove() });
  const close = button("close", "close", () => element.close(), "bare");
  element.append(box("sheet", box("heading", make("h2", {}, title), close), ...children));
  element.onmousedown = (event) => void (event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = make("p", { className: "toast", role: "alert", onclick: () => element.remove() }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  setTimeout(() => element.remove(), TOAST_MS + 40 * text.length);
}

/**
 * Shows a bar while `work` goes on. Closing it stops the work.
 * @template T
 * @param {string} title
 * @param {(signal: AbortSignal, show: (share: number) => void) => Promise<T>} work
 */
export async function withProgress(title, work) {
  const [bar, controller] = [make("progress"), new AbortController()];
  const element = dialog(title, bar);
  element.addEventListener("close", () => controller.abort());
  try {
    return await work(controller.signal, (share) => (bar.value = share));
  } finally {
    element.close();
  }
}

/** @param {string} svg */
export const imageAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
