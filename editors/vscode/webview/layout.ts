// Places boxes and arrows, with dagre.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { GraphEdge } from "../src/protocol.ts";

export const boxHeight = 24;

/** Routes run downwards, since they are long; the rest run to the right, since they are wide. */
export type Shape = "tree" | "network" | "routes";

export interface Box {
  /** `x` and `y` locate the middle of the box's left side. */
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

/** A straight part of an arrow, which passes the boxes of one column or row. */
type Stretch = [entry: Point, exit: Point];

/** Returns an SVG path that bends only between the stretches, where there are no boxes. */
function pathAlong(stretches: Stretch[], downwards: boolean): string {
  const text = (...points: Point[]) => points.map(({ x, y }) => `${x},${y}`).join(" ");
  const bend = (from: Point, to: Point) => {
    const middle = downwards ? { y: (from.y + to.y) / 2 } : { x: (from.x + to.x) / 2 };
    return `C${text({ ...from, ...middle }, { ...to, ...middle }, to)}`;
  };
  return stretches
    .map(([entry, exit], index) => {
      const last = stretches[index - 1]?.[1];
      return (last ? bend(last, entry) : `M${text(entry)}`) + (exit === entry ? "" : `L${text(exit)}`);
    })
    .join("");
}

/** `widths` is keyed by node id. In a tree, siblings keep the order of their edges. */
export function layOut(widths: Map<number, number>, edges: GraphEdge[], shape: Shape): Layout {
  const downwards = shape === "routes";
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: downwards ? "TB" : "LR", nodesep: downwards ? 12 : 6, edgesep: 6, ranksep: 44 });
  for (const [id, width] of widths) graph.setNode(`n${id}`, { width, height: boxHeight });
  for (const { from, to } of edges) graph.setEdge(`n${from}`, `n${to}`, {});
  layout(graph, { disableOptimalOrderHeuristic: shape === "tree" });

  const centres = [...widths].map(([id, width]) => ({ id, x: 0, y: 0, ...graph.node(`n${id}`), width }));
  const across = ({ x, y }: Point): Stretch => {
    if (downwards)
      return [
        { x, y: y - boxHeight / 2 },
        { x, y: y + boxHeight / 2 },
      ];
    const half = Math.max(0, ...centres.filter((box) => box.x === x).map(({ width }) => width / 2));
    return [
      { x: x - half, y },
      { x: x + half, y },
    ];
  };
  // Dagre centres the boxes of a column; lined up on the left they read as a list.
  const placed = new Map(
    centres.map(({ id, x, y, width }) => {
      const [entry, exit] = across({ x, y });
      const box = { x: downwards ? x - width / 2 : entry.x, y, width };
      const leaving: Stretch = [downwards ? exit : { x: box.x + width, y }, exit];
      return [id, { box, entry, leaving }];
    }),
  );

  const arrows = new Map<GraphEdge, string>();
  for (const edge of edges) {
    const [from, to] = [placed.get(edge.from), placed.get(edge.to)];
    // Dagre gives a point at each end, and between them one in each gap and each column or row in turn.
    const { points = [] } = graph.edge(`n${edge.from}`, `n${edge.to}`);
    const passes = points
      .slice(1, -1)
      .filter((_, index) => index % 2 === 1)
      .map(across);
    if (from && to) arrows.set(edge, pathAlong([from.leaving, ...passes, [to.entry, to.entry]], downwards));
  }
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, arrows, boxes: new Map([...placed].map(([id, { box }]) => [id, box])) };
}
