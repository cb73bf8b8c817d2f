import type { Browser } from 'wxt/browser';
import { answerPages, answerScreens } from '@/lib/browser/listen';
import { soughtPassage } from '@/lib/browser/sought-passage';
import { recordChecks } from '@/lib/capture/store/drifts';
import { recordMove } from '@/lib/capture/store/moved-pages';
import { partWords } from '@/lib/capture/store/part-words';
import type { Capture } from '@/lib/model/capture';
import type { Highlight, PageCheck } from '@/lib/model/highlight';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { pageKey } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { commit } from '@/lib/store/commit';
import { frameOf } from './frame-captures';
import { refreshTab } from './refresh';

type Sender = Browser.runtime.MessageSender;

/** In characters. A login page can hold a shorter quote by chance. */
const SHORTEST_PROOF = 20;

async function ownHighlights(_: unknown, sender: Sender): Promise<Highlight[]> {
  const { captures = [] } = (await frameOf(sender)) ?? {};
  return captures.map(({ id, weight, anchor, text, correction }) => {
    if (!anchor?.exact) return { id, weight, anchor: { exact: text } };
    // An anchor of version 1 does not know its struck words and exponents, but its quote does.
    return {
      id,
      weight,
      anchor: anchor.version === 1 ? { ...anchor, marked: correction?.original.text ?? text } : anchor,
    };
  });
}

/** A redirect is remembered once a quote of the old address is found whole at the new one. */
async function noteMoves(moved: Capture[], here: string, checks: PageCheck[]): Promise<void> {
  const intact = new Set(checks.flatMap(({ captureId, state }) => (state === 'exact' ? captureId : [])));
  const proofs = moved.filter(({ id, anchor }) => intact.has(id) && (anchor?.exact.length ?? 0) >= SHORTEST_PROOF);
  for (const from of new Set(proofs.map((capture) => capture.pageKey))) await recordMove({ from, to: here });
}

async function reportChecks(checks: PageCheck[], sender: Sender): Promise<void> {
  const frame = await frameOf(sender);
  if (!frame) return;
  const { captures, hasDuplicate, pageUrl } = frame;
  const here = pageKey(await publisherUrl(pageUrl));
  const moved = captures.filter((capture) => capture.pageKey !== here && pageKey(capture.url) !== pageKey(pageUrl));
  await noteMoves(moved, here, checks);
  // A redirect may lead to a login or an abstract, which says nothing of the quotes that it lacks.
  const elsewhere = new Set(moved.map(({ id }) => id));
  // A quote with no anchor, as from a text field or a paste, may never have been in the page's text.
  const anchored = new Set(captures.filter(({ anchor }) => anchor?.exact).map(({ id }) => id));
  const believed = checks.flatMap((check): PageCheck[] => {
    const { captureId, state } = check;
    if (!anchored.has(captureId)) return [];
    if (state === 'changed') return [{ captureId, state, text: String(check.text).slice(0, MAX_QUOTE_LENGTH) }];
    return state === 'exact' || (state === 'missing' && !hasDuplicate && !elsewhere.has(captureId))
      ? [{ captureId, state }]
      : [];
  });
  await recordChecks(believed, now());
  const parted = checks.flatMap((check) =>
    check.state === 'exact' && check.parted && anchored.has(check.captureId)
      ? [[check.captureId, String(check.parted)] as const]
      : [],
  );
  if (parted.length > 0) await commit(partWords(new Map(parted)));
}

export function answerHighlights(): void {
  answerPages({ ownHighlights, reportChecks });
  answerScreens({
    async seekPassage(sought) {
      await soughtPassage.set(sought);
      await refreshTab(sought.tabId);
    },
  });
}
