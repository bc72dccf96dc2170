// Starts a server for each workspace folder once it is needed, and says which one answers for a file.
import * as vscode from "vscode";
import type { History } from "./faster/history.ts";
import { Project, sourceFiles } from "./project.ts";
import { needsRestart } from "./settings.ts";

export function isSourceFile(document: vscode.TextDocument): boolean {
  return vscode.languages.match(sourceFiles, document) > 0;
}

/** The files in which Doxygen's image maps are found, pasted ones included. */
export const mapFiles = { scheme: "file", pattern: "**/*.{map,txt,html,xhtml,md}" };
export const areaOfMap = /<area [^>]*(?:id="[nN]ode\d|href="[^"]*_8\w+\.x?html)/;

export function holdsImageMap(document: vscode.TextDocument): boolean {
  return vscode.languages.match(mapFiles, document) > 0 && areaOfMap.test(document.getText());
}

export class Projects {
  readonly #statusChanged = new vscode.EventEmitter<Project>();
  readonly #figuresChanged = new vscode.EventEmitter<vscode.WorkspaceFolder>();
  readonly onStatusChanged = this.#statusChanged.event;
  readonly onFiguresChanged = this.#figuresChanged.event;

  readonly #context: vscode.ExtensionContext;
  readonly #history: History;
  readonly #running = new Map<string, Project>();
  /** The logs outlive a server restart, so that the reason for the restart can still be read. */
  readonly #logs = new Map<string, vscode.LogOutputChannel>();
  /** For each open file outside the workspace, such as a system header, the folder that the user came from. */
  readonly #adopted = new Map<string, vscode.WorkspaceFolder | undefined>();
  #lastFolder: vscode.WorkspaceFolder | undefined;

  constructor(context: vscode.ExtensionContext, history: History) {
    this.#context = context;
    this.#history = history;
    context.subscriptions.push(
      this.#statusChanged,
      this.#figuresChanged,
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.startForVisibleFiles();
      }),
      // This event also fires when a document's language changes.
      vscode.workspace.onDidOpenTextDocument(() => {
        this.startForVisibleFiles();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.#adopted.delete(uri.toString())),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor && isSourceFile(editor.document)) this.#lastFolder = this.folderOf(editor.document.uri);
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => this.#dropFolders(removed)),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeConfiguration((change) => this.#applySettings(change)),
    );
  }

  startForVisibleFiles(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const folder =
        isSourceFile(document) || holdsImageMap(document) ? this.folderOf(document.uri) : undefined;
      if (folder) this.of(folder);
    }
  }

  /** Returns the folder of the active map, or of the most recently active C or C++ file, or else the first workspace folder. */
  currentFolder(): vscode.WorkspaceFolder | undefined {
    const document = vscode.window.activeTextEditor?.document;
    const isOurs = document && (isSourceFile(document) || holdsImageMap(document));
    return isOurs ? this.folderOf(document.uri) : this.#fallbackFolder();
  }

  folderOf(uri: vscode.Uri): vscode.WorkspaceFolder | undefined {
    const key = uri.toString();
    const own = vscode.workspace.getWorkspaceFolder(uri);
    if (!own && !this.#adopted.has(key)) this.#adopted.set(key, this.#fallbackFolder());
    return own ?? this.#adopted.get(key);
  }

  all(): Project[] {
    return [...this.#running.values()];
  }

  running(folder: vscode.WorkspaceFolder | undefined): Project | undefined {
    return folder && this.#running.get(folder.uri.toString());
  }

  /** Starts the server if needed. Callers should store the folder, because a restart replaces the Project. */
  of(folder: vscode.WorkspaceFolder | undefined): Project {
    if (!folder || !vscode.workspace.getWorkspaceFolder(folder.uri)) {
      throw new Error("Open the project's folder first.");
    }
    return this.running(folder) ?? this.#start(folder);
  }

  async restart(projects = this.all()): Promise<void> {
    const stopped = this.stop(projects);
    for (const { folder } of projects) this.of(folder);
    await stopped;
  }

  async stop(projects = this.all()): Promise<void> {
    for (const { folder } of projects) this.#running.delete(folder.uri.toString());
    await Promise.all(projects.map((project) => project.stop()));
  }

  #fallbackFolder(): vscode.WorkspaceFolder | undefined {
    return this.#lastFolder ?? vscode.workspace.workspaceFolders?.[0];
  }

  #start(folder: vscode.WorkspaceFolder): Project {
    const isCurrent = (project: Project) => this.running(folder) === project;
    const project = new Project(folder, this.#logOf(folder), {
      extensionPath: this.#context.extensionPath,
      history: this.#history,
      answersFor: (asker, uri) => this.running(this.folderOf(uri)) === asker,
      statusChanged: (sender) => {
        if (isCurrent(sender)) this.#statusChanged.fire(sender);
      },
      figuresChanged: (sender) => {
        if (isCurrent(sender)) this.#figuresChanged.fire(folder);
      },
    });
    this.#running.set(folder.uri.toString(), project);
    this.#lastFolder ??= folder;
    this.#statusChanged.fire(project);
    return project;
  }

  #logOf({ name }: vscode.WorkspaceFolder): vscode.LogOutputChannel {
    let log = this.#logs.get(name);
    if (!log) {
      log = vscode.window.createOutputChannel(`IncludeLens (${name})`, { log: true });
      this.#logs.set(name, log);
      this.#context.subscriptions.push(log);
    }
    return log;
  }

  async #dropFolders(removed: readonly vscode.WorkspaceFolder[]): Promise<void> {
    this.#lastFolder = undefined;
    this.#adopted.clear();
    await this.stop(removed.flatMap((folder) => this.running(folder) ?? []));
    this.startForVisibleFiles();
  }

  async #applySettings(change: vscode.ConfigurationChangeEvent): Promise<void> {
    const affected = this.all().filter(({ folder }) => change.affectsConfiguration("includelens", folder));
    await Promise.all(
      affected.map((project) =>
        needsRestart(change, project.folder) ? this.restart([project]) : project.sendSettings(),
      ),
    );
  }
}
