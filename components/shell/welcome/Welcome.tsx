import { PanelRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { WeightLabel } from '@/components/cards/WeightLabel';
import { useActiveFiling } from '@/components/library/active-filing';
import { openSample } from '@/components/library/sample';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { BackupPromise } from '@/components/sync/AutomaticBackups';
import { HostLine } from '@/components/sync/HostLine';
import { LibraryNotices } from '@/components/sync/LibraryNotices';
import { Button } from '@/components/ui/Button';
import { Chord } from '@/components/ui/Chord';
import { effectiveConfig } from '@/lib/browser/settings';
import { browserShortcuts } from '@/lib/browser/shortcuts';
import { openSidePanel } from '@/lib/browser/side-panel';
import { placeName } from '@/lib/model/filing';
import { findCaptures } from '@/lib/store/queries/captures';
import './welcome.css';

const SAMPLE =
  'A good note keeps the author’s words and your verdict apart. Copy a sentence exactly, and it can be checked ' +
  'years later. Paraphrase it in a hurry, and you may end up citing something that nobody said. Yet quotations ' +
  'alone make no argument: they need weighing, one against another.';

function Keys(): JSX.Element {
  const keybinds = useStored(effectiveConfig)?.keybinds;
  const shortcuts = useQuery(browserShortcuts, []);

  return (
    <table>
      <thead>
        <tr>
          <th>The passage</th>
          <th>On a pad</th>
          <th>On a keyboard</th>
        </tr>
      </thead>
      <tbody>
        {(['green', 'orange', 'red'] as const).map((weight) => (
          <tr key={weight}>
            <th scope="row">
              <WeightLabel weight={weight} />
            </th>
            <td>
              <Chord chord={keybinds?.[`capture_${weight}`] ?? ''} />
            </td>
            <td>
              <Chord chord={shortcuts?.[`capture_${weight}`] ?? ''} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Welcome(): JSX.Element {
  const activeFiling = useActiveFiling();
  const sessionId = activeFiling.session.id;
  const hasCaptured = useQuery(() => findCaptures(sessionId, {}, 1), [sessionId])?.length;
  return (
    <main class="welcome stack">
      <LibraryNotices />
      <header class="stack">
        <img src="/icon/icon.svg" alt="" width={44} height={44} />
        <h1>Select a passage, press one key, keep reading.</h1>
        <p class="quiet">Try it here. Select a sentence below, then press one of the keys, or right-click it.</p>
      </header>
      <p class="reading">{SAMPLE}</p>
      <Keys />
      <p role="status">
        {hasCaptured
          ? 'Saved, with its source. It works the same on any page. Your captures are in the panel.'
          : `The exact words will be saved under ${placeName(activeFiling)}.`}
      </p>
      <div class="row wrap">
        <Button
          look={hasCaptured ? 'primary' : undefined}
          icon={PanelRight}
          onClick={() => openSidePanel(browser.windows.WINDOW_ID_CURRENT)}
        >
          Open the panel
        </Button>
        <Button onClick={() => browser.runtime.openOptionsPage()}>Set up a pad</Button>
        <Button onClick={openSample}>See a sample session</Button>
      </div>
      <footer>
        <BackupPromise />
        <HostLine />
      </footer>
    </main>
  );
}
