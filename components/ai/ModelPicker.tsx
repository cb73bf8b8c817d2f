import type { JSX } from 'preact';
import { useQuery } from '@/components/library/use-query';
import { Setting } from '@/components/ui/Section';
import { modelsFor } from '@/lib/ai/ranking';
import { chooseForModels, forceModel, storedRests } from '@/lib/ai/store/model-account';
import {
  embeddingModelOf,
  factsOf,
  type ModelSettings,
  type Rest,
  recipientOf,
  serviceName,
} from '@/lib/model/model-account';
import { now } from '@/lib/model/time';
import { currentRevision } from '@/lib/store/change-feed';

function describe({ model, why, said, until }: Rest): string {
  const time = Number.isFinite(until) && new Date(until).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return `${model} ${why}${time ? `, and rests until ${time}` : ''}.${said ? ` The service said: ${said}` : ''}`;
}

async function switchVerifying(isOn: boolean): Promise<void> {
  await chooseForModels({ verifiesSince: isOn ? { time: now(), revision: await currentRevision() } : undefined });
}

export function ModelPicker({ settings }: { settings: ModelSettings }): JSX.Element {
  const rests = (useQuery(storedRests.list, []) ?? []).filter(({ until }) => until > Date.now());
  const [forQuestions = 'none', forLightWork = 'none'] = (['question', 'light'] as const).map((work) =>
    modelsFor(work, settings).find((model) => !rests.some((rest) => rest.model === model)),
  );
  const embeddingModel = embeddingModelOf({ ...settings, embeds: true });
  const hostOf = (model = ''): string | undefined => factsOf(settings, model).remoteHost;
  const recipient = recipientOf(settings);
  return (
    <>
      <Setting title="Model" about={`Now ${forQuestions} for questions, and ${forLightWork} for light work.`}>
        <select
          class="model-choice"
          value={settings.forcedModel ?? ''}
          onChange={({ currentTarget }) => forceModel(currentTarget.value || undefined)}
        >
          <option value="">Auto</option>
          {settings.chatModels.map((model) => (
            <option key={model} value={model}>
              {hostOf(model) ? `${model} (remote: ${hostOf(model)})` : model}
            </option>
          ))}
        </select>
      </Setting>
      {hostOf(settings.forcedModel) && (
        <p class="banner">
          {settings.forcedModel} is a remote model. What ARGUS sends to it leaves this computer, for {recipient}.
        </p>
      )}
      {rests.length > 0 && (
        <ul class="plain-list quiet small" aria-label="Resting models">
          {rests.map((rest) => (
            <li key={rest.model}>{describe(rest)}</li>
          ))}
        </ul>
      )}
      <Setting
        title="Search by meaning"
        about={
          embeddingModel
            ? `Sends every quote and passage in the scope that you ask about to ${serviceName(settings)} once, for ${embeddingModel}. Computing connections sends region images to ${recipient}.`
            : `${serviceName(settings)} offers no model for this, so passages are found by keywords.`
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
