import type { Host } from './host.ts';

type Marker = Pick<Host, 'markCleared'>;

/**
 * Owns the one variable that tells the command hook to stand down. Parallel events share it, so all
 * writes go through one queue, and it is set only while no doubtful event is open.
 */
export class Gate {
  #open = 0;
  #doubtful = 0;
  /** The session that the variable may hold now. */
  #marked: string | undefined;
  #queue: Promise<void> = Promise.resolve();

  /**
   * Runs the hooks beneath once the variable is right for this event. `hooks` is told whether the
   * command hook is sure to run. The write goes out first, so that Claude Code makes it while `isCleared`
   * works. That is safe because this event's hooks have not started.
   */
  async pass<T>(
    marker: Marker,
    session: string | undefined,
    isCleared: () => Promise<boolean>,
    hooks: (isGuarded: boolean) => Promise<T>,
  ): Promise<T> {
    this.#open++;
    const marking = this.#enqueue(() => this.#update(marker, session));
    const cleared = Promise.resolve().then(isCleared);
    const doubts = (await cleared.catch(() => false)) ? 0 : 1;
    this.#doubtful += doubts;
    try {
      // A doubtful event unsets it whatever we last wrote: it may be inherited, or come from settings.
      await (doubts ? this.#enqueue(() => this.#unset(marker)) : marking);
      return await hooks(doubts > 0 && this.#marked === undefined);
    } finally {
      this.#open--;
      this.#doubtful -= doubts;
      void this.#enqueue(() => this.#update(marker, session));
    }
  }

  /** A write that fails leaves `#marked` on the safe side, so its error is not needed. */
  #enqueue(write: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(write).catch(() => undefined);
    return this.#queue;
  }

  async #update(marker: Marker, session: string | undefined): Promise<void> {
    const wanted = this.#open > 0 && this.#doubtful === 0 ? session : undefined;
    const before = this.#marked;
    if (wanted === before) return;
    if (wanted === undefined) return this.#unset(marker);
    this.#marked = wanted;
    if (!(await marker.markCleared(wanted))) this.#marked = before;
  }

  async #unset(marker: Marker): Promise<void> {
    if (await marker.markCleared(undefined)) this.#marked = undefined;
  }
}
