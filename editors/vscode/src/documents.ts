// Files as VS Code holds them, which the server compares with the disk before it sends an edit.
import * as vscode from "vscode";
import { readPlain } from "./plain_files.ts";

interface WantedText {
  uri: string;
  load: boolean;
}

export function loadedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const wanted = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}

async function textInEditor({ uri, load }: WantedText): Promise<string | null> {
  const file = vscode.Uri.parse(uri);
  try {
    const needsLoading = load && readPlain(file) === undefined;
    const document = needsLoading ? await vscode.workspace.openTextDocument(file) : loadedDocument(file);
    return document?.getText() ?? null;
  } catch {
    return null; // VS Code does not open this file as text.
  }
}

export function readDocuments({ documents }: { documents: WantedText[] }): Promise<(string | null)[]> {
  return Promise.all(documents.map(textInEditor));
}
