// The "Most expensive includes" list: the project's lines whose deletion would save the build most.
import type * as vscode from "vscode";
import type { Project } from "../project.ts";
import { lacksDatabase } from "../first_run.ts";
import { baseName, briefName, cost, counted, placeName, share } from "../wording.ts";
import type { Listing, Row } from "./tree.ts";

const maxLines = 50;

export async function listMostExpensive(project: Project, token: vscode.CancellationToken): Promise<Listing> {
  const { folder, status } = project;
  if (lacksDatabase(status)) return { rows: [] }; // The view then shows its welcome text.
  const { build, includes } = await project.ask("top", { limit: maxLines }, token);
  const rows = includes
    .filter(({ saves }) => saves.codeBytes > 0)
    .map(({ file, line, path, saves }): Row => {
      const place = { path: file, line };
      const part = share(saves.codeBytes, build.codeBytes);
      return {
        key: `${file}\n${path}`,
        label: `${part}  ${briefName(path)}`,
        description: `in ${baseName(file)} · costs ${cost(saves)}`,
        tooltip:
          `${placeName(place)} includes ${path}\nDoing without it would save ${cost(saves)} ` +
          `in ${counted(saves.units, "translation unit")}, ${part} of the build. The code may still need it.`,
        place,
        header: path,
        role: "expensiveLine",
        takesFocus: true,
      };
    });
  return {
    folder,
    about: `${folder.name} · ${cost(build)}`,
    message: rows.length === 0 ? "No single line saves anything." : undefined,
    rows,
  };
}
