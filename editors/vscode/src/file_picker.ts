// Pickers for a file by a part of its path, or by its spelling in an #include.
import * as vscode from "vscode";
import { warn } from "./commands.ts";
import type { Project } from "./project.ts";
import { baseName, dotted, folderName, messageOf, withoutIcons } from "./wording.ts";

const maxListed = 200;

type Search = (query: string) => Promise<string[]> | string[];

export function fileItem(path: string, ...notes: (string | false)[]): vscode.QuickPickItem {
  return {
    label: withoutIcons(baseName(path)),
    description: dotted(withoutIcons(folderName(path)), ...notes),
  };
}

/** VS Code's own filter would look for the brackets of `<vector>` in each name, so `search` decides. */
function pickPath(title: string, absence: string, search: Search): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { path?: string }>();
  picker.title = withoutIcons(title);
  picker.placeholder = "A part of the path, or a name such as <vector>";
  const list = async (typed: string) => {
    picker.busy = true;
    const paths = await search(typed.replace(/^\s*(#\s*include\s*)?[<"]?|[>"]?\s*$/g, ""));
    if (typed !== picker.value) return;
    const items = paths.map((path) => ({ ...fileItem(path), path, alwaysShow: true }));
    picker.items =
      items.length > 0 ? items : [{ label: `$(info) ${withoutIcons(absence)}`, alwaysShow: true }];
    picker.busy = false;
  };
  const update = (typed: string) => {
    list(typed).catch((error: unknown) => {
      picker.hide();
      warn(messageOf(error));
    });
  };
  return new Promise((resolve) => {
    picker.onDidChangeValue(update);
    picker.onDidAccept(() => {
      // There is no file if nothing matches, or if a search has just replaced the chosen one.
      const [chosen] = picker.selectedItems;
      if (chosen?.path === undefined) return;
      resolve(chosen.path);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    update("");
  });
}

/** Offers every file that the server knows, on disk or not. */
export async function pickFile(project: Project, title: string): Promise<string | undefined> {
  const search = async (query: string) => (await project.ask("files", { query, limit: maxListed })).files;
  if ((await search("")).length === 0)
    throw new Error(
      `No sources or Doxygen maps were found in ${project.folder.name}. Try “IncludeLens: Choose Maps…”.`,
    );
  return pickPath(title, "No file of that name is known.", search);
}

export function pickAmong(paths: string[], title: string, absence: string): Promise<string | undefined> {
  return pickPath(title, absence, (query) => {
    const wanted = query.toLowerCase();
    const rankOf = (path: string) =>
      `/${path.toLowerCase()}`.endsWith(`/${wanted}`) ? path.length : Infinity;
    const found = paths.filter((path) => path.toLowerCase().includes(wanted));
    return wanted ? found.sort((a, b) => rankOf(a) - rankOf(b) || 0) : found;
  });
}
