import { analyse } from './analysis/analyse.ts';
import { destroyerIn } from './analysis/start.ts';
import { CallFacts } from './facts/index.ts';
import type { Context, ToolCall } from './model/context.ts';
import type { Effect, EffectKind } from './model/effect.ts';
import { basename } from './model/path.ts';
import type { Policy } from './model/policy.ts';
import type { Rule, RuleContext, RuleInfo } from './model/rule.ts';
import { commandOf, type Scope, scopeIn } from './model/scope.ts';
import { type Decision, type Finding, type Hit, LEVELS, type Save, type Verdict } from './model/verdict.ts';
import type { World } from './model/world.ts';
import { rules } from './rules/index.ts';

/** More findings of one rule add nothing to a message. Their saves still count. */
const MAX_FINDINGS_PER_RULE = 20;

interface Listeners {
  readonly denying: readonly Rule[];
  readonly others: readonly Rule[];
}

function listeners(all: readonly Rule[]): (kind: EffectKind) => readonly Rule[] {
  return (kind) => all.filter((rule) => rule.on.includes(kind));
}

const builtIn = listeners(rules);
const subscriptions = new WeakMap<Policy, Map<EffectKind, Listeners>>();

/** The rules that are switched on and that listen to this kind of effect. */
function rulesFor(kind: EffectKind, policy: Policy): Listeners {
  const byKind = subscriptions.get(policy) ?? new Map<EffectKind, Listeners>();
  let found = byKind.get(kind);
  if (!found) {
    const on = [...builtIn(kind), ...listeners(policy.rules)(kind)].filter((rule) => policy.levelOf(rule) !== 'off');
    const denying = on.filter((rule) => policy.levelOf(rule) === 'deny');
    found = { denying, others: on.filter((rule) => !denying.includes(rule)) };
    subscriptions.set(policy, byKind.set(kind, found));
  }
  return found;
}

function chainOf(scope: Scope): string | undefined {
  const here = scope.file === undefined ? [] : [`${basename(scope.file)}:${scope.line ?? 1}`];
  const steps = [...scope.trail, ...here];
  return steps.length > 0 ? [...steps, ...(scope.argv ? [commandOf(scope)] : [])].join(' → ') : undefined;
}

/** A rule's hit at the level that the policy gives it. Undefined if it is off or excepted. */
export function findingFor(rule: RuleInfo, hit: Hit, policy: Policy, world?: World): Finding | undefined {
  const level = policy.levelOf(rule, hit.target, world);
  return level === 'off' ? undefined : { ...hit, rule: rule.id, level };
}

export function strictestFirst(findings: readonly Finding[]): Finding[] {
  return findings.toSorted((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
}

export function decisionOf(findings: readonly Finding[]): Decision {
  if (findings.some(({ level }) => level === 'deny')) return 'deny';
  return findings.some(({ level }) => level === 'ask') ? 'ask' : 'pass';
}

function saveKey(save: Save): string {
  return `${save.kind} ${save.kind === 'commits' ? save.ref + save.commit : save.path}`;
}

/** Gathers findings, each message once, and all that they save. */
class Tally {
  readonly saves = new Map<string, Save>();
  private readonly byRule = new Map<Rule, Map<string, Finding>>();
  isDenied = false;

  add(rule: Rule, finding: Finding, scope: Scope): void {
    this.isDenied ||= finding.level === 'deny';
    for (const save of finding.saves ?? []) this.saves.set(saveKey(save), save);
    const ofRule = this.byRule.get(rule) ?? new Map<string, Finding>();
    if (ofRule.size >= MAX_FINDINGS_PER_RULE || ofRule.has(finding.message)) return;
    this.byRule.set(rule, ofRule.set(finding.message, { chain: chainOf(scope), ...finding }));
  }

  get isEmpty(): boolean {
    return this.byRule.size === 0;
  }

  get findings(): Finding[] {
    return strictestFirst([...this.byRule.values()].flatMap((ofRule) => [...ofRule.values()]));
  }
}

/** What the rules are given. Most calls need no facts and no message, so neither is prepared beforehand. */
class Weighing implements RuleContext {
  readonly world: Context['world'];
  readonly places: Context['places'];
  readonly policy: Policy;
  readonly session: Context['session'];
  private ownFacts: CallFacts | undefined;

  constructor(
    private readonly context: Context,
    readonly effects: readonly Effect[],
  ) {
    ({ world: this.world, places: this.places, policy: this.policy, session: this.session } = context);
  }

  get facts(): CallFacts {
    this.ownFacts ??= new CallFacts(this.context, this.effects);
    return this.ownFacts;
  }

  get command(): string {
    return this.context.command;
  }
}

function weigh(effects: readonly Effect[], context: Context): Verdict {
  const { policy } = context;
  const ruleContext = new Weighing(context, effects);
  const tally = new Tally();
  const apply = (effect: Effect, applied: readonly Rule[]): void => {
    for (const rule of applied) {
      const hit = rule.check(effect, ruleContext);
      const finding = hit && findingFor(rule, hit, policy, context.world);
      if (finding) tally.add(rule, finding, effect.scope);
    }
  };
  for (const effect of effects) apply(effect, rulesFor(effect.kind, policy).denying);
  // What a denied delete would lose is never needed, and finding out could mean walking a whole disk.
  const { isDenied } = tally;
  for (const effect of effects)
    if (!isDenied || effect.kind !== 'delete') apply(effect, rulesFor(effect.kind, policy).others);
  if (tally.isEmpty) return { decision: 'pass', findings: [], saves: [], effects };
  const { findings } = tally;
  return { decision: decisionOf(findings), findings, saves: tally.isDenied ? [] : [...tally.saves.values()], effects };
}

/** The verdict on one tool call. It runs nothing and changes nothing. */
export function judge(call: ToolCall, context: Context): Verdict {
  return weigh(analyse(call, context), context);
}

/** The verdict when judging failed outright, on the text that went unjudged. */
export function judgeUnread(text: string, why: string, context: Context): Verdict {
  const scope = scopeIn(undefined, 'posix');
  return weigh([{ kind: 'unresolved', what: 'failure', why, text, names: destroyerIn(text), scope }], context);
}
