import { mount } from '@/components/ui/mount';
import { narrowPolicy } from './model-address';
import { STANDALONE_ADVICE, Standalone } from './Standalone';
import { startStandalone } from './standalone-binding';

narrowPolicy();
mount(<Standalone />, STANDALONE_ADVICE);
void startStandalone();
