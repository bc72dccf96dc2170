// The editor tab that holds the graph. The page itself is in webview/.
import { readFileSync } from "node:fs";
import * as vscode from "vscode";
import { warn } from "./commands.ts";
import type { FromPage, ToPage } from "./graph_messages.ts";
import { openPlace } from "./navigation.ts";
import type { Projects } from "./projects.ts";
import type { GraphQuestion } from "./protocol.ts";
import { whenSettled } from "./settle.ts";
import { baseName, messageOf, withoutChains } from "./wording.ts";

const routeFilesAtOnce = 20;

interface Shown {
  folder: vscode.WorkspaceFolder;
  question: GraphQuestion;
  /** The node limit. It is 0 (none) for a file's graph, where the page chooses what to draw. */
  limit: number;
}

export class GraphPanel implements vscode.Disposable {
  readonly #projects: Projects;
  readonly #assets: vscode.Uri;
  readonly #listener: vscode.Disposable;
  #panel: vscode.WebviewPanel | undefined;
  #shown: Shown | undefined;
  #request: vscode.CancellationTokenSource | undefined;
  #unfoldSystem = false;

  constructor(projects: Projects, extensionUri: vscode.Uri) {
    this.#projects = projects;
    this.#assets = vscode.Uri.joinPath(extensionUri, "dist", "webview");
    this.#listener = whenSettled(projects.onFiguresChanged, () => void this.#load());
  }

  show(folder: vscode.WorkspaceFolder, question: GraphQuestion): void {
    const { file, to } = question;
    this.#shown = { folder, question, limit: to === undefined ? 0 : routeFilesAtOnce };
    this.#panel?.reveal();
    void this.#load();
    this.#panel ??= this.#createPanel();
    this.#panel.title = to === undefined ? `Includes of ${baseName(file)}` : `Why ${baseName(to)}?`;
  }

  dispose(): void {
    this.#listener.dispose();
    this.#panel?.dispose();
  }

  #createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel("includelens.graph", "", vscode.ViewColumn.Active, {
      enableScripts: true,
      localResourceRoots: [this.#assets],
      retainContextWhenHidden: true,
    });
    const { webview } = panel;
    webview.html = readFileSync(vscode.Uri.joinPath(this.#assets, "graph.html").fsPath, "utf8")
      .replaceAll("{{assets}}", webview.asWebviewUri(this.#assets).toString())
      .replaceAll("{{source}}", webview.cspSource);
    webview.onDidReceiveMessage((message: FromPage) =>
      this.#handle(message).catch((error: unknown) => {
        warn(messageOf(error));
      }),
    );
    panel.onDidChangeViewState(() => this.#load());
    panel.onDidDispose(() => (this.#panel = undefined));
    return panel;
  }

  async #handle(message: FromPage): Promise<void> {
    if (!this.#shown) return;
    if (message.kind === "open") {
      const { One, Two } = vscode.ViewColumn;
      const viewColumn = this.#panel?.viewColumn === One ? Two : One;
      await openPlace(this.#projects.of(this.#shown.folder), message.place, { viewColumn });
      return;
    }
    if (message.kind === "load") this.#unfoldSystem = message.unfoldSystem;
    else this.#shown.limit += routeFilesAtOnce;
    await this.#load();
  }

  async #load(): Promise<void> {
    if (!this.#panel?.visible || !this.#shown) return;
    const { webview } = this.#panel;
    this.#request?.cancel();
    const { token } = (this.#request = new vscode.CancellationTokenSource());
    const message = await this.#answer(this.#shown, token).catch((error: unknown): ToPage => ({
      kind: "text",
      text: messageOf(error),
    }));
    if (!token.isCancellationRequested) await webview.postMessage(message);
  }

  async #answer({ folder, question, limit }: Shown, token: vscode.CancellationToken): Promise<ToPage> {
    const system = this.#unfoldSystem ? "show" : "fold";
    const graph = await this.#projects.of(folder).ask("graph", { ...question, limit, system }, token);
    const { file: from, to } = question;
    if (to !== undefined && graph.reaches !== true) {
      return { kind: "text", text: withoutChains({ from, to, reaches: graph.reaches ?? null }) };
    }
    return { kind: "graph", question: JSON.stringify(question), graph };
  }
}
