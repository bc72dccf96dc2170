// Rewrites includes when files are renamed or moved, in every folder, whether or not its server runs yet.
import * as path from "node:path";
import * as vscode from "vscode";
import { warn } from "./commands.ts";
import { codeExtensions } from "./project.ts";
import type { Projects } from "./projects.ts";
import { messageOf } from "./wording.ts";

async function holdsCode(folder: vscode.Uri): Promise<boolean> {
  const pattern = new vscode.RelativePattern(folder, `**/*.{${codeExtensions}}`);
  return (await vscode.workspace.findFiles(pattern, undefined, 1)).length > 0;
}

async function isCode(uri: vscode.Uri): Promise<boolean> {
  if (codeExtensions.split(",").includes(path.extname(uri.fsPath).slice(1))) return true;
  const { type } = await vscode.workspace.fs.stat(uri);
  return (type & vscode.FileType.Directory) !== 0 && holdsCode(uri);
}

async function editsFor(
  projects: Projects,
  event: vscode.FileWillRenameEvent,
): Promise<vscode.WorkspaceEdit> {
  const movesCode = (await Promise.all(event.files.map(({ oldUri }) => isCode(oldUri)))).includes(true);
  const merged = new vscode.WorkspaceEdit();
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    // A running server may know that a file with any other name is included.
    if (!projects.running(folder) && !(movesCode && (await holdsCode(folder.uri)))) continue;
    try {
      const found = await projects.of(folder).editsForRenames(event);
      for (const [uri, edits] of found?.entries() ?? []) {
        // Folders may nest, and two servers must not both edit one line.
        if (!merged.has(uri)) merged.set(uri, edits);
      }
    } catch (error) {
      if (movesCode) warn(`The includes in ${folder.name} were not rewritten: ${messageOf(error)}`);
    }
  }
  return merged;
}

export function registerRenames(projects: Projects): vscode.Disposable {
  return vscode.workspace.onWillRenameFiles((event) => {
    if (event.files.every(({ oldUri }) => oldUri.scheme === "file"))
      event.waitUntil(editsFor(projects, event));
  });
}
