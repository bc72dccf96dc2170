// Rewrites includes when files are renamed or moved, in every folder, whether or not its server runs yet.
import * as path from "node:path";
import * as vscode from "vscode";
import { reportingFailure, warn } from "./commands.ts";
import { codeExtensions, type Move } from "./project.ts";
import type { Projects } from "./projects.ts";
import { counted, messageOf, unlinked } from "./wording.ts";

async function holdsCode(folder: vscode.Uri): Promise<boolean> {
  const pattern = new vscode.RelativePattern(folder, `**/*.{${codeExtensions}}`);
  return (await vscode.workspace.findFiles(pattern, undefined, 1)).length > 0;
}

async function isCode(uri: vscode.Uri): Promise<boolean> {
  if (codeExtensions.split(",").includes(path.extname(uri.fsPath).slice(1))) return true;
  const { type } = await vscode.workspace.fs.stat(uri);
  return (type & vscode.FileType.Directory) !== 0 && holdsCode(uri);
}

/** Asks about both names, since the move may have happened by now. */
async function movesCode(moves: readonly Move[]): Promise<boolean> {
  const names = moves.flatMap(({ oldUri, newUri }) => [oldUri, newUri]);
  return (await Promise.all(names.map((uri) => isCode(uri).catch(() => false)))).includes(true);
}

async function editsFor(
  projects: Projects,
  moves: readonly Move[],
  token?: vscode.CancellationToken,
): Promise<vscode.WorkspaceEdit> {
  const isAboutCode = await movesCode(moves);
  const merged = new vscode.WorkspaceEdit();
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    // A running server may know that a file with any other name is included.
    if (!projects.running(folder) && !(isAboutCode && (await holdsCode(folder.uri)))) continue;
    try {
      const found = await projects.of(folder).editsForRenames(moves, token);
      for (const [uri, edits] of found?.entries() ?? []) {
        // Folders may nest, and two servers must not both edit one line.
        if (!merged.has(uri)) merged.set(uri, edits);
      }
    } catch (error) {
      if (isAboutCode && !token?.isCancellationRequested)
        warn(`The includes in ${folder.name} were not rewritten: ${messageOf(error)}`);
    }
  }
  return merged;
}

export function registerRenames(projects: Projects): vscode.Disposable {
  let isRedoing = false;

  /** The server plans a move only before it happens, so the files go back for as long as that takes. */
  async function redo(moves: readonly Move[]): Promise<void> {
    const back = new vscode.WorkspaceEdit();
    for (const { oldUri, newUri } of moves) back.renameFile(newUri, oldUri);
    if (!(await vscode.workspace.applyEdit(back)))
      throw new Error("The files have moved again, so no include was rewritten.");
    const forth = await editsFor(projects, moves);
    for (const { oldUri, newUri } of moves) forth.renameFile(oldUri, newUri);
    if (!(await vscode.workspace.applyEdit(forth, { isRefactoring: true })))
      throw new Error("The includes could not be rewritten, and the files are back in their old places.");
  }

  async function offerAfterwards(moves: readonly Move[]): Promise<void> {
    if (!(await movesCode(moves))) return;
    const [first] = moves;
    const moved =
      first && moves.length === 1 ? path.basename(first.oldUri.fsPath) : counted(moves.length, "file");
    const message = `${moved} moved before the index was ready, so no include has followed.`;
    if (!(await vscode.window.showWarningMessage(unlinked(message), "Rewrite the Includes"))) return;
    await Promise.all(projects.all().map((project) => project.ask("status", { limit: 0 })));
    isRedoing = true;
    await redo(moves).finally(() => (isRedoing = false));
  }

  return vscode.workspace.onWillRenameFiles((event) => {
    const { files: moves, token } = event;
    if (isRedoing || moves.some(({ oldUri }) => oldUri.scheme !== "file")) return;
    // VS Code waits for a limited time, and the user can skip the wait.
    const timeLimit = token.onCancellationRequested(() => reportingFailure(() => offerAfterwards(moves)));
    event.waitUntil(
      editsFor(projects, moves, token).finally(() => {
        timeLimit.dispose();
      }),
    );
  });
}
