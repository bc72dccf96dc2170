// Puts the page together.
"use strict";
/* global button, byId, figuresOf, grouped, counted, humanBytes, estimate, percentOf, report, fileAt, fileButton,
   navigate, followAddress, searchFor, showSteps, addTable, addTreemap, addPanel, chooseFile, chooseLine */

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
    place: (row) => ({ path: fileAt(placeOf(row)[0]).path, line: placeOf(row)[1] }),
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
  numberColumn(report.seconds ? "Share of code" : "Share", (row) => row.saves, (saves) => percentOf(saves, report.codeBytes)),
  ...timeColumns,
];
const { seconds: buildSeconds } = report;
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

/** @type {Column<ChainLine>[]} */
const chainLineColumns = [
  fileColumn("Line", (row) => [row.file, row.line]),
  fileColumn("Includes", (row) => [row.target, 0]),
];

/** @type {Column<ReportLine>[]} */
const lineColumns = [...chainLineColumns, numberColumn("Units", (row) => row.units, grouped), ...savingColumns];

/** @type {Column<ReportHotspot>[]} */
const hotspotColumns = [
  fileColumn("Header", (row) => [row.file, 0]),
  numberColumn("Commits", (row) => row.commits, grouped),
  numberColumn("Units", (row) => fileAt(row.file).units, grouped),
  numberColumn("Rebuilt", (row) => row.codeBytes, humanBytes, report.seconds ? "number" : "bar"),
  ...timeColumns.map((column) => /** @type {Column<ReportHotspot>} */ ({ ...column, kind: "bar" })),
];

/** @type {Column<number>[]} */
const fileColumns = [
  fileColumn("File", (file) => [file, 0]),
  numberColumn("Units", (file) => fileAt(file).units, grouped),
  numberColumn("Own code", (file) => fileAt(file).codeBytes, humanBytes, "bar"),
  numberColumn("Share", (file) => fileAt(file).codeBytes, (bytes) => percentOf(bytes, report.codeBytes)),
];

/** Returns the includes that chains show in external files, which the table of lines leaves out. */
function externalLines() {
  /** @type {Map<string, ChainLine>} */
  const lines = new Map();
  for (const { chain } of report.files.flatMap((file) => file.entrances)) {
    chain.forEach(([file, line], step) => {
      const [target] = chain[step + 1] ?? [];
      if (target !== undefined && fileAt(file).external) lines.set(`${file}:${line}`, { file, line, target });
    });
  }
  return [...lines.values()];
}

/** @returns {(matches: Matcher | undefined) => number} Shows only the rows that match, and counts them. */
function addTables() {
  const files = report.files.map((_, file) => file);
  files.sort((one, other) => fileAt(other).codeBytes - fileAt(one).codeBytes);
  const tables = [
    addTable(byId("headers"), report.headers, headerColumns, (row) => chooseFile(row.file)),
    addTable(byId("lines"), report.lines, lineColumns, chooseLine),
    addTable(byId("files"), files, fileColumns, chooseFile),
    addTable(byId("external-lines"), externalLines(), chainLineColumns, (row) => chooseFile(row.target)),
  ];
  if (report.hotspots || report.historyCaveats) {
    byId("commits").textContent = counted(report.commits ?? 0, "commit");
    byId("caveats").textContent = (report.historyCaveats ?? []).join(" ").replace(/`(.*?)`/g, "“$1”");
    tables.push(addTable(byId("hotspots"), report.hotspots ?? [], hotspotColumns, (row) => chooseFile(row.file)));
  } else {
    byId("hotspots").remove();
  }
  return (matches) => tables.reduce((sum, table) => sum + table(matches), 0);
}

/**
 * @param {(matches: Matcher | undefined) => number} filter
 * @returns {AddressView}
 */
function addSearch(filter) {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  /** @type {string | undefined} */
  let shown;
  // Back undoes a whole search, and not its letters one by one.
  let isTyping = false;
  search.addEventListener("blur", () => (isTyping = false));
  search.addEventListener("input", () => {
    navigate({ search: search.value }, isTyping);
    isTyping = true;
  });
  search.addEventListener("keydown", ({ key }) => {
    const first = document.querySelector("section:not([hidden]) tbody tr");
    if (key === "Enter" && search.value && first instanceof HTMLElement) first.click();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || event.metaKey || byId("page").inert) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  return (address) => {
    const query = address.get("search") ?? "";
    if (query === shown) return;
    shown = query;
    if (search.value !== query) [search.value, isTyping] = [query, false];
    const matches = searchFor(query);
    byId("nothing").textContent = filter(matches) === 0 ? "No file or line matches." : "";
    // The results would otherwise lie below the treemap, out of sight.
    byId("steps").hidden = byId("overview").hidden = matches !== undefined;
    if (!matches) byId("external-lines").hidden = true;
    showContents();
  };
}

/** @param {Element} section */
function goTo(section) {
  section.scrollIntoView();
  section.querySelector("h2")?.focus({ preventScroll: true });
}

function showContents() {
  const sections = [...document.querySelectorAll("section")].filter((section) => !section.hidden);
  const links = sections.map((section) => button("name", () => goTo(section), section.dataset.name ?? ""));
  byId("contents").replaceChildren(...links);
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
showSteps();
byId("skip").addEventListener("click", () => goTo(byId("headers")));
followAddress(addSearch(addTables()), addTreemap(), addPanel());
