// Tests which files of a large graph are drawn, and their layout.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Graph } from "../src/protocol.ts";
import { boxHeight, layOut } from "../webview/layout.ts";
import { Outline } from "../webview/outline.ts";

/** Each include is `[from, to, saves]`; the first names the file asked about. */
function graphOf(includes: [string, string, number][]): Graph {
  const paths = [...new Set(includes.flatMap(([from, to]) => [from, to]))];
  return {
    kind: "includes",
    origin: "scan",
    complete: true,
    omitted: 0,
    nodes: paths.map((path, id) => ({ id, path, external: false, focus: id === 0, folded: 0 })),
    edges: includes.map(([from, to, saves]) => ({ from: paths.indexOf(from), to: paths.indexOf(to), saves })),
  };
}

const fan = (from: string, count: number) =>
  Array.from({ length: count }, (_, index): [string, string, number] => [from, `${from}/${index}`, index]);

const shownPaths = (outline: Outline) => outline.shown().map(({ node }) => node.path);

test("a cycle and a diamond show each file once, on a shortest route", () => {
  const outline = new Outline(
    graphOf([
      ["a", "b", 1],
      ["a", "c", 2],
      ["b", "c", 0],
      ["c", "a", 0],
    ]),
  );
  assert.deepEqual(shownPaths(outline), ["a", "c", "b"]);
});

test("a file's own includes come before heavier ones behind them", () => {
  const shown = shownPaths(
    new Outline(graphOf([["a", "light", 0], ["a", "heavy", 999], ...fan("heavy", 100)])),
  );
  assert.deepEqual(shown, ["a", "heavy", "heavy/99", "heavy/98", "heavy/97", "heavy/96", "light"]);
});

test("an edit keeps what was unfolded, and shows the new include", () => {
  const before = new Outline(graphOf(fan("a", 100)));
  for (const match of before.find("a/7").slice(0, 1)) before.reveal(match);
  const after = new Outline(graphOf([...fan("a", 100), ["a", "new", 0]]), before);
  assert.ok(shownPaths(before).includes("a/7"));
  assert.deepEqual(shownPaths(after), [...shownPaths(before), "new"]);
});

test("boxes do not overlap, and siblings keep their order", () => {
  const { nodes, edges } = graphOf([...fan("a", 5), ...fan("a/1", 5), ...fan("a/3", 5)]);
  const layout = layOut(new Map(nodes.map(({ id }) => [id, 40 + 13 * id])), edges, "tree");
  const boxes = [...layout.boxes.values()];
  assert.equal(boxes.length, 16);
  boxes.forEach((box, index) => {
    for (const later of boxes.slice(index + 1)) {
      assert.ok(later.x > box.x + box.width || later.y >= box.y + boxHeight, JSON.stringify([box, later]));
    }
  });
});
