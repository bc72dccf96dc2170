// The project's lines whose deletion would save the build most.
import type * as vscode from "vscode";
import type { Row } from "../views/tree.ts";
import { baseName, briefName, cost, counted, dotted, figured, placeName, share } from "../wording.ts";
import type { Review } from "./review.ts";
import { noteRow, verdictOf, type StepRow } from "./rows.ts";
import { lineStep } from "./steps.ts";

const maxLines = 50;

async function lineRows(review: Review, token: vscode.CancellationToken): Promise<Row[]> {
  const topBy = (by: "bytes" | "seconds") => review.project.ask("top", { by, limit: maxLines }, token);
  const byBytes = await topBy("bytes");
  const { build, includes } = byBytes.build.seconds ? await topBy("seconds") : byBytes;
  const rows = includes
    .filter(({ saves }) => saves.codeBytes > 0)
    .map((include): StepRow => {
      const { file, line, path, saves } = include;
      const place = { path: file, line };
      const step = lineStep(include);
      const verdict = verdictOf(review, step);
      return {
        ...verdict,
        key: `${file}\n${path}`,
        label: figured(saves, briefName(path)),
        description: dotted(verdict.description, `in ${baseName(file)}`),
        tooltip:
          `${placeName(place)} includes ${path}\nDoing without it would save ${cost(saves)} in ` +
          `${counted(saves.units, "translation unit")}, ${share(saves.codeBytes, build.codeBytes)} of the ` +
          "build's code. The code may still need it.",
        place,
        header: path,
        role: review.held(step)?.edits.length ? "step" : "expensiveLine",
        takesFocus: true,
        step,
      };
    });
  return rows.length > 0 ? rows : [noteRow("No single line saves anything.")];
}

export function mostExpensiveRow(review: Review): Row {
  return {
    key: "lines",
    label: "Most expensive includes",
    tooltip: "What the build would save without each line. The code may still need it.",
    children: (token) => lineRows(review, token),
    expanded: true,
  };
}
