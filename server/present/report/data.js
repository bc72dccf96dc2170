// The result of `includelens/report`, and how its files are shown.
"use strict";
/* global element, button, byId */
/* exported report, fileAt, pathParts, fileButton */

/**
 * Files are named by their index in `files`.
 * @typedef {{ units: number, unitsOfChain: number, chain: [file: number, line: number][] }} Entrance
 * @typedef {{ path: string, external: boolean, units: number, codeBytes: number, chargedBytes: number,
 *   entrances: Entrance[] }} ReportFile
 * @typedef {{ file: number, saves: number, seconds?: number }} ReportHeader
 * @typedef {{ file: number, line: number, target: number }} ChainLine
 * @typedef {ReportHeader & ChainLine & { units: number }} ReportLine
 * @typedef {{ file: number, commits: number, codeBytes: number, seconds?: number }} ReportHotspot
 * @typedef {{ summary: string, command: string, saves: { codeBytes: number, seconds?: number } }} ReportStep
 *
 * @typedef {object} ReportData
 * @property {string} project
 * @property {string} [configuration]
 * @property {number} units
 * @property {number} inexactUnits
 * @property {number} codeBytes
 * @property {ReportFile[]} files
 * @property {ReportHeader[]} headers
 * @property {ReportLine[]} lines
 * @property {ReportStep[]} steps
 * @property {string} [whyNoSteps]
 * @property {string[]} [historyCaveats]
 * @property {number} [seconds]
 * @property {number} [buildSeconds]
 * @property {number} [commits]
 * @property {ReportHotspot[]} [hotspots]
 */

/** @type {ReportData} */
const report = JSON.parse(byId("data").textContent ?? "");

/** @param {number} file */
const fileAt = (file) => /** @type {ReportFile} */ (report.files[file]);

/**
 * A long path wraps after its slashes.
 * @param {string} path
 */
function pathParts(path) {
  return path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", "")]);
}

/**
 * @param {number} file
 * @param {number} line The line number, or 0 for none.
 * @param {() => void} action
 */
function fileButton(file, line, action) {
  const { path } = fileAt(file);
  const cut = path.lastIndexOf("/") + 1;
  const name = element("span", "name", path.slice(cut) + (line ? `:${line}` : ""));
  return button("file", action, element("span", "folder", ...pathParts(path.slice(0, cut))), name);
}
