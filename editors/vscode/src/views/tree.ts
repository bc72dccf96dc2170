// A side-bar tree whose rows are requested when they come into view.
import * as vscode from "vscode";
import type { Place } from "../protocol.ts";
import { messageOf } from "../wording.ts";

export interface Row {
  /** The key is unique among siblings and stable across edits, so that a refresh keeps the row unfolded. */
  key: string;
  label: string;
  description?: string;
  tooltip?: string;
  icon?: string;
  /** The location that a click opens. */
  place?: Place;
  /** Whether that click moves on to the editor, where the line's code actions are. */
  takesFocus?: boolean;
  /** A click runs this instead. */
  command?: string;
  /** The file that an #include line names. */
  header?: string;
  /** It chooses the row's buttons, in package.json. */
  role?: "expensiveLine" | "step" | "applied";
  /** A row that has this shows a check box. */
  checked?: boolean;
  children?: (token: vscode.CancellationToken) => Promise<Row[]> | Row[];
  expanded?: boolean;
}

export interface Listing {
  folder?: vscode.WorkspaceFolder;
  /** The text beside the view's title. */
  about?: string;
  message?: string | undefined;
  rows: Row[];
}

export interface TreeNode<OwnRow extends Row = Row> {
  id: string;
  folder: vscode.WorkspaceFolder | undefined;
  row: OwnRow;
}

/** VS Code gives a row's button no row while the tree is being redrawn. */
export function onRow<OwnRow extends Row>(act: (node: TreeNode<OwnRow>) => unknown) {
  return (node: TreeNode<OwnRow> | null | undefined) => {
    if (!node) throw new Error("The list was just being updated. Try again.");
    return act(node);
  };
}

export type Lister = (token: vscode.CancellationToken) => Promise<Listing>;

function nodesOf(rows: Row[], parent: Omit<TreeNode, "row">): TreeNode[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const repeats = seen.get(row.key) ?? 0;
    seen.set(row.key, repeats + 1);
    return { id: `${parent.id}\n${row.key}\n${repeats}`, folder: parent.folder, row };
  });
}

export class Tree implements vscode.TreeDataProvider<TreeNode>, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly onDidCheck: vscode.Event<vscode.TreeCheckboxChangeEvent<TreeNode>>;
  readonly #id: string;
  readonly #view: vscode.TreeView<TreeNode>;
  readonly #list: Lister;
  #requests = new vscode.CancellationTokenSource();

  constructor(id: string, list: Lister) {
    this.#id = id;
    this.#list = list;
    this.#view = vscode.window.createTreeView(id, {
      treeDataProvider: this,
      manageCheckboxStateManually: true,
    });
    this.onDidCheck = this.#view.onDidChangeCheckboxState;
  }

  refresh(): void {
    this.#requests.cancel();
    this.#requests = new vscode.CancellationTokenSource();
    this.#changed.fire(undefined);
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${this.#id}.focus`);
  }

  async getChildren(parent?: TreeNode): Promise<TreeNode[]> {
    const { token } = this.#requests;
    try {
      if (parent) return nodesOf((await parent.row.children?.(token)) ?? [], parent);
      return this.#show(await this.#list(token));
    } catch (error) {
      // Retrying keeps the old rows and their folding on screen until the new rows arrive.
      if (token.isCancellationRequested) return this.getChildren(parent);
      const message = messageOf(error);
      if (!parent) return this.#show({ message, rows: [] });
      return nodesOf([{ key: "", label: message, icon: "warning" }], parent);
    }
  }

  getTreeItem(node: TreeNode): vscode.TreeItem {
    const { label, description = "", tooltip = label, icon, place, header, children, expanded } = node.row;
    const { role = header && "include", checked, command = place && "openRow" } = node.row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const item = new vscode.TreeItem(label, !children ? None : expanded ? Expanded : Collapsed);
    item.id = node.id;
    item.description = description;
    item.tooltip = tooltip;
    if (icon) item.iconPath = new vscode.ThemeIcon(icon);
    if (role) item.contextValue = `includelens.${role}`;
    const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
    if (checked !== undefined) item.checkboxState = checked ? Checked : Unchecked;
    if (command) item.command = { title: "Open", command: `includelens.${command}`, arguments: [node] };
    return item;
  }

  dispose(): void {
    vscode.Disposable.from(this.#view, this.#changed, this.#requests).dispose();
  }

  #show({ folder, about = "", message = "", rows }: Listing): TreeNode[] {
    this.#view.description = about;
    this.#view.message = message;
    return nodesOf(rows, { id: `${folder?.name ?? ""}\n${about}`, folder });
  }
}
