import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Tests run what ships, as Node loads it: worker threads need the built files too.
    server: { deps: { external: [/\/dist\//] } },
    // The default would leave one of two cores idle.
    maxWorkers: '100%',
    // Only to end a hang. No test measures time.
    testTimeout: 180_000,
  },
});
