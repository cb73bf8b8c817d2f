import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Setting } from '@/components/ui/Section';
import { modelsFor } from '@/lib/ai/ranking';
import { chooseForModels, storedRests } from '@/lib/ai/store/model-account';
import { type ModelSettings, type Rest, recipientOf } from '@/lib/model/model-account';
import { now } from '@/lib/model/time';
import { currentRevision } from '@/lib/store/change-feed';

function describe({ model, why, until }: Rest): string {
  if (!Number.isFinite(until)) return `${model} ${why}.`;
  return `${model} ${why}, and rests until ${new Date(until).toLocaleTimeString(undefined, { timeStyle: 'short' })}.`;
}

async function switchVerifying(isOn: boolean): Promise<void> {
  await chooseForModels({ verifiesSince: isOn ? { time: now(), revision: await currentRevision() } : undefined });
}

export function ModelPicker({ settings }: { settings: ModelSettings }): JSX.Element {
  const rests = (useQuery(storedRests.list, []) ?? []).filter(({ until }) => until > Date.now());
  const [forQuestions = 'none', forLightWork = 'none'] = (['question', 'light'] as const).map((work) =>
    modelsFor(work, settings).find((model) => !rests.some((rest) => rest.model === model)),
  );
  const [embeddingModel] = settings.embeddingModels;
  const recipient = recipientOf(settings);
  return (
    <>
      <Setting title="Model" about={`Now ${forQuestions} for questions, and ${forLightWork} for light work.`}>
        <select
          class="model-choice"
          value={settings.forcedModel ?? ''}
          onChange={({ currentTarget }) => chooseForModels({ forcedModel: currentTarget.value || undefined })}
        >
          <option value="">Auto</option>
          {settings.chatModels.map((model) => (
            <option key={model}>{model}</option>
          ))}
        </select>
      </Setting>
      {rests.length > 0 && (
        <ul class="plain-list quiet small" aria-label="Resting models">
          {rests.map((rest) => (
            <li key={rest.model}>{describe(rest)}</li>
          ))}
        </ul>
      )}
      <Setting
        title="Search by meaning (embeddings)"
        about={
          embeddingModel
            ? `Sends every quote and passage in the scope that you ask about to ${recipient} once, for ${embeddingModel}. Computing connections sends region images too.`
            : `${recipient} offers no embedding model, so passages are found by keywords.`
        }
      >
        <input
          type="checkbox"
          disabled={!embeddingModel}
          checked={settings.embeds === true}
          onChange={({ currentTarget }) => chooseForModels({ embeds: currentTarget.checked })}
        />
      </Setting>
      <Setting
        title="Answer from whole texts"
        about={`With each question, sends ${recipient} the passages that fit it best from the pages and PDFs that ARGUS keeps. A kept page can be private, such as mail.`}
      >
        <input
          type="checkbox"
          checked={settings.sendsTexts === true}
          onChange={({ currentTarget }) => chooseForModels({ sendsTexts: currentTarget.checked })}
        />
      </Setting>
      <Setting
        title="Verify links for each new source"
        about={`Sends a new source’s closest pairs of texts to ${recipient}. It runs while the panel or the workspace is open, and waits otherwise.`}
      >
        <input
          type="checkbox"
          checked={!!settings.verifiesSince}
          onChange={({ currentTarget }) => switchVerifying(currentTarget.checked)}
        />
      </Setting>
    </>
  );
}
