import { mount } from '@/components/ui/mount';
import { narrowPolicy } from './model-address';
import { Standalone } from './Standalone';
import { startStandalone } from './standalone-binding';

narrowPolicy();
mount(<Standalone />);
void startStandalone();
