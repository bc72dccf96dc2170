// One answer of `advise`, which can be previewed and applied for as long as no file changes.
import { statSync } from "node:fs";
import type { Project } from "../project.ts";
import type { Advice, LineEdit } from "../protocol.ts";

export function editsByFile(edits: LineEdit[]): Map<string, LineEdit[]> {
  const files = new Map<string, LineEdit[]>();
  for (const edit of edits) files.set(edit.file, [...(files.get(edit.file) ?? []), edit]);
  return files;
}

export class Plan {
  readonly advice: Advice;
  /** A verified plan has only the edits that passed, and they passed together. */
  readonly isVerified: boolean;
  readonly #project: Project;
  readonly #stamps: string;

  constructor(project: Project, advice: Advice, isVerified: boolean) {
    this.#project = project;
    this.advice = advice;
    this.isVerified = isVerified;
    this.#stamps = this.#stampsOnDisk();
  }

  /** File events come late, or not at all in a folder that the user has excluded from watching. */
  fitsDisk(): boolean {
    return this.#stampsOnDisk() === this.#stamps;
  }

  /** The ids of the pieces that the edits apply. */
  ids(): string[] {
    return this.advice.advice.filter(({ verified }) => !this.isVerified || verified).map(({ id }) => id);
  }

  isFor(ids: string[]): boolean {
    const own = this.ids();
    return own.length === ids.length && ids.every((id) => own.includes(id));
  }

  #stampsOnDisk(): string {
    const stampOf = (file: string) =>
      statSync(this.#project.uriOf(file).fsPath, { throwIfNoEntry: false })?.ctimeMs;
    return [...editsByFile(this.advice.edits).keys()].map(stampOf).join();
  }
}
