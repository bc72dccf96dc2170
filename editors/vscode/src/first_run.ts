// Helps a user whose project has no compile database, or whose server does not start.
import * as path from "node:path";
import * as vscode from "vscode";
import { registerCommands } from "./commands.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import type { Status } from "./protocol.ts";
import { settingsOf } from "./settings.ts";
import { unlinked } from "./wording.ts";

export function lacksDatabase(status: Status | undefined): boolean {
  return status !== undefined && status.state !== "indexing" && status.evidence !== "scan";
}

async function chooseDatabase({ folder }: Project): Promise<void> {
  const [chosen] =
    (await vscode.window.showOpenDialog({
      title: "Choose a compile_commands.json or compile_flags.txt",
      defaultUri: folder.uri,
      filters: { "Compile database": ["json", "txt"] },
    })) ?? [];
  if (!chosen) return;
  const relative = path.relative(folder.uri.fsPath, chosen.fsPath);
  const setting = relative.startsWith("../") ? chosen.fsPath : relative;
  await settingsOf(folder).update("compileCommands", setting, vscode.ConfigurationTarget.WorkspaceFolder);
}

async function explainDatabase({ extensionUri }: vscode.ExtensionContext): Promise<void> {
  const guide = vscode.Uri.joinPath(extensionUri, "media", "compile-database.md");
  await vscode.commands.executeCommand("markdown.showPreview", guide);
}

/** Notifies once per folder. After that, only the status bar and the side bar show that there is no database. */
async function offerDatabase(context: vscode.ExtensionContext, project: Project): Promise<void> {
  const key = `offeredDatabase ${project.folder.uri.toString()}`;
  if (context.workspaceState.get(key)) return;
  void context.workspaceState.update(key, true);
  const choice = await vscode.window.showInformationMessage(
    unlinked(
      `${project.folder.name} has no compile database, so results are approximate and costs are unavailable.`,
    ),
    "How to Get One",
    "Choose a Database…",
  );
  if (choice === "How to Get One") await explainDatabase(context);
  if (choice === "Choose a Database…") await chooseDatabase(project);
}

async function reportFailedStart({ log }: Project, failure: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(unlinked(failure), "Set the Server's Path", "Show Log");
  if (choice === "Show Log") log.show();
  else if (choice)
    await vscode.commands.executeCommand("workbench.action.openSettings", "includelens.serverPath");
}

export function registerFirstRun(context: vscode.ExtensionContext, projects: Projects): vscode.Disposable {
  return vscode.Disposable.from(
    projects.onStatusChanged(async (project) => {
      if (project.failure !== undefined && !project.status) await reportFailedStart(project, project.failure);
      else if (project.status?.notice !== undefined) await offerDatabase(context, project);
    }),
    registerCommands({
      explainDatabase: () => explainDatabase(context),
      chooseDatabase: () => chooseDatabase(projects.of(projects.currentFolder())),
    }),
  );
}
