import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { chooseForModels } from '@/lib/ai/store/model-account';
import { type ModelSettings, recipientOf } from '@/lib/model/model-account';
import { hasKeptTexts } from '@/lib/search/store/stored-texts';

/** Asked once for each account. Until the answer is yes, no word of a kept text is sent. */
export function TextsOffer({ settings }: { settings?: ModelSettings | null }): JSX.Element | null {
  const hasTexts = useQuery(hasKeptTexts, []);
  if (!settings || settings.sendsTexts !== undefined || !hasTexts) return null;
  return (
    <section class="banner stack" aria-label="Whole texts">
      <p>
        <strong>Answer from whole texts too?</strong> With each question, this sends {recipientOf(settings)} the
        passages that fit it best from the pages and PDFs that ARGUS keeps. A kept page can be private, such as mail.
      </p>
      <div class="row wrap">
        <Button onClick={() => chooseForModels({ sendsTexts: true })}>Use whole texts</Button>
        <Button onClick={() => chooseForModels({ sendsTexts: false })}>Only what I saved</Button>
      </div>
    </section>
  );
}
