import './base.css';
import { type ComponentChildren, type ComponentType, Fragment, type JSX, render } from 'preact';
import { DialogOutlet } from './Dialog';
import { Snackbar, tellFailure } from './Snackbar';

/** Renders a page with its dialogs and its snackbar, through which nothing fails in silence. */
export function mount(screen: JSX.Element, Around: ComponentType<{ children: ComponentChildren }> = Fragment): void {
  addEventListener('unhandledrejection', ({ reason }) => tellFailure(reason));
  render(
    <>
      <Around>
        {screen}
        <DialogOutlet />
      </Around>
      <Snackbar />
    </>,
    document.body,
  );
}
