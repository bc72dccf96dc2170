// One workspace folder and its server.
import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import {
  CreateFile,
  HoverRequest,
  InlayHintRequest,
  LanguageClient,
  State,
  TextDocumentEdit,
  WillRenameFilesRequest,
  WorkDoneProgress,
  type ApplyWorkspaceEditParams,
  type Middleware,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import { warn } from "./commands.ts";
import { loadedDocument, readDocuments } from "./documents.ts";
import { changesOf } from "./faster/file_changes.ts";
import type { History } from "./faster/history.ts";
import { HintReminder } from "./hint_reminder.ts";
import { drawActionable, eraseActionable } from "./hints.ts";
import type { LineEdit, Methods, Status } from "./protocol.ts";
import { liveSettings, loadSettings, serverCommand } from "./settings.ts";
import { messageOf } from "./wording.ts";

export const sourceFiles = ["c", "cpp", "cuda-cpp", "objective-c", "objective-cpp"].map((language) => ({
  scheme: "file",
  language,
}));

/** A glob's alternatives for the extensions of C and C++ files. */
export const codeExtensions = "h,hh,hpp,hxx,H,inc,inl,ipp,tpp,tcc,def,cuh,c,cc,cpp,cxx,C,cu,m,mm,cppm,ixx";

export type Move = vscode.FileRenameEvent["files"][number];

export interface ProjectHost {
  extensionPath: string;
  history: History;
  /** Every server sees every buffer, since one folder may include another's headers; only one answers. */
  answersFor(project: Project, uri: vscode.Uri): boolean;
  statusChanged(project: Project): void;
  figuresChanged(project: Project): void;
}

/** Suppresses the library's several pop-ups for one failure. `Project.failure` is shown instead. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

let serversStarted = 0;

export class Project {
  readonly folder: vscode.WorkspaceFolder;
  readonly log: vscode.LogOutputChannel;
  status: Status | undefined;
  /** The progress of the current indexing run. */
  percentage: number | undefined;
  /** Why the server is not running. */
  failure: string | undefined;
  readonly #host: ProjectHost;
  readonly #client: LanguageClient;
  readonly #started: Promise<void>;
  readonly #hintReminder = new HintReminder((document) => {
    this.#client.getFeature(InlayHintRequest.method).getProvider(document)?.onDidChangeInlayHints.fire();
  });

  constructor(folder: vscode.WorkspaceFolder, log: vscode.LogOutputChannel, host: ProjectHost) {
    this.folder = folder;
    this.log = log;
    this.#host = host;
    const command = serverCommand(host.extensionPath);
    // Command ids are global in VS Code, so each server gets its own.
    const commandSuffix = `.${++serversStarted}`;
    this.#client = new QuietClient("includelens", "IncludeLens", command, {
      documentSelector: sourceFiles,
      workspaceFolder: folder,
      outputChannel: log,
      middleware: this.#middleware(),
      initializationOptions: () => ({
        ...loadSettings(folder),
        ...liveSettings(folder),
        hoverLinks: true,
        clientCommands: true,
        readsDocuments: true,
        commandSuffix,
      }),
    });
    this.#listen();
    this.#started = this.#client.start().catch((error: unknown) => {
      this.#setFailure(`Could not start ${command.command}: ${messageOf(error)}`);
    });
  }

  async ask<Name extends keyof Methods>(
    method: Name,
    params: Methods[Name][0],
    token?: vscode.CancellationToken,
  ): Promise<Methods[Name][1]> {
    const client = await this.#runningClient();
    const name = `includelens/${method}`;
    return token ? client.sendRequest(name, params, token) : client.sendRequest(name, params);
  }

  /** Nothing listens to this request's progress, so the status bar does not show it. */
  askQuietly<Name extends keyof Methods>(
    method: Name,
    params: Methods[Name][0],
    token: vscode.CancellationToken,
  ) {
    return this.ask(method, { ...params, workDoneToken: randomUUID() }, token);
  }

  /** Shows the server's steps in a notification. It gives no result if the user cancels. */
  async askWithProgress<Name extends keyof Methods>(
    title: string,
    method: Name,
    params: Methods[Name][0],
  ): Promise<Methods[Name][1] | undefined> {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      const workDoneToken = randomUUID();
      let shown = 0;
      const steps = (await this.#runningClient()).onProgress(WorkDoneProgress.type, workDoneToken, (step) => {
        if (step.kind !== "report") return;
        const { message = "", percentage = 0 } = step;
        progress.report({ message, increment: percentage - shown });
        shown = percentage;
      });
      try {
        return await this.ask(method, { ...params, workDoneToken }, token);
      } catch (error) {
        if (token.isCancellationRequested) return undefined;
        throw error;
      } finally {
        steps.dispose();
      }
    });
  }

  /** Answers for a file that the server is not told about, as it is on disk. */
  async hoverOnDisk(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    await this.ask("status", { limit: 0 }); // A hover does not wait for the first load, and this does.
    const params = this.#client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    return this.#client.protocol2CodeConverter.asHover(
      await this.#client.sendRequest(HoverRequest.type, params),
    );
  }

  async editsForRenames(
    moves: readonly Move[],
    token?: vscode.CancellationToken,
  ): Promise<vscode.WorkspaceEdit | undefined> {
    const client = await this.#runningClient();
    const asUri = (uri: vscode.Uri) => client.code2ProtocolConverter.asUri(uri);
    const files = moves.map(({ oldUri, newUri }) => ({ oldUri: asUri(oldUri), newUri: asUri(newUri) }));
    const edit = await client.sendRequest(WillRenameFilesRequest.type, { files }, token);
    return client.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  /** The server refuses edits with which VS Code would damage a file. */
  async workspaceEditOf(edits: LineEdit[]): Promise<vscode.WorkspaceEdit> {
    const client = await this.#runningClient();
    const edit = await client.sendRequest<WorkspaceEdit>("includelens/workspaceEdit", { edits });
    return client.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  /** Resolves against the folder's path as it was opened, so that a symlink in it does not open a file twice. */
  uriOf(resultPath: string): vscode.Uri {
    return vscode.Uri.file(path.resolve(this.folder.uri.fsPath, resultPath));
  }

  async sendSettings(): Promise<void> {
    await this.#started;
    if (!this.#client.isRunning()) return;
    const settings = { includelens: liveSettings(this.folder) };
    await this.#client.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  async stop(): Promise<void> {
    await this.#started;
    // If the server does not answer, the library logs that and kills it.
    if (this.#client.isRunning()) await this.#client.dispose().catch(() => undefined);
  }

  async #runningClient(): Promise<LanguageClient> {
    await this.#started;
    if (this.failure !== undefined) throw new Error(this.failure);
    return this.#client;
  }

  #listen(): void {
    this.#client.onNotification("includelens/statusChanged", (status: Status) => {
      this.status = status;
      this.#host.statusChanged(this);
    });
    this.#client.onNotification("includelens/figuresChanged", () => {
      this.#hintReminder.noteChange();
      this.#host.figuresChanged(this);
    });
    this.#client.onRequest("includelens/readDocuments", readDocuments);
    this.#client.onDidChangeState(({ oldState, newState }) => {
      if (newState === State.Starting) this.#setFailure(undefined);
      if (oldState !== State.Running) return;
      this.#setFailure("The server has stopped.");
      this.#hintReminder.stop();
      eraseActionable();
    });
  }

  #setFailure(failure: string | undefined): void {
    this.failure = failure;
    this.#host.statusChanged(this);
  }

  async #actionableLines({ uri }: vscode.TextDocument): Promise<number[]> {
    const textDocument = { uri: this.#client.code2ProtocolConverter.asUri(uri) };
    const { includes } = await this.ask("document", { textDocument });
    return includes.filter(({ actionable }) => actionable).map(({ line }) => line);
  }

  /** An edit that is only applied leaves its new file empty on disk, so this one is saved as any step is. */
  async #applySplit({ edit, label = "Split a header" }: ApplyWorkspaceEditParams) {
    const isOutdated = (change: unknown) => {
      if (!TextDocumentEdit.is(change)) return false;
      const { uri, version } = change.textDocument;
      return version !== null && version !== loadedDocument(vscode.Uri.parse(uri))?.version;
    };
    try {
      const files = await changesOf(
        (await this.#client.protocol2CodeConverter.asWorkspaceEdit(edit)).entries(),
      );
      await this.#host.history.apply({ folder: this.folder, name: label, files }, () => {
        if (edit.documentChanges?.some(isOutdated))
          throw new Error("Files changed meanwhile, so nothing was applied. Try again.");
      });
      return { applied: true };
    } catch (error) {
      warn(messageOf(error));
      return { applied: false };
    }
  }

  #middleware(): Middleware {
    const answers = ({ uri }: { uri: vscode.Uri }) => this.#host.answersFor(this, uri);
    return {
      provideHover: (document, position, token, next) =>
        answers(document) ? next(document, position, token) : null,
      provideInlayHints: async (document, range, token, next) => {
        this.#hintReminder.noteRequest(document);
        if (!answers(document)) return null;
        // Each drawing replaces the last, so it must cover more than the range that is in sight.
        const hints = (await next(document, new vscode.Range(0, 0, document.lineCount, 0), token)) ?? [];
        const actionable = hints.length > 0 ? await this.#actionableLines(document) : [];
        if (token.isCancellationRequested) return null;
        return drawActionable(document, hints, actionable).filter(({ position }) => range.contains(position));
      },
      provideCodeActions: (document, range, context, token, next) =>
        answers(document) ? next(document, range, context, token) : null,
      provideCodeLenses: async (document, token, next) => {
        const lenses = answers(document) ? await next(document, token) : null;
        for (const { command } of lenses ?? []) {
          if (command?.command === "includelens.why") command.command = "includelens.peekWhy";
        }
        return lenses;
      },
      workspace: {
        // renames.ts asks in its place, since a server that has not been started could not.
        willRenameFiles: () => Promise.resolve(null),
        handleApplyEdit: (params, next) =>
          params.edit.documentChanges?.some((change) => CreateFile.is(change))
            ? this.#applySplit(params)
            : next(params, new vscode.CancellationTokenSource().token),
      },
      handleDiagnostics: (uri, diagnostics, next) => {
        next(uri, answers({ uri }) ? diagnostics : []);
      },
      handleWorkDoneProgress: (token, progress, next) => {
        this.percentage = progress.kind === "report" ? progress.percentage : undefined;
        this.#host.statusChanged(this);
        next(token, progress);
      },
    };
  }
}
