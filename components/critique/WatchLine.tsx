import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { usedToday, watchedSites, watchLimit, watchProblem, watchUse } from '@/lib/critique/browser/watch-settings';
import { pageKey, siteOf } from '@/lib/model/page-key';

const MAX_LIMIT = 1000;

export function WatchLine({ url }: { url: string }): JSX.Element | null {
  const [sites, limit, use, problem] = [
    useStored(watchedSites),
    useStored(watchLimit),
    useStored(watchUse),
    useStored(watchProblem),
  ];
  const site = siteOf(url);
  if (!site || !sites) return null;
  const isOn = sites.includes(site);
  return (
    <div class="watch-line small">
      <label class="row" title="Sends each finished answer or new page of this site to your model, without asking">
        <input
          type="checkbox"
          checked={isOn}
          onChange={() => watchedSites.set(isOn ? sites.filter((each) => each !== site) : [...sites, site])}
        />
        <span class="truncate">Watch {site}</span>
      </label>
      {isOn && (
        <label class="row quiet">
          {usedToday(use)} of
          <input
            type="number"
            aria-label="Checks a day"
            required
            min={0}
            max={MAX_LIMIT}
            value={limit}
            onChange={({ currentTarget }) =>
              currentTarget.reportValidity() && watchLimit.set(currentTarget.valueAsNumber)
            }
          />
          today
        </label>
      )}
      {isOn && problem?.pageKey === pageKey(url) && <p class="problem">Watch passed this over. {problem.message}</p>}
    </div>
  );
}
