// One folder's ranking, and the proposals that hold for it until any file changes.
import { statSync } from "node:fs";
import type * as vscode from "vscode";
import type { Project } from "../project.ts";
import type { Projects } from "../projects.ts";
import type { Advice, Methods, SpeedUp } from "../protocol.ts";
import { SlowAnswer } from "./slow_answer.ts";
import { editsPublicHeaders, type Proposal, type Step } from "./steps.ts";

export interface HeldProposal extends Proposal {
  isVerified: boolean;
  stamps: string;
}

export class Review implements vscode.Disposable {
  readonly ranking: SlowAnswer<SpeedUp>;
  readonly advice: SlowAnswer<Advice>;
  /** Ranking may compile for a while, so it waits for the user's word. */
  wantsRanking = false;
  /** The ids of the pieces of advice that the user leaves out. */
  readonly unchecked = new Set<string>();
  readonly folder: vscode.WorkspaceFolder;
  readonly #projects: Projects;
  readonly #onChange: () => void;
  readonly #proposals = new Map<string, HeldProposal>();
  #changes = 0;
  /** The step whose proposal is awaited. */
  busyStep: Step | undefined;

  constructor(projects: Projects, folder: vscode.WorkspaceFolder, onChange: () => void) {
    this.#projects = projects;
    this.folder = folder;
    this.#onChange = onChange;
    this.ranking = this.#slowAnswer("Ranking the steps to a faster build", "speedUp", () => {
      // The ranking may have timed the project, which gives the advice its seconds.
      if (!this.advice.value?.saves.seconds) this.advice.renew();
    });
    this.advice = this.#slowAnswer("Looking for includes that can go", "advise");
  }

  get project(): Project {
    return this.#projects.of(this.folder);
  }

  rank(): void {
    if (this.ranking.isAsking) return;
    this.wantsRanking = true;
    this.ranking.renew();
  }

  renew(): void {
    this.ranking.renew();
    this.advice.renew();
  }

  noteChange(): void {
    ++this.#changes;
    if (this.#proposals.size > 0) this.#onChange();
    this.#proposals.clear();
    this.ranking.outdate();
    this.advice.outdate();
  }

  /** The next list may take a minute to come, so the pieces that are done leave this one. */
  noteApplied({ pieces = [] }: Proposal): void {
    const { value } = this.advice;
    if (value) value.advice = value.advice.filter(({ id }) => !pieces.some((piece) => piece.id === id));
    this.#onChange();
  }

  held({ key }: Step): HeldProposal | undefined {
    return this.#proposals.get(key);
  }

  /** File events come late, or not at all in a folder that the user has excluded from watching. */
  stillHolds(step: Step, proposal: HeldProposal): boolean {
    return this.held(step) === proposal && proposal.stamps === this.#stampsOf(proposal);
  }

  /** Gives nothing if the user cancels. */
  async proposalFor(step: Step, verify: boolean): Promise<HeldProposal | undefined> {
    const held = this.held(step);
    if (held && this.stillHolds(step, held) && (held.isVerified || !verify)) return held;
    if (this.busyStep)
      throw new Error(`“${this.busyStep.name}” is being worked on. Wait for that, or cancel it.`);
    const changes = this.#changes;
    this.busyStep = step;
    this.#onChange();
    try {
      const proposal = await step.propose(this.project, verify);
      if (!proposal) return undefined;
      if (changes !== this.#changes)
        throw new Error("Files changed meanwhile, so the answer no longer holds. Try again.");
      this.#proposals.set(step.key, { ...proposal, isVerified: verify, stamps: this.#stampsOf(proposal) });
      return this.held(step);
    } finally {
      this.busyStep = undefined;
      this.#onChange();
    }
  }

  dispose(): void {
    this.ranking.dispose();
    this.advice.dispose();
  }

  #slowAnswer<Name extends "speedUp" | "advise">(title: string, method: Name, onAnswer?: () => void) {
    return new SlowAnswer<Methods[Name][1]>(async (token) => {
      const { project } = this;
      const params = { public: editsPublicHeaders(project) };
      const answer = await (token
        ? project.askQuietly(method, params, token)
        : project.askWithProgress(title, method, params));
      if (answer && !token) onAnswer?.();
      return answer;
    }, this.#onChange);
  }

  #stampsOf({ edits }: Proposal): string {
    const stampOf = (file: string) =>
      statSync(this.project.uriOf(file).fsPath, { throwIfNoEntry: false })?.ctimeMs;
    return edits.map(({ file }) => stampOf(file)).join();
  }
}
