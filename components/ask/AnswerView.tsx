import { Eye, NotebookPen } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { faultsOf, noteTextOf } from '@/lib/ai/answer-note';
import { citedNumbers, readAnswer } from '@/lib/ai/read-answer';
import type { Answer } from '@/lib/model/answer';
import { counted } from '@/lib/model/count';
import { excerpt } from '@/lib/model/excerpt';
import { saveModelNote } from '@/lib/store/commands/chat';
import { perform } from '../library/perform';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { showExcerpt } from './ExcerptDialog';
import { ExcerptRow } from './ExcerptRow';
import { ModelText } from './ModelText';
import { SentDialog } from './SentDialog';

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
          <strong>This {level} does not hold the answer.</strong> Capture or import more about it{WIDER[level]}.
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
          {model ?? (isNotInLibrary ? 'No model was asked' : 'Best passages')} · {retrieval} · {level}
        </span>
        {model && (
          <Button look="ghost" icon={Eye} onClick={() => openDialog(<SentDialog answer={answer} />)}>
            What was sent
          </Button>
        )}
        {text && (
          <Button look="ghost" icon={NotebookPen} onClick={save}>
            Save as note
          </Button>
        )}
        {children}
      </footer>
    </div>
  );
}
