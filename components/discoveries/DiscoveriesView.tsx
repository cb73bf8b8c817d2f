import { useSignal } from '@preact/signals';
import { ArrowLeft, Sparkles, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Context } from '@/lib/ai/retrieve';
import { requireService, savedService } from '@/lib/ai/saved-service';
import { themeScene } from '@/lib/graph/theme-scene';
import { messageOf } from '@/lib/model/refusal';
import { modelSettings } from '@/lib/store/model-account';
import { overviewOf } from '@/lib/store/queries/overview';
import { discoveriesIn } from '@/lib/store/suggestions';
import { EmbeddingsOffer } from '../ask/EmbeddingsOffer';
import { finder } from '../ask/finder-client';
import { COMPUTE_CONNECTIONS } from '../graph/tool-names';
import { useDesk } from '../library/desk';
import { useQuery } from '../library/use-query';
import { useOffer } from '../ui/actions';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { DiscoveryList } from './DiscoveryList';
import { ThemeMap } from './ThemeMap';
import { ThemeSources } from './ThemeSources';
import './discoveries.css';

export function DiscoveriesView({ onBack }: { onBack(): void }): JSX.Element | null {
  const { session, themes } = useDesk();
  const settings = useQuery(modelSettings, []);
  const overview = useQuery(() => overviewOf(session.id, themes), [JSON.stringify(themes)]);
  const discoveries = useQuery(() => discoveriesIn(session.id), [session.id]);
  const pickedId = useSignal('');
  const job = useSignal<{ running?: AbortController; said?: string; isProblem?: boolean }>({});
  if (!overview || !discoveries) return null;

  const picked = themes.find(({ id }) => id === pickedId.value);
  const shown = discoveries.filter(({ from, to }) => !picked || from.themeId === picked.id || to.themeId === picked.id);
  const unjudged = shown.filter(({ judgement }) => !judgement);
  const scene = themeScene(themes, overview.counts, overview.connected, discoveries);
  const { running, said, isProblem } = job.value;

  async function run(work: (context: Context) => Promise<string[]>): Promise<void> {
    const running = new AbortController();
    job.value = { running, said: 'Starting…' };
    try {
      const notices = await work({ finder, signal: running.signal, onStep: (said) => (job.value = { running, said }) });
      job.value = { said: notices.join(' ') };
    } catch (error) {
      job.value = running.signal.aborted
        ? {}
        : { said: `${messageOf(error)} What was done so far is kept.`, isProblem: true };
    }
  }

  async function compute(context: Context): Promise<string[]> {
    const { computeConnections } = await import('@/lib/ai/discover');
    const { candidates, notices } = await computeConnections({ ...context, service: await savedService() }, session.id);
    return candidates.length > 0 ? notices : [...notices, 'Nothing new looks related.'];
  }

  async function verifyShown(context: Context): Promise<string[]> {
    return (await import('@/lib/ai/discover')).verify({ ...context, service: await requireService() }, unjudged);
  }

  const canCompute = !running && scene.nodes.length > 0;
  const canVerify = !running && !!settings && unjudged.length > 0;
  useOffer('Discoveries', [
    { ...COMPUTE_CONNECTIONS, disabled: !canCompute, run: () => run(compute) },
    { label: 'Verify the suggestions', icon: Sparkles, disabled: !canVerify, run: () => run(verifyShown) },
  ]);

  return (
    <section class="discoveries" aria-label="Discoveries">
      <header class="row wrap">
        <IconButton icon={ArrowLeft} label="Back to the captures" onClick={onBack} />
        <h1>Discoveries</h1>
        <Button disabled={!canCompute} onClick={() => run(compute)}>
          {COMPUTE_CONNECTIONS.label}
        </Button>
        {running && <Button onClick={() => running.abort()}>Stop</Button>}
        {canVerify && (
          <Button look="primary" onClick={() => run(verifyShown)}>
            Verify {unjudged.length}
          </Button>
        )}
        <p role="status" class={isProblem ? 'problem small' : 'quiet small'}>
          {said}
        </p>
      </header>
      {scene.nodes.length === 0 ? (
        <EmptyState icon={Sparkles} title="Nothing to compare yet">
          <p>Capture from a few sources, and ARGUS looks for links between them.</p>
        </EmptyState>
      ) : (
        <div class="discoveries-body">
          <ThemeMap scene={scene} onPick={(id) => (pickedId.value = id)} />
          <div class="discoveries-side stack">
            <EmbeddingsOffer settings={settings} />
            {picked && (
              <>
                <div class="row">
                  <h2 class="grow truncate">{picked.name}</h2>
                  <IconButton icon={X} label="Show all themes" onClick={() => (pickedId.value = '')} />
                </div>
                <ThemeSources theme={picked} connected={overview.connected} />
              </>
            )}
            {shown.length === 0 && (
              <p class="quiet">
                Compute connections looks for captures and passages that are related and not connected yet.
              </p>
            )}
            <DiscoveryList discoveries={shown} />
          </div>
        </div>
      )}
    </section>
  );
}
