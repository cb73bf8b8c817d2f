import { ACTION_LABELS, buttonOf, isPadAction, PAD_ACTIONS } from '@/lib/protocol/pad';
import { Refusal } from '@/lib/text/refusal';
import { askHost } from '../running/control';
import { hostRecords } from '../running/running-hosts';
import { HOME } from '../system/home';
import { defineCommand } from './command';

export const press = defineCommand({
  usage: 'ACTION',
  summary: 'Press a pad button in the browser profile that was focused last',
  details: PAD_ACTIONS.map(
    (action) => `  ${buttonOf(action) ?? ' '}  ${action.padEnd(16)}${ACTION_LABELS[action]}`,
  ).join('\n'),
  options: {},
  takesWords: true,
  async run(_, words) {
    const word = words.join(' ').toLowerCase().replaceAll('-', '_');
    const action = /^[1-9]$/.test(word) ? PAD_ACTIONS[Number(word) - 1] : word;
    if (!isPadAction(action)) {
      const fault = word ? `"${words.join(' ')}" is not an action` : 'Name an action';
      throw new Refusal(`${fault}. Choose from: ${PAD_ACTIONS.join(', ')}`);
    }
    // The press happened when the command was started, not when Node had loaded it.
    const request = { action, trigger: 'command-line', pressedAt: Math.round(performance.timeOrigin) } as const;
    for (const record of hostRecords().filter(({ closing }) => !closing)) {
      const outcome = await askHost(record, (host) => host.call('press', request));
      if (!outcome) continue;
      if (!outcome.ok) throw new Refusal(outcome.message);
      console.log(outcome.message || ACTION_LABELS[action]);
      return;
    }
    throw new Refusal(`No browser with ARGUS is running for ${HOME.root}. Open it, or run "argus doctor"`);
  },
});
