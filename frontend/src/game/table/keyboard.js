/** @import { Aim } from "./aim.js" */

/** @type {Record<string, (aim: Aim, direction: 1 | -1) => void>} */
const COMMANDS = {
  1: (aim) => aim.pick(0),
  2: (aim) => aim.pick(1),
  r: (aim, direction) => aim.turn(direction),
  n: (aim, direction) => aim.cycle(direction),
  arrowleft: (aim) => aim.nudge(-1, 0),
  arrowright: (aim) => aim.nudge(1, 0),
  arrowup: (aim) => aim.nudge(0, -1),
  arrowdown: (aim) => aim.nudge(0, 1),
  escape: (aim) => aim.withdraw(),
};

/**
 * The keys work wherever the focus is, unless a dialog is open. Shift reverses a turn or a search.
 * @param {object} table
 * @param {HTMLElement} table.groveView Takes the focus after a key, so that Enter then confirms.
 * @param {() => Aim | null} table.aim
 * @param {() => void} table.confirm
 * @param {AbortSignal} signal
 */
export function listenToKeyboard({ groveView, aim, confirm }, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const current = aim();
    if (!current || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const command = COMMANDS[nameOf(event)];
    const onControl = event.target instanceof Element && event.target.closest("a, button, summary");
    if (command) {
      event.preventDefault();
      groveView.focus({ preventScroll: true });
      command(current, event.shiftKey ? -1 : 1);
    } else if (event.key === "Enter" && !onControl && !event.repeat) {
      event.preventDefault();
      confirm();
    }
  }
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * Digits go by position: on a Czech keyboard, their keys type letters. So do letters that are not
 * Latin, as on a Cyrillic or a Greek keyboard.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const byPosition = code.startsWith("Digit") || (code.startsWith("Key") && !/^[ -~]$/.test(key));
  return (byPosition ? code.slice(-1) : key).toLowerCase();
}
