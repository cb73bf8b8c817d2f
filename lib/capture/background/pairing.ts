import { PAIRING_WINDOW_MS } from '@/lib/protocol/pad';
import type { Press, Trigger } from './press';

/** A click is never a second report of a key. */
const UNPAIRED: Trigger[] = ['menu', 'button', 'bar'];

/** A busy page can report a press long after the host did. */
const PRESSES_REMEMBERED = 256;

/**
 * One press can be reported by the host, the page and a browser command. Reports from different triggers pair off
 * one to one by the time of the press, and share the result of the first. Two from one trigger are two presses.
 */
export function createPairing<Result>(): (press: Press, run: () => Result) => Result {
  const recent: { first: Press; triggers: Set<Trigger>; result: Result }[] = [];

  return (press, run) => {
    if (UNPAIRED.includes(press.trigger)) return run();
    const distance = ({ first }: { first: Press }): number => Math.abs(first.pressedAt - press.pressedAt);
    const [duplicate] = recent
      .filter(({ first, triggers }) => first.action === press.action && !triggers.has(press.trigger))
      .sort((a, b) => distance(a) - distance(b));
    if (duplicate && distance(duplicate) <= PAIRING_WINDOW_MS) {
      duplicate.triggers.add(press.trigger);
      return duplicate.result;
    }
    const result = run();
    recent.push({ first: press, triggers: new Set([press.trigger]), result });
    if (recent.length > PRESSES_REMEMBERED) recent.shift();
    return result;
  };
}
