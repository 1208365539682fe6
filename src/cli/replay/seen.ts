import { hash } from 'node:crypto';

/** A double holds 13 hexadecimal digits, and 0 marks a free slot. */
export function fingerprintOf(text: string): number {
  return Number.parseInt(hash('sha256', text).slice(0, 13), 16) + 1;
}

/** A set of texts by their fingerprints: eight bytes each, outside the heap, so that millions fit. */
export class Seen {
  private slots = new Float64Array(1024);
  private size = 0;

  has(fingerprint: number): boolean {
    return this.slots[this.slotFor(fingerprint)] !== 0;
  }

  /** False if the text was there already. */
  add(fingerprint: number): boolean {
    const slot = this.slotFor(fingerprint);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = fingerprint;
    if (++this.size > this.slots.length * 0.75) this.grow();
    return true;
  }

  /** The slot that holds it, or else the free one where it belongs. */
  private slotFor(fingerprint: number): number {
    const { slots } = this;
    let slot = fingerprint % slots.length;
    while (slots[slot] !== 0 && slots[slot] !== fingerprint) slot = (slot + 1) % slots.length;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    for (const fingerprint of old) if (fingerprint !== 0) this.slots[this.slotFor(fingerprint)] = fingerprint;
  }
}
