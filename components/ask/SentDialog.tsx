import type { JSX } from 'preact';
import { ASK_RULES, turnsOf } from '@/lib/ai/ask-prompt';
import type { Answer } from '@/lib/model/answer';
import { counted } from '@/lib/model/count';
import { Dialog } from '../ui/Dialog';

export function SentDialog({ answer }: { answer: Answer }): JSX.Element {
  const images = answer.excerpts.filter(({ isImage }) => isImage).length;
  const turns = [{ role: 'rules' as const, content: ASK_RULES }, ...turnsOf(answer)];
  const titles = { rules: 'Instructions', user: 'You', assistant: 'Earlier answer' };
  return (
    <Dialog title={`Sent to ${answer.model}`} wide>
      <p class="quiet">
        This is all that the model was given{images > 0 && `, with ${counted(images, 'image')} that you attached`}.
      </p>
      {turns.map(({ role, content }, index) => (
        <section key={index} class="field">
          <h3>{titles[role]}</h3>
          <pre class="sent">{content}</pre>
        </section>
      ))}
    </Dialog>
  );
}
