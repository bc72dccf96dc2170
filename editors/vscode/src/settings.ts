// Turns the user's settings into the server's command line and options.
import * as path from "node:path";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";

const programName = process.platform === "win32" ? "includelens.exe" : "includelens";
const liveKeys = ["lineFigures", "trivialBytes", "fileLens", "diagnostics"];
const loadKeys = ["compileCommands", "maps", "pathMappings", "jobs"];
const launchKeys = ["serverPath", "queryDrivers"];

export function settingsOf(folder: vscode.WorkspaceFolder): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("includelens", folder);
}

/** Returns the settings that a running server can apply without a restart. */
export function liveSettings(folder: vscode.WorkspaceFolder): Record<string, unknown> {
  const settings = settingsOf(folder);
  return Object.fromEntries(liveKeys.map((key) => [key, settings.get(key)]));
}

/** Returns the settings that choose what to load. Empty ones are omitted, so that the server's defaults apply. */
export function loadSettings(folder: vscode.WorkspaceFolder): Record<string, unknown> {
  const settings = settingsOf(folder);
  const entries = loadKeys.map((key) => [key, settings.get(key)] as const);
  return Object.fromEntries(entries.filter(([, value]) => (Array.isArray(value) ? value.length : value)));
}

export function needsRestart(
  change: vscode.ConfigurationChangeEvent,
  folder: vscode.WorkspaceFolder,
): boolean {
  return [...loadKeys, ...launchKeys].some((key) =>
    change.affectsConfiguration(`includelens.${key}`, folder),
  );
}

/** Uses machine-scoped settings only, which no workspace can set. */
export function serverCommand(extensionPath: string): Executable {
  const settings = vscode.workspace.getConfiguration("includelens");
  const chosen = settings.get<string>("serverPath", "");
  // Even the user's own glob may match a file of the workspace.
  const drivers = vscode.workspace.isTrusted ? settings.get<string[]>("queryDrivers", []) : [];
  return {
    command: chosen === "" ? path.join(extensionPath, "server", "bin", programName) : chosen,
    args: ["serve", "--stdio", ...drivers.map((glob) => `--query-driver=${glob}`)],
    // The default cwd is the workspace, where a relative path could run a program from the repository.
    options: { cwd: extensionPath },
  };
}
