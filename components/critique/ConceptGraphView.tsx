import type { Core } from 'cytoscape';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { GraphCanvas } from '@/components/argument/canvas/GraphCanvas';
import { exportGraph, type GraphExport, GraphExportMenu } from '@/components/argument/canvas/GraphExportMenu';
import type { GraphFormat } from '@/components/argument/canvas/tools';
import { conceptScene, layeredPositions } from '@/lib/argument/graph/concept-scene';
import type { Tab } from '@/lib/browser/tabs';
import { seekInTab } from '@/lib/documents/browser/read-tab';
import type { Critique } from '@/lib/model/critique/critique';

interface Props {
  critique: Critique;
  tab: Tab;
  /** Saves the graph in this format once it is drawn. */
  exportAs?: GraphFormat;
}

function ExportAtOnce({ format, ...what }: GraphExport & { format: GraphFormat }): null {
  useEffect(() => void exportGraph(what, format), []);
  return null;
}

export function ConceptGraphView({ critique, tab, exportAs }: Props): JSX.Element {
  const { title, pageKey, checkedAt, concepts, relations } = critique;
  const drawing = useMemo(() => {
    const columns = Math.max(3, Math.ceil(Math.sqrt(concepts.length / 1.5)));
    return { scene: conceptScene(critique), positions: layeredPositions(critique, columns), view: {} };
  }, [pageKey, checkedAt]);

  function seek(id: string): void {
    const concept = concepts.find((each) => each.id === id);
    if (concept) void seekInTab(tab, concept);
  }

  const exportOf = (graph: Core): GraphExport => ({
    graph,
    fileName: `${title} concepts`,
    data: () => ({
      title,
      url: pageKey,
      model_written: true,
      concepts: concepts.map(({ id, name, words }) => ({ id, name, words, ...drawing.positions.get(id) })),
      relations,
    }),
  });

  return (
    <GraphCanvas
      view="Concepts"
      label="Graph of concepts"
      hint="Click a concept to go to its words."
      drawing={drawing}
      onActivate={seek}
      onTap={seek}
      tools={(graph) => (
        <>
          <GraphExportMenu graphId="concepts" view="Concepts" {...exportOf(graph)} />
          {exportAs && <ExportAtOnce {...exportOf(graph)} format={exportAs} />}
        </>
      )}
    />
  );
}
