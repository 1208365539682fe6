import type { Effect } from '../../model/effect.ts';
import type { DestroyDomain, Harm, PublishDomain } from '../../model/harm.ts';
import { basename } from '../../model/path.ts';
import { type Rule, type RuleInfo, rule } from '../../model/rule.ts';
import type { Scope } from '../../model/scope.ts';
import { HOLE } from '../../model/value.ts';
import type { Hit } from '../../model/verdict.ts';
import { shortened } from '../../model/words.ts';
import { productionName, settingsOf } from '../../scan/stages.ts';

/** Says what would be lost and where, and whether that looks like production. */
export function describe(harm: Harm, scope: Scope, safer: string): Hit {
  const subject = harm.by ?? basename(scope.argv?.[0]?.text ?? 'This call');
  const place = scope.place ? ` ${scope.place.kind === 'host' ? 'on' : 'in'} ${scope.place.name}` : '';
  const production = productionName([...settingsOf(scope), harm.target ?? '', ...(harm.settings ?? [])]);
  const warning = production && production[0] !== '-' ? ` "${production}" looks like production.` : '';
  const message = `${shortened(subject + place)} would ${shortened(harm.loss, 240)}.${warning}`;
  return { message: message.replaceAll(HOLE, '…'), safer: harm.safer ?? safer, target: harm.target };
}

interface DomainRule extends RuleInfo, Pick<Rule, 'examples'> {
  readonly domain: DestroyDomain | PublishDomain;
  /** For effects that bring no safer way of their own. */
  readonly safer: string;
  /** The harm stays inside the machine, so in a container it ends with that container. */
  readonly contained?: boolean;
  /** The same harm, done through a web API. */
  readonly byRequest?: (request: Effect<'send'>) => Harm | undefined;
}

/** The rule that answers for one domain of `destroy` or `publish` effects. */
export function domainRule({ domain, safer, contained, byRequest, ...info }: DomainRule): Rule {
  return rule({
    ...info,
    on: byRequest ? ['destroy', 'publish', 'send'] : ['destroy', 'publish'],
    check(effect) {
      if (contained && effect.scope.place?.kind === 'container') return undefined;
      const harm = effect.kind === 'send' ? byRequest?.(effect) : effect.domain === domain && effect;
      return harm ? describe(harm, effect.scope, safer) : undefined;
    },
  });
}
