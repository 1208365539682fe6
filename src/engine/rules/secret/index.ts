import type { Rule } from '../../model/rule.ts';
import { literal, mask, print } from './conversation.ts';
import { agentCommand, guardCommand } from './guard-commands.ts';
import { agentConfig, disarm, guardFiles } from './guard-files.ts';
import { monitored } from './monitor.ts';
import { send, sendValue } from './network.ts';
import { staging } from './staging.ts';
import { intoGit, maskWritten } from './writing.ts';

export const secretRules: readonly Rule[] = [
  intoGit,
  staging,
  print,
  literal,
  mask,
  monitored,
  maskWritten,
  send,
  sendValue,
  guardFiles,
  guardCommand,
  disarm,
  agentConfig,
  agentCommand,
];
