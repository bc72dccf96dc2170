// Divides a rectangle into tiles whose areas follow their bytes.
"use strict";
/* exported tilesOf */

/** @typedef {{ x: number, y: number, width: number, height: number }} Area */

/**
 * Fills `area` strip by strip, growing each strip while that makes its tiles squarer.
 * @template {{ bytes: number }} Item
 * @param {Item[]} items
 * @param {Area} area
 * @returns {Generator<[Item, Area]>}
 */
function* tilesOf(items, { x, y, width, height }) {
  const waiting = [...items].sort((one, other) => one.bytes - other.bytes);
  const pixelsPerByte = (width * height) / items.reduce((sum, item) => sum + item.bytes, 0);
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
    for (const item of strip) {
      const length = (side * item.bytes) / total;
      const tile = upright
        ? { x, y: y + offset, width: thickness, height: length }
        : { x: x + offset, y, width: length, height: thickness };
      yield [item, tile];
      offset += length;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
}
