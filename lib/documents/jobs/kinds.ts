// The part of a kind that works on its file. The code for that is large, and is loaded when it is first needed.
import type { PassagePicture } from '@/lib/documents/pdf/page/passage-pictures';
import type { Anchor } from '@/lib/model/anchor';
import type { Capture } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { getKeptPdf } from '@/lib/store/kept-pdfs';
import { Refusal } from '@/lib/text/refusal';

interface FileKind {
  /** A passage as it is printed in the kept copy. */
  pictures(anchor: Anchor): Promise<PassagePicture[]>;
}

const KINDS: Record<Locator['kind'], FileKind | null> = {
  web: null,
  chat: null,
  pdf: {
    async pictures(anchor) {
      const kept = await getKeptPdf(anchor.fingerprint ?? '');
      if (!kept) throw new Refusal('No copy of this PDF is kept.');
      return (await import('@/lib/documents/pdf/page/passage-pictures')).picturePassage(kept.content, anchor);
    },
  },
  none: null,
};

export const hasPictures = ({ locator, anchor }: Capture): boolean => !!KINDS[locator.kind] && !!anchor?.fingerprint;

export async function picturesOf({ locator, anchor }: Capture): Promise<PassagePicture[]> {
  return (anchor && KINDS[locator.kind]?.pictures(anchor)) ?? [];
}
