// These are the buffers that the host binds. src/batch/gpu/settings.ts has the meaning of each `Setting`.
@group(0) @binding(0) var<uniform> settings: array<vec4<i32>, (Setting_Count + 3) / 4>;
/** This is a copy of the kernel's memory up to the end of its terrain, so the kernel's addresses hold here too. */
@group(0) @binding(1) var<storage, read> terrain: array<i32>;
@group(0) @binding(2) var<storage, read> sensors: array<i32>;
@group(0) @binding(3) var<storage, read_write> store: array<i32>;

fn setting(word: i32) -> i32 {
  return settings[word >> 2u][word & 3];
}

fn settingVector(wordX: i32) -> Vector {
  return Vector(setting(wordX), setting(wordX + 1), setting(wordX + 2));
}

fn load(address: i32) -> i32 {
  return terrain[u32(address) >> 2u];
}

fn loadVector(address: i32) -> Vector {
  return Vector(load(address), load(address + 4), load(address + 8));
}
