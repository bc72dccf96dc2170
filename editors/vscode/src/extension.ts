// The extension's entry point, which creates and connects its components.
import type * as vscode from "vscode";
import { History } from "./faster/history.ts";
import { FasterBuild } from "./faster/view.ts";
import { registerFirstRun } from "./first_run.ts";
import { GraphPanel } from "./graph_panel.ts";
import { registerHints } from "./hints.ts";
import { registerInputs } from "./inputs.ts";
import { registerMaps } from "./maps.ts";
import { registerMeasure } from "./measure.ts";
import { Projects } from "./projects.ts";
import { registerQuestions } from "./questions.ts";
import { registerRenames } from "./renames.ts";
import { registerStatusItem } from "./status_item.ts";
import { Subject } from "./subject.ts";
import { SideBar } from "./views/side_bar.ts";

let projects: Projects | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const history = new History();
  projects = new Projects(context, history);
  const subject = new Subject(projects);
  const sideBar = new SideBar(projects, subject);
  const fasterBuild = new FasterBuild(projects, history, subject.onChanged);
  const graph = new GraphPanel(projects, context.extensionUri);
  context.subscriptions.push(
    history,
    subject,
    sideBar,
    fasterBuild,
    graph,
    registerQuestions(projects, subject, sideBar, graph),
    registerHints(),
    registerInputs(projects),
    registerMaps(projects),
    registerRenames(projects),
    registerMeasure(projects, fasterBuild),
    registerStatusItem(projects),
    registerFirstRun(context, projects),
  );
  projects.startForVisibleFiles();
}

export async function deactivate(): Promise<void> {
  await projects?.stop();
}
