// What the thread that encodes a table loads.

import { parquetJob } from './sweep/parquet-job.js';
import { serve } from './threads/serve.js';

export default serve(parquetJob);
