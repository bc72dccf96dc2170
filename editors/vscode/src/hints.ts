// Makes the few hints that are worth acting on stand out. All inlay hints have one colour, so these are decorations.
import * as vscode from "vscode";

const colour = new vscode.ThemeColor("includelens.actionableHint");
const style = vscode.window.createTextEditorDecorationType({
  after: { color: colour, fontWeight: "600", margin: "0 0 0 1ch" },
  overviewRulerColor: colour,
  overviewRulerLane: vscode.OverviewRulerLane.Right,
  rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
});

function textOf({ label }: vscode.InlayHint): string {
  return typeof label === "string" ? label : label.map(({ value }) => value).join("");
}

/** Draws the hints of the `actionable` lines, which count from 1, and returns the others. */
export function drawActionable(
  document: vscode.TextDocument,
  hints: vscode.InlayHint[],
  actionable: number[],
): vscode.InlayHint[] {
  // A decoration cannot follow the keys with which a user shows or hides hints.
  const isOn = vscode.workspace.getConfiguration("editor", document).get("inlayHints.enabled") === "on";
  const drawn = hints.filter(({ position }) => isOn && actionable.includes(position.line + 1));
  const decorations = drawn.map((hint) => ({
    range: new vscode.Range(hint.position, hint.position),
    renderOptions: { after: { contentText: textOf(hint) } },
  }));
  for (const editor of vscode.window.visibleTextEditors) {
    if (editor.document === document) editor.setDecorations(style, decorations);
  }
  return hints.filter((hint) => !drawn.includes(hint));
}

/** VS Code asks again for the hints that are still to be shown. */
export function eraseActionable(): void {
  for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(style, []);
}

export function registerHints(): vscode.Disposable {
  return vscode.Disposable.from(
    style,
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("editor.inlayHints.enabled")) eraseActionable();
    }),
  );
}
