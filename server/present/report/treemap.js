// Draws the files as a treemap of nested rectangles, grouped by folder.
"use strict";
/* global element, button, humanBytes, percentOf */
/* exported addTreemap */

/**
 * @typedef {object} Branch A folder, or a file if it has `file`.
 * @property {string} name
 * @property {number} bytes
 * @property {boolean} external
 * @property {Map<string, Branch>} children
 * @property {Branch} [parent]
 * @property {number} [file]
 *
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 */

/** @param {ReportFile[]} files */
function treeOf(files) {
  /** @type {Branch} */
  const root = { name: "Whole build", bytes: 0, external: false, children: new Map() };
  files.forEach(({ path, codeBytes, external }, index) => {
    if (codeBytes === 0) return;
    let branch = root;
    root.bytes += codeBytes;
    for (const name of path.split("/")) {
      const child = branch.children.get(name) ?? { name, bytes: 0, external, children: new Map(), parent: branch };
      branch.children.set(name, child);
      child.bytes += codeBytes;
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
    branch.name += `/${only.name}`;
    branch.children = only.children;
  }
  for (const child of branch.children.values()) {
    child.parent = branch;
    joinLoneFolders(child);
  }
}

/**
 * Fills `area` strip by strip, growing each strip while that makes its tiles squarer.
 * @param {Branch} folder
 * @param {Area} area
 * @returns {Generator<[Branch, Area]>}
 */
function* tilesOf(folder, { x, y, width, height }) {
  const waiting = [...folder.children.values()].sort((one, other) => one.bytes - other.bytes);
  const pixelsPerByte = (width * height) / folder.bytes;
  for (let largest = waiting.pop(); largest; largest = waiting.pop()) {
    const side = Math.min(width, height);
    const largestBytes = largest.bytes;
    /** @type {(smallest: number, total: number) => number} */
    const worstShape = (smallest, total) => {
      const squareBytes = ((total / side) ** 2) * pixelsPerByte;
      return Math.max(largestBytes / squareBytes, squareBytes / smallest);
    };
    const strip = [largest];
    let [smallest, total] = [largestBytes, largestBytes];
    for (let next = waiting.at(-1); next; next = waiting.at(-1)) {
      if (worstShape(next.bytes, total + next.bytes) > worstShape(smallest, total)) break;
      [smallest, total] = [next.bytes, total + next.bytes];
      strip.push(next);
      waiting.pop();
    }

    const thickness = (total * pixelsPerByte) / side;
    const upright = width >= height;
    let offset = 0;
    for (const branch of strip) {
      const length = (side * branch.bytes) / total;
      const tile = upright
        ? { x, y: y + offset, width: thickness, height: length }
        : { x: x + offset, y, width: length, height: thickness };
      yield [branch, tile];
      offset += length;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
}

/** @type {(branch: Branch) => Branch[]} */
const ancestryOf = (branch) => (branch.parent ? [...ancestryOf(branch.parent), branch] : [branch]);

/**
 * @param {HTMLElement} canvas
 * @param {HTMLElement} crumbs
 * @param {ReportFile[]} files
 * @param {(file: number) => void} choose
 */
function addTreemap(canvas, crumbs, files, choose) {
  const [headingHeight, margin, minPixels] = [18, 3, 30];
  const root = treeOf(files);
  let shown = root;

  /** @type {(branch: Branch, area: Area, hue: number) => void} */
  function drawTile(branch, area, hue) {
    if (area.width * area.height < minPixels) return;
    const isOpen = branch.file === undefined && area.width > 70 && area.height > 56;
    const onClick = () => (branch.file === undefined ? show(branch) : choose(branch.file));
    const tile = button(isOpen ? "tile open" : "tile", onClick);
    const name = branch.file === undefined ? `${branch.name}/` : branch.name;
    const path = ancestryOf(branch).slice(1).map((step) => step.name).join("/");
    tile.title = `${path}\n${humanBytes(branch.bytes)}, ${percentOf(branch.bytes, root.bytes)} of the build`;
    if (area.width > 36 && area.height > 17) {
      const size = isOpen || area.height > 34 ? `${isOpen ? "  " : "\n"}${humanBytes(branch.bytes)}` : "";
      tile.append(element("span", "", name + size));
    } else {
      tile.tabIndex = -1;
    }
    tile.style.cssText = `left:${area.x}px;top:${area.y}px;width:${area.width}px;height:${area.height}px`;
    if (branch.external) tile.classList.add("external");
    else tile.style.setProperty("--hue", String(hue));
    canvas.append(tile);
    if (!isOpen) return;
    const inside = {
      x: area.x + margin,
      y: area.y + headingHeight,
      width: area.width - 2 * margin,
      height: area.height - headingHeight - margin,
    };
    drawFolder(branch, inside, hue);
  }

  /** @type {(folder: Branch, area: Area, hue: number) => void} */
  function drawFolder(folder, area, hue) {
    let subfolders = 0;
    for (const [branch, tile] of tilesOf(folder, area)) {
      const hueShift = branch.file === undefined ? (folder === shown ? 95 * subfolders++ : 14 * (subfolders++ % 3)) : 0;
      drawTile(branch, tile, hue + hueShift);
    }
  }

  /** @param {Branch} folder */
  function show(folder) {
    shown = folder;
    crumbs.replaceChildren(...ancestryOf(folder).map((step) => button("", () => show(step), step.name)));
    canvas.replaceChildren();
    drawFolder(folder, { x: 0, y: 0, width: canvas.clientWidth, height: canvas.clientHeight }, 28);
  }

  show(root);
  window.addEventListener("resize", () => show(shown));
}
