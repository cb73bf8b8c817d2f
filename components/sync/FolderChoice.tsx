import { useSignal } from '@preact/signals';
import { Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { choose } from '@/components/library/choose';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { fileConfig } from '@/lib/browser/settings';
import type { OfferedFolder } from '@/lib/protocol/host-calls';
import { messageOf } from '@/lib/text/refusal';

export function FolderChoice({ onChosen }: { onChosen(): void }): JSX.Element {
  const offered = useSignal<OfferedFolder[]>([]);
  const problem = useSignal('');
  const isBusy = useSignal(false);
  const fromFile = useStored(fileConfig)?.sync_dir;
  // A host that stops meanwhile is reported by the section.
  useEffect(
    () =>
      void sendMessage('usualSyncFolders').then(
        (found) => (offered.value = found),
        () => {},
      ),
    [],
  );

  /** With no path, `config.json` decides again. */
  async function use(typed?: string): Promise<void> {
    [problem.value, isBusy.value] = ['', true];
    try {
      await choose({ sync_dir: typed === undefined ? undefined : await sendMessage('prepareSyncFolder', typed) });
      onChosen();
    } catch (error) {
      problem.value = messageOf(error);
    }
    isBusy.value = false;
  }

  function offer(title: string, path: string, remark: string, action: JSX.Element): JSX.Element {
    return (
      <li key={title + path} class="sync-entry row wrap">
        <div class="field">
          <p>
            <strong>{title}</strong>
            {remark && <span class="quiet"> · {remark}</span>}
          </p>
          <p class="quiet small">{path}</p>
        </div>
        {action}
      </li>
    );
  }

  return (
    <>
      <p class="row sync-privacy">
        <Lock aria-hidden />
        <span>
          The folder will hold your whole library, with your private notes, the trash, kept PDFs and copies of pages,
          and it is not encrypted. Choose one that you share with nobody. API keys and settings stay on this computer.
        </span>
      </p>
      {(offered.value.length > 0 || fromFile) && (
        <ul class="plain-list sync-list" aria-label="Folders on this computer">
          {offered.value.map(({ service, path, holdsLibrary }) =>
            offer(
              service,
              path,
              holdsLibrary ? 'Holds a library already, which is merged with this one' : '',
              <Button
                look={holdsLibrary ? 'primary' : undefined}
                aria-label={`${holdsLibrary ? 'Join' : 'Use'} ${path}`}
                disabled={isBusy.value}
                onClick={() => use(path)}
              >
                {holdsLibrary ? 'Join' : 'Use'}
              </Button>,
            ),
          )}
          {fromFile &&
            offer(
              'As the settings file says',
              fromFile,
              '',
              <Button aria-label={`Use ${fromFile}`} onClick={() => use()}>
                Use
              </Button>,
            )}
        </ul>
      )}
      <form
        class="field"
        onSubmit={(event) => {
          event.preventDefault();
          void use(String(new FormData(event.currentTarget).get('path')));
        }}
      >
        <label for="sync-path">
          {offered.value.length > 0 ? 'Or the path of another folder' : 'The path of the folder'}
        </label>
        <div class="row wrap sync-path">
          <input
            id="sync-path"
            name="path"
            required
            autocomplete="off"
            spellcheck={false}
            placeholder="~/Dropbox/ARGUS"
          />
          <Button type="submit" disabled={isBusy.value}>
            Use this folder
          </Button>
        </div>
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
      </form>
    </>
  );
}
