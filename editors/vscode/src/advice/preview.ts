// Shows edits as a diff of each file, without changing any.
import * as vscode from "vscode";
import { loadedDocument } from "../documents.ts";
import type { Project } from "../project.ts";
import type { LineEdit } from "../protocol.ts";
import { editsByFile } from "./plan.ts";

const scheme = "includelens-preview";

/** Opening each file would make clangd parse it, so only those that are open already are read from VS Code. */
async function textOf(uri: vscode.Uri): Promise<string> {
  return loadedDocument(uri)?.getText() ?? new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
}

/** The edits of one file are sorted, and do not overlap. */
function textAfter(text: string, edits: LineEdit[]): string {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  for (const { line, remove, insert } of [...edits].reverse()) lines.splice(line - 1, remove, insert);
  return lines.join("");
}

export class Preview implements vscode.Disposable {
  readonly #texts = new Map<string, string>();
  readonly #provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: (uri) => this.#texts.get(uri.toString()),
  });
  #documents = 0;

  async show(project: Project, title: string, edits: LineEdit[]): Promise<void> {
    await this.close();
    // The files that lose an include come before those that are only repaired.
    const losesLine = ([, own]: [string, LineEdit[]]) => Number(own.some(({ remove }) => remove > 0));
    const byFile = [...editsByFile(edits)].sort((a, b) => losesLine(b) - losesLine(a));
    const files = byFile.map(async ([file, own]) => {
      const uri = project.uriOf(file);
      const text = await textOf(uri);
      return [uri, this.#offer(uri, text), this.#offer(uri, textAfter(text, own))];
    });
    await vscode.commands.executeCommand("vscode.changes", `Advice: ${title}`, await Promise.all(files));
  }

  /** Once the files have changed, an open preview would show its edits backwards. */
  async close(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ label, isDirty }) => label.startsWith("Advice: ") && !isDirty),
    );
    this.#texts.clear();
  }

  dispose(): void {
    this.#provider.dispose();
  }

  /** VS Code keeps the text of a URI that it has read, so each text has its own. */
  #offer(file: vscode.Uri, text: string): vscode.Uri {
    const uri = file.with({ scheme, query: String(++this.#documents) });
    this.#texts.set(uri.toString(), text);
    return uri;
  }
}
