import { NameDialog } from '@/components/library/NameDialog';
import { effectiveConfig } from '@/lib/browser/settings';
import { addSubtopic, addTheme } from '@/lib/filing/store/places';
import { newSession } from '@/lib/filing/store/sessions';
import type { Theme } from '@/lib/model/filing';
import type { Command } from '@/lib/store/commit';
import { perform } from '../library/perform';
import { openDialog } from '../ui/Dialog';

export function askForTheme(): void {
  const add = async (name: string): Promise<unknown> =>
    perform(addTheme(name, (await effectiveConfig.get()).default_subtopics));
  openDialog(<NameDialog title="New theme" submitLabel="Add" onName={add} />);
}

export function askForSubtopic({ id, name: themeName }: Theme): void {
  openDialog(
    <NameDialog
      title={`New subtopic in ${themeName}`}
      submitLabel="Add"
      onName={(name) => perform(addSubtopic(id, name))}
    />,
  );
}

export function askForSession(): void {
  const start = async (name: string): Promise<unknown> => perform(newSession(name, await effectiveConfig.get()));
  openDialog(<NameDialog title="New session" submitLabel="Start" onName={start} />);
}

export function askToRename(name: string, command: (name: string) => Command): void {
  openDialog(
    <NameDialog
      title={`Rename “${name}”`}
      submitLabel="Rename"
      name={name}
      onName={(next) => perform(command(next))}
    />,
  );
}
