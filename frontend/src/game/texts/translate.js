// Picks the language, and words things in it.

import { asName } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { cs } from "./cs.js";
import { csEdition } from "./cs-edition.js";
import { en } from "./en.js";

/** @typedef {keyof typeof en} Key */
/** @typedef {string | ({other: string} & {[form in Intl.LDMLPluralRule]?: string})} Text */
/**
 * An edition's texts, each beside the English that it translates. Another edition may use the same
 * key for other words, and then the server's own are shown.
 * @typedef {object} EditionTexts
 * @property {Record<string, {original: string, text: string}>} titles
 * @property {Record<string, {original: string, name: string, text: string}>} recipes
 */
/** @typedef {{name: string, texts: Record<Key, Text>, edition?: EditionTexts}} Language */

/** @satisfies {Record<string, Language>} */
export const LANGUAGES = {
  en: { name: "English", texts: en },
  cs: { name: "Čeština", texts: cs, edition: csEdition },
};

/** @type {Language} */
let language = LANGUAGES.en;
let locale = "en";

/** Takes up the chosen language, or else the first of the browser's that there are texts for. */
export function applyLanguage() {
  /** @type {Map<string | undefined, Language>} */
  const offered = new Map(Object.entries(LANGUAGES));
  const tags = navigator.languages.map(validTag);
  const wishes = [recall("language") ?? "", ...tags];
  const code = wishes.map((tag) => tag.split("-")[0]).find((wish) => offered.has(wish)) ?? "en";
  language = offered.get(code) ?? LANGUAGES.en;
  locale = tags.find((tag) => tag.startsWith(`${code}-`)) ?? code;
  document.documentElement.lang = code;
}

/**
 * Some systems give tags such as "en-US@posix" or "cs_CZ.UTF-8", on which `Intl` throws.
 * @param {string} tag
 */
function validTag(tag) {
  try {
    return new Intl.Locale(tag.replace(/[@.].*/, "").replaceAll("_", "-")).toString();
  } catch {
    return "";
  }
}

/**
 * A text, with each `{name}` filled in. The value named `count` picks the plural form, and the one
 * named `name` is marked as a name.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = language.texts[key];
  const template =
    typeof text === "string"
      ? text
      : (text[new Intl.PluralRules(locale).select(Number(values.count))] ?? text.other);
  return template.replace(/{(\w+)}/g, (_, name) => {
    const value = values[name] ?? "";
    if (typeof value === "number") return formatNumber(value);
    return name === "name" ? asName(value) : value;
  });
}

/**
 * For keys made from the server's values, whose set may grow.
 * @param {string} key
 * @returns {key is Key}
 */
export function hasText(key) {
  return Object.hasOwn(en, key);
}

/** @param {Api.Title} title */
export function titleText({ key, text }) {
  const translation = language.edition?.titles[key];
  return translation?.original === text ? translation.text : text;
}

/**
 * @param {Api.Recipe} recipe
 * @returns {{name: string, text: string}}
 */
export function recipeTexts(recipe) {
  const translation = language.edition?.recipes[recipe.key];
  return translation?.original === recipe.text ? translation : recipe;
}

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString(locale, { maximumFractionDigits: 1 }).replace("-", "−");
}

/** @param {number} rating */
export function formatRating(rating) {
  return rating.toLocaleString(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** @param {number} rank */
export function formatOrdinal(rank) {
  const forms = language.texts.ordinal;
  const form = new Intl.PluralRules(locale, { type: "ordinal" }).select(rank);
  return formatNumber(rank) + (typeof forms === "string" ? forms : (forms[form] ?? forms.other));
}

/** @param {string[]} items */
export function formatList(items) {
  return new Intl.ListFormat(locale).format(items);
}

/** @param {number} change */
export function formatChange(change) {
  return (change < 0 ? "" : "+") + formatNumber(change);
}

/**
 * @param {string} date One of the server's dates, or a month.
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function formatDate(date, options = { weekday: "long", day: "numeric", month: "long" }) {
  return new Date(date).toLocaleDateString(locale, { ...options, timeZone: "UTC" });
}

/** @param {string} time An instant, shown in the device's time zone. */
export function formatTime(time) {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} time An instant less than a day away, shown in the device's time zone. */
export function formatClock(time) {
  return new Date(time).toLocaleTimeString(locale, { timeStyle: "short" });
}
