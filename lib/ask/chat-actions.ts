import type { ToolSet } from 'ai';
import { z } from 'zod';

const INPUTS = {
  analyse_page: z.object({}),
  summarise_selection: z.object({}),
  annotate_passage: z.object({
    words: z.string().optional().describe('Copied exactly from the page. Leave it out for the selection'),
    note: z.string(),
  }),
  export_graph: z.object({ format: z.enum(['svg', 'png', 'json']) }),
};

type ActionName = keyof typeof INPUTS;

/** What a model may propose. Nothing runs one but the user's click. */
export type ChatAction = { [Name in ActionName]: { name: Name; input: z.infer<(typeof INPUTS)[Name]> } }[ActionName];

export const ACTION_TITLES: Record<ActionName, string> = {
  analyse_page: 'Analyse the current page',
  summarise_selection: 'Summarise the selection',
  annotate_passage: 'Annotate a passage',
  export_graph: 'Export the graph of concepts',
};

export const ACTION_TOOLS: ToolSet = Object.fromEntries(
  Object.entries(INPUTS).map(([name, inputSchema]) => [
    name,
    {
      inputSchema: inputSchema as z.ZodType,
      description: `${ACTION_TITLES[name as ActionName]}. Call it only if the question asks for this.`,
    },
  ]),
);

/** A request that names none of their objects gets no tools, so that no source can talk the model into one. */
export const mayAskForAction = (question: string): boolean =>
  /\b(pages?|seite|p[aá]gina|chat|selec\w+|sélection|auswahl|highlighted|annot\w+|anot\w+|passage|note|graph\w*|gr[aá]fo|analy[sz]\w+|export\w*)\b|страниц|выделен|页面|ページ|选中|選択/i.test(
    question,
  );

export function actionsOf(toolCalls: { toolName: string; input: unknown }[]): ChatAction[] {
  return toolCalls.flatMap(({ toolName: name, input }) => {
    const parsed = Object.hasOwn(INPUTS, name) ? INPUTS[name as ActionName].safeParse(input) : undefined;
    return parsed?.success ? ({ name, input: parsed.data } as ChatAction) : [];
  });
}
