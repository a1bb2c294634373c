import { readReport } from "./review.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

export const report = readReport(document.getElementById("data")?.textContent ?? "");

/**
 * Strings become text nodes, never markup.
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  const shown = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, ...children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(text, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} kind
 */
export function table(headings, rows, kind) {
  const head = html("tr", {}, headings.map((text) => html("th", { scope: "col" }, text)));
  return html("table", { class: kind }, html("thead", {}, head), html("tbody", {}, rows));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} date As 2024.05.17, with zeros for what is unknown. */
export function dateText(date) {
  return date.replaceAll(".00", "").replaceAll(".", "-");
}

/** @param {Game} game */
export function gameTitle(game) {
  return `${game.sides[0].name} – ${game.sides[1].name}`;
}

export const gamesByIndex = new Map(report.games.map((game) => [game.index, game]));

/** @param {{index: number, ply: number}} position */
export function gameLink(position) {
  return `#/game/${position.index}/${position.ply - 1}`;
}
