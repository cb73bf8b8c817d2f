import '@/lib/sync/background/host-port';
import { defineBackground } from 'wxt/utils/define-background';
import { answerComposers } from '@/lib/ask/background/composer';
import { openPanelFromToolbar } from '@/lib/browser/side-panel';
import { answerHighlights } from '@/lib/capture/background/highlights/answers';
import { answerHighlightEdits } from '@/lib/capture/background/highlights/edits';
import { answerReaders } from '@/lib/capture/background/highlights/reader-answers';
import { keepHighlightsFresh } from '@/lib/capture/background/highlights/refresh';
import { onLibraryChange, openLibrary } from '@/lib/capture/background/library';
import { answerNotes } from '@/lib/capture/background/note';
import { answerOffers } from '@/lib/capture/background/offers';
import { acceptPadTesters } from '@/lib/capture/background/pad-tester';
import { listenForCurrentCaptures } from '@/lib/capture/background/region-triggers';
import { acceptTriage } from '@/lib/capture/background/triage';
import { listenForPresses } from '@/lib/capture/background/triggers';
import { answerCritiques } from '@/lib/critique/background/answers';
import { listenForReaders } from '@/lib/documents/background/kinds';
import { keepReadingTexts } from '@/lib/documents/files/background/read-texts';
import { copyPagesForScreens } from '@/lib/documents/web/background/copy-page';
import { keepLookingUp } from '@/lib/sources/background/look-up-queue';
import { backUpWithoutHost } from '@/lib/sync/background/back-up';
import { keepHostRunning } from '@/lib/sync/background/host';
import { prepareOnInstall } from './install';

// Every listener is added synchronously, or the event that woke the worker would be lost.
export default defineBackground({
  main() {
    keepHostRunning();
    openLibrary();
    listenForPresses();
    listenForCurrentCaptures();
    answerComposers();
    acceptPadTesters();
    acceptTriage();
    answerHighlights();
    answerHighlightEdits();
    answerNotes();
    answerOffers();
    keepHighlightsFresh();
    answerReaders();
    listenForReaders();
    copyPagesForScreens();
    keepReadingTexts();
    answerCritiques();
    backUpWithoutHost();
    keepLookingUp(onLibraryChange);
    openPanelFromToolbar();
    prepareOnInstall();
  },
});
