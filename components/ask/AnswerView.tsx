import { Eye, NotebookPen } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { showExcerpt } from '@/components/cards/ExcerptDialog';
import { ExcerptRow } from '@/components/cards/ExcerptRow';
import { ModelText } from '@/components/cards/ModelText';
import { perform } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { faultsOf, noteTextOf } from '@/lib/ask/answer-note';
import { ASK_RULES, turnsOf } from '@/lib/ask/ask-prompt';
import { citedNumbers, readAnswer } from '@/lib/ask/read-answer';
import { saveModelNote } from '@/lib/ask/store/chat';
import type { Answer } from '@/lib/model/answer';
import { counted, excerpt } from '@/lib/text/excerpt';

interface Props {
  answer: Answer;
  /** Where Save as note files it. */
  themeId: string;
  /** While it is being written, or if it broke off. Only its text is shown then. */
  isPartial?: boolean;
  /** More buttons for its foot. */
  children?: ComponentChildren;
}

const WIDER = { theme: ', or ask the whole session', session: ', or ask the whole library', library: '' };

function SentDialog({ answer }: { answer: Answer }): JSX.Element {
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

export function AnswerView({ answer, themeId, isPartial, children }: Props): JSX.Element {
  const { text, excerpts, model, level, retrieval, notices, isNotInLibrary } = answer;
  const { blocks, checks } = useMemo(() => readAnswer(text, answer), [answer]);
  const quotations = checks.flatMap((check) => (check.is === 'quotation' ? check.words : []));
  const body = <ModelText blocks={blocks} onCite={(number) => showExcerpt(excerpts[number - 1], quotations)} />;
  if (isPartial) return <div class="answer">{body}</div>;

  const [cited, faults] = [citedNumbers(checks), faultsOf(checks)];
  const title = `Answer to “${excerpt(answer.question, 120)}”`;
  const save = (): Promise<void> =>
    perform(saveModelNote(themeId, { title, text: noteTextOf(answer) }), 'Saved as a note');
  return (
    <div class="answer">
      {isNotInLibrary && (
        <p class="answer-gap">
          <strong>{model ? 'The passages that were sent do not answer this.' : 'No passage has these words.'}</strong>{' '}
          Try other words{WIDER[level]}.
        </p>
      )}
      {text && body}
      {faults.length > 0 && (
        <p class="problem small">
          {counted(faults.length, 'citation or quotation', 'citations or quotations')} failed the check.
        </p>
      )}
      {model && !isNotInLibrary && cited.length === 0 && (
        <p class="problem small">This answer cites none of your sources. Do not rely on it.</p>
      )}
      <ul class="plain-list answer-sources" aria-label={model ? 'Cited sources' : 'Best passages'}>
        {excerpts.map((sent, index) =>
          (model ? cited.includes(index + 1) : sent.from !== 'attachment') ? (
            <li key={index}>
              <ExcerptRow excerpt={sent} number={model ? index + 1 : undefined} quotations={quotations} />
            </li>
          ) : null,
        )}
      </ul>
      {notices.map((notice) => (
        <p key={notice} class="quiet small">
          {notice}
        </p>
      ))}
      <footer class="row wrap small quiet">
        <span class="answer-origin">
          {model ?? (isNotInLibrary ? 'No model was asked' : 'Best passages')} ·{' '}
          {retrieval === 'keywords' ? 'keywords' : 'meaning and keywords'} · {level}
        </span>
        {model && (
          <Button look="ghost" icon={Eye} onClick={() => openDialog(<SentDialog answer={answer} />)}>
            What was sent
          </Button>
        )}
        {text && (
          <Button look="ghost" icon={NotebookPen} once onClick={save}>
            Save as note
          </Button>
        )}
        {children}
      </footer>
    </div>
  );
}
