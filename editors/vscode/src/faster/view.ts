// The view "A faster build", and its commands.
import * as vscode from "vscode";
import { registerCommands } from "../commands.ts";
import { lacksDatabase } from "../first_run.ts";
import { codeExtensions } from "../project.ts";
import { isSourceFile, type Projects } from "../projects.ts";
import type { SpeedUp } from "../protocol.ts";
import { whenSettled } from "../settle.ts";
import { onRow, Tree, type Listing, type Row } from "../views/tree.ts";
import { brief } from "../wording.ts";
import { apply, preview, verify } from "./actions.ts";
import type { History } from "./history.ts";
import { mostExpensiveRow } from "./most_expensive.ts";
import { Review } from "./review.ts";
import { appliedRow, noteRow, rankedRows, type AppliedRow, type StepRow } from "./rows.ts";

const rankRow: Row = {
  key: "rank",
  label: "Find the best steps",
  tooltip:
    "Rank every remedy by the time that it saves. The first time, a few units are compiled to time them.",
  icon: "play",
  command: "speedUp",
};

function messageAbove(review: Review, ranking: SpeedUp | undefined): string | undefined {
  if (review.ranking.isStale || (review.advice.isStale && !ranking))
    return "These figures are being updated…";
  const { failure } = review.ranking;
  if (!ranking || failure !== undefined) return failure;
  const { build, notes } = ranking;
  return [...notes, `Of ${brief(build)} of ${build.seconds ? "parsing" : "code"}, each saves:`].join(" ");
}

function watchSources(onChange: () => void): vscode.Disposable {
  const watchers = [`**/*.{${codeExtensions}}`, "**/compile_commands.json"].map((glob) => {
    const watcher = vscode.workspace.createFileSystemWatcher(glob);
    for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) event(onChange);
    return watcher;
  });
  return vscode.Disposable.from(
    ...watchers,
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && isSourceFile(document)) onChange();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("includelens")) onChange();
    }),
  );
}

export class FasterBuild implements vscode.Disposable {
  readonly #projects: Projects;
  readonly #history: History;
  readonly #tree = new Tree("includelens.dearestView", () => Promise.resolve(this.#listing()));
  readonly #reviews = new Map<string, Review>();
  readonly #parts: { dispose(): unknown }[];
  #listedFolder: vscode.WorkspaceFolder | undefined;

  constructor(projects: Projects, history: History, onFileChosen: vscode.Event<void>) {
    this.#projects = projects;
    this.#history = history;
    const onStep = (act: typeof apply) =>
      onRow<StepRow>(({ folder, row }) => act(this.#reviewOf(folder), row.step, history));
    this.#parts = [
      this.#tree,
      onFileChosen(() => {
        if (projects.currentFolder() !== this.#listedFolder) this.#refresh();
      }),
      history.onChanged(() => {
        for (const review of this.#reviews.values()) review.noteChange();
        this.#refresh();
      }),
      whenSettled(projects.onFiguresChanged, this.#refresh),
      this.#tree.onDidCheck(({ items }) => {
        for (const [{ folder, row }, state] of items) {
          const { unchecked } = this.#reviewOf(folder);
          if (state === vscode.TreeItemCheckboxState.Checked) unchecked.delete(row.key);
          else unchecked.add(row.key);
        }
        this.#refresh();
      }),
      registerCommands({
        speedUp: async () => {
          this.#reviewOf(projects.currentFolder()).rank();
          await this.#tree.reveal();
        },
        previewStep: onStep(preview),
        adviseOnLine: onStep(preview),
        verifyStep: onStep(verify),
        applyStep: onStep(apply),
        showApplied: onRow<AppliedRow>(({ row }) => history.show(row.applied)),
        undoStep: onRow<AppliedRow>(({ row }) => history.undo(row.applied)),
        undo: () => history.undo(),
      }),
    ];
  }

  /** Asks again for whatever is listed, since the server has learnt more. */
  renew(folder: vscode.WorkspaceFolder): void {
    this.#reviewOf(folder).renew();
  }

  dispose(): void {
    vscode.Disposable.from(...this.#parts).dispose();
  }

  readonly #refresh = (): void => {
    this.#tree.refresh();
  };

  #reviewOf(wanted: vscode.WorkspaceFolder | undefined): Review {
    const { folder } = this.#projects.of(wanted);
    const known = this.#reviews.get(folder.uri.toString());
    if (known) return known;
    const review = new Review(this.#projects, folder, this.#refresh);
    this.#reviews.set(folder.uri.toString(), review);
    this.#parts.push(
      review,
      watchSources(() => {
        review.noteChange();
      }),
    );
    return review;
  }

  #listing(): Listing {
    this.#listedFolder = this.#projects.currentFolder();
    const review = this.#reviewOf(this.#listedFolder);
    const { folder, status } = review.project;
    if (lacksDatabase(status)) return { rows: [] }; // The view then shows its welcome text.
    const ranking = review.wantsRanking ? review.ranking.read() : undefined;
    const awaited = review.ranking.isAsking ? noteRow("Ranking the steps…", "loading~spin") : rankRow;
    const applied = this.#history.applied.filter((each) => each.folder.uri.fsPath === folder.uri.fsPath);
    return {
      folder,
      about: folder.name,
      message: messageAbove(review, ranking),
      rows: [
        ...(ranking ? [] : [awaited]),
        ...rankedRows(review, ranking, applied),
        ...applied.map(appliedRow).reverse(),
        mostExpensiveRow(review),
      ],
    };
  }
}
