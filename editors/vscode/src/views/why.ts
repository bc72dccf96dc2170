// The "Why" tree: each chain of includes from a file to a header, step by step.
import type * as vscode from "vscode";
import type { Project } from "../project.ts";
import type { Step, WhyQuestion } from "../protocol.ts";
import { baseName, counted, dotted, originNote, placeName, withoutChains } from "../wording.ts";
import type { Listing, Row } from "./tree.ts";

const maxChains = 100;
const chainsUnfolded = 3;

function chainRow(chain: Step[], index: number): Row {
  const steps = chain.slice(0, -1).map((step, at): Row => ({
    key: step.path,
    label: baseName(placeName(step)),
    description: `${step.forced ? "is compiled with" : "includes"} ${baseName(chain[at + 1]?.path ?? "")}`,
    tooltip: placeName(step),
    icon: "arrow-down",
    place: step,
  }));
  const includer = steps.at(-1)?.key ?? "";
  return {
    key: includer,
    label: steps.length > 1 ? `Through ${baseName(includer)}` : "Directly",
    description: counted(steps.length, "step"),
    children: () => steps,
    expanded: index < chainsUnfolded,
  };
}

export async function listWhy(
  project: Project,
  question: WhyQuestion,
  token: vscode.CancellationToken,
): Promise<Listing> {
  const answer = await project.ask("why", { ...question, limit: maxChains }, token);
  const { from, to, chains, total, unitFile, origin } = answer;
  const listed = total > chains.length ? `${chains.length} of ${total}` : String(total);
  const scope = [
    total > 1
      ? `${listed} routes: the shortest through each file that includes it.`
      : "The shortest route. The graph shows any others.",
    unitFile !== undefined && unitFile !== from ? `As compiled in ${baseName(unitFile)}.` : "",
  ].join(" ");
  return {
    folder: project.folder,
    about: dotted(`${baseName(to)} in ${baseName(from)}`, originNote[origin]),
    message: chains.length === 0 ? withoutChains(answer) : scope,
    rows: chains.map(chainRow),
  };
}
