// The rows of "A faster build": the steps, with the one that saves most first.
import type { Advice, Cost, Piece, SpeedUp } from "../protocol.ts";
import type { Row } from "../views/tree.ts";
import { baseName, brief, byWorth, cost, counted, dotted, figured, placeName, saving } from "../wording.ts";
import type { Applied } from "./history.ts";
import type { Review } from "./review.ts";
import { adviceStep, planStep, splitStep, type Step } from "./steps.ts";

export interface StepRow extends Row {
  step: Step;
}

export interface AppliedRow extends Row {
  applied: Applied;
}

type RankedRow = StepRow & { saves: Cost | undefined };

const verbs: Record<Piece["kind"], string> = {
  remove: "Remove",
  move: "Move",
  narrow: "Narrow",
  forwardDeclare: "Replace",
};

/** A row's icon and word for what verifying found. */
export function verdictOf(review: Review, step: Step): Pick<Row, "icon" | "description"> {
  if (review.busyStep?.key === step.key) return { icon: "loading~spin" };
  const held = review.held(step);
  if (!held?.isVerified) return {};
  if (held.edits.length === 0) return { icon: "error", description: "did not pass" };
  const { pieces = [] } = held;
  const passed = pieces.filter(({ verified }) => verified).length;
  return { icon: "pass", description: passed < pieces.length ? `${passed} verified` : "verified" };
}

/** Verifying can drop or add parts, so a proposal's figure replaces the estimate. */
function stepRow(review: Review, step: Step, estimate: Cost | undefined, about: string): RankedRow {
  const held = review.held(step);
  const saves = held?.edits.length ? held.saves : estimate;
  const outcome = held?.edits.length === 0 ? held.refusal : saves && `It saves ${cost(saves)}.`;
  return {
    key: step.key,
    label: figured(saves, step.name),
    tooltip: `${about}\n${outcome ?? ""}`.trim(),
    role: "step",
    command: "previewStep",
    ...verdictOf(review, step),
    step,
    saves,
  };
}

export function noteRow(label: string, icon = "info"): Row {
  return { key: label, label, icon };
}

function evidenceRow({ file, line, text }: Piece["evidence"][number]): Row {
  const place = { path: file, line };
  const label = baseName(placeName(place));
  return { key: file, label, description: text, tooltip: `${placeName(place)}\n${text}`, place };
}

function pieceRow(review: Review, piece: Piece, together: Step): Row {
  const { id, kind, include, summary, removes, evidence, saves } = piece;
  const header = /^<\w+>$/.test(include) ? include : baseName(include.slice(1, -1));
  const name = removes > 1 ? `Remove ${removes} includes` : `${verbs[kind]} ${header}`;
  const step = adviceStep(name, [id]);
  const row = stepRow(review, step, saves, `${summary}.`);
  const { verified, reason } = review.held(together)?.pieces?.find((each) => each.id === id) ?? piece;
  const failure = reason === undefined ? [] : [noteRow(reason, verified === false ? "error" : "warning")];
  const icon = row.icon ?? (verified ? "pass" : failure[0]?.icon);
  const where = removes > 1 ? `${header} and ${removes - 1} more` : `in ${baseName(evidence[0]?.file ?? "")}`;
  return {
    ...row,
    key: id,
    description: dotted(row.description, where),
    ...(icon && { icon }),
    checked: !review.unchecked.has(id),
    children: () => [...failure, ...evidence.map(evidenceRow)],
  };
}

/** The pieces are asked for only once their row is unfolded. */
function pieceRows(review: Review, together: Step): Row[] {
  const advice = review.advice.read();
  const { failure = "The search was cancelled.", isAsking } = review.advice;
  if (!advice) return [isAsking ? noteRow("Looking…", "loading~spin") : noteRow(failure, "warning")];
  const rows = advice.advice
    .toSorted((a, b) => byWorth(a.saves, b.saves))
    .map((piece) => pieceRow(review, piece, together));
  if (review.advice.failure !== undefined) rows.unshift(noteRow(failure, "warning"));
  if (rows.length === 0) rows.push(noteRow("No include can go."));
  if (advice.publicWouldAdd)
    rows.push(noteRow(`${brief(advice.publicWouldAdd)} more with the setting “Advise Public Headers”`));
  return rows;
}

function adviceRow(review: Review, ranking: SpeedUp | undefined): Row & Pick<RankedRow, "saves"> {
  const { value: advice, isStale } = review.advice;
  const ids = advice?.advice.map(({ id }) => id) ?? [];
  const checked = ids.filter((id) => !review.unchecked.has(id));
  const isWhole = checked.length === ids.length;
  const step = isWhole
    ? adviceStep("Tidy the includes")
    : adviceStep(`Tidy ${checked.length} of ${counted(ids.length, "piece")}`, checked);
  const ranked = ranking?.steps.find(({ kind }) => kind === "advice")?.saves;
  const total = ids.length > 0 && !(isStale && ranking) ? advice?.saves : ranked;
  const about = "Remove includes, move them to the files that need them, or forward-declare.";
  const folded = { key: "advice", children: () => pieceRows(review, step), saves: total };
  // To the server, no ids mean all of them.
  if (advice && checked.length === 0) return { label: step.name, tooltip: about, ...folded };
  return { ...stepRow(review, step, isWhole ? total : undefined, about), ...folded };
}

function planRows(review: Review, { steps, saves, inForce }: SpeedUp): RankedRow[] {
  const parts = steps.filter(({ kind }) => kind === "unity" || kind === "precompile");
  if (saves.codeBytes <= 0) return [];
  // What a plan that is in force saves is no longer to be had.
  if (inForce) {
    const step = { ...planStep(parts), name: "Update the plan" };
    return [
      { ...stepRow(review, step, undefined, "Add any new sources."), label: step.name, saves: undefined },
    ];
  }
  const rows = parts.map(({ summary, saves: own }): Row => ({
    key: summary,
    label: figured(own, summary),
    tooltip: `${summary}.\nIt saves ${saving(own)}.`,
  }));
  const about = "Read shared headers once for several sources. No source is edited.";
  return [{ ...stepRow(review, planStep(parts), saves, about), children: () => rows }];
}

/** The ranking of a very large build leaves splits out, and its advice names them. */
function splitRows(review: Review, ranking: SpeedUp | undefined, advice: Advice | undefined): RankedRow[] {
  const ranked = ranking?.steps.flatMap(({ header, saves }) => (header ? { header, saves } : [])) ?? [];
  const named = ranking && review.advice.isStale ? [] : (advice?.splits ?? []);
  return (ranked.length > 0 ? ranked : named).map(({ header, saves }) =>
    stepRow(
      review,
      splitStep(header),
      saves,
      `Move some of ${header} to a new header, which fewer files read.`,
    ),
  );
}

export function rankedRows(review: Review, ranking: SpeedUp | undefined, applied: Applied[]): Row[] {
  const isOpen = ({ step }: StepRow) => !applied.some(({ name }) => name === step.name);
  const splits = splitRows(review, ranking, review.advice.value);
  return [
    // Until CMake runs again, the server does not see that the plan is there.
    ...(ranking ? planRows(review, ranking).filter(isOpen) : []),
    ...(review.ranking.isStale || review.advice.isStale ? splits.filter(isOpen) : splits),
    adviceRow(review, ranking),
  ].sort((a, b) => byWorth(a.saves, b.saves));
}

export function appliedRow(applied: Applied): AppliedRow {
  const files = counted(applied.files.length, "file");
  return {
    key: `applied ${applied.name}`,
    label: applied.name,
    description: "applied",
    tooltip: `${applied.name}\nIt changed ${files}. Click to see how.`,
    icon: "pass-filled",
    role: "applied",
    command: "showApplied",
    applied,
  };
}
