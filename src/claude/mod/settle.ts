import type { Entry, Stat, World } from '../../engine/model/world.ts';
import { type Answer, answer, keyOf, type Question, UNSURE } from './disk.ts';
import { type Guesses, isSameAnswer } from './guesses.ts';
import type { Host } from './host.ts';

/** Past these, starting Node is quicker than asking on. */
const MAX_ROUNDS = 12;
const MAX_QUESTIONS = 300;

export interface Machine {
  readonly platform: World['platform'];
  readonly environment: ReadonlyMap<string, string | undefined>;
  readonly guesses: Guesses;
}

/** Answers that outlive one event, and the paths that they may be about. */
export interface Memory {
  readonly answers: Map<string, Answer>;
  keeps(path: string): boolean;
}

/** A `World` for one run of the engine. It answers what is known, and guesses and notes the rest. */
class Round implements World {
  readonly platform: World['platform'];
  readonly guessed = new Map<string, { readonly question: Question; readonly guess: Answer }>();
  /** Something was asked that no mod can answer. */
  unsure = false;

  constructor(
    readonly machine: Machine,
    readonly answersAbout: (path: string) => Map<string, Answer>,
    private readonly isFirst: boolean,
  ) {
    this.platform = machine.platform;
  }

  env(name: string): string | undefined {
    this.unsure ||= !this.machine.environment.has(name);
    return this.machine.environment.get(name);
  }

  stat(path: string): Stat | undefined {
    return this.recall({ ask: 'stat', path }) as Stat | undefined;
  }

  realPath(path: string): string | undefined {
    return this.recall({ ask: 'realPath', path }) as string | undefined;
  }

  list(path: string): readonly Entry[] | undefined {
    return this.recall({ ask: 'list', path }) as readonly Entry[] | undefined;
  }

  read(path: string, maxBytes: number): string | undefined {
    return this.recall({ ask: 'read', path, maxBytes }) as string | undefined;
  }

  git(): undefined {
    this.unsure = true;
  }

  private recall(question: Question): Answer {
    const key = keyOf(question);
    const answers = this.answersAbout(question.path);
    if (!answers.has(key)) {
      const guess = this.machine.guesses.guess(key, question, this.isFirst);
      this.guessed.set(key, { question, guess });
      return guess;
    }
    const known = answers.get(key);
    if (known !== UNSURE) return known;
    this.unsure = true;
    return undefined;
  }
}

/** Whether the disk bears out all of a round's guesses. */
async function check(fs: Host['fs'], { machine, guessed, answersAbout }: Round): Promise<boolean> {
  const checks = Array.from(guessed, async ([key, { question, guess }]) => {
    const found = await answer(fs, machine.platform, question);
    answersAbout(question.path).set(key, found);
    machine.guesses.learn(key, found);
    return isSameAnswer(found, guess);
  });
  return (await Promise.all(checks)).every(Boolean);
}

/** Gives a `World` that answers from this memory where it can. */
export type Worlds = (memory?: Memory) => World;

/**
 * Lets synchronous code use Claude Code's asynchronous disk: runs it on guesses, checks them all at
 * once, and runs it again if one was wrong. Gives the result of a run in which every answer was right,
 * or undefined if there can be none.
 */
export async function settle<T>(fs: Host['fs'], machine: Machine, work: (worlds: Worlds) => T): Promise<T | undefined> {
  const fresh = new Map<string, Answer>();
  for (let count = 0; count < MAX_ROUNDS; count++) {
    const rounds: Round[] = [];
    const result = work((memory) => {
      const round = new Round(machine, (path) => (memory?.keeps(path) ? memory.answers : fresh), count === 0);
      rounds.push(round);
      return round;
    });
    if (rounds.reduce((sum, { guessed }) => sum + guessed.size, fresh.size) > MAX_QUESTIONS) break;
    const checked = await Promise.all(rounds.map((round) => check(fs, round)));
    if (checked.every(Boolean)) return rounds.some(({ unsure }) => unsure) ? undefined : result;
  }
  return undefined;
}
