import { Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import './model-written.css';

export function ModelWritten(): JSX.Element {
  return (
    <span class="model-written" title="A model wrote this. It is no quote from a source.">
      <Sparkles aria-hidden />
      Model-written
    </span>
  );
}
