import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Section } from '@/components/ui/Section';
import { storedValue } from '@/lib/browser/stored-value';
import { CITATION_FORMS, type CitationForm } from '@/lib/exchange/write/cited-quotes';
import './citation-form.css';

const storedForm = storedValue<CitationForm>('local', 'citationForm', 'plain');

/** A drag must be given its text at once, so the setting is at hand before one begins. */
export const citationForm = signal<CitationForm>('plain');
// The hidden page loads the chunk that has this module, and an offscreen document has no storage.
if (browser.storage) storedForm.watch((form) => (citationForm.value = form));

const FORM_WORDS: Record<CitationForm, { label: string; use: string; example: string }> = {
  plain: { label: 'Plain', use: 'Word, Google Docs', example: '“Naps help.” (Oak, 2019, p. 3)' },
  pandoc: { label: 'Pandoc', use: 'Obsidian, Zettlr, Quarto', example: '“Naps help.” [@oak2019, p. 3]' },
  latex: { label: 'LaTeX', use: 'Overleaf', example: "``Naps help.'' \\cite[p.~3]{oak2019}" },
};

function choose(form: CitationForm): Promise<void> {
  citationForm.value = form;
  return storedForm.set(form);
}

function FormChoice(): JSX.Element {
  return (
    <div class="citation-forms" role="radiogroup" aria-label="Form of the citation">
      {CITATION_FORMS.map((form) => (
        <label key={form}>
          <input
            type="radio"
            name="citation-form"
            checked={form === citationForm.value}
            onChange={() => choose(form)}
          />
          <span>
            {FORM_WORDS[form].label} <span class="quiet small">{FORM_WORDS[form].use}</span>
          </span>
          <code class="quiet small">{FORM_WORDS[form].example}</code>
        </label>
      ))}
    </div>
  );
}

export function CitationFormSection(): JSX.Element {
  return (
    <Section title="Copied quotes" about="How a quote is cited when you copy or drag its card into your text.">
      <FormChoice />
    </Section>
  );
}

export function askForCitationForm(copyAgain?: () => Promise<void>): void {
  openDialog(
    <Dialog
      title="Cite copied quotes as"
      submitLabel={copyAgain && 'Copy again'}
      closeLabel="Close"
      onSubmit={copyAgain}
    >
      <FormChoice />
    </Dialog>,
  );
}
