import { writeBibliography } from './bibliography';
import { writeMermaid } from './mermaid';
import { writeOutline } from './outline';

/** The board's rows of the table of formats. They stand apart so that the standalone board carries no others. */
export const BOARD_FORMATS = {
  outline: { label: 'Outline', extension: 'md', mimeType: 'text/markdown', write: writeOutline },
  bibliography: { label: 'Bibliography', extension: 'md', mimeType: 'text/markdown', write: writeBibliography },
  mermaid: { label: 'Mermaid', extension: 'mmd', mimeType: 'text/plain', write: writeMermaid },
};
