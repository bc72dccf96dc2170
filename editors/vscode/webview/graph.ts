// The graph's page: its controls, and its messages to and from the extension.
import type { FromPage, ToPage } from "../src/graph_messages.ts";
import type { Graph } from "../src/protocol.ts";
import { baseName, counted, dotted, originNote } from "../src/wording.ts";
import { Drawing, type Gestures } from "./drawing.ts";
import { Outline, type Branch } from "./outline.ts";
import { Viewport } from "./viewport.ts";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page lacks #${id}`);
  return element;
}

const extension = acquireVsCodeApi();
const scene = byId("scene", SVGGElement);
const caption = byId("caption", HTMLElement);
const search = byId("search", HTMLInputElement);
const unfoldSystem = byId("unfold-system", HTMLInputElement);
const everyArrow = byId("every-arrow", HTMLInputElement);
const moreRoutes = byId("more-routes", HTMLButtonElement);
const viewport = new Viewport(byId("canvas", SVGSVGElement), scene);

/** One graph from the server, and how far the user has explored it. */
class Picture implements Gestures {
  readonly question: string;
  readonly #graph: Graph;
  readonly #outline: Outline;
  #drawing: Drawing;

  constructor(question: string, graph: Graph, earlier: Picture | undefined) {
    this.question = question;
    this.#graph = graph;
    this.#outline = new Outline(graph, earlier && earlier.#outline);
    this.#drawing = this.#draw();
    const before = earlier && earlier.#drawing.layout.boxes.get(0);
    const root = this.#drawing.layout.boxes.get(0);
    if (root && before && !viewport.isUntouched) viewport.hold(before, root);
    else if (root) viewport.showStart(this.#drawing.layout, root);
  }

  open: Gestures["open"] = (place) => {
    extension.postMessage({ kind: "open", place });
  };

  toggle(branch: Branch): void {
    if (this.#outline.hiddenChildren(branch).length > 0) this.#outline.unfold(branch);
    else this.#outline.fold(branch);
    this.redraw(branch.node.id);
    this.#drawing.focusToggle(branch);
  }

  redraw(heldNode = 0): void {
    const before = this.#drawing.layout.boxes.get(heldNode);
    this.#drawing = this.#draw();
    const after = this.#drawing.layout.boxes.get(heldNode);
    if (before && after) viewport.hold(before, after);
  }

  showAll(): void {
    viewport.showAll(this.#drawing.layout);
  }

  /** Unfolds the route to a match. `turn` counts how often this text has been searched for. */
  find(text: string, turn: number): void {
    const matches = this.#outline.find(text);
    const index = turn % matches.length;
    const match = matches[index];
    if (!match) {
      const mayBeFolded = this.#graph.nodes.some(({ folded }) => folded > 0);
      caption.textContent = `No file matches.${mayBeFolded ? " System headers are folded." : ""}`;
      return;
    }
    this.#outline.reveal(match);
    this.redraw();
    this.#drawing.markFound(match);
    const box = this.#drawing.layout.boxes.get(match.node.id);
    if (box) viewport.centre(box);
    caption.textContent = `${index + 1} of ${matches.length}: ${match.node.path}`;
  }

  #draw(): Drawing {
    const drawing = new Drawing(this.#graph, this.#outline, everyArrow.checked, this);
    scene.replaceChildren(...drawing.elements);
    caption.textContent = describe(this.#graph, drawing.layout.boxes.size);
    return drawing;
  }
}

function describe({ nodes, omitted, origin, complete, unitFile }: Graph, drawn: number): string {
  const total = nodes[0]?.pulls?.files;
  const known = nodes.length + omitted;
  const folded = nodes.some((node) => node.folded > 0) && total !== undefined ? total - known : 0;
  return dotted(
    (drawn < known ? `${drawn} of ` : "") + counted(known, "file"),
    folded > 0 && `${counted(folded, "system header")} folded`,
    unitFile !== undefined && unitFile !== nodes[0]?.path && `as compiled in ${baseName(unitFile)}`,
    originNote[origin],
    !complete && "may be incomplete",
  );
}

let picture: Picture | undefined;
let lastMessage = "";
let searches = 0;

function showText(text: string): void {
  picture = undefined;
  scene.replaceChildren();
  caption.textContent = text;
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  const message = JSON.stringify(data);
  if (message === lastMessage) return;
  lastMessage = message;
  if (data.kind === "text") {
    showText(data.text);
    return;
  }
  const { graph, question } = data;
  document.body.dataset.kind = graph.kind;
  document.body.dataset.origin = graph.origin;
  moreRoutes.hidden = graph.omitted === 0;
  picture = new Picture(question, graph, picture?.question === question ? picture : undefined);
});

function load(): void {
  extension.postMessage({ kind: "load", unfoldSystem: unfoldSystem.checked });
}

unfoldSystem.addEventListener("change", load);
everyArrow.addEventListener("change", () => picture?.redraw());
byId("fit", HTMLButtonElement).addEventListener("click", () => picture?.showAll());
moreRoutes.addEventListener("click", () => {
  extension.postMessage({ kind: "moreRoutes" });
});
search.addEventListener("input", () => (searches = 0));
search.addEventListener("keydown", ({ key }) => {
  if (key === "Enter" && search.value.trim() !== "") picture?.find(search.value.trim(), searches++);
});
load();
