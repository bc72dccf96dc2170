// The command that times the project, after which the figures have seconds.
import * as vscode from "vscode";
import { inform, registerCommands, warn } from "./commands.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import { counted, share } from "./wording.ts";

async function measure(project: Project, token: vscode.CancellationToken): Promise<void> {
  try {
    const { units, coverage, scaledByBytes } = await project.ask("measure", {}, token);
    const summary = `Timed ${counted(units, "translation unit")}, which cover ${share(coverage, 1)} of the code.`;
    const [rough] = scaledByBytes;
    if (rough)
      warn(
        `${summary} For ${counted(scaledByBytes.length, "unit")} the time is shared out by bytes: ${rough.reason}`,
      );
    else inform(`${summary} Figures with ≈ are estimated times.`);
  } catch (error) {
    if (!token.isCancellationRequested) throw error;
  }
}

export function registerMeasure(projects: Projects): vscode.Disposable {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Measuring compile times, for a minute at most",
    cancellable: true,
  };
  return registerCommands({
    measure: () =>
      vscode.window.withProgress(options, (_, token) =>
        measure(projects.of(projects.currentFolder()), token),
      ),
  });
}
