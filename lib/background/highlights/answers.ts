import type { Browser } from 'wxt/browser';
import { panelIntent } from '@/lib/browser/panel-intent';
import { isPanelOpen } from '@/lib/browser/side-panel';
import { soughtPassage } from '@/lib/browser/sought-passage';
import type { Highlight, PageCheck } from '@/lib/model/highlight';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { pageKey } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { WEIGHT_WORDS, type Weight } from '@/lib/model/weight';
import { recordChecks } from '@/lib/store/drifts';
import { movedTo, recordMove } from '@/lib/store/moved-pages';
import { publisherUrl } from '@/lib/store/queries/proxies';
import { toast } from '../announce';
import { answerPages, answerScreens } from '../listen';
import { type FrameCaptures, frameOf } from './frame-captures';
import { refreshTab } from './refresh';

type Sender = Browser.runtime.MessageSender;

const OFFER_MS = 4000;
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

/** The page keys whose quotes this page may speak of. One that redirected here counts once a quote of it is found whole. */
async function pagesShown({ captures, pageUrl }: FrameCaptures, checks: PageCheck[]): Promise<Set<string>> {
  const here = pageKey(await publisherUrl(pageUrl));
  const shown = new Set([here, ...(await movedTo(here))]);
  const intact = new Set(checks.flatMap(({ captureId, state }) => (state === 'exact' ? captureId : [])));
  for (const { id, pageKey: from, url, anchor } of captures) {
    if (pageKey(url) === pageKey(pageUrl)) shown.add(from);
    if (shown.has(from) || !intact.has(id) || (anchor?.exact.length ?? 0) < SHORTEST_PROOF) continue;
    shown.add(from);
    await recordMove({ from, to: here });
  }
  return shown;
}

async function reportChecks(checks: PageCheck[], sender: Sender): Promise<void> {
  const frame = await frameOf(sender);
  if (!frame) return;
  const { captures, hasTwin } = frame;
  const shown = await pagesShown(frame, checks);
  // A quote with no anchor, as from a text field or a paste, may never have been in the page's text.
  const anchored = new Set(
    captures.filter((capture) => capture.anchor?.exact && shown.has(capture.pageKey)).map(({ id }) => id),
  );
  const believed = checks.flatMap((check): PageCheck[] => {
    const { captureId, state } = check;
    if (!anchored.has(captureId)) return [];
    if (state === 'changed') return [{ captureId, state, text: String(check.text).slice(0, MAX_QUOTE_LENGTH) }];
    return state === 'exact' || (state === 'missing' && !hasTwin) ? [{ captureId, state }] : [];
  });
  await recordChecks(believed, now());
}

/** Opening the panel would take the focus and reflow the page, so a closed one is only offered. */
export async function offerCard(captureId: string, weight: Weight, tabId: number | undefined): Promise<void> {
  if (tabId === undefined) return;
  const intent = { show: 'capture', captureId } as const;
  if (await isPanelOpen()) return panelIntent.set(intent);
  const offer = { label: 'Show its card', intent };
  await toast(tabId, { title: `Captured as ${WEIGHT_WORDS[weight]}`, weight, offer, durationMs: OFFER_MS });
}

async function highlightClicked(captureId: string, sender: Sender): Promise<void> {
  const weight = (await frameOf(sender))?.captures.find(({ id }) => id === captureId)?.weight;
  if (weight) await offerCard(captureId, weight, sender.tab?.id);
}

export function answerHighlights(): void {
  answerPages({ ownHighlights, reportChecks, highlightClicked });
  answerScreens({
    async seekPassage(sought) {
      await soughtPassage.set(sought);
      await refreshTab(sought.tabId);
    },
  });
}
