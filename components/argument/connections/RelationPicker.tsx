import { useSignal } from '@preact/signals';
import { CornerDownLeft } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button, IconButton } from '@/components/ui/Button';
import { RELATIONSHIPS, type Relation, relationFromWord } from '@/lib/model/connection';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import './relation-picker.css';

interface Props {
  current?: Relation;
  onPick(relation: Relation): unknown;
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const choices = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(':scope > button, input')];
  choices.at((choices.indexOf(event.target as HTMLElement) + step) % choices.length)?.focus();
}

/** The four relations and a label of the user's own. It knows nothing of the library, so any canvas can use it. */
export function RelationPicker({ current, onPick }: Props): JSX.Element {
  const label = useSignal(current?.relationship === 'custom' ? (current.label ?? '') : '');
  const pickLabel = (): unknown => label.value.trim() && onPick(relationFromWord(label.value));
  return (
    <fieldset class="relation-picker" aria-label="Relation" onKeyDown={moveFocus}>
      {RELATIONSHIPS.filter((relationship) => relationship !== 'custom').map((relationship) => (
        <Button
          key={relationship}
          look="ghost"
          data-relationship={relationship}
          aria-pressed={current && current.relationship === relationship}
          onClick={() => onPick({ relationship })}
        >
          {relationship}
        </Button>
      ))}
      <div class="row">
        <input
          class="grow"
          dir="auto"
          aria-label="Custom label"
          placeholder="Custom label"
          maxLength={MAX_NAME_LENGTH}
          value={label.value}
          onInput={({ currentTarget }) => (label.value = currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.isComposing) return;
            event.preventDefault();
            pickLabel();
          }}
        />
        <IconButton icon={CornerDownLeft} label="Use this label" disabled={!label.value.trim()} onClick={pickLabel} />
      </div>
    </fieldset>
  );
}
