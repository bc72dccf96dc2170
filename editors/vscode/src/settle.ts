// Figures change with every keystroke; trees and graphs are redrawn once they rest.
import * as vscode from "vscode";

const restMilliseconds = 200;

export function whenSettled(event: vscode.Event<unknown>, act: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const listener = event(() => {
    clearTimeout(timer);
    timer = setTimeout(act, restMilliseconds);
  });
  return new vscode.Disposable(() => {
    clearTimeout(timer);
    listener.dispose();
  });
}
