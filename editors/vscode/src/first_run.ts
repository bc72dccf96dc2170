// Helps a user whose project has no compile database, or whose server does not start.
import * as vscode from "vscode";
import { registerCommands, reportingFailure } from "./commands.ts";
import { chooseDatabase, configure, configureCommandOf } from "./inputs.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import type { Status } from "./protocol.ts";
import { counted, unlinked } from "./wording.ts";

export function lacksDatabase(status: Status | undefined): boolean {
  return status !== undefined && status.state !== "indexing" && status.evidence !== "scan";
}

async function explainDatabase({ extensionUri }: vscode.ExtensionContext): Promise<void> {
  const guide = vscode.Uri.joinPath(extensionUri, "media", "compile-database.md");
  await vscode.commands.executeCommand("markdown.showPreview", guide);
}

/** Notifies once per folder. After that, only the status bar and the side bar show that there is no database. */
async function offerDatabase(context: vscode.ExtensionContext, project: Project): Promise<void> {
  // Trust brings the offer to configure, which is worth a second notification.
  const key = `offeredDatabase ${project.folder.uri.toString()}${configureCommandOf(project.folder)?.tool ?? ""}`;
  if (context.workspaceState.get(key)) return;
  void context.workspaceState.update(key, true);
  const { folder, status } = project;
  const configuring = configureCommandOf(folder);
  const actions: Record<string, () => unknown> = {
    ...(status?.maps && {
      "Ask About a File…": () => vscode.commands.executeCommand("includelens.ask", folder),
    }),
    ...(configuring && {
      [`Run ${configuring.tool}`]: () => {
        configure(folder);
      },
    }),
    "How to Get One": () => explainDatabase(context),
    ...(!status?.maps && { "Choose a Database…": () => chooseDatabase(folder) }),
  };
  const results = status?.maps ? `come from ${counted(status.maps, "Doxygen map")}` : "are approximate";
  const offer = configuring ? ` “${configuring.command}” would make one.` : "";
  const choice = await vscode.window.showInformationMessage(
    unlinked(
      `${folder.name} has no compile database, so results ${results} and costs are unavailable.${offer}`,
    ),
    ...Object.keys(actions),
  );
  if (choice) await reportingFailure(() => actions[choice]?.());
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
    registerCommands({ explainDatabase: () => explainDatabase(context) }),
  );
}
