import { buildModels } from './build/models';

void buildModels('dist/models');
