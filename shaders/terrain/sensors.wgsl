// Reads the kernel's table of sensors. A GPU run has few of them, so there is no index.

fn wordOfSensor(row: i32, word: i32) -> i32 {
  return sensors[row * SensorWord_Count + word];
}

/** In the present frame. */
fn cornerOfSensor(row: i32, word: i32) -> Vector {
  let corner = Vector(wordOfSensor(row, word), wordOfSensor(row, word + 1), wordOfSensor(row, word + 2));
  let leftOver = wordOfSensor(row, word + 3);
  return withAxis(unitsFrom(corner) + Vector(leftOver & 0xffff, 0, leftOver >> 16u), Y, corner.y);
}

fn onEnterOf(row: i32) -> i32 {
  return wordOfSensor(row, SensorWord_OnEnter);
}

fn isIgnoredBy(row: i32) -> bool {
  return stored(Column_IgnoredLow) == wordOfSensor(row, SensorWord_KeyLow) &&
    stored(Column_IgnoredHigh) == wordOfSensor(row, SensorWord_KeyHigh);
}

fn isInMask(row: i32) -> bool {
  let mask = wordOfSensor(row, SensorWord_Mask);
  let layers = stored(Column_Layers);
  return mask == -1 || (mask & select(layers, stored(Column_LoneLayers) ^ 1, layers == 0)) != 0;
}

fn notices(row: i32) -> bool {
  return isInMask(row) && !isIgnoredBy(row);
}
