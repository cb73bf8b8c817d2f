import { useSignal } from '@preact/signals';
import { ArrowLeft, Sparkles, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { useQuery } from '@/components/library/use-query';
import { EmbeddingsOffer } from '@/components/search/EmbeddingsOffer';
import { useOffer } from '@/components/ui/actions';
import { Button, IconButton } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { modelSettings } from '@/lib/ai/store/model-account';
import { requireService, savedService } from '@/lib/ai/store/saved-service';
import type { GraphScene } from '@/lib/argument/graph/scene';
import { themeScene } from '@/lib/argument/graph/theme-scene';
import { discoveriesIn } from '@/lib/argument/store/suggestion-rows';
import { finder } from '@/lib/search/jobs/finder-client';
import type { RetrievalContext } from '@/lib/search/jobs/retrieve';
import { overviewOf } from '@/lib/store/queries/overview';
import { messageOf } from '@/lib/text/refusal';
import { type DrawnGraph, GraphCanvas } from '../canvas/GraphCanvas';
import { COMPUTE_CONNECTIONS } from '../canvas/tools';
import { DiscoveryList } from './DiscoveryList';
import { ThemeSources } from './ThemeSources';
import './discoveries.css';

/** The arc that a theme needs for itself, its name and the label of an edge. */
const ARC = 250;

/** Themes are few, and on a circle no edge runs through one and none moves when the links change. */
function onCircle({ nodes }: GraphScene): DrawnGraph['positions'] {
  const radius = Math.max(ARC / 2, (nodes.length * ARC) / (2 * Math.PI));
  const angle = (index: number): number => (2 * Math.PI * index) / nodes.length;
  return new Map(
    nodes.map(({ id }, index) => [id, { x: -radius * Math.cos(angle(index)), y: -radius * Math.sin(angle(index)) }]),
  );
}

function ThemeMap({ scene, onPick }: { scene: GraphScene; onPick(themeId: string): void }): JSX.Element {
  const view = useMemo(() => ({}), [scene.nodes.length]);
  const drawing = useMemo(() => ({ scene, positions: onCircle(scene), view }), [JSON.stringify(scene)]);
  return (
    <div class="theme-map">
      <GraphCanvas
        view="Discoveries"
        label="Overview of themes"
        hint="Click a theme for its sources and links."
        drawing={drawing}
        onActivate={onPick}
      />
    </div>
  );
}

export function DiscoveriesView({ onBack }: { onBack(): void }): JSX.Element | null {
  const { session, themes } = useActiveFiling();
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

  async function run(work: (context: RetrievalContext) => Promise<string[]>): Promise<void> {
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

  async function compute(context: RetrievalContext): Promise<string[]> {
    const { computeConnections } = await import('@/lib/argument/jobs/discover');
    const { candidates, notices } = await computeConnections({ ...context, service: await savedService() }, session.id);
    return candidates.length > 0 ? notices : [...notices, 'Nothing new looks related.'];
  }

  async function verifyShown(context: RetrievalContext): Promise<string[]> {
    return (await import('@/lib/argument/jobs/discover')).verify(
      { ...context, service: await requireService() },
      unjudged,
    );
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
        {running && (
          <Button once onClick={() => running.abort()}>
            Stop
          </Button>
        )}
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
