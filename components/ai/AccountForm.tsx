import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { Setting } from '@/components/ui/Section';
import { forgetAccount, saveAccount, unsealAccount } from '@/lib/ai/store/model-account';
import { type Endpoint, type ModelSettings, PROVIDERS, type Provider } from '@/lib/model/model-account';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import './models.css';

const ABOUT: Record<Provider, string> = {
  gemini: 'Get a key at aistudio.google.com. Google may train on what a free key sends.',
  anthropic: 'Get a key at console.anthropic.com. It cannot search by meaning, so Ask finds passages by keywords.',
  compatible:
    'Ollama or llama.cpp on this computer needs no key, and keeps everything here. Ollama’s cloud models do not: they are marked remote, and used only if you choose one.',
};

const isSameRecipient = (saved: Omit<Endpoint, 'key'> | null | undefined, typed: Endpoint): boolean =>
  saved?.provider === typed.provider && URL.parse(saved.baseUrl)?.origin === URL.parse(typed.baseUrl)?.origin;

/** The saved key, and what the user allowed to be sent, never pass to another address. */
async function testAndSave(typed: Endpoint): Promise<string> {
  const saved = await unsealAccount();
  const kept = isSameRecipient(saved, typed) ? saved : undefined;
  const { connectService: connect } = await import('@/lib/ai/connect');
  const { account, rests, outcome } = await connect({ ...typed, key: typed.key || (kept?.key ?? '') }, kept);
  await saveAccount(account, await rests.list());
  return `${outcome} ${counted(account.chatModels.length, 'model')} loaded.`;
}

export function AccountForm({ saved }: { saved: ModelSettings | null }): JSX.Element {
  const endpointOf = (provider: Provider): Endpoint => ({
    provider,
    baseUrl: (saved?.provider === provider ? saved : PROVIDERS[provider]).baseUrl,
    key: '',
  });
  const typed = useSignal(endpointOf(saved?.provider ?? 'gemini'));
  const state = useSignal<{ isTesting?: boolean; said?: string; problem?: string }>({});
  const { provider, baseUrl, key } = typed.value;

  function type(fields: Partial<Endpoint>): void {
    typed.value = { ...typed.value, ...fields };
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (state.value.isTesting) return;
    state.value = { isTesting: true, said: 'Testing…' };
    try {
      state.value = { said: await testAndSave(typed.value) };
      type({ key: '' });
    } catch (error) {
      state.value = { problem: `${messageOf(error)} Nothing was saved.` };
    }
  }

  async function forget(): Promise<void> {
    await forgetAccount();
    state.value = { said: 'Removed. ARGUS calls no model now.' };
  }

  return (
    <form class="model-account stack" onSubmit={submit}>
      <Setting title="Provider" about={ABOUT[provider]}>
        <select value={provider} onChange={({ currentTarget }) => type(endpointOf(currentTarget.value as Provider))}>
          {Object.entries(PROVIDERS).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </Setting>
      <Setting title="Base URL">
        <input
          value={baseUrl}
          spellcheck={false}
          onInput={({ currentTarget }) => type({ baseUrl: currentTarget.value })}
        />
      </Setting>
      <Setting
        title="API key"
        about="Stored encrypted, out of reach of web pages, and in no export or backup. Someone who can use or copy this browser profile can still get at it."
      >
        <input
          type="password"
          autocomplete="off"
          value={key}
          placeholder={saved?.hasKey && isSameRecipient(saved, typed.value) ? 'Saved. Type to replace it' : ''}
          onInput={({ currentTarget }) => type({ key: currentTarget.value })}
        />
      </Setting>
      <div class="row wrap">
        <Button type="submit" look="primary" aria-busy={state.value.isTesting}>
          Test & load models
        </Button>
        {saved && <Button onClick={forget}>{saved.hasKey ? 'Remove the key' : 'Disconnect'}</Button>}
        <p role="status" class={state.value.problem ? 'problem' : 'quiet'}>
          {state.value.problem ?? state.value.said}
        </p>
      </div>
    </form>
  );
}
