import { useSignal } from '@preact/signals';
import { Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { HelpLink } from '@/components/library/HelpLink';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { useLibrariesOnDisk } from '@/components/sync/use-libraries-on-disk';
import { Button } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { tell } from '@/components/ui/Snackbar';
import { clientSetUps, flagsOfServer, whatProviderReads } from '@/lib/assistants/set-up';
import { setHiddenFromAssistants } from '@/lib/filing/store/sessions';
import type { InstalledCommand } from '@/lib/protocol/host-calls';
import { readIdentity } from '@/lib/store/identity';
import { allSessions } from '@/lib/store/queries/filing';
import { hostState } from '@/lib/sync/browser/host-state';
import './assistants.css';

async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  tell({ text: 'Copied' });
}

function SetUp({ command }: { command: InstalledCommand }): JSX.Element {
  const chosen = useSignal(0);
  const quotesOnly = useSignal(false);
  const isPinned = useSignal(false);
  const hasOthers = useLibrariesOnDisk().length > 0;
  const libraryId = useQuery(readIdentity, [])?.libraryId;
  const clients = clientSetUps(command, flagsOfServer(quotesOnly.value, isPinned.value ? libraryId : undefined));
  const { instruction, text = '' } = clients[chosen.value] ?? {};
  return (
    <>
      <Setting
        title="Assistant"
        about="A chat in a web page cannot connect, since ARGUS serves nothing on the network."
      >
        <select value={chosen.value} onChange={({ currentTarget }) => (chosen.value = currentTarget.selectedIndex)}>
          {clients.map(({ name }, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      </Setting>
      <Setting title="Set it up for" about="This changes the text below. An assistant keeps what it was set up with.">
        <select
          value={quotesOnly.value ? 'quotes' : 'texts'}
          onChange={({ currentTarget }) => (quotesOnly.value = currentTarget.value === 'quotes')}
        >
          <option value="texts">Quotes and whole texts</option>
          <option value="quotes">Quotes only</option>
        </select>
      </Setting>
      {hasOthers && (
        <Setting
          title="Only this browser’s library"
          about="This computer has other libraries too. Without this, an assistant reads the one that was written last, with the sessions that are open there."
        >
          <input type="checkbox" checked={isPinned.value} onChange={() => (isPinned.value = !isPinned.value)} />
        </Setting>
      )}
      <p class="assistant-reads">{whatProviderReads(quotesOnly.value)}</p>
      <p class="assistant-instruction">{instruction}</p>
      <div class="assistant-set-up">
        <pre>{text}</pre>
        <Button icon={Copy} onClick={() => copy(text)}>
          Copy
        </Button>
      </div>
    </>
  );
}

function HiddenSessions(): JSX.Element {
  const sessions = useQuery(allSessions, []) ?? [];
  return (
    <fieldset class="field assistant-sessions">
      <legend>Hide from assistants</legend>
      <span class="quiet small">
        A hidden session is out of their reach at once, with the sources that only it uses.
      </span>
      {sessions.map(({ id, name, hiddenFromAssistants = false }) => (
        <label key={id} class="row">
          <input
            type="checkbox"
            checked={hiddenFromAssistants}
            onChange={({ currentTarget }) => perform(setHiddenFromAssistants(id, currentTarget.checked))}
          />
          <bdi class="truncate">{name}</bdi>
        </label>
      ))}
    </fieldset>
  );
}

export function AssistantsSection(): JSX.Element {
  const host = useStored(hostState);
  return (
    <Section
      title="Assistants"
      about="Let an assistant on this computer work from your library, with no API key. It can search, read your outline and check its own quotations. It can change nothing: a quote that it proposes waits for you in the panel."
    >
      {host?.state === 'connected' ? (
        <SetUp command={host.status.command} />
      ) : (
        <p>
          An assistant reads the copy of your library that ARGUS’s helper program keeps on disk, and that program is not
          running. <HelpLink page="install">Install it</HelpLink>, and the set-up appears here. Until then, a session
          that you hide stays in that copy as it was.
        </p>
      )}
      <HiddenSessions />
    </Section>
  );
}
