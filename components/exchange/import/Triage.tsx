import { ArrowLeft, ArrowRight, Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useTitleOf } from '@/components/cards/SourceLine';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { RATINGS, useWeightKeys } from '@/components/library/use-weight-keys';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { effectiveConfig } from '@/lib/browser/settings';
import { pagesOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import { WEIGHT_MEANINGS } from '@/lib/model/weight';
import { privateNotesOn } from '@/lib/store/queries/notes';
import { chordCaps } from '@/lib/text/chord';
import { counted } from '@/lib/text/excerpt';
import { useTriage } from './use-triage';
import './import.css';

function Shown({ capture }: { capture: Capture }): JSX.Element {
  const notes = useQuery(() => privateNotesOn({ captureId: capture.id }), [capture.id]);
  const title = useTitleOf(capture);
  return (
    <figure class="triage-quote stack">
      <blockquote dir="auto" class="reading">
        <WithFormulas text={capture.text || 'An image'} of={capture} />
      </blockquote>
      <figcaption class="quiet small">
        {[capture.modelWritten && 'Written by a model', title, pagesOf(capture)].filter(Boolean).join(' · ')}
      </figcaption>
      {notes?.map(({ id, text }) => (
        <p key={id} class="triage-note row small">
          <Lock role="img" aria-label="Private note" />
          <span dir="auto">{text}</span>
        </p>
      ))}
    </figure>
  );
}

/** While it is open, the pad's three weight keys rate the capture that it shows. */
function Triage(): JSX.Element {
  const { captures, index, rate, step } = useTriage(useActiveFiling().session.id);
  const keybinds = useStored(effectiveConfig)?.keybinds;
  const capture = captures?.[index];
  useWeightKeys(!!capture, rate);

  useLayoutEffect(() => {
    function onKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
      if (ctrlKey || metaKey || altKey) return;
      if (key === 'ArrowRight' || key === 'ArrowLeft') step(key === 'ArrowRight' ? 1 : -1);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const left = captures?.filter(({ weight }) => weight === 'neutral').length;
  return (
    <Dialog title="Weigh highlights" closeLabel="Done" wide>
      <div class="row quiet small" role="status">
        {capture && `${(index + 1).toLocaleString('en')} of ${captures.length.toLocaleString('en')}`}
        <progress class="grow" aria-label="Progress" value={index} max={captures?.length || 1} />
      </div>
      {capture ? (
        <Shown key={capture.id} capture={capture} />
      ) : (
        <p class="triage-quote reading">
          {captures &&
            (left
              ? `${counted(left, 'capture stays a highlight', 'captures stay highlights')}.`
              : 'Every capture in this session has a weight.')}
        </p>
      )}
      <div class="triage-ratings">
        {RATINGS.map((weight, place) => (
          <Button
            key={weight}
            disabled={!!captures && !capture}
            aria-pressed={capture?.weight === weight}
            title={`${WEIGHT_MEANINGS[weight]}\n${place + 1}, or ${chordCaps(keybinds?.[`capture_${weight}`] ?? '').join('+')}`}
            onClick={() => rate(weight)}
          >
            <WeightLabel weight={weight} />
          </Button>
        ))}
      </div>
      <div class="row">
        <Button look="ghost" icon={ArrowLeft} disabled={index === 0} onClick={() => step(-1)}>
          Back
        </Button>
        <span class="grow quiet small triage-hint">Click a weight, or press 1, 2 or 3</span>
        <Button look="ghost" icon={ArrowRight} disabled={!capture} onClick={() => step(1)}>
          Skip
        </Button>
      </div>
    </Dialog>
  );
}

export const showTriage = (): void => openDialog(<Triage />);
