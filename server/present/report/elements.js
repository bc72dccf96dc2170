// Helpers that create elements and format numbers. File names only ever become text nodes, never markup.
"use strict";
/* exported element, button, byId, figuresOf, grouped, counted, humanBytes, estimate, percentOf */

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {[name: string, value: string][]} figures */
function figuresOf(...figures) {
  return figures.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} number
 * @param {string} noun
 */
function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * Rounds a tie to the even digit, as the command line does. Of all ties, only quarters are exact in binary.
 * @param {number} number
 */
function oneDecimal(number) {
  return (number % 1 === 0.25 ? number - 0.05 : number).toFixed(1);
}

/** @param {number} bytes */
function humanBytes(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  let unit = 0;
  for (; bytes >= 999.95 && unit < units.length - 1; unit++) bytes /= 1000;
  return `${unit === 0 ? bytes : oneDecimal(bytes)} ${units[unit]}`;
}

/** @param {number} seconds */
function estimate(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (seconds < 0.9995) return `≈${Math.round(seconds * 1000)} ms`;
  if (minutes < 2) return `≈${oneDecimal(seconds)} s`;
  if (minutes < 120) return `≈${minutes} min ${Math.floor(seconds % 60)} s`;
  return `≈${grouped(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percentOf(part, whole) {
  if (part === 0 || whole === 0) return "0%";
  const percent = (100 * part) / whole;
  return percent < 0.05 ? "<0.1%" : `${oneDecimal(percent)}%`;
}
