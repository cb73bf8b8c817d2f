import { perform } from '@/components/library/perform';
import { openDialog } from '@/components/ui/Dialog';
import type { Point } from '@/lib/argument/point';
import { connect } from '@/lib/argument/store/connections';
import type { Connection, Relation } from '@/lib/model/connection';
import { PointerPopover } from './PointerPopover';
import { RelationPicker } from './RelationPicker';

type Ends = Pick<Connection, 'fromId' | 'toId'>;

export function connectCaptures(ends: Ends, relation: Relation): Promise<Connection> {
  return perform(connect({ ...ends, ...relation }), 'Connected');
}

/** Asks for the relation where a drag ended. */
export function askRelation(ends: Ends, at: Point): void {
  openDialog(
    <PointerPopover at={at} label="Connect">
      {(close) => (
        <RelationPicker
          onPick={(relation) => {
            close();
            return connectCaptures(ends, relation);
          }}
        />
      )}
    </PointerPopover>,
  );
}
