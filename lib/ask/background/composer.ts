import { browser } from 'wxt/browser';
import { editorTakesKey } from '@/lib/browser/editor-keys';
import { askFrame, withinTime } from '@/lib/browser/frames';
import { answerScreens } from '@/lib/browser/listen';
import { sendMessage } from '@/lib/browser/messages';
import { type Pointing, pointingOf } from '@/lib/browser/pointing';
import { isComposerUrl, readingTab, type Tab, toTab } from '@/lib/browser/tabs';
import { issueToken, redeemToken } from '@/lib/browser/tokens';
import { holdSelection, report } from '@/lib/capture/background/hold';
import { startRegion } from '@/lib/capture/background/region';
import { refuseIfOff } from '@/lib/documents/background/read-selection';
import { Refusal } from '@/lib/text/refusal';

const HOST_SCRIPT = '/composer-host.js';

/** A page gives no sign that it has refused a frame, as a sandboxed one does. */
const FRAME_PATIENCE_MS = 5000;

const composerUrl = (token: string): string => `${browser.runtime.getURL('/composer.html')}#${token}`;

async function tabOf(tabId: number): Promise<Tab> {
  const tab = toTab(await browser.tabs.get(tabId).catch(() => undefined));
  if (!tab) throw new Refusal('The tab that this was opened for is closed.');
  return tab;
}

/** For a page that cannot hold the composer. */
async function openInWindow(tabId: number): Promise<void> {
  const earlier = (await browser.tabs.query({})).filter(({ url }) => isComposerUrl(url));
  const url = composerUrl(await issueToken('composer', { tabId }));
  await browser.windows.create({ url, type: 'popup', width: 580, height: 480, focused: true });
  await browser.tabs.remove(earlier.flatMap(({ id }) => id ?? []));
}

/** Answers whether the composer came. Firefox gives an extension's frame on a site neither its storage nor its tabs. */
async function openOnPage(tabId: number): Promise<boolean> {
  if (import.meta.env.FIREFOX) return false;
  const top = { tabId, frameId: 0 };
  const token = await issueToken('composer', { tabId });
  const shown = await askFrame(top, [HOST_SCRIPT], () => sendMessage('showComposer', composerUrl(token), top)).catch(
    () => undefined,
  );
  if (shown && !shown.wasThere) await new Promise((resolve) => setTimeout(resolve, FRAME_PATIENCE_MS));
  const isUnspent = !!(await redeemToken('composer', token));
  return !!shown?.wasThere || !isUnspent;
}

async function openComposer(where: Omit<Pointing, 'pressedAt'>): Promise<undefined> {
  const tab = where.tab ?? (await readingTab());
  if (!tab || isComposerUrl(tab.url)) return;
  await refuseIfOff(tab);
  // First, since a field's selection is lost with its focus. A failure is told, and the composer opens all the same.
  await report(
    tab,
    holdSelection({ ...where, tab }).then(() => undefined),
  );
  if (!(await openOnPage(tab.id))) await openInWindow(tab.id);
}

async function awaitSelections({ tabId, isAwaited }: { tabId: number; isAwaited: boolean }): Promise<void> {
  const target = { tabId, allFrames: true };
  // The reader needs no script, and may be where none is allowed.
  const injecting =
    isAwaited && browser.scripting.executeScript({ target, files: [HOST_SCRIPT], injectImmediately: true });
  await withinTime(Promise.resolve(injecting), 2000).catch(() => undefined);
  await sendMessage('awaitSelection', isAwaited, tabId).catch(() => {
    if (isAwaited)
      throw new Refusal('The browser lets no extension read this page. Paste the passage into your question.');
  });
}

export function createComposerMenu(): void {
  browser.contextMenus.create({ id: 'open_composer', title: 'Ask about selection…', contexts: ['selection'] });
}

export function answerComposers(): void {
  answerScreens({
    openComposer: () => void report(undefined, openComposer({})),
    redeemComposer: (token) => redeemToken('composer', token),
    openComposerWindow: openInWindow,
    awaitSelections,
    attachRegion: async (tabId) => startRegion(await tabOf(tabId), { isForComposer: true }),
    async attachSelection(tabId) {
      const { isNew, quote, problem } = await holdSelection({ tab: await tabOf(tabId) });
      return { isNew, hasSelection: !!quote, problem };
    },
  });

  browser.commands.onCommand.addListener(async (command, tab) => {
    if (command !== 'open_composer' || (await editorTakesKey(command, tab?.id))) return;
    await report(toTab(tab), openComposer({ tab: toTab(tab) }));
  });
  browser.contextMenus.onClicked.addListener((click, tab) => {
    if (click.menuItemId === 'open_composer') void report(toTab(tab), openComposer(pointingOf(click, tab)));
  });
}
