// Panning and zooming.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import type { Box, Layout } from "./layout.ts";

const margin = 20;
const smallestScale = 0.1;
const smallestReadableScale = 0.8;
const largestFittingScale = 1.15;

/** On one axis, centres the picture if it fits, or else centres `wanted` as far as the picture's edges allow. */
function offsetFor(room: number, size: number, wanted: number): number {
  if (size <= room - 2 * margin) return (room - size) / 2;
  return Math.min(margin, Math.max(room - margin - size, room / 2 - wanted));
}

export class Viewport {
  readonly #canvas: SVGSVGElement;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([smallestScale, 3]).clickDistance(4);
  /** Fits the picture again when the tab is resized, until the user moves it. */
  #refit: (() => void) | undefined;

  constructor(canvas: SVGSVGElement, scene: SVGGElement) {
    this.#canvas = canvas;
    this.#zoom.on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (event.sourceEvent) this.#refit = undefined;
      scene.setAttribute("transform", event.transform.toString());
    });
    select(canvas).call(this.#zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.#refit?.()).observe(canvas);
  }

  get isUntouched(): boolean {
    return this.#refit !== undefined;
  }

  showAll(layout: Layout): void {
    this.#refit = () => {
      this.#fit(layout, smallestScale, { x: 0, y: 0, width: 0 });
    };
    this.#refit();
  }

  /** Shows as much of the graph as fits at a legible size, starting from `root`. */
  showStart(layout: Layout, root: Box): void {
    this.#refit = () => {
      this.#fit(layout, smallestReadableScale, root);
    };
    this.#refit();
  }

  centre({ x, y, width }: Box): void {
    this.#refit = undefined;
    this.#zoom.translateTo(select(this.#canvas), x + width / 2, y);
  }

  /** Keeps a box where it is on the screen while the layout around it changes. */
  hold(before: Box, after: Box): void {
    this.#refit = undefined;
    const { x, y, k } = zoomTransform(this.#canvas);
    this.#move(x + (before.x - after.x) * k, y + (before.y - after.y) * k, k);
  }

  #fit({ width, height }: Layout, leastScale: number, root: Box): void {
    const { clientWidth, clientHeight } = this.#canvas;
    const fitting = Math.min(
      largestFittingScale,
      (clientWidth - 2 * margin) / width,
      (clientHeight - 2 * margin) / height,
    );
    const scale = Math.max(leastScale, fitting);
    this.#move(
      offsetFor(clientWidth, width * scale, (root.x + root.width / 2) * scale),
      offsetFor(clientHeight, height * scale, root.y * scale),
      scale,
    );
  }

  #move(x: number, y: number, scale: number): void {
    this.#zoom.transform(select(this.#canvas), zoomIdentity.translate(x, y).scale(scale));
  }
}
