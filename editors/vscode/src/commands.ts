// Registers commands so that a failure reaches the user as one plain message.
import * as vscode from "vscode";
import { messageOf, unlinked } from "./wording.ts";

export async function reportingFailure(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    warn(messageOf(error));
  }
}

export function registerCommands(commands: Record<string, (argument: never) => unknown>): vscode.Disposable {
  const registered = Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`includelens.${name}`, (argument: never) =>
      reportingFailure(() => run(argument)),
    ),
  );
  return vscode.Disposable.from(...registered);
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(unlinked(message));
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(unlinked(message));
}

export function setContext(name: string, value: boolean): void {
  void vscode.commands.executeCommand("setContext", `includelens.${name}`, value);
}
