import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { useQuery } from '@/components/library/use-query';
import { modelSettings } from '@/lib/ai/store/model-account';
import type { ImportChoices } from '@/lib/exchange/import-preview';
import type { ImportJob } from '@/lib/exchange/jobs/import-job';
import type { Filing } from '@/lib/model/filing';
import { recipientOf } from '@/lib/model/model-account';

const TEXT_WAYS: [as: ImportChoices['textAs'], label: string, hint: string][] = [
  ['chunks', 'Chunks', 'The file’s own words, to search and cite'],
  ['summary', 'Summary', 'Written by a model, and never quoted'],
  ['both', 'Both', ''],
];

const DESTINATIONS = [
  ['session', 'Session files'],
  ['highlights', 'Highlights'],
] as const;

interface Props {
  job: ImportJob;
  filing: Pick<Filing, 'session' | 'themes'>;
}

function TextOptions({ job, filing }: Props): JSX.Element {
  const models = useQuery(modelSettings, []);
  const { themeId, textAs } = job.choices.value;
  return (
    <>
      <label class="field">
        Text goes into the theme
        <select value={themeId} onChange={({ currentTarget }) => job.choose({ themeId: currentTarget.value })}>
          <NamedOptions rows={filing.themes} />
        </select>
      </label>
      <fieldset class="field" aria-label="Import text as">
        {TEXT_WAYS.map(([way, label, hint]) => (
          <label key={way} class="row import-way">
            <input
              type="radio"
              name="as"
              checked={textAs === way}
              disabled={way !== 'chunks' && !models}
              onChange={() => job.choose({ textAs: way })}
            />
            {label} <span class="quiet small">{hint}</span>
          </label>
        ))}
      </fieldset>
      <p class="quiet small">
        {models && textAs !== 'chunks'
          ? `The whole text of each file is sent to ${recipientOf(models)}.`
          : `The text is extracted on this computer.${models ? '' : ' For a summary, add a model in Settings.'}`}
      </p>
    </>
  );
}

/** Only the choices that bear on some file. */
export function ImportOptions({ job, filing }: Props): JSX.Element {
  const { take, asNewSession } = job.choices.value;
  const asked = new Set([...job.previews.value.values()].flatMap(({ asks }) => asks));
  return (
    <>
      {asked.has('take') && (
        <label class="field">
          From a document with highlights, or an attached one, take
          <select
            value={take}
            onChange={({ currentTarget }) => job.choose({ take: currentTarget.value as typeof take })}
          >
            <option value="both">Its highlights and its text</option>
            <option value="highlights">Only its highlights</option>
            <option value="text">Only its text</option>
          </select>
        </label>
      )}
      {DESTINATIONS.filter(([holds]) => asked.has(holds)).map(([holds, label]) => (
        <label key={holds} class="field">
          {label}
          <select
            value={asNewSession[holds] ? 'new' : 'merge'}
            onChange={({ currentTarget }) =>
              job.choose({ asNewSession: { ...asNewSession, [holds]: currentTarget.value === 'new' } })
            }
          >
            <option value="merge">Merge into “{filing.session.name}”</option>
            <option value="new">As a new session</option>
          </select>
        </label>
      ))}
      {asked.has('text') && <TextOptions job={job} filing={filing} />}
    </>
  );
}
