import { assign } from "./dom.js";
import { recall } from "./storage.js";

/** Applies the chosen theme. Without a choice, the styles follow the system. */
export function applyTheme() {
  assign(document.documentElement, { "data-theme": recall("theme") });
}
