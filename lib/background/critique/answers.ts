import { type Browser, browser } from 'wxt/browser';
import { storedValue } from '@/lib/browser/stored-value';
import { type Finding, paintedFindings, standingFindings } from '@/lib/model/critique/critique';
import { randomPart } from '@/lib/model/ids';
import { answerPages, answerScreens } from '../listen';
import { readSelection } from '../read-selection';
import { keepFindingsFresh, refreshFindings, stateOf } from './refresh';
import { watchSettledTab } from './watch';

type Sender = Browser.runtime.MessageSender;

/** Any site can embed the tooltip's page, so that page gets a note only for this token, and only once. */
const offered = storedValue<{ token: string; finding: Finding } | null>('session', 'offeredFinding', null);

/** A frame is another site, and learns nothing of the page around it. */
const pageOf = ({ frameId, tab }: Sender): string | undefined => (frameId === 0 ? tab?.url : undefined);

export function answerCritiques(): void {
  keepFindingsFresh();
  answerPages({
    async ownFindings(_, sender) {
      const { critique, isWatched } = await stateOf(pageOf(sender));
      return { findings: paintedFindings(critique), isWatched };
    },
    async offerFinding(id, sender) {
      const finding = standingFindings((await stateOf(pageOf(sender))).critique).find((each) => each.id === id);
      if (!finding) return null;
      const token = randomPart(24);
      await offered.set({ token, finding });
      return `${browser.runtime.getURL('/finding.html')}#${token}`;
    },
    pageSettled: (_, { tab }) => tab?.id !== undefined && watchSettledTab(tab.id),
  });
  answerScreens({
    async redeemFinding(token) {
      const shown = await offered.get();
      if (shown?.token !== token) return null;
      await offered.set(null);
      return shown.finding;
    },
    pdfFindings: async (_, { tab }) => standingFindings((await stateOf(tab?.url)).critique),
    critiqueChanged: refreshFindings,
    readSelectionIn: async (tab) => (await readSelection({ tab, pressedAt: Date.now() })).quote ?? null,
  });
}
