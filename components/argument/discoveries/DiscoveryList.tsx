import type { JSX } from 'preact';
import { showExcerpt } from '@/components/cards/ExcerptDialog';
import { ExcerptRow } from '@/components/cards/ExcerptRow';
import { ModelText } from '@/components/cards/ModelText';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { tell } from '@/components/ui/Snackbar';
import { updateSuggestion } from '@/lib/argument/store/suggestion-rows';
import { acceptSuggestion } from '@/lib/argument/store/suggestions';
import { readAnswer } from '@/lib/ask/read-answer';
import type { Discovery } from '@/lib/model/suggestion';
import { excerptsOf } from '@/lib/search/store/evidence';

const VERDICTS = { genuine: 'Genuine', surface: 'Alike on the surface only', unrelated: 'Unrelated' };

async function dismiss(id: string): Promise<void> {
  await updateSuggestion(id, { isDismissed: true });
  tell({ text: 'Dismissed', action: { label: 'Undo', run: () => updateSuggestion(id, { isDismissed: false }) } });
}

function DiscoveryCard({ discovery }: { discovery: Discovery }): JSX.Element {
  const { id, from, to, judgement, stamp } = discovery;
  const { themes } = useActiveFiling();
  const excerpts = useQuery(() => excerptsOf([from, to]), [stamp]) ?? [];
  const [here, there] = [from, to].map(({ themeId }) => themes.find((theme) => theme.id === themeId)?.name);
  const isGenuine = judgement?.verdict === 'genuine';
  const [first, second] = excerpts.map((excerpt) => <ExcerptRow key={excerpt.id} excerpt={excerpt} />);
  return (
    <li class="discovery field" data-verdict={judgement?.verdict}>
      <p class="small quiet">{from.themeId === to.themeId ? `Within ${here}` : `Across ${here} and ${there}`}</p>
      {first}
      <p class="discovery-relation small">
        {isGenuine ? judgement.relationship : judgement ? VERDICTS[judgement.verdict] : 'related'}
      </p>
      {second}
      {judgement && (
        <ModelText
          blocks={readAnswer(judgement.reason, { excerpts }).blocks}
          onCite={(number) => showExcerpt(excerpts[number - 1])}
        />
      )}
      <div class="row">
        <span class="grow small quiet truncate">{judgement && `Judged by ${judgement.model}`}</span>
        <Button look="ghost" onClick={() => dismiss(id)}>
          Dismiss
        </Button>
        {(isGenuine || !judgement) && (
          <Button
            look={isGenuine ? 'primary' : undefined}
            onClick={() => perform(acceptSuggestion(discovery), 'Connected')}
          >
            {isGenuine ? 'Accept' : 'Connect'}
          </Button>
        )}
      </div>
    </li>
  );
}

export function DiscoveryList({ discoveries }: { discoveries: Discovery[] }): JSX.Element {
  const groups = {
    Suggested: discoveries.filter(({ judgement }) => judgement?.verdict === 'genuine'),
    Related: discoveries.filter(({ judgement }) => !judgement),
    'Looks related, but…': discoveries.filter(({ judgement }) => judgement && judgement.verdict !== 'genuine'),
  };
  const sections = Object.entries(groups).filter(([, held]) => held.length > 0);
  return (
    <>
      {sections.map(([title, held]) => (
        <section key={title} class="field" aria-label={title}>
          <h3>
            {title} <span class="quiet">{held.length}</span>
          </h3>
          <ul class="plain-list stack">
            {held.map((discovery) => (
              <Boundary key={discovery.id} name="This suggestion" as="li">
                <DiscoveryCard discovery={discovery} />
              </Boundary>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
