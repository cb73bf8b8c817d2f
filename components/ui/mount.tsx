import './base.css';
import { type ComponentChildren, type ComponentType, Fragment, type JSX, render } from 'preact';
import { Boundary, type FaultAdvice, FaultAdviceContext } from './Boundary';
import { DialogOutlet } from './Dialog';
import { Snackbar, tellFailure } from './Snackbar';

type Wrapper = ComponentType<{ children: ComponentChildren }>;

/** Renders a page with its dialogs and its snackbar, through which nothing fails in silence. */
export function mount(screen: JSX.Element, advice: FaultAdvice, Around: Wrapper = Fragment): void {
  addEventListener('unhandledrejection', ({ reason }) => tellFailure(reason));
  render(
    <FaultAdviceContext.Provider value={advice}>
      <Around>
        <Boundary name="This page" fills>
          {screen}
        </Boundary>
        <DialogOutlet />
      </Around>
      <Snackbar />
    </FaultAdviceContext.Provider>,
    document.body,
  );
}
