import { defineBackground } from 'wxt/utils/define-background';
import { answerComposers } from '@/lib/background/composer';
import { answerCritiques } from '@/lib/background/critique/answers';
import { listenForCurrentCaptures } from '@/lib/background/current/triggers';
import { answerHighlights } from '@/lib/background/highlights/answers';
import { keepHighlightsFresh } from '@/lib/background/highlights/refresh';
import { keepHostRunning } from '@/lib/background/host';
import { prepareOnInstall } from '@/lib/background/install';
import { openLibrary } from '@/lib/background/library';
import { acceptPadTesters } from '@/lib/background/pad-tester';
import { answerReaders } from '@/lib/background/pdf/answers';
import { acceptTriage } from '@/lib/background/triage';
import { listenForPresses } from '@/lib/background/triggers';
import { openPanelFromToolbar } from '@/lib/browser/side-panel';

// Every listener is added synchronously, or the event that woke the worker would be lost.
export default defineBackground({
  main() {
    // First, since a capture that woke the worker reaches the disk only once a new host has started.
    keepHostRunning();
    openLibrary();
    listenForPresses();
    listenForCurrentCaptures();
    answerComposers();
    acceptPadTesters();
    acceptTriage();
    answerHighlights();
    keepHighlightsFresh();
    answerReaders();
    answerCritiques();
    openPanelFromToolbar();
    prepareOnInstall();
  },
});
