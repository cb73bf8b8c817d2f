// What the extension asks of the host about kept files. Each call is brief, so that rows and presses pass between two.
import { z } from 'zod';
import { hashSchema, keptFileSchema } from '@/lib/model/copy';

/** The mirror, where a library owns each folder of files, or else the synced folder, where a computer does. */
const filesAtSchema = z.object({ syncFolder: z.string().optional(), ownerId: z.string() });
export type FilesAt = z.infer<typeof filesAtSchema>;

const listedFileSchema = z.object({
  hash: hashSchema,
  size: z.int(),
  isOwn: z.boolean(),
  /** A `placeholder` stands for a file that the folder service has whole, but not on this disk. */
  state: z.enum(['present', 'placeholder', 'damaged']),
});
export type ListedFile = z.infer<typeof listedFileSchema>;

const offsetSchema = z.int().nonnegative();

export const FILE_CALLS = {
  /** The files of every owner. Each call checks some more of them against their hashes. */
  listFiles: { takes: z.object({ at: filesAtSchema }), gives: z.array(listedFileSchema) },
  /** Some bytes in base64, of any owner's file that gives this hash. Nothing where there is none. */
  readFilePart: {
    takes: keptFileSchema.extend({ at: filesAtSchema, offset: offsetSchema }),
    gives: z.string().optional(),
  },
  /** The parts of one file, in order. It appears with its last part, unless the answer is that it fails its hash. */
  writeFilePart: {
    takes: keptFileSchema.extend({ at: filesAtSchema, offset: offsetSchema, base64: z.string() }),
    gives: z.object({ isDamaged: z.boolean() }),
  },
  /** Only the owner's own. */
  deleteFiles: { takes: z.object({ at: filesAtSchema, hashes: z.array(hashSchema) }), gives: z.void() },
};
