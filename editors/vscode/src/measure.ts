// The command that times the project, after which the figures have seconds.
import type * as vscode from "vscode";
import { inform, registerCommands, warn } from "./commands.ts";
import type { FasterBuild } from "./faster/view.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import { counted, share } from "./wording.ts";

async function measure(project: Project, fasterBuild: FasterBuild): Promise<void> {
  const result = await project.askWithProgress(
    "Measuring compile times, for a minute at most",
    "measure",
    {},
  );
  if (!result) return;
  fasterBuild.renew(project.folder);
  const { units, coverage, scaledByBytes } = result;
  const summary = `Timed ${counted(units, "translation unit")}, which cover ${share(coverage, 1)} of the code.`;
  const [rough] = scaledByBytes;
  if (rough)
    warn(
      `${summary} For ${counted(scaledByBytes.length, "unit")} the time is shared out by bytes: ${rough.reason}`,
    );
  else inform(`${summary} Figures with ≈ are estimated times.`);
}

export function registerMeasure(projects: Projects, fasterBuild: FasterBuild): vscode.Disposable {
  return registerCommands({ measure: () => measure(projects.of(projects.currentFolder()), fasterBuild) });
}
