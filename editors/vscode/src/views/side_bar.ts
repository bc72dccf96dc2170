// The side bar: keeps its trees in step with the active file and the server's figures.
import * as vscode from "vscode";
import { registerCommands, setContext } from "../commands.ts";
import { openPlace } from "../navigation.ts";
import type { Projects } from "../projects.ts";
import type { WhyQuestion } from "../protocol.ts";
import { whenSettled } from "../settle.ts";
import type { Subject } from "../subject.ts";
import { listMostExpensive } from "./most_expensive.ts";
import { listIncluders } from "./includers.ts";
import { listIncludes } from "./includes.ts";
import { Tree, type Lister, type TreeNode } from "./tree.ts";
import { listWhy } from "./why.ts";

export class SideBar implements vscode.Disposable {
  why: { folder: vscode.WorkspaceFolder; question: WhyQuestion } | undefined;
  readonly #projects: Projects;
  readonly #subject: Subject;
  readonly #includesTree: Tree;
  readonly #whyTree: Tree;
  readonly #parts: vscode.Disposable;

  constructor(projects: Projects, subject: Subject) {
    this.#projects = projects;
    this.#subject = subject;
    this.#includesTree = new Tree("includelens.includesView", this.#aboutSubject(listIncludes));
    this.#whyTree = new Tree("includelens.whyView", async (token) =>
      this.why ? listWhy(projects.of(this.why.folder), this.why.question, token) : { rows: [] },
    );
    const trees = [
      this.#includesTree,
      this.#whyTree,
      new Tree("includelens.includersView", this.#aboutSubject(listIncluders)),
      new Tree("includelens.dearestView", (token) =>
        listMostExpensive(projects.of(projects.currentFolder()), token),
      ),
    ];
    const refresh = () => {
      for (const tree of trees) tree.refresh();
    };
    this.#parts = vscode.Disposable.from(
      ...trees,
      subject.onChanged(refresh),
      whenSettled(projects.onFiguresChanged, refresh),
      registerCommands({
        openRow: (node: TreeNode) => this.#glanceAtLine(node),
        openHeader: ({ folder, row }: TreeNode) =>
          row.header && openPlace(projects.of(folder), { path: row.header }),
        closeWhy: () => {
          this.why = undefined;
          setContext("hasQuestion", false);
        },
      }),
    );
  }

  async showIncludes(): Promise<void> {
    this.#subject.require();
    await this.#includesTree.reveal();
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

  #aboutSubject(list: typeof listIncludes): Lister {
    return async (token) => {
      const { uri } = this.#subject;
      if (!uri) return { message: "Open a C or C++ file.", rows: [] };
      return list(this.#projects.of(this.#projects.folderOf(uri)), uri, token);
    };
  }

  async #glanceAtLine({ folder, row: { place } }: TreeNode): Promise<void> {
    if (!place) return;
    const project = this.#projects.of(folder);
    this.#subject.glanceAt(project.uriOf(place.path));
    await openPlace(project, place, { preserveFocus: true });
  }
}
