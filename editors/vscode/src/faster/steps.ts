// The steps to a faster build. Each kind asks another method for its edits, and all are then treated alike.
import type { Project } from "../project.ts";
import type { Advice, AdviceQuestion, Cost, LineEdit, Piece, RankedLine, RankedStep } from "../protocol.ts";
import { settingsOf } from "../settings.ts";
import { baseName, briefName, counted } from "../wording.ts";

/** What a step would change. A verified proposal has only the edits that passed, and they passed together. */
export interface Proposal {
  edits: LineEdit[];
  saves: Cost;
  /** Why there are no edits, if there are none. */
  refusal: string;
  /** What the user should know once the edits are made. */
  notes: string[];
  pieces?: Piece[];
}

export interface Step {
  /** Two steps with one key have the same proposal, until a file changes. */
  key: string;
  name: string;
  /** A plan that is wrong changes the program silently, so it is never applied unverified. */
  needsProof?: boolean;
  /** Gives nothing if the user cancels. */
  propose(project: Project, verify: boolean): Promise<Proposal | undefined>;
}

export function editsPublicHeaders({ folder }: Project): boolean {
  return settingsOf(folder).get("advisePublicHeaders", false);
}

function activity(verify: boolean): string {
  return verify ? "Verifying" : "Planning the edits";
}

function unbuiltNotes({ unbuiltAtRisk }: Pick<Advice, "unbuiltAtRisk">): string[] {
  if (unbuiltAtRisk.length === 0) return [];
  return [`${counted(unbuiltAtRisk.length, "unbuilt file")} could not be checked.`];
}

function keptText({ path, names, reason = "" }: Advice["kept"][number]): string {
  return `${briefName(path)} has to stay: ${names.length > 0 ? `the file uses ${names.join(", ")}` : reason}.`;
}

function adviceOn(question: AdviceQuestion): Step["propose"] {
  return async (project, verify) => {
    const params = { ...question, verify, public: editsPublicHeaders(project) };
    const answer = await project.askWithProgress(activity(verify), "advise", params);
    if (!answer) return undefined;
    const { edits, saves, advice: pieces, kept } = answer;
    const failure = pieces.find(({ reason }) => reason !== undefined)?.reason;
    const refusal = failure === undefined ? kept.map(keptText).join(" ") : `Nothing passed: ${failure}`;
    return { edits, saves, refusal: refusal || "No include can go.", notes: unbuiltNotes(answer), pieces };
  };
}

/** Pieces depend on one another, so edits and verdicts hold only for the very set that was asked about. */
export function adviceStep(name: string, only?: string[]): Step {
  return { key: `advice ${only?.join() ?? ""}`, name, propose: adviceOn(only ? { only } : {}) };
}

export function lineStep({ file, line, path }: RankedLine): Step {
  const name = `Do without ${briefName(path)} in ${baseName(file)}`;
  return { key: `line ${line} ${file}`, name, propose: adviceOn({ file, line }) };
}

export function splitStep(header: string): Step {
  return {
    key: `split ${header}`,
    name: `Split ${baseName(header)}`,
    propose: async (project, verify) => {
      const params = { header, verify, public: editsPublicHeaders(project) };
      const answer = await project.askWithProgress(activity(verify), "split", params);
      if (!answer) return undefined;
      const { edits, saves, reason = "", listed } = answer;
      const unlisted = listed ? [] : ["If your build lists its headers, add the new one there."];
      const refusal = `${baseName(header)} cannot be split: ${reason}`;
      return { edits, saves, refusal, notes: [...unbuiltNotes(answer), ...unlisted] };
    },
  };
}

/** All unity groups and precompiled headers are one plan, and are applied together. */
export function planStep(parts: RankedStep[]): Step {
  const has = (wanted: RankedStep["kind"]) => parts.some(({ kind }) => kind === wanted);
  const withGroups = has("precompile") ? "Group and precompile" : "Group the sources";
  return {
    key: "plan",
    name: has("unity") ? withGroups : "Precompile headers",
    needsProof: true,
    propose: async (project, verify) => {
      const params = verify ? { diff: true } : { edits: true };
      const answer = await project.askWithProgress(activity(verify), "speedUp", params);
      if (!answer) return undefined;
      const { edits = [], saves, notes } = answer;
      const refusal =
        saves.codeBytes > 0 ? "The project has this plan already." : "No part of the plan holds.";
      return { edits, saves, refusal, notes };
    },
  };
}
