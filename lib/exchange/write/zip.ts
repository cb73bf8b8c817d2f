import { strToU8, type Zippable, zipSync } from 'fflate';
import type { SessionContents } from '@/lib/model/session-contents';
import { writeBibtex } from './bibtex';
import type { WriteOptions } from './options';

type Write<Result> = (contents: SessionContents, options: WriteOptions) => Result;

/** The texts that `files` gives by name, with the images that they refer to. */
export function zipOf(files: Write<Record<string, string>>): Write<Uint8Array<ArrayBuffer>> {
  return (contents, options) => {
    const images = [...(options.images ?? [])].map(([captureId, { bytes, type }], index) => {
      // An imported id can hold anything, so it names no file.
      return { captureId, bytes, path: `images/image-${index + 1}.${type.replace('image/', '')}` };
    });
    const imagePaths = new Map(images.map(({ captureId, path }) => [captureId, path]));
    const texts = Object.entries(files(contents, { ...options, imagePaths }));
    const zip: Zippable = Object.fromEntries(texts.map(([name, text]) => [name, strToU8(text)]));
    for (const { path, bytes } of images) {
      if (texts.some(([, text]) => text.includes(path))) zip[path] = [bytes, { level: 0 }];
    }
    return zipSync(zip) as Uint8Array<ArrayBuffer>;
  };
}

/** A folder that Obsidian opens: the Markdown, its images, and the bibliography that its citations name. */
export function obsidianZipOf(write: Write<string>): Write<Uint8Array<ArrayBuffer>> {
  return zipOf((contents, options) => {
    const name = contents.session.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim() || 'Research';
    return { [`${name.slice(0, 60)}.md`]: write(contents, options), 'references.bib': writeBibtex(contents, options) };
  });
}
