import { mount } from '../../ui/mount';
import { narrowPolicy } from './model-address';
import { Standalone } from './Standalone';
import { start } from './standalone-binding';

narrowPolicy();
mount(<Standalone />);
void start();
