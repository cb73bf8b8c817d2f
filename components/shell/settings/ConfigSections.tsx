import type { JSX } from 'preact';
import { choose } from '@/components/library/choose';
import { useStored } from '@/components/library/use-stored';
import { HostDetails } from '@/components/sync/HostDetails';
import { Section, Setting } from '@/components/ui/Section';
import { tell } from '@/components/ui/Snackbar';
import { effectiveConfig } from '@/lib/browser/settings';
import type { ConfigLayer } from '@/lib/protocol/config-schema';

/** Saves a field when it is left. An emptied one goes back to `config.json`, or to the default. */
function saveOnLeave(read: (text: string) => ConfigLayer, key: keyof ConfigLayer): Record<string, unknown> {
  return {
    async onBlur({ currentTarget: field }: { currentTarget: HTMLInputElement }): Promise<void> {
      if (field.value === field.defaultValue || !field.reportValidity()) return;
      await choose(field.value.trim() ? read(field.value) : { [key]: undefined });
      tell({ text: 'Saved' });
    },
    onKeyDown({ key: pressed, currentTarget: field }: KeyboardEvent): void {
      if (pressed === 'Enter' && field instanceof HTMLInputElement) field.blur();
    },
  };
}

const lines = (text: string): string[] => text.split('\n').filter((line) => line.trim());

export function CapturingSection(): JSX.Element | null {
  const config = useStored(effectiveConfig);
  if (!config) return null;
  return (
    <Section title="Capturing" about="Empty a field to go back to its default.">
      <Setting
        title="Show the confirmation for"
        about="Seconds that the small message stays on the page after you save."
      >
        <input
          type="number"
          min={0}
          max={600}
          step="any"
          key={config.toast_duration_ms}
          defaultValue={String(config.toast_duration_ms / 1000)}
          {...saveOnLeave((text) => ({ toast_duration_ms: Math.round(Number(text) * 1000) }), 'toast_duration_ms')}
        />
      </Setting>
      <Setting title="Default themes" about="What a new session starts with, one on a line.">
        <textarea
          rows={3}
          key={config.default_themes.join()}
          defaultValue={config.default_themes.join('\n')}
          {...saveOnLeave((text) => ({ default_themes: lines(text) }), 'default_themes')}
        />
      </Setting>
      <Setting title="Default subtopics" about="What a new theme starts with, one on a line.">
        <textarea
          rows={2}
          key={config.default_subtopics.join()}
          defaultValue={config.default_subtopics.join('\n')}
          {...saveOnLeave((text) => ({ default_subtopics: lines(text) }), 'default_subtopics')}
        />
      </Setting>
    </Section>
  );
}

export function HostSection(): JSX.Element | null {
  const port = useStored(effectiveConfig)?.websocket_port;
  if (!port) return null;
  return (
    <Section
      title="Helper program"
      about="The pages for programmers call it the host. The browser starts it, for keys outside the browser, the copy on disk, sync and the socket. It reads config.json, and whatever you set in Settings wins over that file."
    >
      <HostDetails />
      <Setting title="Port" about="Where PromptBoard and your scripts connect, on this computer only.">
        <input
          type="number"
          min={1}
          max={65_535}
          key={port}
          defaultValue={String(port)}
          {...saveOnLeave((text) => ({ websocket_port: Number(text) }), 'websocket_port')}
        />
      </Setting>
    </Section>
  );
}
