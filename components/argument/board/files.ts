import { download } from '@/components/ui/download';
import { pickFiles } from '@/components/ui/pick-files';
import { tell } from '@/components/ui/Snackbar';
import type { BoardDocument } from '@/lib/argument/board/document';
import { rememberTemplate } from '@/lib/argument/page/own-templates';
import { readBoardFile, writeBoardFile } from '@/lib/exchange/board/board-file';
import { MAX_IMPORT_BYTES } from '@/lib/exchange/read/limits';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { decodeText } from '@/lib/text/text-file';
import { addTemplate } from './actions';
import type { BoardState } from './board-state';

export function downloadBoard(document: BoardDocument): void {
  download(
    `${document.session.name} board`,
    'json',
    new Blob([writeBoardFile(document)], { type: 'application/json' }),
  );
}

/** A board, a template or a session, told apart by what it holds. */
export async function openFile(board: BoardState, file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    if (file.size > MAX_IMPORT_BYTES) throw new Refusal(`It is above the limit of ${MAX_IMPORT_BYTES / 2 ** 20} MiB`);
    const read = readBoardFile(decodeText(await file.arrayBuffer()));
    if (read.is === 'template') {
      rememberTemplate(read.template);
      addTemplate(board, read.template);
    } else {
      await board.binding.load(read);
      board.unfocus();
      board.camera?.follow();
    }
  } catch (error) {
    tell({
      text: `Cannot load ${file.name}. ${messageOf(error).replace(/\.$/, '')}. The board is as it was.`,
      failed: true,
    });
  }
}

export async function pickAndOpen(board: BoardState): Promise<void> {
  await openFile(board, (await pickFiles({ accept: '.json,application/json' }))[0]);
}
