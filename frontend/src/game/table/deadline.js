import { serverNow, today } from "../api/today.js";
import { fill, html } from "../core/dom.js";
import { every } from "../core/timing.js";
import { formatClock, t } from "../texts/translate.js";

const WARNING_TIME = 3_600_000;

/**
 * A line that gives a ranked game's deadline once it is near or the game's day is over, and says
 * when it has passed.
 * @param {() => Api.Game} current
 * @param {AbortSignal} signal
 */
export function deadlineNote(current, signal) {
  const element = html("p", { class: "deadline", role: "status" });

  async function update() {
    const day = await today();
    const { date, ranked, voided, ranked_until: until } = current();
    const left = until ? Date.parse(until) - serverNow() : 0;
    const over = !ranked || left <= 0;
    const near = left < WARNING_TIME || (date !== null && date !== day.date);
    const warning = near && until ? t("table.deadline", { time: formatClock(until) }) : "";
    const text = over ? t(voided ? "table.voided" : "table.unranked") : warning;
    if (text !== element.textContent) fill(element, text).classList.toggle("over", over);
  }

  if (!["daily", "challenge"].includes(current().mode)) return null;
  const tick = () => update().catch(() => {});
  every(1_000, tick, signal);
  void tick();
  return element;
}
