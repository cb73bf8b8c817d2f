import type { JSX } from 'preact';
import { requireService } from '@/lib/ai/saved-service';
import { recipientOf } from '@/lib/model/model-account';
import { modelSettings } from '@/lib/store/model-account';
import { chatFor } from '../ask/chat-state';
import { Advisory } from '../board/Advisory';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';

export function LibraryAdvisory(): JSX.Element {
  const { theme } = useDesk();
  const settings = useQuery(modelSettings, []);

  function discuss(plan: string, remarks: string): void {
    const { attachments, draft, level } = chatFor(theme.id);
    attachments.value = [
      // Its nodes can hold a model's words, so it verifies no quotation. Its captures do, where Ask finds them.
      { label: 'The plan', text: plan, modelWritten: true },
      { label: 'The advisory’s remarks', text: remarks, modelWritten: true },
    ];
    level.value = 'session';
    draft.value ||= 'How can I make this plan stronger?';
    location.hash = 'ask';
  }

  return (
    <Advisory service={settings ? requireService : undefined} onDiscuss={discuss}>
      {settings && <p class="quiet small">A review sends this board to {recipientOf(settings)}.</p>}
      {settings === null && (
        <p class="quiet">
          With <a href="/options.html">a model</a>, get a review of the plan’s coherence, method and thoroughness.
        </p>
      )}
    </Advisory>
  );
}
