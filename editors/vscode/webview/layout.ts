// Places boxes and arrows from left to right, with dagre.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { GraphEdge } from "../src/protocol.ts";

export const boxHeight = 24;

export interface Box {
  /** Of the middle of its left side. */
  x: number;
  y: number;
  width: number;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Map<number, Box>;
  /** SVG path data. */
  arrows: Map<GraphEdge, string>;
}

/** Level where it leaves and meets each point. */
function curveThrough(start: Point, points: Point[]): string {
  let path = `M${start.x},${start.y}`;
  let last = start;
  for (const point of points) {
    const middle = (last.x + point.x) / 2;
    path += `C${middle},${last.y} ${middle},${point.y} ${point.x},${point.y}`;
    last = point;
  }
  return path;
}

function arrowBetween(from: Box, to: Box, route: Point[]): string {
  // Dagre aims at the middle of boxes and bends between columns. Only its points within a column are kept.
  const passes = route.slice(1, -1).filter((_, index) => index % 2 === 1);
  return curveThrough({ x: from.x + from.width, y: from.y }, [...passes, to]);
}

/** `widths` is by node id. With `keepOrder`, which suits a tree, siblings stand in the order of their edges. */
export function layOut(widths: Map<number, number>, edges: GraphEdge[], keepOrder: boolean): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: 6, edgesep: 4, ranksep: 44 });
  for (const [id, width] of widths) graph.setNode(`n${id}`, { width, height: boxHeight });
  for (const { from, to } of edges) graph.setEdge(`n${from}`, `n${to}`, {});
  layout(graph, { disableOptimalOrderHeuristic: keepOrder });

  // Dagre centres the boxes of a column; lined up on the left they read as a list.
  const placed = [...widths].map(([id, width]) => ({ id, x: 0, y: 0, ...graph.node(`n${id}`), width }));
  const columnWidth = (x: number) =>
    Math.max(...placed.filter((box) => box.x === x).map(({ width }) => width));
  const boxes = new Map(placed.map(({ id, x, y, width }) => [id, { x: x - columnWidth(x) / 2, y, width }]));

  const arrows = new Map<GraphEdge, string>();
  for (const edge of edges) {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    const { points = [] } = graph.edge(`n${edge.from}`, `n${edge.to}`);
    if (from && to) arrows.set(edge, arrowBetween(from, to, points));
  }
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes, arrows };
}
