import { z } from 'zod';
import { type BoardRows, boardConnectorSchema, boardNodeSchema } from '@/lib/model/board';
import { oldestFirst } from '@/lib/model/time';

export const writtenNodeSchema = boardNodeSchema.omit({ sessionId: true });
export const writtenConnectorSchema = boardConnectorSchema.omit({ sessionId: true });
export const writtenCanvasSchema = z.object({ nodes: z.array(z.unknown()), connectors: z.array(z.unknown()) });

export interface CanvasJson {
  nodes: z.infer<typeof writtenNodeSchema>[];
  connectors: z.infer<typeof writtenConnectorSchema>[];
}

const withoutStoreFields = <Row extends { sessionId: string; rev?: number; stamps?: object }>({
  sessionId,
  rev,
  stamps,
  ...row
}: Row): Omit<Row, 'sessionId' | 'rev' | 'stamps'> => row;

export function toCanvasJson({ nodes, connectors }: BoardRows): CanvasJson {
  return {
    nodes: oldestFirst(nodes).map(withoutStoreFields),
    connectors: oldestFirst(connectors).map(withoutStoreFields),
  };
}
