import type { JSX } from 'preact';
import { AI } from '@/components/ai/feature';
import { ARGUMENT } from '@/components/argument/feature';
import { ASK } from '@/components/ask/feature';
import { ASSISTANTS } from '@/components/assistants/feature';
import { CAPTURE } from '@/components/capture/feature';
import { CRITIQUE } from '@/components/critique/feature';
import { DOCUMENTS } from '@/components/documents/feature';
import { EXCHANGE } from '@/components/exchange/feature';
import { FILING } from '@/components/filing/feature';
import type { Feature, FeatureCommands } from '@/components/library/feature';
import { SOURCES } from '@/components/sources/feature';
import { SYNC } from '@/components/sync/feature';
import { Boundary } from '@/components/ui/Boundary';

/** The one list of features. The palette lists their commands in this order. */
const FEATURES: Feature[] = [
  CRITIQUE,
  ASK,
  EXCHANGE,
  DOCUMENTS,
  SYNC,
  FILING,
  ARGUMENT,
  CAPTURE,
  SOURCES,
  AI,
  ASSISTANTS,
];

function offered<Offer extends { order: number }>(offersOf: (feature: Feature) => Offer[] | undefined): Offer[] {
  return FEATURES.flatMap((feature) => offersOf(feature) ?? []).sort((a, b) => a.order - b.order);
}

export const PANEL_TABS = offered(({ tabs }) => tabs);
export const VIEWS = offered(({ views }) => views);
export const FEATURE_SECTIONS = offered(({ sections }) => sections);
const NOTICES = offered(({ notices }) => notices);

/** By then the view that was asked for has been drawn. */
const FETCH_AHEAD_AFTER_MS = 500;

export function fetchViewsAhead(): void {
  for (const { Screen, isFetchedAhead } of VIEWS)
    if (isFetchedAhead) setTimeout(() => requestIdleCallback(() => Screen.fetchCode?.()), FETCH_AHEAD_AFTER_MS);
}

export function loadFeatureCommands(): Promise<FeatureCommands[]> {
  return Promise.all(FEATURES.flatMap((feature) => feature.loadCommands?.() ?? []));
}

export function Notices({ inPanel }: { inPanel?: boolean }): JSX.Element {
  return (
    <>
      {NOTICES.filter(({ onlyInPanel }) => inPanel || !onlyInPanel).map(({ id, Notice }) => (
        <Boundary key={id} name="A notice">
          <Notice />
        </Boundary>
      ))}
    </>
  );
}
