import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import './in-context.css';

/** The quote, marked, among the sentences that stood around it. */
export function InContext({ text, context }: { text: string | JSX.Element; context: Capture['context'] }): JSX.Element {
  if (!context) return <>{text}</>;
  return (
    <span class="in-context">
      {context.heading && <b>{context.heading}</b>}
      {context.before}
      <mark>{text}</mark>
      {context.after}
    </span>
  );
}
