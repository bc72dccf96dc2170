// Puts the page together from the result of `includelens/report`.
"use strict";
/* global element, button, byId, grouped, counted, humanBytes, estimate, percentOf, addTable, addTreemap */

/**
 * Files are named by their index in `files`.
 * @typedef {{ units: number, chain: [file: number, line: number][] }} Entrance
 * @typedef {{ path: string, external: boolean, units: number, codeBytes: number, entrances: Entrance[] }} ReportFile
 * @typedef {{ file: number, saves: number, seconds?: number }} ReportHeader
 * @typedef {ReportHeader & { line: number, target: number, units: number }} ReportLine
 * @typedef {{ file: number, commits: number, codeBytes: number, seconds?: number }} ReportHotspot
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
 * @param {number} file
 * @param {number} line The line number, or 0 for none.
 * @param {() => void} action
 */
function fileButton(file, line = 0, action = () => showFile(file)) {
  const { path } = fileAt(file);
  const cut = path.lastIndexOf("/") + 1;
  const name = element("span", "name", path.slice(cut) + (line ? `:${line}` : ""));
  return button("file", action, element("span", "folder", path.slice(0, cut)), element("wbr", ""), name);
}

/** @param {[name: string, value: string][]} figures */
function figuresOf(...figures) {
  return figures.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
}

/**
 * @param {string} title
 * @param {number} file
 */
function chainsOf(title, file) {
  const { entrances, units } = fileAt(file);
  if (entrances.length === 0) return [];
  const chains = entrances.flatMap((entrance) => {
    const steps = entrance.chain.map(([step, line], place) => {
      const isForced = line === 0 && place + 1 < entrance.chain.length;
      return element("li", "", fileButton(step, line), isForced ? " (forced include of the next file)" : "");
    });
    const share = `${grouped(entrance.units)} of ${counted(units, "unit")}`;
    return [element("p", "hint", `In ${share}, through a chain such as:`), element("ol", "", ...steps)];
  });
  return [element("h3", "", title), ...chains];
}

/**
 * @param {string} title
 * @param {ReportLine[]} lines
 * @param {(line: ReportLine) => HTMLElement} name
 */
function mostExpensiveOf(title, lines, name) {
  const maxItems = 8;
  if (lines.length === 0) return [];
  const items = lines
    .slice(0, maxItems)
    .map((line) => element("li", "", name(line), element("span", "count", `saves ${humanBytes(line.saves)}`)));
  if (lines.length > maxItems) items.push(element("li", "count", `and ${grouped(lines.length - maxItems)} more`));
  return [element("h3", "", title), element("ul", "", ...items)];
}

/** @param {string} path */
function titleOf(path) {
  return element("h2", "", ...path.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", "")]));
}

/** @param {Node[]} parts */
function showDetails(...parts) {
  byId("details").replaceChildren(...parts);
  byId("details").scrollTop = 0;
}

/** @param {number} file */
function showFile(file) {
  const { path, units, codeBytes } = fileAt(file);
  const header = report.headers.find((row) => row.file === file);
  const figures = figuresOf(["Read by", counted(units, "unit")], ["Own code, all units", humanBytes(codeBytes)]);
  if (header) figures.push(...figuresOf(["Saved if never included", humanBytes(header.saves)]));
  const includers = report.lines.filter((line) => line.target === file);
  const includes = report.lines.filter((line) => line.file === file);
  showDetails(
    titleOf(path),
    element("dl", "", ...figures),
    ...chainsOf("Where it is first included", file),
    ...mostExpensiveOf("Included by", includers, (line) => fileButton(line.file, line.line, () => showLine(line))),
    ...mostExpensiveOf("Includes", includes, (line) => fileButton(line.target)),
  );
}

/** @param {ReportLine} line */
function showLine({ file, line, target, saves, units }) {
  const figures = figuresOf(
    ["Deleting it saves", humanBytes(saves)],
    ["Share of build", percentOf(saves, report.codeBytes)],
    ["Saved in", counted(units, "unit")],
  );
  showDetails(
    titleOf(`${fileAt(file).path}:${line}`),
    element("div", "", "includes ", fileButton(target)),
    element("dl", "", ...figures),
    ...chainsOf("Where this line's file is first included", file),
    ...chainsOf("Where its header is first included", target),
  );
}

/**
 * Makes a column of file names. Its buttons have no action of their own, because the row handles the click.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => [file: number, line: number]} placeOf
 * @returns {Column<Row>}
 */
function fileColumn(title, placeOf) {
  return {
    title,
    value: (row) => fileAt(placeOf(row)[0]).path,
    show: (row) => fileButton(...placeOf(row), () => undefined),
  };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {(value: number) => string} format
 * @param {"number" | "bar"} kind
 * @returns {Column<Row>}
 */
function numberColumn(title, value, format, kind = "number") {
  return { title, value, show: (row) => format(value(row)), kind };
}

/** @type {Column<{ seconds?: number }>[]} */
const timeColumns = report.seconds ? [numberColumn("Time", (row) => row.seconds ?? 0, estimate)] : [];

/** @type {Column<ReportHeader>[]} */
const savingColumns = [
  numberColumn("Saves", (row) => row.saves, humanBytes, "bar"),
  numberColumn("Share", (row) => row.saves, (saves) => percentOf(saves, report.codeBytes)),
  ...timeColumns,
];
const { buildSeconds } = report;
if (buildSeconds) {
  savingColumns.push(numberColumn("Share of time", (row) => row.seconds ?? 0, (time) => percentOf(time, buildSeconds)));
}

/** @type {Column<ReportHeader>[]} */
const headerColumns = [
  fileColumn("Header", (row) => [row.file, 0]),
  numberColumn("Units", (row) => fileAt(row.file).units, grouped),
  numberColumn("Own code", (row) => fileAt(row.file).codeBytes, humanBytes),
  ...savingColumns,
];

/** @type {Column<ReportLine>[]} */
const lineColumns = [
  fileColumn("Line", (row) => [row.file, row.line]),
  fileColumn("Includes", (row) => [row.target, 0]),
  numberColumn("Units", (row) => row.units, grouped),
  ...savingColumns,
];

/** @type {Column<ReportHotspot>[]} */
const hotspotColumns = [
  fileColumn("Header", (row) => [row.file, 0]),
  numberColumn("Commits", (row) => row.commits, grouped),
  numberColumn("Units", (row) => fileAt(row.file).units, grouped),
  numberColumn("Rebuilt", (row) => row.codeBytes, humanBytes, "bar"),
  ...timeColumns,
];

function showHotspots() {
  if (!report.hotspots) return;
  byId("hotspots").hidden = false;
  byId("commits").textContent = counted(report.commits ?? 0, "commit");
  const rows = [...report.hotspots].sort((one, other) => other.codeBytes - one.codeBytes);
  addTable(byId("hotspots"), rows, hotspotColumns, (row) => showFile(row.file));
}

function showSummary() {
  document.title = `Include costs of ${report.project}${report.configuration ? ` (${report.configuration})` : ""}`;
  document.querySelector("h1")?.replaceChildren(document.title);
  byId("totals").append(...figuresOf(
    ["Translation units", grouped(report.units)],
    ["Files", grouped(report.files.length)],
    ["Code read by the build", humanBytes(report.codeBytes)],
  ));
  if (report.seconds) byId("totals").append(...figuresOf(["Estimated time to parse it", estimate(report.seconds)]));
  byId("warning").hidden = report.inexactUnits === 0;
  byId("warning").textContent =
    `${counted(report.inexactUnits, "translation unit")} could not be scanned exactly, so figures may be inaccurate. ` +
    "Run “includelens status” to see why.";
}

function followTheme() {
  const classes = document.documentElement.classList;
  const system = matchMedia("(prefers-color-scheme: dark)");
  classes.toggle("dark", system.matches);
  system.addEventListener("change", () => classes.toggle("dark", system.matches));
  byId("theme").addEventListener("click", () => classes.toggle("dark"));
}

followTheme();
showSummary();
addTable(byId("headers"), report.headers, headerColumns, (row) => showFile(row.file));
addTable(byId("lines"), report.lines, lineColumns, showLine);
showHotspots();
addTreemap(byId("treemap"), byId("crumbs"), report.files, showFile);
if (report.headers[0]) showFile(report.headers[0].file);
else showDetails(element("p", "hint", "No file of this project includes another."));
