import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { askForTheme } from '../filing/name-dialogs';
import { NamedOptions } from '../filing/PlaceOptions';
import { Button, IconButton } from '../ui/Button';
import { ThemeSelect } from './ThemeSelect';
import { useFiling } from './use-filing';

const WEIGHT_OPTIONS = WEIGHTS.map((id) => ({ id, name: WEIGHT_WORDS[id] }));

export function SaveForm({ held }: { held: CurrentCapture[] }): JSX.Element {
  const { filing, change, save } = useFiling();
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
        value={filing.note}
        onInput={({ currentTarget }) => change({ note: currentTarget.value })}
      />
      <div class="row">
        <ThemeSelect label="Save in theme" />
        <IconButton icon={Plus} label="Save in a new theme" onClick={askForTheme} />
        <select
          aria-label="Weight"
          value={filing.weight}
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
