import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { GetPromptResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

const session = z.string().max(300).optional().describe('By default, the active session');

const asked = (...lines: string[]): GetPromptResult => ({
  messages: [{ role: 'user', content: { type: 'text', text: lines.join('\n') } }],
});

const outlineOf = (name: string | undefined): string =>
  `Read it with get_outline, giving claim where it is a claim${name ? `, for the session ${JSON.stringify(name)}` : ''}.`;

export function offerPrompts(server: McpServer): void {
  server.registerPrompt(
    'draft_section',
    {
      title: 'Draft this section from my outline',
      description: 'Prose for a heading or a claim, with every quotation checked against the sources',
      argsSchema: {
        section: z.string().max(2000).describe('A heading of the outline, or a claim’s number or words'),
        session,
      },
    },
    (given) =>
      asked(
        `Draft this section of my manuscript: ${JSON.stringify(given.section)}. ${outlineOf(given.session)}`,
        'Keep the order of its claims, and use only the evidence that is filed under them. Follow my comments, and answer the counter-arguments where I have.',
        'Cite as [@cite_key, p. N]. Put quotation marks only around words of the kind "capture" or "kept_text", copied exactly.',
        'Before you show me anything, pass the whole draft to check_quotations, mend whatever is not exact or rightly cited, and check again.',
        'After the draft, list the weak spots that remain. Do not fill one with a source that my library lacks.',
      ),
  );
  server.registerPrompt(
    'find_objections',
    {
      title: 'Find what speaks against this claim',
      description: 'Searches the user’s own sources for counter-evidence, and proposes the best for review',
      argsSchema: { claim: z.string().max(2000).describe('Its number in the outline, or its words'), session },
    },
    (given) =>
      asked(
        `Find what speaks against this claim of mine: ${JSON.stringify(given.claim)}. ${outlineOf(given.session)}`,
        'Note the objections that I have filed already. Then use search_library several times, with the words that a critic would use: limits, null results, other explanations.',
        'Read each promising passage in its context with read_source, so that it means what it seems to.',
        'File up to five of the strongest with propose_evidence, with the claim’s claim_id and the relation "rebuts" or "qualifies".',
        'Tell me what you found, with cite keys and pages, after checking your answer with check_quotations. If my sources hold nothing against it, say so.',
      ),
  );
}
