// Draws an outline as SVG. File names only ever become text nodes.
import type { Graph, GraphEdge, GraphNode, Place } from "../src/protocol.ts";
import { briefName, bytes, counted, dotted, placeName } from "../src/wording.ts";
import { boxHeight, layOut, type Box, type Layout } from "./layout.ts";
import type { Branch, Outline } from "./outline.ts";

const padding = 7;
const toggleWidth = 34;
const longestName = 36;
const longestBar = 60;
const thickestArrow = 4;

export interface Gestures {
  open(place: Place): void;
  toggle(branch: Branch): void;
}

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function button(element: SVGElement, label: string, press: () => void): SVGElement {
  element.setAttribute("role", "button");
  element.setAttribute("tabindex", "0");
  element.prepend(svg("title", {}, label));
  element.addEventListener("click", press);
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === " ") press();
  });
  return element;
}

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text: string): number {
  if (!ruler) return 0;
  ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** Returns the file's label, which includes its folder if another shown file has the same name. */
function nameOf({ path }: GraphNode, shown: Branch[]): string {
  const hasNamesake = shown.some(
    ({ node }) => node.path !== path && briefName(node.path) === briefName(path),
  );
  const name = hasNamesake ? path.split("/").slice(-2).join("/") : briefName(path);
  return name.length > longestName ? `${name.slice(0, 12)}…${name.slice(13 - longestName)}` : name;
}

function figureOf({ pulls, missing }: GraphNode): string {
  return dotted(pulls && bytes(pulls.codeBytes), missing && `${missing.length} not found`);
}

function explainFile({ node: { path, pulls, codeBytes, folded, missing }, edge }: Branch): string {
  return [
    path,
    pulls && `Pulls in ${counted(pulls.files, "file")}, ${bytes(pulls.codeBytes)} of code`,
    edge?.saves && `Deleting its #include saves ${bytes(edge.saves)} in this translation unit`,
    codeBytes !== undefined && `Its own code: ${bytes(codeBytes)}`,
    folded > 0 && `${counted(folded, "system header")} folded into it`,
    missing && `Not found: ${missing.map(({ name }) => name).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export class Drawing {
  readonly layout: Layout;
  readonly elements: SVGElement[];
  readonly #graph: Graph;
  readonly #outline: Outline;
  readonly #gestures: Gestures;
  readonly #maxPulled: number;
  readonly #maxSaved: number;
  readonly #files = new Map<number, SVGElement>();
  readonly #arrows = new Map<GraphEdge, SVGElement>();

  constructor(graph: Graph, outline: Outline, everyArrow: boolean, gestures: Gestures) {
    this.#graph = graph;
    this.#outline = outline;
    this.#gestures = gestures;
    const shown = outline.shown();
    this.#maxPulled = Math.max(1, ...shown.map(({ node }) => node.pulls?.codeBytes ?? 0));
    this.#maxSaved = Math.max(1, ...shown.map(({ edge }) => edge?.saves ?? 0));
    const widths = new Map(
      shown.map((branch) => [branch.node.id, this.#widthOf(branch, nameOf(branch.node, shown))]),
    );
    const shape = graph.kind === "why" ? "routes" : everyArrow ? "network" : "tree";
    const edges =
      shape === "tree"
        ? shown.flatMap(({ edge }) => edge ?? [])
        : graph.edges.filter(({ from, to }) => widths.has(from) && widths.has(to));
    this.layout = layOut(widths, edges, shape);
    for (const [edge, path] of this.layout.arrows) this.#arrows.set(edge, this.#drawArrow(edge, path));
    for (const branch of shown) {
      const box = this.layout.boxes.get(branch.node.id);
      if (box) this.#files.set(branch.node.id, this.#drawFile(branch, nameOf(branch.node, shown), box));
    }
    this.elements = [...this.#arrows.values(), ...this.#files.values()];
  }

  markFound({ node }: Branch): void {
    this.#files.get(node.id)?.classList.add("found");
  }

  focusToggle({ node }: Branch): void {
    this.#files.get(node.id)?.querySelector<SVGElement>(".toggle")?.focus({ preventScroll: true });
  }

  #hasToggle({ children }: Branch): boolean {
    return this.#graph.kind === "includes" && children.length > 0;
  }

  /** Returns a colour intensity from 0 to 1. The square root keeps small savings visible beside a large one. */
  #heatOf(edge: GraphEdge | undefined): number {
    return Math.sqrt(Math.min(1, (edge?.saves ?? 0) / this.#maxSaved));
  }

  #widthOf(branch: Branch, name: string): number {
    const text = textWidth(name) + textWidth(figureOf(branch.node));
    return Math.ceil(text) + 3 * padding + (this.#hasToggle(branch) ? toggleWidth : 0);
  }

  #drawFile(branch: Branch, name: string, box: Box): SVGElement {
    const { node, edge } = branch;
    const width = box.width - (this.#hasToggle(branch) ? toggleWidth : 0);
    const shape = { y: -boxHeight / 2, width, height: boxHeight, rx: 3 };
    const barWidth = (longestBar * (node.pulls?.codeBytes ?? 0)) / this.#maxPulled;
    const body = svg(
      "g",
      { class: "body" },
      svg("rect", { ...shape, class: "back" }),
      svg("rect", { ...shape, class: "heat", opacity: this.#heatOf(edge) }),
      svg("rect", { class: "bar", x: padding, y: boxHeight / 2 - 5, width: barWidth, height: 2 }),
      svg("text", { class: "name", x: padding, y: -1 }, name),
      svg("text", { class: "figure", x: width - padding, y: -1 }, figureOf(node)),
    );
    const file = svg("g", { class: "file", transform: `translate(${box.x},${box.y})` });
    file.classList.toggle("external", node.external);
    file.classList.toggle("focus", node.focus);
    file.append(
      button(body, explainFile(branch), () => {
        this.#gestures.open({ path: node.path });
      }),
    );
    if (this.#hasToggle(branch)) file.append(this.#drawToggle(branch, width));
    file.addEventListener("pointerenter", () => {
      this.#highlight(node.id);
    });
    file.addEventListener("pointerleave", () => {
      this.#highlight(undefined);
    });
    return file;
  }

  #drawToggle(branch: Branch, x: number): SVGElement {
    const hidden = this.#outline.hiddenChildren(branch).length;
    const toggle = svg(
      "g",
      { class: hidden > 0 ? "toggle more" : "toggle" },
      svg("rect", { x: x + 2, y: -8, width: toggleWidth - 2, height: 16, rx: 8 }),
      svg("text", { x: x + 1 + toggleWidth / 2 }, hidden > 0 ? `+${hidden}` : "−"),
    );
    return button(toggle, hidden > 0 ? `${counted(hidden, "more include")}: click to unfold` : "Fold", () => {
      this.#gestures.toggle(branch);
    });
  }

  #drawArrow(edge: GraphEdge, path: string): SVGElement {
    const { from, line, saves = 0, forced, indirect } = edge;
    const place = { path: this.#graph.nodes[from]?.path ?? "", line };
    const how = forced ? "Forced include in " : indirect ? "By an unknown route from " : "";
    const effect = saves > 0 ? `\nDeleting the line saves ${bytes(saves)} in this translation unit` : "";
    const thickness = 1 + (thickestArrow - 1) * this.#heatOf(edge);
    const arrow = svg(
      "g",
      { class: how === "" ? "arrow" : "arrow dashed" },
      svg("title", {}, how + placeName(place) + effect),
      svg("path", { class: "line", d: path, "stroke-width": thickness }),
      svg("path", { class: "grip", d: path }),
    );
    arrow.addEventListener("click", () => {
      this.#gestures.open(place);
    });
    return arrow;
  }

  /** Highlights a file's neighbours, including those to which no arrow is drawn. */
  #highlight(id: number | undefined): void {
    const touching = new Set(this.#graph.edges.filter(({ from, to }) => from === id || to === id));
    const near = new Set([id, ...[...touching].flatMap(({ from, to }) => [from, to])]);
    for (const [other, file] of this.#files)
      file.classList.toggle("far", id !== undefined && !near.has(other));
    for (const [edge, arrow] of this.#arrows)
      arrow.classList.toggle("far", id !== undefined && !touching.has(edge));
  }
}
