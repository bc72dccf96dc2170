// Makes an edit, and saves nothing but that edit.
import * as vscode from "vscode";
import { loadedDocument } from "../documents.ts";

/** A file that has unsaved changes of the user's stays unsaved. */
export async function applyAndSave(edit: vscode.WorkspaceEdit): Promise<void> {
  const toSave = edit.entries().flatMap(([uri]) => (loadedDocument(uri)?.isDirty ? [] : uri));
  const front = vscode.window.activeTextEditor;
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new Error("VS Code did not apply the edit, so nothing was changed.");
  for (const uri of toSave) {
    // Any other way to save also formats and trims the whole file, and this one takes only the active editor.
    await vscode.window.showTextDocument(uri);
    await vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting");
  }
  if (front) await vscode.window.showTextDocument(front.document, front.viewColumn);
}
