// The status bar item, which shows progress, the source of the answers and problems, and opens a menu.
import * as vscode from "vscode";
import { inform, registerCommands, setContext } from "./commands.ts";
import { lacksDatabase } from "./first_run.ts";
import { configureCommandOf } from "./inputs.ts";
import { openPlace } from "./navigation.ts";
import type { Project } from "./project.ts";
import type { Projects } from "./projects.ts";
import type { Status } from "./protocol.ts";
import { counted, placeName, withoutIcons } from "./wording.ts";

const maxProblems = 1000;

function describeEvidence({
  evidence,
  units,
  maps = 0,
  database = "",
}: Status): [brief: string, full: string] {
  switch (evidence) {
    case "scan":
      return [counted(units, "unit"), `Scanned ${counted(units, "translation unit")} from ${database}.`];
    case "map":
      return [
        counted(maps, "Doxygen map"),
        "Answers come from Doxygen's last include graphs. Costs need a compile database.",
      ];
    case "text":
      return [
        "approximate",
        "Includes are matched by file name. Exact answers and costs need a compile database.",
      ];
    case "none":
      return ["nothing loaded", "No compile database, maps or sources were found."];
  }
}

function describe({ status, failure, percentage }: Project): { text: string; tooltip: string } {
  if (failure !== undefined) return { text: "$(error) Includes: stopped", tooltip: failure };
  if (status?.state !== "ready") {
    const progress = percentage === undefined ? "" : ` ${percentage}%`;
    return {
      text: `$(sync~spin) Includes: ${status?.state ?? "starting"}${progress}`,
      tooltip: "Figures may be out of date until indexing finishes.",
    };
  }
  const [brief, full] = describeEvidence(status);
  const text = `$(type-hierarchy) Includes: ${brief}`;
  if (status.problems === 0) return { text, tooltip: full };
  return {
    text: `${text} $(warning) ${status.problems}`,
    tooltip: `${full}\n${counted(status.problems, "problem")}: click for the list.`,
  };
}

async function showProblems(project: Project): Promise<void> {
  const { problems } = await project.ask("status", { limit: maxProblems });
  if (problems.length === 0) {
    inform("Indexing found no problems.");
    return;
  }
  const items = problems.map((problem) => ({
    label: withoutIcons(problem.message),
    detail: withoutIcons(placeName(problem)),
    problem,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: "Indexing problems",
    matchOnDetail: true,
  });
  if (picked) await openPlace(project, picked.problem);
}

async function showMenu({ status, folder }: Project): Promise<void> {
  const problems = status?.problems ?? 0;
  const items = [
    problems > 0 && { label: `$(warning) Show ${counted(problems, "problem")}`, command: "showProblems" },
    lacksDatabase(status) && { label: "$(book) How to get a compile database", command: "explainDatabase" },
    { label: "$(list-tree) Show this file's includes", command: "cost" },
    { label: "$(search) Ask about a file…", command: "ask" },
    status?.evidence === "scan" && {
      label: "$(rocket) Find the best steps to a faster build",
      command: "speedUp",
    },
    status?.evidence === "scan" && {
      label: "$(target) Choose the translation unit for this header…",
      command: "chooseUnit",
    },
    { label: "$(database) Choose a compile database…", command: "chooseDatabase" },
    { label: "$(map) Choose Doxygen maps…", command: "chooseMaps" },
    { label: "$(output) Show the log", command: "showLog" },
    { label: "$(debug-restart) Restart", command: "restart" },
  ].filter((item) => item !== false);
  const picked = await vscode.window.showQuickPick(items, { title: `IncludeLens: ${folder.name}` });
  if (picked) await vscode.commands.executeCommand(`includelens.${picked.command}`);
}

export function registerStatusItem(projects: Projects): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("includelens.status", vscode.StatusBarAlignment.Left);
  item.name = "IncludeLens";
  item.command = "includelens.showMenu";
  const update = () => {
    const project = projects.running(projects.currentFolder());
    setContext("lacksDatabase", lacksDatabase(project?.status));
    setContext("canConfigure", project !== undefined && configureCommandOf(project.folder) !== undefined);
    if (!project) {
      item.hide();
      return;
    }
    Object.assign(item, describe(project));
    item.show();
  };
  const current = () => projects.of(projects.currentFolder());
  return vscode.Disposable.from(
    item,
    projects.onStatusChanged(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeWorkspaceFolders(update),
    registerCommands({
      showMenu: () => showMenu(current()),
      showProblems: () => showProblems(current()),
      showLog: () => {
        current().log.show();
      },
      restart: () => projects.restart(),
    }),
  );
}
