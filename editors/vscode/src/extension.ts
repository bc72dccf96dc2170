// The extension's entry point, which creates and connects its components.
import type * as vscode from "vscode";
import { registerFirstRun } from "./first_run.ts";
import { GraphPanel } from "./graph_panel.ts";
import { registerMeasure } from "./measure.ts";
import { Projects } from "./projects.ts";
import { registerQuestions } from "./questions.ts";
import { registerStatusItem } from "./status_item.ts";
import { Subject } from "./subject.ts";
import { SideBar } from "./views/side_bar.ts";

let projects: Projects | undefined;

export function activate(context: vscode.ExtensionContext): void {
  projects = new Projects(context);
  const subject = new Subject();
  const sideBar = new SideBar(projects, subject);
  const graph = new GraphPanel(projects, context.extensionUri);
  context.subscriptions.push(
    subject,
    sideBar,
    graph,
    registerQuestions(projects, subject, sideBar, graph),
    registerMeasure(projects),
    registerStatusItem(projects),
    registerFirstRun(context, projects),
  );
  projects.startForVisibleFiles();
}

export async function deactivate(): Promise<void> {
  await projects?.stop();
}
