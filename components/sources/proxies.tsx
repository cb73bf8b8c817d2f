import type { JSX } from 'preact';
import { Section, Setting } from '@/components/ui/Section';
import { listProxies } from '@/lib/sources/store/confirmed-proxies';
import { confirmProxy, refuseProxy } from '@/lib/sources/store/proxies';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';

/** Asks about a host that a capture came through, which looks like a library's proxy. */
export function ProxyNotice(): JSX.Element | null {
  const { id } = useQuery(listProxies, [])?.find(({ state }) => state === 'asked') ?? {};
  if (!id) return null;
  return (
    <section class="banner row wrap" aria-label="Library proxy">
      <div class="field">
        <strong>Is {id} your library’s proxy?</strong>
        <p>
          If so, what you read through it is cited at the publisher’s address and shares that page’s highlights. Say yes
          only if you know the name.
        </p>
      </div>
      <div class="row">
        <Button look="primary" onClick={() => perform(confirmProxy(id), 'Proxy confirmed')}>
          Yes, it is
        </Button>
        <Button look="ghost" onClick={() => perform(refuseProxy(id))}>
          No
        </Button>
      </div>
    </section>
  );
}

export function ProxySection(): JSX.Element | null {
  const proxies = useQuery(listProxies, []);
  if (!proxies?.length) return null;
  return (
    <Section
      title="Library proxies"
      about="A page that you read through a ticked one counts as the publisher’s own, with its citation and highlights."
    >
      {proxies.map(({ id, state }) => (
        <Setting key={id} title={id}>
          <input
            type="checkbox"
            checked={state === 'confirmed'}
            onChange={({ currentTarget }) => perform((currentTarget.checked ? confirmProxy : refuseProxy)(id))}
          />
        </Setting>
      ))}
    </Section>
  );
}
