import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { askForTheme } from '@/components/filing/name-dialogs';
import { ThemeSelect } from '@/components/filing/ThemeSelect';
import { Button, IconButton } from '@/components/ui/Button';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { useSaving } from './saving';

const WEIGHT_OPTIONS = WEIGHTS.map((id) => ({ id, name: WEIGHT_WORDS[id] }));

export function SaveForm({ held }: { held: CurrentCapture[] }): JSX.Element {
  const { choices, change, save } = useSaving();
  return (
    <form
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        void save(held);
      }}
    >
      <textarea
        aria-label="Private note"
        placeholder="Private note (optional)"
        dir="auto"
        rows={1}
        value={choices.note}
        onInput={({ currentTarget }) => change({ note: currentTarget.value })}
      />
      <div class="row">
        <ThemeSelect label="Save in theme" />
        <IconButton icon={Plus} label="Save in a new theme" onClick={askForTheme} />
        <select
          aria-label="Weight"
          value={choices.weight}
          onChange={({ currentTarget }) => change({ weight: currentTarget.value as Weight })}
        >
          <NamedOptions rows={WEIGHT_OPTIONS} />
        </select>
        <Button type="submit" look="primary">
          {held.length > 1 ? `Save ${held.length}` : 'Save'}
        </Button>
      </div>
    </form>
  );
}
