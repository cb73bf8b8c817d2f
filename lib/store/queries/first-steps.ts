import { SAMPLE_SESSION_PREFIX } from '@/lib/model/filing';
import { database } from '../database';

/** What a new user has done so far: saved a quote, made a claim, quoted a PDF, and put a quote under a claim. */
export type FirstSteps = Record<'quote' | 'claim' | 'pdf' | 'outline', boolean>;

const isOwn = ({ sessionId }: { sessionId: string }): boolean => !sessionId.startsWith(SAMPLE_SESSION_PREFIX);

/** The sample session is not the user's work. Each search ends at its first hit. */
export async function firstStepsTaken(): Promise<FirstSteps> {
  const [quote, claim, pdf, bearing] = await Promise.all([
    database.captures.filter(isOwn).first(),
    database.claims.filter((row) => isOwn(row) && row.text !== '').first(),
    // Only a quote that was read from a PDF is in this index, so a library with none is not read through.
    database.captures.orderBy('[anchor.version+anchor.fingerprint]').filter(isOwn).first(),
    database.bearings.filter(isOwn).first(),
  ]);
  return { quote: !!quote, claim: !!claim, pdf: !!pdf, outline: !!bearing };
}
