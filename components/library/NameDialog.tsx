import type { JSX } from 'preact';
import { Dialog } from '@/components/ui/Dialog';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';

interface Props {
  title: string;
  submitLabel: string;
  name?: string;
  onName(name: string): Promise<unknown>;
}

export function NameDialog({ title, submitLabel, name, onName }: Props): JSX.Element {
  return (
    <Dialog title={title} submitLabel={submitLabel} onSubmit={(form) => onName(String(form.get('name')).trim())}>
      <input
        name="name"
        aria-label="Name"
        dir="auto"
        defaultValue={name}
        required
        pattern=".*\S.*"
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
        onFocus={(event) => event.currentTarget.select()}
      />
    </Dialog>
  );
}
