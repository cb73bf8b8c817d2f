import { expose } from 'comlink';
import { layOut } from '../graph/layout';

expose(layOut);
