import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import type { Service } from '@/lib/ai/service';
import { isUnsaved } from '@/lib/argument/page/standalone-store';
import { PROVIDERS, type Provider, recipientOf } from '@/lib/model/model-account';
import { Refusal } from '@/lib/text/refusal';
import { Advisory } from '../Advisory';
import { type ModelAddress, modelAddress, reopenFor } from './model-address';

/** It lives as long as the page, and is written nowhere. */
const key = signal('');
let connected: Service | undefined;

async function serviceAt(address: ModelAddress): Promise<Service> {
  const { connectService: connect } = await import('@/lib/ai/connect');
  if (connected?.account.key !== key.value.trim()) connected = await connect({ ...address, key: key.value });
  return connected;
}

function reopen(address?: ModelAddress): void {
  if (isUnsaved.value) throw new Refusal('This reloads the page, which has unsaved changes. Download the board first.');
  reopenFor(address);
}

function AddressDialog(): JSX.Element {
  const provider = useSignal<Provider>('gemini');
  return (
    <Dialog
      title="Choose a model service"
      submitLabel="Allow"
      onSubmit={(form) => reopen({ provider: provider.value, baseUrl: String(form.get('baseUrl')).trim() })}
    >
      <p class="quiet">This page can reach nothing but ARGUS. It will reload, able to reach this one address too.</p>
      <label class="field">
        Provider
        <select
          value={provider.value}
          onChange={({ currentTarget }) => (provider.value = currentTarget.value as Provider)}
        >
          {Object.entries(PROVIDERS).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        Base URL
        <input
          key={provider.value}
          name="baseUrl"
          type="url"
          required
          defaultValue={PROVIDERS[provider.value].baseUrl}
        />
      </label>
    </Dialog>
  );
}

async function copyForChat(plan: string, remarks: string): Promise<void> {
  await navigator.clipboard.writeText(
    `${plan}\n\nA model’s remarks:\n${remarks}\n\nHow can I make this plan stronger?`,
  );
  tell({ text: 'Copied the plan and the remarks. Paste them into Ask, or any chat.' });
}

/** The socket never spends the key that ARGUS holds, so this board asks for one of its own. */
export function OwnKeyAdvisory(): JSX.Element {
  const address = modelAddress;
  return (
    <Advisory service={address && (() => serviceAt(address))} onDiscuss={copyForChat}>
      {address ? (
        <>
          <label class="field">
            API key for {recipientOf(address)}
            <input
              type="password"
              autocomplete="off"
              value={key}
              onInput={({ currentTarget }) => (key.value = currentTarget.value)}
            />
          </label>
          <p class="quiet small">
            The key is not stored. A review sends it and this board there.{' '}
            {address.provider === 'gemini' && 'Google may train on what a free key sends. '}
            <Button look="link" onClick={() => reopen()}>
              Disconnect
            </Button>
          </p>
        </>
      ) : (
        <>
          <p class="quiet">A model can review the plan’s coherence, method and thoroughness, with a key of your own.</p>
          <div class="row">
            <Button onClick={() => openDialog(<AddressDialog />)}>Choose a model service</Button>
          </div>
        </>
      )}
    </Advisory>
  );
}
