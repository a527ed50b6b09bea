// Reads the kernel's table of sensors. A GPU run has few of them, so there is no index.

fn wordOfSensor(row: i32, word: i32) -> i32 {
  return sensors[row * SensorWord_Count + word];
}

fn cornerOfSensor(row: i32, word: i32) -> Vector {
  return Vector(wordOfSensor(row, word), wordOfSensor(row, word + 1), wordOfSensor(row, word + 2));
}

fn onEnterOf(row: i32) -> i32 {
  return wordOfSensor(row, SensorWord_OnEnter);
}

fn ignores(row: i32) -> bool {
  return stored(Column_IgnoredLow) == wordOfSensor(row, SensorWord_KeyLow) &&
    stored(Column_IgnoredHigh) == wordOfSensor(row, SensorWord_KeyHigh);
}
