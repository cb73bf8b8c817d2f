import { ChevronLeft, ChevronRight, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { subtopicsOf } from '@/lib/model/filing';
import { goTo, stepSubtopic, stepTheme } from '@/lib/store/commands/position';
import { ClaimPicker } from '../claims/ClaimPicker';
import { askForSubtopic, askForTheme } from '../filing/name-dialogs';
import { NamedOptions } from '../filing/PlaceOptions';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { IconButton } from '../ui/Button';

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
  const desk = useDesk();
  const { session, theme, subtopic } = desk;
  return (
    <div class="place-picker">
      <Stepper
        label="Theme"
        options={desk.themes}
        activeId={theme.id}
        onPick={(themeId) => perform(goTo({ sessionId: session.id, themeId }))}
        onStep={(step) => perform(stepTheme(step))}
        onAdd={askForTheme}
      />
      <Stepper
        label="Subtopic"
        options={subtopicsOf(desk, theme.id)}
        activeId={subtopic.id}
        onPick={(subtopicId) => perform(goTo({ sessionId: session.id, themeId: theme.id, subtopicId }))}
        onStep={(step) => perform(stepSubtopic(step))}
        onAdd={() => askForSubtopic(theme)}
      />
      <ClaimPicker />
    </div>
  );
}
