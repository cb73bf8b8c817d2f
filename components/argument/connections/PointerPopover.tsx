import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog } from '@/components/ui/Dialog';
import type { Point } from '@/lib/argument/point';
import '@/components/ui/popover.css';

interface Props {
  /** In the window. */
  at: Point;
  label: string;
  children(close: () => void): ComponentChildren;
}

/** A popover where a drag ended or a canvas was clicked. Show it with `openDialog`. */
export function PointerPopover({ at, label, children }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.showPopover();
    box.current?.querySelector('button')?.focus();
  }, []);
  return (
    <>
      <div class="pointer-anchor" style={{ left: `${at.x}px`, top: `${at.y}px` }} />
      <div
        ref={box}
        popover="auto"
        role="dialog"
        aria-label={label}
        class="popover relation-popover"
        style={{ positionAnchor: '--pointer' }}
        onToggle={({ newState, currentTarget }) => newState === 'closed' && currentTarget.isConnected && closeDialog()}
      >
        {children(() => box.current?.hidePopover())}
      </div>
    </>
  );
}
