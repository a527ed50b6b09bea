// baseline.mjs in C. Usage: loop BALLS TICKS. It reads the columns x, y, z, vx, vy, vz and ay as int32, and then a
// byte for each block. It writes the columns back, and its seconds to stderr.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { S = 100000, COLUMNS = 7, CELLS = 128 * 64 * 128 };
static uint8_t solid[CELLS];

static inline int hits(uint32_t x, uint32_t y, uint32_t z) { return solid[(y / S) << 14 | (z / S) << 7 | x / S]; }

static inline int32_t scale(int32_t speed, int32_t percent) {
  int32_t product = speed * percent;
  return (product - (product < 0 ? 99 : 0)) / 100;
}

static void step(int count, int ticks, int32_t *restrict x, int32_t *restrict y, int32_t *restrict z,
                 int32_t *restrict vx, int32_t *restrict vy, int32_t *restrict vz, int32_t *restrict ay) {
  for (int tick = 0; tick < ticks; tick++) {
    for (int i = 0; i < count; i++) {
      int32_t px = x[i], py = y[i], pz = z[i], u = vx[i], v = vy[i] + ay[i], w = vz[i];
      if (hits(px + u, py, pz)) u = scale(u, -95), v = scale(v, 95), w = scale(w, 95);
      if (hits(px, py + v, pz)) {
        u = scale(u, 95), v = scale(v, -95), w = scale(w, 95);
        if (v >= -999 && v <= 999) py = py / S * S + 1, v = 0, ay[i] = 0;
      }
      if (hits(px, py, pz + w)) u = scale(u, 95), v = scale(v, 95), w = scale(w, -95);
      x[i] = px + u, y[i] = py + v, z[i] = pz + w;
      vx[i] = u, vy[i] = v, vz[i] = w;
    }
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  size_t n = atoi(argv[1]);
  int32_t *c = malloc(COLUMNS * n * sizeof *c);
  if (!c || fread(c, sizeof *c, COLUMNS * n, stdin) != COLUMNS * n || fread(solid, 1, CELLS, stdin) != CELLS) return 2;
  double started = now();
  step(n, atoi(argv[2]), c, c + n, c + 2 * n, c + 3 * n, c + 4 * n, c + 5 * n, c + 6 * n);
  fprintf(stderr, "%f", now() - started);
  fwrite(c, sizeof *c, COLUMNS * n, stdout);
}
