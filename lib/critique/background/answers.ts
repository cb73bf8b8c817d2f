import { type Browser, browser } from 'wxt/browser';
import { answerPages, answerScreens } from '@/lib/browser/listen';
import { issueToken, redeemToken } from '@/lib/browser/tokens';
import { readSelection } from '@/lib/documents/background/read-selection';
import { paintedFindings, standingFindings } from '@/lib/model/critique/critique';
import { saveDraft } from '../store/draft';
import { keepFindingsFresh, refreshFindings, stateOf } from './refresh';
import { watchSettledTab } from './watch';

type Sender = Browser.runtime.MessageSender;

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
      return `${browser.runtime.getURL('/finding.html')}#${await issueToken('finding', finding)}`;
    },
    pageSettled: (_, { tab }) => tab?.id !== undefined && watchSettledTab(tab.id),
  });
  answerScreens({
    redeemFinding: (token) => redeemToken('finding', token),
    readerFindings: async (_, { tab }) => standingFindings((await stateOf(tab?.url)).critique),
    saveDraft,
    critiqueChanged: refreshFindings,
    readSelectionIn: async (tab) => (await readSelection({ tab, pressedAt: Date.now() })).quote ?? null,
  });
}
