import { strToU8, type Zippable, zipSync } from 'fflate';
import type { SessionContents } from '@/lib/model/session-contents';
import { writeBibtex } from './bibtex';
import { writeMarkdown } from './markdown';
import type { WriteOptions } from './options';

/** A folder that Obsidian opens: the Markdown, its images, and the bibliography that its citations name. */
export function writeObsidianZip(
  contents: SessionContents,
  images: { captureId: string; dataUrl: string }[],
  options: WriteOptions,
): Uint8Array<ArrayBuffer> {
  const files: Zippable = {};
  const imagePaths = new Map<string, string>();
  for (const [index, { captureId, dataUrl }] of images.entries()) {
    const [, extension, base64 = ''] = dataUrl.split(/^data:image\/|;base64,/);
    // An imported id can hold anything, so it names no file.
    const path = `images/image-${index + 1}.${extension}`;
    imagePaths.set(captureId, path);
    files[path] = [strToU8(atob(base64), true), { level: 0 }];
  }
  const name = contents.session.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim() || 'Research';
  files[`${name.slice(0, 60)}.md`] = strToU8(writeMarkdown(contents, { ...options, imagePaths }));
  files['references.bib'] = strToU8(writeBibtex(contents, options));
  return zipSync(files) as Uint8Array<ArrayBuffer>;
}
