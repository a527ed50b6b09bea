// What the pool's threads load.

import { runJob } from './run/job.js';
import { serve } from './threads/serve.js';

export default serve(runJob);
