// Shows a diff of each file that a step would change, or has changed.
import * as vscode from "vscode";
import type { FileChange } from "./file_changes.ts";

const scheme = "includelens-preview";

/** The file that loses most comes first, then any new file, and last those that are only repaired. */
function inReadingOrder(files: FileChange[]): FileChange[] {
  const growthOf = ({ before = "", after = "" }: FileChange) => after.length - before.length;
  const edited = files.filter(({ before }) => before !== undefined).sort((a, b) => growthOf(a) - growthOf(b));
  return edited.toSpliced(1, 0, ...files.filter(({ before }) => before === undefined));
}

export class Diffs implements vscode.Disposable {
  readonly #texts = new Map<string, string>();
  readonly #provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: (uri) => this.#texts.get(uri.toString()),
  });
  #documents = 0;
  #title: string | undefined;

  async show(title: string, files: FileChange[]): Promise<void> {
    await this.close();
    this.#title = title;
    const pairs = inReadingOrder(files).map(({ uri, before, after }) => [
      uri,
      this.#offer(uri, before),
      this.#offer(uri, after),
    ]);
    await vscode.commands.executeCommand("vscode.changes", title, pairs);
  }

  isInFront(): boolean {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    return activeTab !== undefined && this.#isOwn(activeTab);
  }

  async close(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter((tab) => this.#isOwn(tab)));
    this.#texts.clear();
  }

  dispose(): void {
    this.#provider.dispose();
  }

  #isOwn({ label, isDirty }: vscode.Tab): boolean {
    return this.#title !== undefined && label.startsWith(this.#title) && !isDirty;
  }

  /** VS Code keeps the text of a URI that it has read, so each text has its own. */
  #offer(file: vscode.Uri, text: string | undefined): vscode.Uri | undefined {
    if (text === undefined) return undefined;
    const uri = file.with({ scheme, query: String(++this.#documents) });
    this.#texts.set(uri.toString(), text);
    return uri;
  }
}
