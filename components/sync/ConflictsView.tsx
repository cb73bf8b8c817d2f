import { useSignal } from '@preact/signals';
import { GitCompareArrows } from 'lucide-preact';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { handFocusOn } from '@/components/ui/hand-focus-on';
import { Time } from '@/components/ui/Time';
import { WithMarks } from '@/components/ui/WithMarks';
import { type Conflict, countConflicts, listConflicts, resolveConflict } from '@/lib/sync/store/conflicts';
import { wordsNotIn } from '@/lib/text/matching/word-difference';
import './sync.css';

const PAGE = 50;

function Entry({ conflict }: { conflict: Conflict }): JSX.Element {
  const { what, about, shown, versions, remark } = conflict;
  const isNotice = versions.length === 0;
  const showsBoth = !isNotice && !versions.some(({ text }) => text === shown);
  const isAboutItself = about === shown || versions.some(({ text }) => text && about.startsWith(text.slice(0, 40)));

  function resolve(choice: number | 'shown'): Promise<void> {
    handFocusOn('.conflict');
    return perform(resolveConflict(conflict, choice), isNotice ? undefined : 'Conflict resolved');
  }

  return (
    <li class="conflict stack">
      <header class="field">
        <h2>{what}</h2>
        {about && (isNotice || !isAboutItself) && (
          <p class="quiet" dir="auto">
            {about}
          </p>
        )}
      </header>
      {remark && <p>{remark}</p>}
      {!isNotice && (
        <div class="conflict-versions">
          {versions.map(({ text, at, computer }, index) => (
            <div key={index} class="conflict-version stack">
              <p class="quiet small">
                <bdi>{computer ?? (at ? 'Another copy' : 'An earlier copy')}</bdi>
                {at && (
                  <>
                    {' '}
                    · <Time time={at} />
                  </>
                )}
                {text === shown && ' · shown now'}
              </p>
              <p class={text ? 'reading grow' : 'quiet grow'} dir="auto">
                {text ? (
                  <WithMarks text={text} marks={wordsNotIn(text, versions[index === 0 ? 1 : 0]?.text ?? '')} />
                ) : (
                  'Empty'
                )}
              </p>
              <div>
                <Button onClick={() => resolve(index)}>Keep this one</Button>
              </div>
            </div>
          ))}
        </div>
      )}
      {showsBoth && (
        <div class="conflict-version stack">
          <p class="quiet small">Both together · shown now</p>
          <p class="reading" dir="auto">
            {shown}
          </p>
          <div>
            <Button onClick={() => resolve('shown')}>Keep both</Button>
          </div>
        </div>
      )}
      {isNotice && (
        <div>
          <Button onClick={() => resolve('shown')}>Understood</Button>
        </div>
      )}
    </li>
  );
}

export function ConflictsView(): JSX.Element {
  const limit = useSignal(PAGE);
  const conflicts = useQuery(() => listConflicts(limit.value), [limit.value]);
  const count = useQuery(countConflicts, []) ?? 0;
  return (
    <div class="column">
      <header class="field">
        <h1>Conflicts</h1>
        {count > 0 && (
          <p class="quiet">
            These were changed in two places. Both versions are kept until you choose, and your choice reaches every
            computer.
          </p>
        )}
      </header>
      {conflicts?.length === 0 && (
        <EmptyState icon={GitCompareArrows} title="No conflicts">
          <p>When sync or a restore brings two versions of one thing that cannot be joined, both wait here.</p>
        </EmptyState>
      )}
      <ul class="plain-list stack" aria-label="Conflicts">
        {conflicts?.map((conflict) => (
          <Boundary key={`${conflict.table}/${conflict.id}/${conflict.unit}`} name="This conflict" as="li">
            <Entry conflict={conflict} />
          </Boundary>
        ))}
      </ul>
      {count > limit.value && <Button onClick={() => (limit.value += PAGE)}>Show more</Button>}
    </div>
  );
}
