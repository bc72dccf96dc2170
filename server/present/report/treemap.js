// Draws the files as a treemap of nested rectangles, grouped by folder.
"use strict";
/* global element, button, byId, grouped, humanBytes, percentOf, report, fileAt, navigate, tilesOf, chooseFile */
/* exported addTreemap */

/**
 * @typedef {object} Branch A folder, or a file if it has `file`.
 * @property {string} name
 * @property {string} path
 * @property {number} bytes
 * @property {boolean} external
 * @property {Map<string, Branch>} children
 * @property {number} [file]
 * @property {number} [skipped] It is set if the branch stands for the rest of a folder, after this many items.
 */

/** @param {"codeBytes" | "chargedBytes"} measure */
function treeOf(measure) {
  /** @type {Branch} */
  const root = { name: "Whole build", path: "", bytes: 0, external: false, children: new Map() };
  report.files.forEach(({ path, [measure]: bytes, external }, index) => {
    if (bytes === 0) return;
    let branch = root;
    root.bytes += bytes;
    for (const name of path.split(/(?<=\/)/)) {
      const child = branch.children.get(name) ?? { name, path: branch.path + name, bytes: 0, external, children: new Map() };
      branch.children.set(name, child);
      child.bytes += bytes;
      child.external &&= external;
      branch = child;
    }
    branch.file = index;
  });
  root.children.forEach(joinLoneFolders);
  return root;
}

/**
 * Merges a folder with its only subfolder, so that `usr` and `include` become `usr/include`.
 * @param {Branch} branch
 */
function joinLoneFolders(branch) {
  for (;;) {
    const [only] = branch.children.values();
    if (branch.children.size !== 1 || !only || only.file !== undefined) break;
    Object.assign(branch, { name: branch.name + only.name, path: only.path, children: only.children });
  }
  branch.children.forEach(joinLoneFolders);
}

/** @param {Branch} folder */
const largestFirst = (folder) => [...folder.children.values()].sort((one, other) => other.bytes - one.bytes);

/**
 * @param {Branch} folder
 * @param {number} skipped
 * @returns {Branch}
 */
function restOf(folder, skipped) {
  const rest = largestFirst(folder).slice(skipped);
  return {
    ...folder,
    name: `${grouped(rest.length)} smaller`,
    bytes: rest.reduce((sum, { bytes }) => sum + bytes, 0),
    children: new Map(rest.map((branch) => [branch.name, branch])),
    skipped: (folder.skipped ?? 0) + skipped,
  };
}

/**
 * Returns the branches from the root to the one that the address names, as far as they exist.
 * @param {Branch} root
 * @param {URLSearchParams} address
 */
function trailTo(root, address) {
  const path = address.get("folder") ?? "";
  const trail = [root];
  let last = root;
  for (;;) {
    const next = [...last.children.values()].find((child) => child.file === undefined && path.startsWith(child.path));
    if (!next) break;
    trail.push((last = next));
  }
  const skipped = Number(address.get("after"));
  return skipped > 0 && skipped < last.children.size ? [...trail, restOf(last, skipped)] : trail;
}

/**
 * Items that are too small to click share one tile, which is drawn wide enough to be seen.
 * @param {Branch} folder
 * @param {Area} area
 */
function clickableItemsOf(folder, { width, height }) {
  const bytesPerPixel = folder.bytes / (width * height);
  const items = largestFirst(folder);
  const firstSmall = items.findIndex(({ bytes }, index) => index > 0 && bytes < 24 * 24 * bytesPerPixel);
  if (firstSmall > 0 && firstSmall < items.length - 1) items.splice(firstSmall, Infinity, restOf(folder, firstSmall));
  const leastBytes = 12 * Math.min(width, height) * bytesPerPixel;
  return items.map((branch, index) => ({
    branch,
    bytes: index === firstSmall ? Math.max(branch.bytes, leastBytes) : branch.bytes,
  }));
}

/** @param {Branch} folder */
function openFolder({ path, skipped }) {
  navigate({ folder: path, after: String(skipped ?? "") });
}

/**
 * @param {Branch} branch
 * @param {boolean} charged
 */
function explanationOf({ name, path, bytes, file, skipped }, charged) {
  const own = file !== undefined && charged ? fileAt(file).codeBytes : bytes;
  return [
    skipped === undefined ? path : `${name} in ${path || "the whole build"}`,
    `${humanBytes(bytes)}, ${percentOf(bytes, report.codeBytes)} of the build`,
    ...(own < bytes ? [`${humanBytes(bytes - own)} of it is external code that this file brings in`] : []),
  ].join("\n");
}

/**
 * The largest tiles come first in the page, and so in the order of the Tab key.
 * @param {HTMLElement} canvas
 * @param {Branch} folder
 * @param {boolean} charged
 */
function drawTiles(canvas, folder, charged) {
  const [headingHeight, margin, minNestedPixels] = [18, 3, 60];
  const whole = { x: 0, y: 0, width: canvas.clientWidth, height: canvas.clientHeight };
  let folders = 0;
  const waiting = [...tilesOf(clickableItemsOf(folder, whole), whole)].map(([{ branch }, area]) => ({
    branch,
    area,
    hue: 28 + (branch.file === undefined ? 95 * folders++ : 0),
  }));
  canvas.replaceChildren();
  for (const { branch, area, hue } of waiting) {
    const { name, file, bytes } = branch;
    const isOpen = file === undefined && area.width > 70 && area.height > 56;
    const tile = button(isOpen ? "tile open" : "tile", () => (file === undefined ? openFolder(branch) : chooseFile(file)));
    tile.title = tile.ariaLabel = explanationOf(branch, charged);
    if (area.width > 36 && area.height > 17) {
      const size = isOpen || area.height > 34 ? `${isOpen ? "  " : "\n"}${humanBytes(bytes)}` : "";
      tile.append(element("span", "", name + size));
    }
    tile.style.cssText = `left:${area.x}px;top:${area.y}px;width:${area.width}px;height:${area.height}px`;
    if (branch.external) tile.classList.add("external");
    else tile.style.setProperty("--hue", String(hue));
    canvas.append(tile);
    if (!isOpen) continue;
    const inside = {
      x: area.x + margin,
      y: area.y + headingHeight,
      width: area.width - 2 * margin,
      height: area.height - headingHeight - margin,
    };
    let subfolders = 0;
    for (const [child, part] of tilesOf(largestFirst(branch), inside)) {
      if (part.width * part.height < minNestedPixels) continue;
      waiting.push({ branch: child, area: part, hue: hue + (child.file === undefined ? 14 * (subfolders++ % 3) : 0) });
    }
  }
}

/** @returns {AddressView} */
function addTreemap() {
  const [canvas, crumbs] = [byId("treemap"), byId("crumbs")];
  const choice = /** @type {HTMLInputElement} */ (byId("external"));
  const [chargedTree, placedTree] = [treeOf("chargedBytes"), treeOf("codeBytes")];
  let trail = [chargedTree];
  let drawn = "";

  function draw() {
    const folder = trail.at(-1) ?? chargedTree;
    const state = JSON.stringify([folder.path, folder.skipped, choice.checked, canvas.clientWidth]);
    if (state === drawn || canvas.clientWidth === 0) return;
    drawn = state;
    const hadFocus = canvas.contains(document.activeElement) || crumbs.contains(document.activeElement);
    crumbs.replaceChildren(...trail.map((step) => button("", () => openFolder(step), step.name.replace(/(.)\/$/, "$1"))));
    drawTiles(canvas, folder, !choice.checked);
    if (hadFocus) canvas.querySelector("button")?.focus({ preventScroll: true });
  }

  choice.addEventListener("change", () => navigate({ external: choice.checked ? "1" : "", folder: "", after: "" }));
  new ResizeObserver(draw).observe(canvas);
  return (address) => {
    choice.checked = address.has("external");
    byId("meaning").textContent = choice.checked
      ? "A tile's area is the file's own code, summed over the translation units that read it."
      : "A tile's area is the file's own code plus the external code, such as the standard library's, that it is the " +
        "first to bring in, summed over all translation units. Other files may need that code too, so it is no saving.";
    trail = trailTo(choice.checked ? placedTree : chargedTree, address);
    draw();
  };
}
