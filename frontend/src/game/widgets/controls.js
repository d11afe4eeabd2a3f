// Buttons, forms and other small parts that many screens share.

import { assign, fill, html, svg } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { isAbort, report } from "./notices.js";

/** @import { Attributes, Child } from "../core/dom.js" */

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#icon-${name}` }));
}

/**
 * A button that ignores presses while its action runs, and reports the action's failure.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", class: "button" }, label);
  assign(element, { "data-key": element.textContent, ...attributes });
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") whileBusy(element, action).catch(report);
  });
  return element;
}

/**
 * @param {string} name The icon's.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes = {}) {
  const all = { class: "button round", "aria-label": label, title: label, "data-key": name };
  return button(icon(name), action, { ...all, ...attributes });
}

/**
 * @param {Child} label
 * @param {string} href
 * @param {Attributes} [attributes]
 */
export function linkButton(label, href, attributes = {}) {
  return html("a", { class: "button", href, "data-key": href, ...attributes }, label);
}

/**
 * @param {HTMLElement} element
 * @param {() => unknown} action
 */
async function whileBusy(element, action) {
  if (element.classList.contains("busy")) return;
  element.classList.add("busy");
  try {
    await action();
  } finally {
    element.classList.remove("busy");
  }
}

/**
 * A form of one text field. A refusal is shown beside the field.
 * @param {object} form
 * @param {string} form.name
 * @param {string} form.label
 * @param {string} form.submit
 * @param {Attributes} [form.input]
 * @param {(error: unknown) => string} [form.describe] Words a refusal.
 * @param {(value: string) => Promise<unknown>} action
 */
export function fieldForm({ name, label, submit, input = {}, describe = describeError }, action) {
  const id = `field-${name}`;
  const complaint = html("p", { class: "complaint", id: `${id}-complaint`, role: "alert" });
  const field = html("input", { id, required: true, autocomplete: "off", ...input });
  assign(field, { "aria-describedby": complaint.id, "data-key": id });
  const send = html("button", { class: "button", "data-key": `${id}-submit` }, submit);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    fill(complaint);
    assign(field, { "aria-invalid": null });
    try {
      await whileBusy(send, () => action(field.value.trim()));
    } catch (error) {
      if (isAbort(error)) return;
      fill(complaint, describe(error));
      assign(field, { "aria-invalid": true }).focus();
    }
  }
  const caption = html("label", { for: id }, label);
  return html("form", { class: "field-form", onsubmit }, caption, field, send, complaint);
}

/**
 * Links of which one is the current choice.
 * @param {string} label
 * @param {{text: string, href: string, current: boolean}[]} choices
 */
export function tabs(label, choices) {
  const links = choices.map(({ text, href, current }) =>
    html("a", { href, "aria-current": current && "true", "data-key": `tab-${text}` }, text),
  );
  return html("nav", { class: "tabs", "aria-label": label }, links);
}

/**
 * @param {Api.Variant} chosen
 * @param {(variant: Api.Variant) => string} linkOf
 */
export function variantTabs(chosen, linkOf) {
  const choices = /** @type {const} */ (["classic", "recipes"]).map((variant) => ({
    text: t(`variant.${variant}`),
    href: linkOf(variant),
    current: variant === chosen,
  }));
  return tabs(t("variant"), choices);
}

/**
 * A caption between links to what comes before and after it.
 * @param {string} caption
 * @param {string | null} earlier
 * @param {string | null} later
 */
export function stepper(caption, earlier, later) {
  /**
   * @param {"previous" | "next"} name
   * @param {string | null} href
   */
  const step = (name, href) =>
    href
      ? linkButton(icon(name), href, {
          class: "button round quiet",
          "aria-label": t(name),
          "data-key": `step-${name}`,
        })
      : html("span");
  const heading = html("h2", {}, caption);
  return html("div", { class: "stepper" }, step("previous", earlier), heading, step("next", later));
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function panel(title, ...content) {
  return html("section", { class: "panel" }, html("h2", {}, title), ...content);
}

/** @param {([label: string, value: string | number | null | undefined] | null | false)[]} items */
export function figures(items) {
  const shown = items
    .filter((item) => item !== null && item !== false)
    .map(([label, value]) => {
      const text = typeof value === "number" ? formatNumber(value) : (value ?? "–");
      return html("div", {}, html("dt", {}, label), html("dd", {}, text));
    });
  return html("dl", { class: "figures" }, shown);
}

/** @param {...Child} content */
export function actions(...content) {
  return html("div", { class: "actions" }, ...content);
}

/** @param {...Child} content */
export function remark(...content) {
  return html("p", { class: "remark" }, ...content);
}
