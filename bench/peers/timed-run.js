/**
 * Takes an engine through a scene's ticks, and times only its steps. If the scene has `settlingTicks`, the engine then
 * `open`s: it removes the temporary boxes, and wakes its balls.
 */
export function timedRun({ ticks, settlingTicks }, { step, centres, open }) {
  let seconds = 0;
  const centresAfter = (count) => {
    const startedMs = performance.now();
    for (let tick = 0; tick < count; tick++) step();
    seconds += (performance.now() - startedMs) / 1000;
    return centres();
  };
  const settled = settlingTicks && centresAfter(settlingTicks);
  if (settled) open();
  return { settled, centres: centresAfter(ticks - (settlingTicks ?? 0)), seconds };
}
