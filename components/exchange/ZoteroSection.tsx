import { Plug, Send } from 'lucide-preact';
import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Section, Setting } from '@/components/ui/Section';
import { zoteroPort } from '@/lib/exchange/zotero/browser/settings';
import { DEFAULT_PORT } from '@/lib/exchange/zotero/client';
import { openConnectZotero } from './import/open-import';
import { openSendToZotero } from './zotero/open-send';

export function ZoteroSection(): JSX.Element {
  return (
    <Section title="Zotero" about="ARGUS talks to the Zotero on this computer, and only when you ask it to.">
      <div class="row wrap">
        <Button icon={Plug} onClick={openConnectZotero}>
          Connect Zotero…
        </Button>
        <Button icon={Send} onClick={openSendToZotero}>
          Send to Zotero…
        </Button>
      </div>
    </Section>
  );
}

export function ZoteroPortSection(): JSX.Element {
  const port = useStored(zoteroPort);
  return (
    <Section title="Reaching Zotero">
      <Setting
        title="Zotero’s port"
        about={`It is ${DEFAULT_PORT}, unless you have changed it in Zotero’s Config Editor.`}
      >
        <input
          type="number"
          min={1}
          max={65_535}
          value={port}
          onChange={({ currentTarget }) =>
            currentTarget.reportValidity() && zoteroPort.set(currentTarget.valueAsNumber || DEFAULT_PORT)
          }
        />
      </Setting>
    </Section>
  );
}
