// The commands that choose what a folder's server loads, or have the build system write a database.
import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { inform, registerCommands, warn } from "./commands.ts";
import type { Projects } from "./projects.ts";
import { settingsOf } from "./settings.ts";
import { counted, withoutIcons } from "./wording.ts";

const maxDatabasesListed = 20;

// CMake's default generator on Windows writes no compile database.
const generator = process.platform === "win32" ? " -G Ninja" : "";
const configureCommands = [
  {
    marker: "CMakeLists.txt",
    tool: "CMake",
    command: `cmake -S . -B build${generator} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON`,
  },
  { marker: "meson.build", tool: "Meson", command: "meson setup build" },
];

/** Configuring runs the project's own scripts, so there is no such command in Restricted Mode. */
export function configureCommandOf({
  uri,
}: vscode.WorkspaceFolder): { tool: string; command: string } | undefined {
  if (!vscode.workspace.isTrusted) return undefined;
  return configureCommands.find(({ marker }) => existsSync(path.join(uri.fsPath, marker)));
}

export function configure(folder: vscode.WorkspaceFolder): void {
  const found = configureCommandOf(folder);
  if (!found) throw new Error("This needs a trusted folder with a CMakeLists.txt or a meson.build.");
  const terminal = vscode.window.createTerminal({ name: `${found.tool} (${folder.name})`, cwd: folder.uri });
  terminal.show();
  terminal.sendText(found.command);
}

function settingFor(folder: vscode.WorkspaceFolder, { fsPath }: vscode.Uri): string {
  const relative = path.relative(folder.uri.fsPath, fsPath);
  // The setting may be shared with a team that uses other systems.
  return relative.startsWith("..") ? fsPath : relative.replaceAll(path.sep, "/") || ".";
}

/** `undefined` removes the setting. */
async function save(folder: vscode.WorkspaceFolder, key: string, value: unknown): Promise<void> {
  if (!vscode.workspace.isTrusted)
    throw new Error("Restricted Mode ignores this choice. Trust the folder first.");
  const { WorkspaceFolder, Workspace } = vscode.ConfigurationTarget;
  await settingsOf(folder).update(key, value, WorkspaceFolder);
  if (value === undefined && settingsOf(folder).inspect(key)?.workspaceValue !== undefined)
    await settingsOf(folder).update(key, undefined, Workspace);
}

interface Choice extends vscode.QuickPickItem {
  run: () => Promise<void> | void;
}

async function choose(title: string, choices: (Choice | undefined)[]): Promise<void> {
  const offered = choices.filter((choice) => choice !== undefined);
  await (await vscode.window.showQuickPick(offered, { title }))?.run();
}

/** The server searches only while neither a database nor maps are named. */
function discovery(folder: vscode.WorkspaceFolder): Choice {
  return {
    label: "$(search) Search the usual folders",
    description: "forgets the chosen database and maps",
    run: async () => {
      await save(folder, "maps", undefined);
      await save(folder, "compileCommands", undefined);
    },
  };
}

async function isDatabase(uri: vscode.Uri): Promise<boolean> {
  if (path.basename(uri.fsPath) === "compile_flags.txt") return true;
  const bytes = await vscode.workspace.fs.readFile(uri);
  return path.extname(uri.fsPath) === ".json" && Buffer.from(bytes).includes('"directory"');
}

async function browseForDatabase(folder: vscode.WorkspaceFolder): Promise<void> {
  const [chosen] =
    (await vscode.window.showOpenDialog({
      title: "Choose a compile_commands.json or compile_flags.txt",
      defaultUri: folder.uri,
      filters: { "Compile database": ["json", "txt"] },
    })) ?? [];
  if (!chosen) return;
  if (!(await isDatabase(chosen))) {
    throw new Error(
      `${path.basename(chosen.fsPath)} is not a compile database, so nothing was changed. ` +
        "Choose the compile_commands.json that configuring writes into the build folder.",
    );
  }
  await save(folder, "compileCommands", settingFor(folder, chosen));
}

export async function chooseDatabase(folder: vscode.WorkspaceFolder): Promise<void> {
  const pattern = new vscode.RelativePattern(folder, "**/{compile_commands.json,compile_flags.txt}");
  const found = await vscode.workspace.findFiles(pattern, null, maxDatabasesListed);
  const configuring = configureCommandOf(folder);
  await choose(`Choose the compile database of ${folder.name}`, [
    ...found
      .map((uri) => settingFor(folder, uri))
      .sort()
      .map((setting) => ({
        label: `$(database) ${withoutIcons(setting)}`,
        run: () => save(folder, "compileCommands", setting),
      })),
    { label: "$(folder-opened) Browse…", run: () => browseForDatabase(folder) },
    configuring && {
      label: `$(terminal) Run ${configuring.tool} to make one`,
      description: configuring.command,
      run: () => {
        configure(folder);
      },
    },
    discovery(folder),
  ]);
}

async function browseForMaps(
  projects: Projects,
  folder: vscode.WorkspaceFolder,
  inFolders: boolean,
): Promise<void> {
  const chosen = await vscode.window.showOpenDialog({
    title: inFolders
      ? "Choose Doxygen's html or xml folder"
      : "Choose files that hold Doxygen's include graphs",
    defaultUri: folder.uri,
    canSelectFolders: inFolders,
    canSelectFiles: !inFolders,
    canSelectMany: true,
  });
  if (!chosen) return;
  const earlier = settingsOf(folder).inspect("maps")?.workspaceFolderValue;
  await save(
    folder,
    "maps",
    chosen.map((uri) => settingFor(folder, uri)),
  );
  const { maps, problems } = await projects.of(folder).ask("status", { limit: 1 });
  if (maps > 0) {
    inform(`Loaded ${counted(maps, "Doxygen map")}. Use “IncludeLens: Ask About a File…” to look into them.`);
    return;
  }
  await save(folder, "maps", earlier);
  const [problem] = problems;
  warn(`No map was loaded, so nothing was changed.${problem ? ` ${problem.path} ${problem.message}.` : ""}`);
}

async function chooseMaps(projects: Projects, folder: vscode.WorkspaceFolder): Promise<void> {
  await choose(`Choose the Doxygen maps of ${folder.name}`, [
    {
      label: "$(folder-opened) A folder…",
      description: "such as docs/html",
      run: () => browseForMaps(projects, folder, true),
    },
    {
      label: "$(files) Single files…",
      description: "a .map, or a map pasted into a text file",
      run: () => browseForMaps(projects, folder, false),
    },
    discovery(folder),
  ]);
}

export function registerInputs(projects: Projects): vscode.Disposable {
  const current = () => projects.of(projects.currentFolder()).folder;
  return registerCommands({
    chooseDatabase: () => chooseDatabase(current()),
    chooseMaps: () => chooseMaps(projects, current()),
    configure: () => {
      configure(current());
    },
  });
}
