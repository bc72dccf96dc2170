// Doxygen's maps in the editor: noticing a folder of them, and the hover in an open one.
import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { areaOfMap, holdsImageMap, mapFiles, type Projects } from "./projects.ts";

const maxSniffedFiles = 20;
const maxDepth = 4;
/** The server looks for Doxygen's output in folders of these names. */
const usualFolder = /^(do[cx].*|api|maps|build.*|out|html|xml)$/i;

async function holdsDoxygenOutput(folder: vscode.Uri, depth = 0): Promise<boolean> {
  const entries = await vscode.workspace.fs.readDirectory(folder);
  if (entries.some(([name]) => /__incl\.|_8\w+\.(x?html|xml)$/.test(name))) return true;
  for (const [name, type] of depth < maxDepth ? entries : []) {
    if (type !== vscode.FileType.Directory || !usualFolder.test(name)) continue;
    if (await holdsDoxygenOutput(vscode.Uri.joinPath(folder, name), depth + 1)) return true;
  }
  return false;
}

/** Such a folder may have no C or C++ file whose opening would start its server. */
async function isFolderOfMaps({ uri }: vscode.WorkspaceFolder): Promise<boolean> {
  if (await holdsDoxygenOutput(uri)) return true;
  const names = (await vscode.workspace.fs.readDirectory(uri)).map(([name]) => name);
  for (const name of names.filter((each) => /\.(map|txt)$/.test(each)).slice(0, maxSniffedFiles)) {
    const file = vscode.Uri.joinPath(uri, name);
    if ((await vscode.workspace.fs.stat(file)).size > 4 << 20) continue;
    if (areaOfMap.test(await readFile(file.fsPath, "utf8"))) return true;
  }
  return false;
}

function startForFoldersOfMaps(projects: Projects, folders: readonly vscode.WorkspaceFolder[]): void {
  for (const folder of folders) {
    // A folder that cannot be read starts its server with the first command, which then reports that.
    isFolderOfMaps(folder).then(
      (hasMaps) => hasMaps && projects.of(folder),
      () => undefined,
    );
  }
}

export function registerMaps(projects: Projects): vscode.Disposable {
  startForFoldersOfMaps(projects, vscode.workspace.workspaceFolders ?? []);
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => {
      startForFoldersOfMaps(projects, added);
    }),
    vscode.languages.registerHoverProvider(mapFiles, {
      provideHover: (document, position) =>
        !document.isDirty && holdsImageMap(document)
          ? projects.of(projects.folderOf(document.uri)).hoverOnDisk(document, position)
          : undefined,
    }),
  );
}
