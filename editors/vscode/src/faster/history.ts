// The steps that were applied in this window, each of which can be shown and undone.
import * as vscode from "vscode";
import { inform, reportingFailure, setContext } from "../commands.ts";
import { loadedDocument } from "../documents.ts";
import { counted } from "../wording.ts";
import { Diffs } from "./diffs.ts";
import { makeChanges, textsOf, type FileChange } from "./file_changes.ts";

export interface Applied {
  folder: vscode.WorkspaceFolder;
  name: string;
  files: FileChange[];
}

export function unsavedNote({ files }: Applied): string {
  const unsaved = files.filter(({ uri }) => loadedDocument(uri)?.isDirty).length;
  return unsaved > 0 ? `Save the ${counted(unsaved, "file")} with changes of yours.` : "";
}

export class History implements vscode.Disposable {
  /** The latest is last. */
  readonly applied: Applied[] = [];
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onChanged = this.#changed.event;
  readonly #diffs = new Diffs();
  readonly #parts: vscode.Disposable;
  #shown: Applied | undefined;
  #isEditing = false;

  constructor() {
    const noteFront = () => {
      setContext("showsApplied", this.#inFront() !== undefined);
    };
    this.#parts = vscode.Disposable.from(
      this.#changed,
      this.#diffs,
      vscode.window.tabGroups.onDidChangeTabs(noteFront),
      vscode.window.tabGroups.onDidChangeTabGroups(noteFront),
    );
  }

  async preview(name: string, files: FileChange[]): Promise<void> {
    this.#shown = undefined;
    await this.#diffs.show(`Preview: ${name}`, files);
  }

  async show(applied: Applied): Promise<void> {
    this.#shown = applied;
    await this.#diffs.show(`Applied: ${applied.name}`, applied.files);
  }

  /** It is listed before the first change, so that a step which fails halfway can be undone too. */
  async apply(applied: Applied, check?: () => void): Promise<void> {
    await this.#alone(() =>
      makeChanges(applied.files, () => {
        check?.();
        this.applied.push(applied);
      }),
    );
    // A diff of many files takes seconds to load, and the outcome should not wait for that.
    void reportingFailure(() => this.show(applied));
  }

  /** Takes the step that is shown, or else the latest. It changes nothing if that would lose any later work. */
  async undo(applied = this.#inFront() ?? this.applied.at(-1)): Promise<void> {
    if (!applied || !this.applied.includes(applied)) throw new Error("There is no applied step to undo.");
    await this.#alone(async () => {
      const texts = await textsOf(applied.files);
      const reversal = applied.files
        .filter(({ before }, at) => texts[at] !== before) // The editor's own undo may have been there.
        .map(({ uri, before, after }) => ({ uri, before: after, after: before }));
      await makeChanges(reversal);
      this.applied.splice(this.applied.indexOf(applied), 1);
    });
    await this.#diffs.close();
    inform(`Undid “${applied.name}”. ${unsavedNote(applied)}`);
  }

  dispose(): void {
    this.#parts.dispose();
  }

  #inFront(): Applied | undefined {
    return this.#diffs.isInFront() ? this.#shown : undefined;
  }

  /** Saving goes through the active editor, so two edits at once would save each other's files. */
  async #alone(work: () => Promise<void>): Promise<void> {
    if (this.#isEditing) throw new Error("Another step is still being saved.");
    this.#isEditing = true;
    try {
      await work();
    } finally {
      this.#isEditing = false;
      setContext("canUndo", this.applied.length > 0);
      this.#changed.fire();
    }
  }
}
