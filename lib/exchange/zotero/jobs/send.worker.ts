import { expose } from 'comlink';
import { previewSending, sendSources } from '../store/sending';

const calls = { previewSending, sendSources };
export type SendingCalls = typeof calls;

expose(calls);
