// Helpers that create elements and format numbers. File names only ever become text nodes, never markup.
"use strict";
/* exported element, button, byId, grouped, counted, humanBytes, estimate, percentOf */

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

/** @param {number} bytes */
function humanBytes(bytes) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  let unit = 0;
  for (; bytes >= 999.95 && unit < units.length - 1; unit++) bytes /= 1000;
  return `${bytes.toFixed(unit === 0 ? 0 : 1)} ${units[unit]}`;
}

/** @param {number} seconds */
function estimate(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (seconds < 0.9995) return `≈${Math.round(seconds * 1000)} ms`;
  if (minutes < 2) return `≈${seconds.toFixed(1)} s`;
  if (minutes < 120) return `≈${minutes} min ${Math.floor(seconds % 60)} s`;
  return `≈${grouped(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
function percentOf(part, whole) {
  const percent = part === 0 ? 0 : (100 * part) / whole;
  return percent > 0 && percent < 0.1 ? "<0.1%" : `${percent.toFixed(1)}%`;
}
