import { z } from 'zod';
import { type Capture, wordingSchema } from '@/lib/model/capture';
import { ifValid } from '@/lib/model/fields';
import { locatorFields, locatorFrom } from '@/lib/model/locator-fields';
import { pageKey } from '@/lib/model/page-key';

const { text, anchor, context, doubt, version } = wordingSchema.shape;
const page = z.int().positive().optional();

/** The fields of a session JSON capture that say whether its words are doubted, and what they were before a correction. */
export const correctionFields = {
  doubt: ifValid(doubt),
  original: ifValid(
    z.object({
      text,
      source_url: z.string(),
      source_title: z.string(),
      page,
      last_page: page,
      page_label: z.string().optional(),
      frame_url: z.string().optional(),
      version,
      anchor,
      context,
      doubt,
    }),
  ),
};
export type CorrectionJson = Partial<z.infer<z.ZodObject<typeof correctionFields>>> & { corrected_at?: string | null };

export function correctionToJson({ doubt, correction }: Capture): CorrectionJson {
  if (!correction) return doubt ? { doubt } : {};
  const { url, title, pageKey, locator, skipsFloat, ...rest } = correction.original;
  const { page, lastPage, pageLabel, frameUrl } = locatorFields(locator);
  const original = {
    ...rest,
    source_url: url,
    source_title: title,
    page,
    last_page: lastPage,
    page_label: pageLabel,
    frame_url: frameUrl,
  };
  return { ...(doubt && { doubt }), corrected_at: correction.at, original };
}

export function correctionFromJson(written: CorrectionJson, createdAt: string): Pick<Capture, 'doubt' | 'correction'> {
  const { doubt, corrected_at: at, original } = written;
  if (!original) return doubt ? { doubt } : {};
  const {
    source_url: url,
    source_title: title,
    page,
    last_page: lastPage,
    page_label: pageLabel,
    frame_url: frameUrl,
    ...rest
  } = original;
  const wording = {
    ...rest,
    url,
    title,
    pageKey: pageKey(url),
    locator: locatorFrom({ page, lastPage, pageLabel, frameUrl }, { ...rest, url }),
  };
  return { ...(doubt && { doubt }), correction: { at: new Date(at ?? createdAt).toISOString(), original: wording } };
}
