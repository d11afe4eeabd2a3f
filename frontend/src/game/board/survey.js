import { html } from "../core/dom.js";
import { describeCell } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { samePoint } from "./geometry.js";

/**
 * The grove as a table, which a screen reader can walk cell by cell.
 * @param {readonly Api.GroveCell[]} grove
 */
export function surveyGrove(grove) {
  /** @param {"x" | "y"} axis */
  const used = (axis) => [...new Set(grove.map((cell) => cell[axis]))].sort((a, b) => a - b);
  const columns = used("x");
  const headings = columns.map((x) => html("th", { scope: "col" }, formatNumber(x)));
  const rows = used("y").map((y) => {
    const cells = columns.map((x) => grove.find((cell) => samePoint(cell, { x, y })));
    const data = cells.map((cell) => html("td", {}, cell ? describeCell(cell) : t("say.nothing")));
    return html("tr", {}, html("th", { scope: "row" }, formatNumber(y)), data);
  });
  const caption = html("caption", {}, t("table.grove"));
  return html("table", {}, caption, html("tr", {}, html("td"), headings), rows);
}
