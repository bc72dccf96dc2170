// Tracks the file that the user last worked in or picked. The side bar and the palette's commands act on it.
import * as vscode from "vscode";
import { isSourceFile, type Projects } from "./projects.ts";

/** `file` is a path or, for a file known only from Doxygen's maps, the name that those give it. */
export interface ProjectFile {
  folder: vscode.WorkspaceFolder | undefined;
  file: string;
}

export class Subject implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onChanged = this.#changed.event;
  current: ProjectFile | undefined;
  readonly #projects: Projects;
  readonly #listeners: vscode.Disposable;
  #glancedAt: string | undefined;
  #isPicked = false;

  constructor(projects: Projects) {
    this.#projects = projects;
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

  /** Makes the side bar show a file that need not be open. */
  show(subject: ProjectFile): void {
    if (subject.file === this.current?.file && subject.folder === this.current.folder) return;
    this.#isPicked = true;
    this.current = subject;
    this.#changed.fire();
  }

  /** Returns the active C or C++ file, or the last one while a tab such as the graph stands in front of it. */
  inEditor(): ProjectFile | undefined {
    const editor = vscode.window.activeTextEditor;
    this.#follow(editor);
    const isInFront = editor
      ? isSourceFile(editor.document)
      : vscode.window.tabGroups.activeTabGroup.activeTab;
    return isInFront && !this.#isPicked ? this.current : undefined;
  }

  dispose(): void {
    this.#listeners.dispose();
  }

  #follow(editor: vscode.TextEditor | undefined): void {
    if (!editor || !isSourceFile(editor.document)) return;
    const { uri } = editor.document;
    this.show({ folder: this.#projects.folderOf(uri), file: uri.fsPath });
    this.#glancedAt = undefined;
    this.#isPicked = false;
  }
}
