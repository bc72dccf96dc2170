// Previewing, verifying and applying a step.
import * as vscode from "vscode";
import { reportingFailure } from "../commands.ts";
import { cost, counted, unlinked } from "../wording.ts";
import { changesOf, editsByFile } from "./file_changes.ts";
import { unsavedNote, type History } from "./history.ts";
import type { HeldProposal, Review } from "./review.ts";
import type { Step } from "./steps.ts";

/** Gives nothing if the user cancels, and throws the reason if there is nothing to apply. */
async function editsFor(review: Review, step: Step, verify: boolean): Promise<HeldProposal | undefined> {
  const proposal = await review.proposalFor(step, verify);
  if (proposal?.edits.length === 0) throw new Error(proposal.refusal);
  return proposal;
}

function offer(sentences: string[], button: string, act: () => Promise<void>): void {
  void vscode.window
    .showInformationMessage(unlinked(sentences.filter(Boolean).join(" ")), button)
    .then((choice) => (choice ? reportingFailure(act) : undefined));
}

/** Gives nothing if the user cancels. */
async function wantsProof({ name, needsProof }: Step): Promise<boolean | undefined> {
  const detail = needsProof
    ? "This plan is applied only once it is verified, which takes one to four unoptimised builds."
    : "Verifying compiles every translation unit at risk, and applies only what leaves its code the same.";
  const choice = await vscode.window.showWarningMessage(
    `Apply “${name}”?`,
    { modal: true, detail },
    "Verify and Apply",
    ...(needsProof ? [] : ["Apply Unverified"]),
  );
  return choice === undefined ? undefined : choice === "Verify and Apply";
}

export async function preview(review: Review, step: Step, history: History): Promise<void> {
  const proposal = await editsFor(review, step, false);
  if (proposal)
    await history.preview(step.name, await changesOf(editsByFile(review.project, proposal.edits)));
}

export async function verify(review: Review, step: Step, history: History): Promise<void> {
  const proposal = await editsFor(review, step, true);
  if (!proposal) return;
  const failed = proposal.pieces?.filter(({ verified }) => !verified).length ?? 0;
  const sentences = [
    `“${step.name}” is verified, and saves ${cost(proposal.saves)}.`,
    failed > 0 ? `That leaves out ${counted(failed, "piece")} that did not pass.` : "",
  ];
  offer(sentences, "Apply", () => apply(review, step, history));
}

export async function apply(review: Review, step: Step, history: History): Promise<void> {
  const verifies = review.held(step)?.isVerified ? true : await wantsProof(step);
  const proposal = verifies === undefined ? undefined : await editsFor(review, step, verifies);
  if (!proposal) return;
  const edit = await review.project.workspaceEditOf(proposal.edits);
  const applied = { folder: review.folder, name: step.name, files: await changesOf(edit.entries()) };
  await history.apply(applied, () => {
    if (!review.stillHolds(step, proposal))
      throw new Error("Files changed meanwhile, so nothing was applied. Try again.");
  });
  review.noteApplied(proposal);
  const sentences = [
    `Applied “${step.name}” to ${counted(applied.files.length, "file")}, saving ${cost(proposal.saves)}.`,
    proposal.isVerified
      ? "Verified: every unit at risk compiles to the same code."
      : "Unverified: build before you commit.",
    ...proposal.notes,
    unsavedNote(applied),
  ];
  offer(sentences, "Undo", () => history.undo(applied));
}
