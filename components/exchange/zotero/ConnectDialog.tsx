import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { zoteroPort, zoteroTicks } from '@/lib/exchange/zotero/browser/settings';
import { ZoteroClient } from '@/lib/exchange/zotero/client';
import { chosenOf, listLibraries, type ZoteroChoice, type ZoteroLibrary } from '@/lib/exchange/zotero/libraries';
import { AskingZotero, useAsking } from './AskingZotero';
import './zotero.css';

interface Line {
  id: string;
  name: string;
  /** Those of its library and its parents. */
  aboveIds: string[];
}

function linesOf({ id, name, collections }: ZoteroLibrary): Line[] {
  return [
    { id, name, aboveIds: [] },
    ...collections.map(({ key, names, parentKeys }) => ({
      id: `${id}/${key}`,
      name: names.at(-1) ?? '',
      aboveIds: [id, ...parentKeys.map((parent) => `${id}/${parent}`)],
    })),
  ];
}

function ConnectDialog({ onChosen }: { onChosen(choice: ZoteroChoice): void }): JSX.Element {
  const ticked = useSignal<ReadonlySet<string>>(new Set());
  const asking = useAsking(async () => {
    const port = await zoteroPort.get();
    ticked.value = new Set(await zoteroTicks.get());
    return { port, libraries: await listLibraries(await ZoteroClient.connect(port)) };
  });
  const { port = 0, libraries = [] } = asking.answer ?? {};
  const chosen = chosenOf(libraries, ticked.value);
  const isAccepted = useRef(false);

  /** A click on a line that was ticked only through one above it chooses that line in place of those. */
  function toggle({ id, aboveIds }: Line): void {
    const isOwnTick = ticked.value.has(id) && !aboveIds.some((above) => ticked.value.has(above));
    const others = [...ticked.value].filter((each) => each !== id && !aboveIds.includes(each));
    ticked.value = new Set(isOwnTick ? others : [...others, id]);
  }

  return (
    <Dialog
      title="Connect Zotero"
      submitLabel={asking.answer && 'Continue'}
      submitDisabled={chosen.length === 0}
      onSubmit={async () => {
        await zoteroTicks.set([...ticked.value]);
        isAccepted.current = true;
      }}
      // The next dialog opens once this one is gone.
      onClose={() => isAccepted.current && queueMicrotask(() => onChosen({ port, libraries: chosen }))}
    >
      {asking.answer ? (
        <>
          <p class="quiet">
            Choose libraries or collections. Each brings all that is below it, and nothing in Zotero changes.
          </p>
          <fieldset class="zotero-tree" aria-label="Libraries and collections">
            {libraries.flatMap(linesOf).map((line) => {
              const isIncluded = line.aboveIds.some((id) => ticked.value.has(id));
              return (
                <label key={line.id} class="row" style={{ '--depth': line.aboveIds.length }}>
                  <input
                    type="checkbox"
                    checked={!isIncluded && ticked.value.has(line.id)}
                    onChange={() => toggle(line)}
                  />
                  <bdi class={line.aboveIds.length === 0 ? 'grow zotero-library' : 'grow'}>{line.name}</bdi>
                  {isIncluded && <span class="quiet small">included</span>}
                </label>
              );
            })}
          </fieldset>
        </>
      ) : (
        <AskingZotero {...asking} />
      )}
    </Dialog>
  );
}

export function showConnectDialog(onChosen: (choice: ZoteroChoice) => void): void {
  openDialog(<ConnectDialog onChosen={onChosen} />);
}
