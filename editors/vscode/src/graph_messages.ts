// The messages between the graph's webview and the extension.
import type { Graph, Place } from "./protocol.ts";

export type ToPage =
  /** While `question` stays the same, the page keeps its zoom and what is unfolded. */
  { kind: "graph"; question: string; graph: Graph } | { kind: "text"; text: string };

export type FromPage =
  { kind: "load"; unfoldSystem: boolean } | { kind: "open"; place: Place } | { kind: "moreRoutes" };
