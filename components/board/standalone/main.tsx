import { mount } from '../../ui/mount';
import { Standalone } from './Standalone';
import { start } from './standalone-binding';

mount(<Standalone />);
void start();
