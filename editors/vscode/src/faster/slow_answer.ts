// An answer that takes seconds or minutes. It is asked for when first read, and again once it is stale.
import * as vscode from "vscode";
import { messageOf } from "../wording.ts";

const minPauseMilliseconds = 500;
const maxPauseMilliseconds = 15_000;

/** The first asking shows its progress, and gives nothing if the user cancels. Later ones get a token instead. */
type Ask<Value> = (token: vscode.CancellationToken | undefined) => Promise<Value | undefined>;

export class SlowAnswer<Value> implements vscode.Disposable {
  /** The latest answer, which stays while the next is awaited. */
  value: Value | undefined;
  failure: string | undefined;
  isAsking = false;
  readonly #ask: Ask<Value>;
  readonly #onChange: () => void;
  #isDue = true;
  #pause: NodeJS.Timeout | undefined;
  #request: vscode.CancellationTokenSource | undefined;
  #lastMilliseconds = 0;

  constructor(ask: Ask<Value>, onChange: () => void) {
    this.#ask = ask;
    this.#onChange = onChange;
  }

  get isStale(): boolean {
    return this.value !== undefined && (this.#isDue || this.isAsking || this.#pause !== undefined);
  }

  /** Only a view that is in sight reads, so a hidden one costs nothing. */
  read(): Value | undefined {
    if (this.#isDue && !this.isAsking) void this.#load();
    return this.value;
  }

  /** The pause grows with the time that an answer takes, so that typing does not keep the machine busy. */
  outdate(): void {
    if (this.value === undefined && this.failure === undefined && !this.isAsking) return;
    const wasStale = this.isStale;
    this.dispose();
    const pause = Math.min(Math.max(this.#lastMilliseconds, minPauseMilliseconds), maxPauseMilliseconds);
    this.#pause = setTimeout(() => {
      this.renew();
    }, pause);
    if (this.isStale !== wasStale) this.#onChange();
  }

  renew(): void {
    this.dispose();
    this.#isDue = true;
    this.#onChange();
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#request?.cancel();
  }

  async #load(): Promise<void> {
    const start = Date.now();
    this.#isDue = false;
    this.isAsking = true;
    this.failure = undefined;
    this.#request = this.value === undefined ? undefined : new vscode.CancellationTokenSource();
    try {
      this.value = await this.#ask(this.#request?.token);
      if (this.value === undefined) this.dispose();
      this.#lastMilliseconds = Date.now() - start;
    } catch (error) {
      if (!this.#request?.token.isCancellationRequested) this.failure = messageOf(error);
    }
    this.isAsking = false;
    this.#onChange();
  }
}
