// The panel that says how the chosen file or line gets included, and what it costs.
"use strict";
/* global element, button, byId, figuresOf, grouped, counted, humanBytes, estimate, percentOf, report, fileAt,
   pathParts, fileButton, navigate */
/* exported addPanel, chooseFile, chooseLine */

/** @param {number} file */
function chooseFile(file) {
  navigate({ file: fileAt(file).path, line: "", header: "" });
}

/** @param {ReportLine} line */
function chooseLine({ file, line, target }) {
  navigate({ file: fileAt(file).path, line: String(line), header: fileAt(target).path });
}

/** @type {(file: number, line?: number) => HTMLElement} */
const linkToFile = (file, line = 0) => fileButton(file, line, () => chooseFile(file));

/** @param {{ saves: number, seconds?: number }} row */
const savedBy = ({ saves, seconds }) => humanBytes(saves) + (seconds ? `, ${estimate(seconds)}` : "");

/**
 * @param {Entrance} entrance
 * @param {number} readers
 */
function aboutEntrance({ units, unitsOfChain }, readers) {
  const share = `In ${grouped(units)} of ${counted(readers, "unit")}`;
  if (unitsOfChain === units) return `${share}, by this chain${units > 1 ? ", each from its own source" : ""}:`;
  return `${share} at the last include below, and in ${grouped(unitsOfChain)} by this whole chain:`;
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
      return element("li", "", linkToFile(step, line), isForced ? " (forced include of the next file)" : "");
    });
    return [element("p", "hint", aboutEntrance(entrance, units)), element("ol", "", ...steps)];
  });
  return [element("h3", "", title), ...chains];
}

/**
 * @param {string} title
 * @param {ReportLine[]} lines
 * @param {(line: ReportLine) => HTMLElement} name
 */
function mostExpensiveOf(title, lines, name) {
  const firstItems = 8;
  if (lines.length === 0) return [];
  /** @param {ReportLine} line */
  const itemOf = (line) => element("li", "", name(line), element("span", "count", `saves ${savedBy(line)}`));
  const list = element("ul", "", ...lines.slice(0, firstItems).map(itemOf));
  const showRest = () => {
    list.lastElementChild?.remove();
    for (const line of lines.slice(firstItems)) list.append(itemOf(line));
    list.children[firstItems]?.querySelector("button")?.focus();
  };
  if (lines.length > firstItems)
    list.append(element("li", "", button("name", showRest, `Show ${grouped(lines.length - firstItems)} more`)));
  return [element("h3", "", title), list];
}

/** @param {string} path */
function titleOf(path) {
  return Object.assign(element("h2", "", ...pathParts(path)), { tabIndex: -1 });
}

/** @param {number} file */
function detailsOfFile(file) {
  const { path, units, codeBytes, chargedBytes, external } = fileAt(file);
  const header = report.headers.find((row) => row.file === file);
  const figures = figuresOf(["Read by", counted(units, "unit")], ["Own code, all units", humanBytes(codeBytes)]);
  if (!external && chargedBytes > codeBytes)
    figures.push(...figuresOf(["External code it brings in", humanBytes(chargedBytes - codeBytes)]));
  if (header) figures.push(...figuresOf(["Saved if no project file included it", savedBy(header)]));
  const includers = report.lines.filter((line) => line.target === file);
  const includes = report.lines.filter((line) => line.file === file);
  return [
    titleOf(path),
    element("dl", "", ...figures),
    ...chainsOf("Where it is first included", file),
    ...mostExpensiveOf("Included by", includers, (line) => fileButton(line.file, line.line, () => chooseLine(line))),
    ...mostExpensiveOf("Includes", includes, (line) => linkToFile(line.target)),
  ];
}

/** @param {ReportLine} line */
function detailsOfLine({ file, line, target, saves, seconds, units }) {
  const figures = figuresOf(
    ["Deleting it saves", savedBy({ saves, seconds })],
    ["Share of code", percentOf(saves, report.codeBytes)],
    ["Saved in", counted(units, "unit")],
  );
  return [
    titleOf(`${fileAt(file).path}:${line}`),
    element("div", "", "includes ", linkToFile(target)),
    element("dl", "", ...figures),
    ...chainsOf("Where this line's file is first included", file),
    ...chainsOf("Where its header is first included", target),
  ];
}

/**
 * Returns nothing unless the address names a file of this report.
 * @param {URLSearchParams} address
 */
function detailsAt(address) {
  const file = report.files.findIndex(({ path }) => path === address.get("file"));
  const line = report.lines.find(
    (row) =>
      row.file === file && String(row.line) === address.get("line") && fileAt(row.target).path === address.get("header"),
  );
  return line ? detailsOfLine(line) : file >= 0 ? detailsOfFile(file) : undefined;
}

function defaultDetails() {
  const [first] = report.headers;
  return first ? detailsOfFile(first.file) : [element("p", "hint", "No file of this project includes another.")];
}

/**
 * The focus moves into the panel with each choice. Escape takes it back to where the first choice was made.
 * @returns {AddressView}
 */
function addPanel() {
  const panel = byId("panel");
  /** @type {Element | null} */
  let opener = null;
  /** @type {string | undefined} */
  let shown;

  const coversPage = () => panel.classList.contains("open") && getComputedStyle(panel).position === "fixed";
  const guardPage = () => (byId("page").inert = coversPage());
  const returnFocus = () => {
    if (opener instanceof HTMLElement) opener.focus();
  };
  const leave = () => (coversPage() ? navigate({ file: "", line: "", header: "" }) : returnFocus());
  byId("close").addEventListener("click", leave);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  window.addEventListener("resize", guardPage);

  return (address) => {
    const choice = JSON.stringify(["file", "line", "header"].map((key) => address.get(key)));
    if (choice === shown) return;
    shown = choice;
    const hadFocus = panel.contains(document.activeElement);
    if (!hadFocus) opener = document.activeElement;
    const details = detailsAt(address);
    byId("details").replaceChildren(...(details ?? defaultDetails()));
    panel.classList.toggle("open", details !== undefined);
    panel.scrollTop = 0;
    guardPage();
    if (details) panel.querySelector("h2")?.focus({ preventScroll: true });
    else if (hadFocus) returnFocus();
  };
}
