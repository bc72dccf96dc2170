// VS Code drops a refresh of inlay hints while it waits for any provider, such as a busy clangd, so this repeats it.
import * as vscode from "vscode";

const intervalMilliseconds = 500;
/** VS Code never asks again once the user has turned hints off. */
const maxReminders = 120;

export class HintReminder {
  readonly #refresh: (document: vscode.TextDocument) => void;
  readonly #asked = new WeakSet<vscode.TextDocument>();
  #upToDate = new WeakSet<vscode.TextDocument>();
  #timer: NodeJS.Timeout | undefined;

  constructor(refresh: (document: vscode.TextDocument) => void) {
    this.#refresh = refresh;
  }

  noteRequest(document: vscode.TextDocument): void {
    this.#asked.add(document);
    this.#upToDate.add(document);
  }

  noteChange(): void {
    this.#upToDate = new WeakSet();
    this.#remindLater(maxReminders);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #remindLater(remindersLeft: number): void {
    this.stop();
    this.#timer = setTimeout(() => {
      const outdated = vscode.window.visibleTextEditors.find(
        ({ document }) => this.#asked.has(document) && !this.#upToDate.has(document),
      );
      if (!outdated || remindersLeft === 0) return;
      this.#refresh(outdated.document);
      this.#remindLater(remindersLeft - 1);
    }, intervalMilliseconds);
  }
}
