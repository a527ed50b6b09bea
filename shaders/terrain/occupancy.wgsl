// WGSL has no function values, so the kernel's visitors are loops here: `beginCells(...); while (nextCell(...)) {...}`.
// There is only one walk, so such a loop must not start another.
var<private> walkFirst: Vector;
var<private> walkEnd: Vector;
/** The cell that the walk has reached, and its block. */
var<private> foundCell: Vector;
var<private> foundBlock: i32;

fn beginCells(first: Vector, end: Vector) {
  walkFirst = first;
  walkEnd = end;
  foundCell = Vector(first.x - 1, select(end.y, first.y, all(first < end)), first.z);
}

/** Goes on to the next cell that has the trait, by y, then z, then x. Returns false at the end. */
fn nextCell(cellTrait: i32) -> bool {
  foundBlock = AIR;
  while (foundBlock == AIR) {
    foundCell.x++;
    if (foundCell.x == walkEnd.x) {
      foundCell = Vector(walkFirst.x, foundCell.y, foundCell.z + 1);
    }
    if (foundCell.z == walkEnd.z) {
      foundCell = Vector(walkFirst.x, foundCell.y + 1, walkFirst.z);
    }
    if (foundCell.y >= walkEnd.y) {
      break;
    }
    foundBlock = blockWith(cellTrait, foundCell);
  }
  return foundBlock != AIR;
}
