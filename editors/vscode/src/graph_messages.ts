// What the graph's page and the extension say to each other.
import type { Graph, Place } from "./protocol.ts";

export type ToPage =
  /** While `question` stays the same, the page keeps its zoom and what is unfolded. */
  { kind: "graph"; question: string; graph: Graph } | { kind: "text"; text: string };

export type FromPage =
  { kind: "load"; unfoldSystem: boolean } | { kind: "open"; place: Place } | { kind: "moreRoutes" };
