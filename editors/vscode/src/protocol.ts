// The part of the server's interface that the extension uses: see docs/reference.
// Lines count from 1. A path is relative to the root, absolute, or a name that was never resolved.

export type Origin = "scan" | "map" | "text";

export interface Cost {
  codeBytes: number;
  seconds?: number;
}

export interface Size extends Cost {
  files: number;
}

export interface Saving extends Cost {
  units: number;
}

export interface Place {
  path: string;
  line?: number | undefined;
}

export interface Status {
  state: "indexing" | "updating" | "ready";
  evidence: Origin | "none";
  database?: string;
  units: number;
  maps?: number;
  problems: number;
  notice?: string;
}

/** A file that reaches, or is reached by, the queried file. `via` is the next file on the route to it. */
export interface Relative extends Place {
  direct: boolean | null;
  origin: Origin;
  via?: string;
  forced?: boolean;
}

export interface Reach {
  file: string;
  complete: boolean;
  files: Relative[];
}

export interface Step extends Place {
  forced?: boolean;
}

export interface Explanation {
  from: string;
  to: string;
  reaches: boolean | null;
  origin: Origin;
  unitFile?: string;
  total: number;
  chains: Step[][];
}

export interface IncludeCost {
  line: number;
  name: string;
  path: string;
  active: boolean;
  condition?: string;
  unresolved?: boolean;
  pulls: Size;
  savesHere: Saving;
  saves: Saving;
  otherRoute?: Step[];
}

export interface RankedLine {
  file: string;
  line: number;
  path: string;
  saves: Saving;
}

/** The translation units that read a file. `unit` is the one in which its figures are computed. */
export interface Units {
  file: string;
  unit?: string;
  unitFile?: string;
  units: { id: string; file: string; configuration?: string; exact: boolean }[];
}

export interface GraphNode {
  id: number;
  path: string;
  external: boolean;
  focus: boolean;
  folded: number;
  codeBytes?: number;
  pulls?: Size;
  missing?: { line: number; name: string }[];
}

export interface GraphEdge {
  from: number;
  to: number;
  line?: number;
  forced?: boolean;
  indirect?: boolean;
  saves?: number;
}

/** The file asked about is the first node. */
export interface Graph {
  kind: "includes" | "why";
  origin: Origin;
  complete: boolean;
  omitted: number;
  reaches?: boolean | null;
  unitFile?: string;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** It replaces `remove` whole lines of the unedited file, from `line` on. */
export interface LineEdit {
  file: string;
  line: number;
  remove: number;
  insert: string;
}

export interface Piece {
  id: string;
  kind: "remove" | "move" | "narrow" | "forwardDeclare";
  include: string;
  summary: string;
  removes: number;
  evidence: { file: string; line: number; text: string }[];
  saves: Saving;
  verified: boolean | null;
  reason?: string;
}

/** `edits` apply all the pieces together, or after verifying all that passed. */
export interface Advice {
  advice: Piece[];
  edits: LineEdit[];
  saves: Saving;
  kept: { path: string; names: string[]; reason?: string }[];
  splits: { header: string; saves: Saving }[];
  unbuiltAtRisk: string[];
  publicWouldAdd?: Cost;
}

export interface Split {
  edits: LineEdit[];
  saves: Saving;
  reason?: string;
  listed?: boolean;
  unbuiltAtRisk: string[];
}

export interface RankedStep {
  kind: "unity" | "precompile" | "advice" | "split";
  summary: string;
  saves: Saving;
  header?: string;
}

/** `saves` and `edits` are those of the plan: the unity groups and precompiled headers together. */
export interface SpeedUp {
  steps: RankedStep[];
  saves: Saving;
  build: Size;
  notes: string[];
  edits?: LineEdit[];
  inForce?: boolean;
}

export interface AdviceQuestion {
  file?: string;
  line?: number;
  only?: string[];
}

export interface FileQuestion {
  file: string;
  unit?: string;
}

export interface WhyQuestion {
  from: string;
  to: string;
  unit?: string;
}

export interface GraphQuestion extends FileQuestion {
  to?: string;
}

/** Where the lens or code action that carries a command was offered. */
export interface Offer {
  uri: string;
  position: { line: number; character: number };
}

interface Limit {
  limit?: number;
}

/** Each `includelens/*` method, as its params and its result. */
export interface Methods {
  status: [Limit, { maps: number; problems: (Place & { message: string })[] }];
  files: [Limit & { query: string }, { files: string[] }];
  speedUp: [{ public?: boolean; diff?: boolean; edits?: boolean }, SpeedUp];
  advise: [AdviceQuestion & { public: boolean; verify?: boolean }, Advice];
  split: [{ header: string; public: boolean; verify: boolean }, Split];
  document: [{ textDocument: { uri: string } }, { includes: { line: number; actionable?: boolean }[] }];
  whoIncludes: [FileQuestion & { directOnly?: boolean }, Reach];
  includes: [FileQuestion & { directOnly?: boolean }, Reach];
  why: [WhyQuestion & Limit, Explanation];
  cost: [FileQuestion, { includes: IncludeCost[] }];
  top: [Limit & { header?: string; by?: "bytes" | "seconds" }, { build: Size; includes: RankedLine[] }];
  graph: [GraphQuestion & Limit & { system: "fold" | "show" }, Graph];
  units: [FileQuestion & Limit, Units];
  measure: [object, { units: number; coverage: number; scaledByBytes: { reason: string }[] }];
  chooseUnit: [{ file: string; unit: string | null }, unknown];
}
