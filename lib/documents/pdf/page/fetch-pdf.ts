import { Refusal } from '@/lib/text/refusal';
import { refuseLargePdf } from './open-pdf';

export interface PdfFile {
  content: Blob;
  /** Where it came from. Empty for a file that was picked or dropped, whose place the browser keeps to itself. */
  url: string;
  name: string;
}

/** `onProgress` hears of each part, with the share that has arrived where the server tells the size. */
export async function fetchPdf(
  url: string,
  onProgress: (share: number | undefined) => void,
  expectedBytes = 0,
): Promise<{ content: Blob; headers: Headers }> {
  const response = await fetch(url, { credentials: 'include' }).catch(() => {
    const remedy = 'Drop the file here, or allow ARGUS access to file URLs on the browser’s extensions page.';
    throw new Refusal(url.startsWith('file:') ? `The file cannot be read. ${remedy}` : 'The site cannot be reached.');
  });
  if (!response.ok || !response.body) throw new Refusal(`The site answered with error ${response.status}.`);
  const total = expectedBytes || Number(response.headers.get('content-length'));
  refuseLargePdf(total);
  const parts: Blob[] = [];
  let received = 0;
  try {
    for await (const part of response.body) {
      received += part.length;
      refuseLargePdf(received);
      parts.push(new Blob([part]));
      onProgress(total ? received / total : undefined);
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('The download broke off. Reload to try again.');
  }
  return { content: new Blob(parts, { type: 'application/pdf' }), headers: response.headers };
}
