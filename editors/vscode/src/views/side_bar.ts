// The side bar's views of one file: keeps them in step with the active file and the server's figures.
import * as vscode from "vscode";
import { registerCommands, setContext } from "../commands.ts";
import { isOnDisk, openPlace } from "../navigation.ts";
import type { Projects } from "../projects.ts";
import type { WhyQuestion } from "../protocol.ts";
import { whenSettled } from "../settle.ts";
import type { ProjectFile, Subject } from "../subject.ts";
import { withoutIcons } from "../wording.ts";
import { listIncluders } from "./includers.ts";
import { listThisFile } from "./this_file.ts";
import { onRow, Tree, type Lister, type TreeNode } from "./tree.ts";
import { listWhy } from "./why.ts";

const hintMilliseconds = 4000;

export class SideBar implements vscode.Disposable {
  why: { folder: vscode.WorkspaceFolder; question: WhyQuestion } | undefined;
  readonly #projects: Projects;
  readonly #subject: Subject;
  readonly #fileTree: Tree;
  readonly #whyTree: Tree;
  readonly #parts: vscode.Disposable;
  /** The file whose includers the user asked for. */
  #askedWho: string | undefined;

  constructor(projects: Projects, subject: Subject) {
    this.#projects = projects;
    this.#subject = subject;
    this.#fileTree = new Tree(
      "includelens.includesView",
      this.#aboutSubject((project, file, token) =>
        listThisFile(project, file, token, file === this.#askedWho),
      ),
    );
    this.#whyTree = new Tree("includelens.whyView", async (token) =>
      this.why ? listWhy(projects.of(this.why.folder), this.why.question, token) : { rows: [] },
    );
    // This view is hidden until a user who wants the includers in a pane of their own turns it on.
    const includersTree = new Tree("includelens.includersView", this.#aboutSubject(listIncluders));
    const trees = [this.#fileTree, this.#whyTree, includersTree];
    const refresh = () => {
      for (const tree of trees) tree.refresh();
    };
    this.#parts = vscode.Disposable.from(
      ...trees,
      subject.onChanged(refresh),
      whenSettled(projects.onFiguresChanged, refresh),
      registerCommands({
        openRow: (node: TreeNode) => this.#glanceAtLine(node),
        openHeader: onRow(
          ({ folder, row }) => row.header && openPlace(projects.of(folder), { path: row.header }),
        ),
        closeWhy: () => {
          this.why = undefined;
          setContext("hasQuestion", false);
        },
      }),
    );
  }

  async showFile(subject: ProjectFile, part: "includers" | "includes"): Promise<void> {
    this.#askedWho = part === "includers" ? subject.file : undefined;
    this.#subject.show(subject);
    this.#fileTree.refresh();
    await this.#fileTree.reveal();
  }

  async showWhy(folder: vscode.WorkspaceFolder, question: WhyQuestion): Promise<void> {
    this.why = { folder, question };
    setContext("hasQuestion", true);
    this.#whyTree.refresh();
    await this.#whyTree.reveal();
  }

  dispose(): void {
    this.#parts.dispose();
  }

  #aboutSubject(list: typeof listIncluders): Lister {
    return async (token) => {
      const { current } = this.#subject;
      if (!current) return { rows: [] }; // The view then shows its welcome text.
      return list(this.#projects.of(current.folder), current.file, token);
    };
  }

  async #glanceAtLine({ folder, row: { place, takesFocus } }: TreeNode): Promise<void> {
    if (!place) return;
    const project = this.#projects.of(folder);
    if (!isOnDisk(project, place.path)) {
      vscode.window.setStatusBarMessage(withoutIcons(`${place.path} is not on disk.`), hintMilliseconds);
      return;
    }
    if (!takesFocus) this.#subject.glanceAt(project.uriOf(place.path));
    await openPlace(project, place, { preserveFocus: !takesFocus });
  }
}
