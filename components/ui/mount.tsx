import './base.css';
import { type ComponentChildren, type ComponentType, Fragment, type JSX, options, render } from 'preact';
import { Boundary, type FaultAdvice, FaultAdviceContext } from './Boundary';
import { DialogOutlet } from './Dialog';
import { Snackbar, tellFailure } from './Snackbar';

type Wrapper = ComponentType<{ children: ComponentChildren }>;

// A browser saves what stands in a page's fields to its session files, where it would outlive the emptying of the
// trash. It passes over a field that has autocomplete off.
const onElement = options.vnode;
options.vnode = (element) => {
  if (element.type === 'textarea' || element.type === 'input') Object.assign(element.props, { autocomplete: 'off' });
  onElement?.(element);
};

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
