import type { Context } from './context.ts';
import type { Effect, EffectKind } from './effect.ts';
import type { Facts } from './facts.ts';
import type { Hit, Level } from './verdict.ts';

/**
 * A Bash command, or any tool call. `{{home}}`, `{{project}}` and `{{secret:KIND}}` are filled in
 * when it is judged in the tests' sample project.
 */
export type Example =
  | string
  | {
      readonly tool: string;
      readonly input: Readonly<Record<string, unknown>>;
      readonly response?: unknown;
      /** Written into the project first. */
      readonly files?: Readonly<Record<string, string>>;
      readonly wary?: boolean;
    };

/** What `catchfall list`, the config and the reference know of a rule. */
export interface RuleInfo {
  /** `family/name`. */
  readonly id: string;
  /** One sentence on what it catches. */
  readonly summary: string;
  /** Under the `balanced` profile. */
  readonly level: Level;
  /** Under the `strict` profile, if different. */
  readonly strict?: Level;
  /** Thresholds that config can change, with their defaults. */
  readonly options?: Readonly<Record<string, number>>;
}

export interface RuleContext extends Context {
  readonly facts: Facts;
  /** All of the call's effects, in order. */
  readonly effects: readonly Effect[];
}

export interface Rule<K extends EffectKind = EffectKind> extends RuleInfo {
  readonly on: readonly K[];
  check(effect: Effect<K>, context: RuleContext): Hit | undefined;
  readonly examples: { readonly fires: readonly Example[]; readonly passes: readonly Example[] };
}

/** Infers the effect type from `on`. */
export function rule<K extends EffectKind>(definition: Rule<K>): Rule {
  return definition as unknown as Rule;
}

/** Whether `name` is this rule's id or its family. */
export function isOfRule(id: string, name: string): boolean {
  return id === name || id.startsWith(`${name}/`);
}
