// Debounces redraws of the trees and the graph, because figures change with every keystroke.
import * as vscode from "vscode";

const debounceMilliseconds = 200;

export function whenSettled(event: vscode.Event<unknown>, act: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const listener = event(() => {
    clearTimeout(timer);
    timer = setTimeout(act, debounceMilliseconds);
  });
  return new vscode.Disposable(() => {
    clearTimeout(timer);
    listener.dispose();
  });
}
