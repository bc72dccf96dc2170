// The "Advice" view, in which the user finds, verifies, previews and applies pieces of advice.
import * as vscode from "vscode";
import { inform, registerCommands, setContext, warn } from "../commands.ts";
import { codeExtensions, type Project } from "../project.ts";
import { isSourceFile, type Projects } from "../projects.ts";
import type { AdviceQuestion, Piece } from "../protocol.ts";
import { settingsOf } from "../settings.ts";
import { Tree, type Listing, type TreeNode } from "../views/tree.ts";
import { baseName, counted, placeName } from "../wording.ts";
import { applyAndSave } from "./apply.ts";
import { Plan } from "./plan.ts";
import { Preview } from "./preview.ts";
import { headerOf, keptText, noteRows, pieceRow, splitRow, totalOf, unbuiltNote } from "./rows.ts";

interface Reviewed {
  folder: vscode.WorkspaceFolder;
  question: AdviceQuestion & { public: boolean };
  /** The answer that was listed. Verifying replaces its pieces with their verdicts. */
  listed: Plan;
  pieces: Piece[];
  unchecked: Set<string>;
  /** The latest answer, until any file changes. */
  current: Plan | undefined;
  /** Whether no file has changed since `pieces` were listed. */
  isFresh: boolean;
}

export class AdviceReview implements vscode.Disposable {
  readonly #projects: Projects;
  readonly #tree = new Tree("includelens.adviceView", () => Promise.resolve(this.#listing()));
  readonly #preview = new Preview();
  readonly #parts: vscode.Disposable;
  #watcher: vscode.Disposable | undefined;
  #reviewed: Reviewed | undefined;
  #changes = 0;
  #isAsking = false;

  constructor(projects: Projects) {
    this.#projects = projects;
    this.#parts = vscode.Disposable.from(
      this.#tree,
      this.#preview,
      this.#tree.onDidCheck(({ items }) => {
        for (const [{ row }, state] of items) {
          if (state === vscode.TreeItemCheckboxState.Checked) this.#reviewed?.unchecked.delete(row.key);
          else this.#reviewed?.unchecked.add(row.key);
        }
        this.#tree.refresh();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && isSourceFile(document)) this.#noteChange();
      }),
      registerCommands({
        findAdvice: () => this.#find(projects.of(projects.currentFolder()), {}),
        adviseOnLine: ({ folder, row: { place } }: TreeNode) =>
          place?.line && this.#find(projects.of(folder), { file: place.path, line: place.line }),
        // VS Code hands the focused row to a button in the view's title too, so those need commands of their own.
        verifyAdvice: () => this.#verify(this.#checkedIds()),
        previewAdvice: () => this.#showEdits(this.#checkedIds()),
        applyAdviceInView: () => this.#apply(this.#checkedIds()),
        verifyPiece: ({ row }: TreeNode) => this.#verify([row.key]),
        previewPiece: ({ row }: TreeNode) => this.#showEdits([row.key]),
        applyPiece: ({ row }: TreeNode) => this.#apply([row.key]),
      }),
    );
  }

  dispose(): void {
    this.#parts.dispose();
    this.#watcher?.dispose();
  }

  #require(): Reviewed {
    if (!this.#reviewed) throw new Error("Find advice first.");
    return this.#reviewed;
  }

  #checkedIds(): string[] {
    const { pieces, unchecked } = this.#require();
    const ids = pieces.map(({ id }) => id).filter((id) => !unchecked.has(id));
    if (ids.length === 0) throw new Error("Check at least one piece of advice.");
    return ids;
  }

  #noteChange(): void {
    ++this.#changes;
    const reviewed = this.#reviewed;
    if (!reviewed || (!reviewed.isFresh && !reviewed.current)) return;
    reviewed.current = undefined;
    reviewed.isFresh = false;
    reviewed.pieces = reviewed.pieces.map((piece) => (piece.verified ? { ...piece, verified: null } : piece));
    this.#tree.refresh();
  }

  #watchDisk(): vscode.Disposable {
    const note = () => {
      this.#noteChange();
    };
    const watchers = [`**/*.{${codeExtensions}}`, "**/compile_commands.json"].map((glob) => {
      const watcher = vscode.workspace.createFileSystemWatcher(glob);
      for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) event(note);
      return watcher;
    });
    return vscode.Disposable.from(...watchers);
  }

  /** Returns nothing if the user cancels. */
  async #ask(project: Project, question: Reviewed["question"], verify: boolean, only?: string[]) {
    if (this.#isAsking) throw new Error("Advice is still being worked on. Wait for that, or cancel it.");
    this.#isAsking = true;
    this.#watcher ??= this.#watchDisk();
    const changes = this.#changes;
    const title = verify ? "Verifying advice" : "Planning the edits";
    const params = { ...question, verify, ...(only && { only }) };
    const advice = await project
      .askWithProgress(title, "advise", params)
      .finally(() => (this.#isAsking = false));
    return advice && { plan: new Plan(project, advice, verify), isFresh: changes === this.#changes };
  }

  async #find(project: Project, about: AdviceQuestion): Promise<void> {
    const { folder } = project;
    const question = { ...about, public: settingsOf(folder).get("advisePublicHeaders", false) };
    await this.#tree.reveal();
    const answer = await this.#ask(project, question, false);
    if (!answer) return;
    const { plan, isFresh } = answer;
    const pieces = plan.advice.advice;
    const current = isFresh ? plan : undefined;
    this.#reviewed = { folder, question, listed: plan, pieces, unchecked: new Set(), current, isFresh };
    setContext("hasAdvice", pieces.length > 0);
    this.#tree.refresh();
  }

  /** Pieces depend on one another, so edits and verdicts hold only for the very set that was asked about. */
  async #planFor(ids: string[], verify: boolean): Promise<Plan | undefined> {
    const reviewed = this.#require();
    const { current, folder, question } = reviewed;
    if (current?.isFor(ids) && current.fitsDisk() && (current.isVerified || !verify)) return current;
    const answer = await this.#ask(this.#projects.of(folder), question, verify, ids);
    if (answer && !answer.isFresh)
      throw new Error("Files changed meanwhile, so the answer no longer holds. Try again.");
    if (answer) reviewed.current = answer.plan;
    return answer?.plan;
  }

  async #verify(ids: string[]): Promise<Plan | undefined> {
    const reviewed = this.#require();
    const plan = await this.#planFor(ids, true);
    if (!plan) return undefined;
    const passed = plan.ids();
    const others = reviewed.pieces
      .filter(({ id }) => !ids.includes(id))
      .map((piece) => (piece.verified ? { ...piece, verified: null } : piece));
    reviewed.pieces = [...plan.advice.advice, ...others];
    reviewed.unchecked = new Set(reviewed.pieces.map(({ id }) => id).filter((id) => !passed.includes(id)));
    this.#tree.refresh();
    const reason = plan.advice.advice.find(({ verified }) => !verified)?.reason;
    if (passed.length === 0) warn(`Nothing passed${reason ? `: ${reason}` : "."}`);
    return passed.length === 0 ? undefined : plan;
  }

  async #showEdits(ids: string[]): Promise<void> {
    const { folder, pieces, isFresh } = this.#require();
    const alone = isFresh && ids.length === 1 ? pieces.find(({ id }) => id === ids[0]) : undefined;
    const edits = alone?.edits ?? (await this.#planFor(ids, false))?.advice.edits;
    if (edits)
      await this.#preview.show(
        this.#projects.of(folder),
        alone ? headerOf(alone) : counted(ids.length, "piece"),
        edits,
      );
  }

  async #apply(ids: string[]): Promise<void> {
    const reviewed = this.#require();
    let verifies = reviewed.current?.isVerified === true && reviewed.current.isFor(ids);
    if (!verifies) {
      const choice = await vscode.window.showWarningMessage(
        `Apply ${counted(ids.length, "piece")} of advice?`,
        {
          modal: true,
          detail:
            "Verifying compiles every translation unit at risk, and applies only what leaves its code the same.",
        },
        "Verify and Apply",
        "Apply Unverified",
      );
      if (!choice) return;
      verifies = choice === "Verify and Apply";
    }
    const plan = await (verifies ? this.#verify(ids) : this.#planFor(ids, false));
    if (!plan) return;
    const edit = await this.#projects.of(reviewed.folder).workspaceEditOf(plan.advice.edits);
    await this.#preview.close();
    if (reviewed.current !== plan || !plan.fitsDisk())
      throw new Error("Files changed meanwhile, so nothing was applied. Try again.");
    await applyAndSave(edit);
    reviewed.pieces = reviewed.pieces.filter(({ id }) => !plan.ids().includes(id));
    reviewed.unchecked = new Set(
      reviewed.pieces.flatMap(({ id, verified }) => (verified === false ? id : [])),
    );
    setContext("hasAdvice", reviewed.pieces.length > 0);
    this.#noteChange();
    this.#tree.refresh();
    const outcome = plan.isVerified
      ? "Verified: every unit at risk compiles to the same code."
      : "Unverified: build before you commit.";
    inform(
      `Applied ${counted(plan.ids().length, "piece")}, saving ${totalOf(plan.advice)}. ${outcome} ${unbuiltNote(plan.advice)}`,
    );
  }

  #message({ listed, current, isFresh, pieces, unchecked }: Reviewed): string {
    const checked = pieces.map(({ id }) => id).filter((id) => !unchecked.has(id));
    if (checked.length > 0 && current?.isFor(checked)) {
      const state = current.isVerified ? "Verified" : "Unverified";
      return `${state}: ${counted(checked.length, "piece")}, saving ${totalOf(current.advice)}.`;
    }
    if (!isFresh) return "Files have changed, so these figures may be out of date.";
    if (pieces.length > 0) return `${checked.length} of ${counted(pieces.length, "piece")} checked.`;
    return listed.advice.kept.map(keptText).join(" ") || "No include was found that can go.";
  }

  #listing(): Listing {
    const reviewed = this.#reviewed;
    if (!reviewed || (!reviewed.isFresh && reviewed.pieces.length === 0)) return { rows: [] }; // The welcome text shows.
    const { folder, question, listed, pieces, unchecked } = reviewed;
    const { file, line } = question;
    return {
      folder,
      about: file === undefined ? folder.name : baseName(placeName({ path: file, line })),
      message: this.#message(reviewed),
      rows: [
        ...pieces.map((piece) => pieceRow(piece, !unchecked.has(piece.id))),
        ...listed.advice.splits.map(splitRow),
        ...noteRows((reviewed.current ?? listed).advice),
      ],
    };
  }
}
