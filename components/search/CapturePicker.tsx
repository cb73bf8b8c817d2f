import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Marked } from '@/components/cards/Marked';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { useTitleOf } from '@/components/cards/SourceLine';
import { WeightMark } from '@/components/cards/WeightLabel';
import { type Choice, ChoiceBox } from '@/components/ui/ChoiceBox';
import type { Capture } from '@/lib/model/capture';
import { startSearch } from '@/lib/search/jobs/search-client';
import { excerpt } from '@/lib/text/excerpt';
import { around, findMatches } from '@/lib/text/search/matches';
import { MAX_QUERY_LENGTH, parseQuery } from '@/lib/text/search/query';
import { useListed } from './use-captures';

const NO_FILTER = {};
const LIMIT = 30;

interface Props {
  label: string;
  sessionId: string;
  /** Has typing search every session. */
  everywhere?: boolean;
  exceptId?: string;
  /** What to offer above the captures, for the text typed so far. */
  otherChoices?(text: string): Choice[];
  onPick(capture: Capture): void;
  onExpand?(capture: Capture): void;
  /** Keeps what is typed while the picker is away. */
  typed?: Signal<string>;
}

function CaptureLine({ capture, clauses }: { capture: Capture; clauses: ReturnType<typeof parseQuery> }): JSX.Element {
  const [match] = findMatches(capture.text, clauses);
  const title = useTitleOf(capture);
  return (
    <>
      <WeightMark weight={capture.weight} />
      <span class="grow" dir="auto">
        <QuoteWords
          capture={capture}
          text={match ? around(capture.text, match) : excerpt(capture.text, 120)}
          clauses={clauses}
        />
        <span class="small quiet truncate">
          <Marked text={title} clauses={clauses} />
        </span>
      </span>
    </>
  );
}

/** A search box over a session's captures, with a list to choose one from. Before any typing it lists the newest. */
export function CapturePicker(props: Props): JSX.Element {
  const { label, sessionId, everywhere, exceptId, otherChoices, onPick, onExpand, typed } = props;
  const ownText = useSignal('');
  const text = typed ?? ownText;
  const listed = useListed(
    { text: text.value, sessionId: everywhere ? undefined : sessionId, filter: NO_FILTER, limit: LIMIT },
    sessionId,
  );
  const captures = listed?.captures.filter(({ id }) => id !== exceptId) ?? [];
  const clauses = useMemo(() => parseQuery(listed?.answer?.text ?? ''), [listed]);
  const choices: Choice[] = [
    ...(otherChoices?.(text.value) ?? []),
    ...captures.map((capture) => ({
      key: capture.id,
      content: <CaptureLine capture={capture} clauses={clauses} />,
      pick: () => onPick(capture),
      expand: onExpand && (() => onExpand(capture)),
    })),
  ];
  return (
    <>
      <ChoiceBox
        {...{ label, text, choices }}
        listLabel="Captures"
        maxLength={MAX_QUERY_LENGTH}
        onFocus={startSearch}
      />
      {listed && choices.length === 0 && listed.answer?.isComplete !== false && (
        <p class="quiet" role="status">
          {listed.answer
            ? `Nothing ${everywhere ? 'in the library' : 'in this session'} has those words.`
            : 'This session has no other capture yet.'}
        </p>
      )}
    </>
  );
}
