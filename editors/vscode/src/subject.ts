// Tracks the C or C++ file that the user last worked in. The side bar and the palette's commands act on it.
import * as vscode from "vscode";
import { isSourceFile } from "./projects.ts";

export class Subject implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onChanged = this.#changed.event;
  uri: vscode.Uri | undefined;
  readonly #listeners: vscode.Disposable;
  #glancedAt: string | undefined;

  constructor() {
    this.#follow(vscode.window.activeTextEditor);
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    this.#listeners = vscode.Disposable.from(
      this.#changed,
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor?.document.uri.toString() !== this.#glancedAt) this.#follow(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        if (kind === Keyboard || kind === Mouse) this.#follow(textEditor);
      }),
    );
  }

  /** A file opened from a tree leaves the tree as it is, until the user works in that file. */
  glanceAt(uri: vscode.Uri): void {
    this.#glancedAt = uri.toString();
  }

  /** Returns the active file for a command, or throws if there is none. */
  require(): vscode.Uri {
    this.#follow(vscode.window.activeTextEditor);
    if (!this.uri) throw new Error("Open a C or C++ file first.");
    return this.uri;
  }

  dispose(): void {
    this.#listeners.dispose();
  }

  #follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isSourceFile(editor.document)) return;
    this.#glancedAt = undefined;
    if (editor.document.uri.toString() === this.uri?.toString()) return;
    this.uri = editor.document.uri;
    this.#changed.fire();
  }
}
