import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { captureScene } from '@/lib/argument/graph/capture-scene';
import { graphJson } from '@/lib/argument/graph/graph-json';
import { decideOpen, type Group } from '@/lib/argument/graph/groups';
import type { Connection } from '@/lib/model/connection';
import { listSources } from '@/lib/store/queries/sources';
import { isList } from '../canvas/tools';
import { CaptureGraph } from './CaptureGraph';
import { GroupList } from './GroupList';
import { useOpenGroups } from './use-open-groups';

export interface GraphProps {
  sessionId: string;
  /** The captures that pass the search and the filters. */
  themes: Group[];
  connections: Connection[];
  isFiltered: boolean;
  /** Another one decides anew what is open. */
  selection: string;
  /** Of the view. */
  size(): { width: number; height: number };
  aspect(): number;
}

/** The least room, in square pixels, in which a capture's shape and its edges can still be made out. */
const ROOM_FOR_CAPTURE = 3000;
const [MIN_BUDGET, MAX_BUDGET] = [40, 300];

/** The captures in their themes and subtopics. */
export function ThemeGraph({
  sessionId,
  themes,
  connections,
  isFiltered,
  selection,
  size,
  aspect,
}: GraphProps): JSX.Element | null {
  const sources = useQuery(
    async () => new Map((await listSources(sessionId)).map((source) => [source.id, source])),
    [sessionId],
  );
  const groups = useOpenGroups(themes, selection, (earlier) =>
    decideOpen(
      themes,
      earlier,
      Math.max(MIN_BUDGET, Math.min(MAX_BUDGET, (size().width * size().height) / ROOM_FOR_CAPTURE)),
    ),
  );
  const { isOpen, toggle } = groups;
  const scene = useMemo(
    () => sources && captureScene(themes, connections, isOpen, sources),
    [themes, connections, isOpen, sources],
  );
  if (!scene || !sources) return null;
  if (isList.value) {
    return (
      <div class="graph-list">
        <GroupList groups={themes} sources={sources} isOpen={isOpen} onToggle={toggle} />
      </div>
    );
  }
  const hasClosed = scene.nodes.some(({ kind }) => kind === 'closed');
  return (
    <CaptureGraph
      {...{ scene, connections, groups, isFiltered, aspect }}
      label="Graph of captures"
      hint={hasClosed ? 'Click a ring to open it.' : 'Double-click a capture for its full text.'}
      data={(positions) => graphJson(themes, connections, positions)}
      onActivate={toggle}
    />
  );
}
