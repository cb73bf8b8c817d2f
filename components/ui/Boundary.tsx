import { TriangleAlert } from 'lucide-preact';
import { Component, type ComponentChildren, type ComponentType, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { Button } from './Button';
import './boundary.css';

/** What a page can truly say and offer when a part of it fails. */
export interface FaultAdvice {
  reassurance: string;
  Remedies?: ComponentType;
}

export const FaultAdviceContext = createContext<FaultAdvice>({ reassurance: 'Your work is safe.' });

/** A browser remembers that a script failed to load, so only loading the page again can help. */
export class LoadFailure extends Refusal {}

interface Look {
  /** It stands in for a whole view, in the middle of the free space. */
  fills?: boolean;
  /** The element that its parent needs, as in a list. */
  as?: 'div' | 'li';
}

interface FaultProps extends Look {
  title: string;
  error: unknown;
  onRetry?(): void;
}

export function Fault({ title, error, onRetry, fills, as: Box = 'div' }: FaultProps): JSX.Element {
  const { reassurance, Remedies } = useContext(FaultAdviceContext);
  const needsReload = !onRetry || error instanceof LoadFailure;
  const isForUser = error instanceof Refusal;
  return (
    <Box class={fills ? 'fault fills' : 'fault'}>
      <div class="field" role="alert">
        <strong class="row">
          <TriangleAlert aria-hidden />
          {title}
        </strong>
        <p>
          {isForUser && `${error.message} `}
          {reassurance}
        </p>
      </div>
      <div class="row wrap">
        <Button onClick={needsReload ? () => location.reload() : onRetry}>
          {needsReload ? 'Reload' : 'Try again'}
        </Button>
        {Remedies && <Remedies />}
      </div>
      {!isForUser && (
        <details class="quiet small">
          <summary>Details</summary>
          {messageOf(error)}
        </details>
      )}
    </Box>
  );
}

interface Props extends Look {
  /** How a sentence about the part begins: "This card". */
  name: string;
  /** A new value of this, such as a row that was mended, brings the part back unasked. */
  retryOn?: unknown;
  /** Puts the message where the part had a frame of its own, as a dialog has. */
  frame?(fault: JSX.Element): JSX.Element;
  children: ComponentChildren;
}

interface State {
  failure?: { error: unknown };
  retryOn?: unknown;
}

/** Keeps a fault in drawing its children, or in one of their queries, from reaching the rest of the page. */
export class Boundary extends Component<Props, State> {
  static override getDerivedStateFromProps({ retryOn }: Props, state: State): State | null {
    return retryOn === state.retryOn ? null : { retryOn, failure: undefined };
  }

  override componentDidCatch(error: unknown): void {
    console.error(error);
    this.setState({ failure: { error } });
  }

  render({ name, frame, fills, as, children }: Props, { failure }: State): ComponentChildren {
    if (!failure) return children;
    const retry = (): void => this.setState({ failure: undefined });
    const fault = <Fault title={`${name} cannot be shown`} error={failure.error} onRetry={retry} {...{ fills, as }} />;
    return frame ? frame(fault) : fault;
  }
}
