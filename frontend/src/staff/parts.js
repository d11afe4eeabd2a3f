// Small parts that the staff page's screens share.

import { linkTo } from "../game/core/address.js";
import { html } from "../game/core/dom.js";
import { remark } from "../game/widgets/controls.js";

/** @import { Child } from "../game/core/dom.js" */

/**
 * @param {string} title
 * @param {...Child} content
 * @returns {import("../game/core/router.js").Screen}
 */
export function screen(title, ...content) {
  const heading = html("h1", {}, html("bdi", {}, title));
  return { title, element: html("div", { class: "page" }, heading, ...content) };
}

/** @param {{id: string, name: string}} player */
export function playerLink({ id, name }) {
  return html("a", { href: linkTo(`players/${id}`) }, html("bdi", {}, name));
}

/**
 * @param {string} text
 * @param {boolean} [alarming]
 */
export function tag(text, alarming = false) {
  return html("span", { class: alarming ? "tag alarming" : "tag" }, text);
}

/** @param {{banned: boolean, name_locked: boolean}} player */
export function stateTags({ banned, name_locked }) {
  return [banned && tag("Banned", true), name_locked && tag("Name locked")];
}

/**
 * A table, whose rows become blocks on a phone.
 * @template Row
 * @param {readonly Row[]} rows
 * @param {Record<string, (row: Row) => Child>} columns Each one's cell, by its heading.
 * @param {string} [empty] Said in its place, if there are no rows.
 */
export function table(rows, columns, empty = "None.") {
  if (rows.length === 0) return remark(empty);
  const headings = Object.keys(columns).map((heading) => html("th", { scope: "col" }, heading));
  /** @param {Row} row */
  const cells = (row) =>
    Object.entries(columns).map(([heading, cellOf]) =>
      html("td", { "data-heading": heading }, html("div", {}, cellOf(row))),
    );
  const head = html("thead", {}, html("tr", {}, headings));
  const body = rows.map((row) => html("tr", {}, cells(row)));
  return html("table", { class: "records" }, head, html("tbody", {}, body));
}

/**
 * @param {string} summary
 * @param {Child} content
 */
export function folded(summary, content) {
  return html("details", {}, html("summary", {}, summary), content);
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function labelled(label, input) {
  return html("label", { class: "labelled" }, label, input);
}

/**
 * @param {string} label
 * @param {import("../game/core/dom.js").Attributes} attributes
 */
export function checkbox(label, attributes = {}) {
  const input = html("input", { type: "checkbox", ...attributes });
  return { input, element: html("label", { class: "check" }, input, label) };
}
