import type { Quote } from './capture';
import type { Picture } from './image';
import type { Weight } from './weight';

/** A selection or a region that waits for Save. It is no part of the library until then. */
export interface CurrentCapture {
  /** The id that the capture will have. */
  id: string;
  createdAt: string;
  /** A region's has no text, and says only where it was taken. */
  quote: Quote;
  picture?: Picture;
}

/** What the user has chosen for the captures that wait. */
export interface SaveChoices {
  weight: Weight;
  note?: string;
}
