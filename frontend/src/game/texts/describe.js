// Puts what the server says into words, for the eye and for screen readers.

import { ApiError } from "../api/client.js";
import { addDays, weekday } from "../core/dates.js";
import { formatDate, formatTime, hasText, t } from "./translate.js";

const HOUR = 3_600_000;

/** @param {unknown} error */
export function describeError(error) {
  if (!(error instanceof ApiError)) return t("error.unknown");
  if (error.fields.includes("name")) return t("error.name");
  // Only the limit on what a player stores lasts for hours.
  if (error.code === "rate_limited" && error.retryAfter > HOUR) return t("error.rate_limited.day");
  const key = `error.${error.code}`;
  return hasText(key) ? t(key) : error.message;
}

/** @param {{x: number, y: number}} cell */
export function describePlace({ x, y }) {
  return t("say.place", { x, y });
}

/** @param {Api.Face} face */
function describeFace({ fruit, count }) {
  return fruit ? t(`say.${fruit}`, { count }) : t("say.glade");
}

/** @param {Api.Piece} piece */
function describePiece({ kind, fruit, value }) {
  return t(kind === "wheelbarrow" ? "say.wheelbarrow" : "say.die", { fruit: t(fruit), value });
}

/** @param {Api.GroveCell} cell */
export function describeCell(cell) {
  const parts = [cell.piece && describePiece(cell.piece), cell.squirrel && t("squirrel")];
  return [describeFace(cell), ...parts].filter(Boolean).join(", ");
}

/** @param {readonly (readonly Api.Face[])[]} rows */
export function describeCard(rows) {
  return rows.map((row) => row.map(describeFace).join(", ")).join("; ");
}

/** @param {readonly Api.Event[]} events */
export function describeEvents(events) {
  const sentences = events.map((event) => {
    const key = `event.${event.type}`;
    const fruit = event.fruit ? t(event.fruit) : "";
    const values = { fruit, value: event.after ?? "", place: describePlace(event) };
    return hasText(key) ? t(key, values) : "";
  });
  return sentences.join(" ");
}

/**
 * What kind of game this is, such as "Practice · Recipes".
 * @param {{mode: string, variant: string}} game
 */
export function describeMode({ mode, variant }) {
  const key = `mode.${mode}`;
  const name = hasText(key) ? t(key) : mode;
  return variant === "recipes" ? `${name} · ${t("variant.recipes")}` : name;
}

/** @param {Api.Challenge} challenge */
export function describeDeadline({ closes_at, server_time }) {
  const open = Date.parse(server_time) < Date.parse(closes_at);
  return t(open ? "challenge.open" : "challenge.closed", { time: formatTime(closes_at) });
}

/** @param {string} date Any in the week. */
export function describeWeek(date) {
  const monday = addDays(date, -weekday(date));
  const ends = [monday, addDays(monday, 6)];
  return ends.map((end) => formatDate(end, { day: "numeric", month: "short" })).join(" – ");
}
