import { readSync, writeSync } from 'node:fs';

/** Synchronous, since Node's streams take milliseconds to load. A pipe that is not ready is waited for. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function readStdin(): string {
  let buffer = Buffer.allocUnsafeSlow(65_536);
  let length = 0;
  for (let count = 1; count > 0; length += count) {
    if (length === buffer.length) buffer = Buffer.concat([buffer], 4 * length);
    count = whenReady(() => readSync(0, buffer, length, buffer.length - length, null));
  }
  return buffer.toString('utf8', 0, length);
}

export function writeStdout(text: string): void {
  if (text === '') return;
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => writeSync(1, bytes, written));
}
