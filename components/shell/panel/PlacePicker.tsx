import { ChevronLeft, ChevronRight, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { ClaimPicker } from '@/components/argument/claims/ClaimPicker';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { askForSubtopic, askForTheme } from '@/components/filing/name-dialogs';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { IconButton } from '@/components/ui/Button';
import { goTo, stepSubtopic, stepTheme } from '@/lib/filing/store/position';
import { subtopicsOf } from '@/lib/model/filing';

interface StepperProps {
  label: 'Theme' | 'Subtopic';
  options: { id: string; name: string }[];
  activeId: string;
  onPick(id: string): unknown;
  onStep(step: 1 | -1): unknown;
  onAdd(): void;
}

function Stepper({ label, options, activeId, onPick, onStep, onAdd }: StepperProps): JSX.Element {
  const selectId = useId();
  const noun = label.toLowerCase();
  return (
    <>
      <label for={selectId}>{label}</label>
      <IconButton icon={ChevronLeft} label={`Previous ${noun}`} onClick={() => onStep(-1)} />
      <select id={selectId} value={activeId} onChange={(event) => onPick(event.currentTarget.value)}>
        <NamedOptions rows={options} />
      </select>
      <IconButton icon={ChevronRight} label={`Next ${noun}`} onClick={() => onStep(1)} />
      <IconButton icon={Plus} label={`New ${noun}`} onClick={onAdd} />
    </>
  );
}

/** Where captures go now. */
export function PlacePicker(): JSX.Element {
  const activeFiling = useActiveFiling();
  const { session, theme, subtopic } = activeFiling;
  return (
    <div class="place-picker">
      <Stepper
        label="Theme"
        options={activeFiling.themes}
        activeId={theme.id}
        onPick={(themeId) => perform(goTo({ sessionId: session.id, themeId }))}
        onStep={(step) => perform(stepTheme(step))}
        onAdd={askForTheme}
      />
      <Stepper
        label="Subtopic"
        options={subtopicsOf(activeFiling, theme.id)}
        activeId={subtopic.id}
        onPick={(subtopicId) => perform(goTo({ sessionId: session.id, themeId: theme.id, subtopicId }))}
        onStep={(step) => perform(stepSubtopic(step))}
        onAdd={() => askForSubtopic(theme)}
      />
      <ClaimPicker />
    </div>
  );
}
