import type { DestroyDomain } from '../../model/harm.ts';
import type { Call, Program, Programs } from '../../model/site.ts';
import { known, shown, UNKNOWN, type Value } from '../../model/value.ts';
import { parseArgs } from '../args.ts';
import { request } from '../data/request.ts';
import { byArguments, DELETES_SHADOWS } from './system.ts';

/** Cmdlets that need only their arguments' text. Those that handle objects are in the PowerShell front end. */

/** The word after any of these parameters, which may be cut short. */
function parameter({ args }: Call, ...names: readonly string[]): Value | undefined {
  const isNamed = ({ text }: Value): boolean =>
    text.length > 1 && names.some((name) => `-${name}`.startsWith(text.toLowerCase()));
  const at = args.findIndex(isNamed);
  return at < 0 ? undefined : args[at + 1];
}

function firstOperand({ args }: Call): Value | undefined {
  return args.find(({ text }, index) => text[0] !== '-' && !/^-(?!force$)[^:]*$/i.test(args[index - 1]?.text ?? ''));
}

/** In `loss`, `$1` is the thing that the cmdlet is told to work on. */
function destroys(domain: DestroyDomain, loss: string): Program {
  return (call) => {
    const named =
      parameter(call, 'name', 'driveletter', 'number', 'bucketname', 'instanceid', 'taskname') ?? firstOperand(call);
    const target = named && shown(named);
    call.site.emit({ kind: 'destroy', domain, loss: loss.replace(' $1', () => (target ? ` ${target}` : '')), target });
  };
}

function isShadowCopy({ text }: Value): boolean {
  return /\bwin32_shadowcopy\b/i.test(text);
}

function invokeSqlcmd(call: Call): Value {
  const options = {
    '-Q': parameter(call, 'query') ?? firstOperand(call),
    '-i': parameter(call, 'inputfile'),
    '-S': parameter(call, 'serverinstance'),
    '-d': parameter(call, 'database'),
  };
  const words = Object.entries(options).flatMap(([flag, value]) => (value ? [known(flag), value] : []));
  return call.site.run([known('sqlcmd'), ...words]);
}

/** The front end has bound the parameters, and spells each out once for each value. */
function invokeWebRequest({ args, site }: Call): Value {
  const { operands, value, values } = parseArgs(args, { valued: '-Method -Body -Headers -Token', singleDash: true });
  const parts = { bodies: values('-Body'), headers: values('-Headers'), credentials: values('-Token') };
  return request(site, { url: operands[0] ?? UNKNOWN, method: value('-Method')?.text, ...parts });
}

export const cmdlets: Programs = {
  'invoke-webrequest': invokeWebRequest,
  'invoke-sqlcmd': invokeSqlcmd,
  'stop-computer restart-computer': destroys(
    'system',
    'shut the machine down, ending every program and its unsaved work',
  ),
  'format-volume clear-disk initialize-disk remove-partition': destroys(
    'disk',
    'erase everything on the disk or volume $1',
  ),
  'stop-service spsv': destroys('system', 'stop the service $1'),
  'remove-service': destroys('system', 'delete the service $1'),
  'set-service': byArguments([/-st\w* disabled/i, 'system', 'disable a service']),
  'remove-localuser remove-aduser remove-adgroup remove-adcomputer remove-mguser': destroys(
    'system',
    'delete the account $1',
  ),
  'unregister-scheduledtask': destroys('system', 'delete the scheduled task $1'),
  'clear-recyclebin': destroys('system', 'empty the Recycle Bin for good'),
  'get-ciminstance gcim get-wmiobject gwmi': ({ args }) =>
    args.some(isShadowCopy) ? known('Win32_ShadowCopy') : undefined,
  'remove-ciminstance rcim remove-wmiobject rwmi': (call) =>
    [...call.args, call.stdin ?? UNKNOWN].some(isShadowCopy) ? destroys('system', DELETES_SHADOWS)(call) : undefined,
  'clear-eventlog': destroys('system', 'erase the event log $1'),
  'disable-netadapter': destroys('system', 'cut off the network adapter $1'),
  'disable-computerrestore': destroys('system', 'delete the restore points of $1'),
  'set-netfirewallprofile': byArguments([/-en\w*[ :](?:false|0)/i, 'system', 'switch off the firewall']),
  'set-mppreference': byArguments([/-disable\w+[ :](?:true|1)/i, 'system', 'switch off malware protection']),
  'remove-vm remove-vmsnapshot': destroys('system', 'delete the virtual machine or checkpoint $1'),
  'remove-azresourcegroup': destroys('cloud', 'delete the resource group $1 and everything in it'),
  'remove-azresource remove-azvm remove-azdisk remove-azwebapp remove-azakscluster remove-azkeyvault remove-azkeyvaultsecret remove-azstorageaccount remove-azstoragecontainer remove-azstorageblob remove-azsqlserver remove-azsqldatabase remove-azcosmosdbaccount':
    destroys('cloud', 'delete the Azure resource $1 and its data'),
  'remove-s3bucket remove-s3object remove-ec2instance remove-ec2volume remove-rdsdbinstance remove-ddbtable remove-cfnstack remove-lmfunction remove-secsecret':
    destroys('cloud', 'delete the AWS resource $1 and its data'),
  'publish-module publish-script publish-psresource': ({ site }) =>
    site.emit({
      kind: 'publish',
      domain: 'package',
      loss: 'publish to a PowerShell gallery, where a version cannot be taken back',
    }),
};
