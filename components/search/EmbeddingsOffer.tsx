import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { chooseForModels } from '@/lib/ai/store/model-account';
import { embeddingModelOf, type ModelSettings, recipientOf } from '@/lib/model/model-account';

export const awaitsEmbeddingChoice = (settings: ModelSettings): boolean =>
  settings.embeds === undefined && !!embeddingModelOf({ ...settings, embeds: true });

/** Asked once, of a user whose key can embed. Until the answer is yes, nothing is embedded. */
export function EmbeddingsOffer({ settings }: { settings?: ModelSettings | null }): JSX.Element | null {
  if (!settings || !awaitsEmbeddingChoice(settings)) return null;
  return (
    <section class="banner stack" aria-label="Search by meaning">
      <p>
        <strong>Search by meaning too?</strong> This sends every quote and passage in the scope that you ask about to{' '}
        {recipientOf(settings)}, once. Computing connections sends region images too. Private notes are never sent.
      </p>
      <div class="row wrap">
        <Button look="primary" onClick={() => chooseForModels({ embeds: true })}>
          Search by meaning
        </Button>
        <Button onClick={() => chooseForModels({ embeds: false })}>Keywords only</Button>
      </div>
    </section>
  );
}
