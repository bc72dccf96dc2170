// Chooses what to draw of a graph that may have a thousand files. Each file is attached to one includer,
// on a shortest route. The most expensive files are shown first, and the rest stay folded until requested.
import type { Graph, GraphEdge, GraphNode } from "../src/protocol.ts";

const filesAtFirst = 30;
const filesPerUnfold = 12;
/** These two limits stop one file with very many includes from crowding out the others. */
const ownIncludesAtFirst = 16;
const deeperIncludesAtFirst = 4;
/** More steps would not fit the width of a tab. */
const stepsAtFirst = 3;

export interface Branch {
  node: GraphNode;
  parent?: Branch;
  /** The include that leads from the parent to this file. */
  edge?: GraphEdge;
  steps: number;
  /** The children are sorted with the most expensive first. */
  children: Branch[];
  /** The code that it pulls in or, where sizes are unknown, the number of files beneath it. */
  weight: number;
}

/** Most headers pull in much the same system headers, so a line's saving tells them apart best. */
function heavierFirst(a: Branch, b: Branch): number {
  return (b.edge?.saves ?? 0) - (a.edge?.saves ?? 0) || b.weight - a.weight;
}

function growBranches({ nodes, edges }: Graph): Branch[] {
  const outgoing = nodes.map((): GraphEdge[] => []);
  for (const edge of edges) outgoing[edge.from]?.push(edge);
  const branches: Branch[] = nodes.slice(0, 1).map((node) => ({ node, steps: 0, children: [], weight: 1 }));
  const seen = new Set([0]);
  for (const parent of branches) {
    for (const edge of outgoing[parent.node.id] ?? []) {
      const node = nodes[edge.to];
      if (!node || seen.has(node.id)) continue;
      seen.add(node.id);
      const branch = { node, parent, edge, steps: parent.steps + 1, children: [], weight: 1 };
      parent.children.push(branch);
      branches.push(branch);
    }
  }
  for (const branch of branches.toReversed()) {
    const { node, children } = branch;
    branch.weight = node.pulls?.codeBytes ?? children.reduce((sum, { weight }) => sum + weight, 1);
    children.sort(heavierFirst);
  }
  return branches;
}

export class Outline {
  /** All branches in breadth-first order, starting with the queried file. */
  readonly branches: Branch[];
  readonly #shown = new Set<Branch>();

  /** What `earlier` showed stays in view, so that an edit does not undo the user's exploring. */
  constructor(graph: Graph, earlier?: Outline) {
    this.branches = growBranches(graph);
    if (graph.kind === "why" || this.branches.length <= filesAtFirst) {
      for (const branch of this.branches) this.#shown.add(branch);
    } else if (earlier) {
      this.#carryOver(earlier);
    } else {
      this.#showHeaviest();
    }
  }

  /** Returns the visible branches, with parents before their children and more expensive siblings first. */
  shown(): Branch[] {
    const beneath = (branch: Branch): Branch[] =>
      this.#shown.has(branch) ? [branch, ...branch.children.flatMap(beneath)] : [];
    return this.branches.slice(0, 1).flatMap(beneath);
  }

  hiddenChildren(branch: Branch): Branch[] {
    return branch.children.filter((child) => !this.#shown.has(child));
  }

  unfold(branch: Branch): void {
    for (const child of this.hiddenChildren(branch).slice(0, filesPerUnfold)) this.#shown.add(child);
  }

  fold(branch: Branch): void {
    for (const child of branch.children) if (this.#shown.delete(child)) this.fold(child);
  }

  reveal(branch: Branch): void {
    for (let step: Branch | undefined = branch; step; step = step.parent) this.#shown.add(step);
  }

  /** Returns the branches whose path contains the text, ignoring case. An exact file name comes first. */
  find(text: string): Branch[] {
    const wanted = text.toLowerCase();
    const isNamed = ({ node }: Branch) => Number(`/${node.path.toLowerCase()}`.endsWith(`/${wanted}`));
    return this.branches
      .filter(({ node }) => node.path.toLowerCase().includes(wanted))
      .sort((a, b) => isNamed(b) - isNamed(a));
  }

  #showHeaviest(): void {
    const frontier: Branch[] = [];
    const show = (branch: Branch) => {
      this.reveal(branch);
      if (branch.steps < stepsAtFirst) frontier.push(...branch.children.slice(0, deeperIncludesAtFirst));
    };
    this.branches[0]?.children.slice(0, ownIncludesAtFirst).forEach(show);
    while (this.#shown.size < filesAtFirst) {
      const heaviest = frontier.sort(heavierFirst).shift();
      if (!heaviest) return;
      show(heaviest);
    }
  }

  /** Shows the files that `earlier` showed, and any include that the user has just typed. */
  #carryOver(earlier: Outline): void {
    const known = new Set(earlier.branches.map(({ node }) => node.path));
    const shown = new Set(earlier.shown().map(({ node }) => node.path));
    for (const branch of this.branches) {
      const isNewInclude = branch.steps <= 1 && !known.has(branch.node.path);
      if (isNewInclude || shown.has(branch.node.path)) this.reveal(branch);
    }
  }
}
