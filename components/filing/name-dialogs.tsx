import { effectiveConfig } from '@/lib/browser/settings';
import type { Theme } from '@/lib/model/filing';
import { addSubtopic, addTheme } from '@/lib/store/commands/places';
import { perform } from '../library/perform';
import { openDialog } from '../ui/Dialog';
import { NameDialog } from '../ui/NameDialog';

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
