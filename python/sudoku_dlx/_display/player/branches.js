/** The moves as a tree. A branch starts at a guess, and holds the forced placements that follow it.
    Returns its root, and the branch that each number of moves ends in. */
function growBranches(timeline) {
  const { moves } = timeline;
  const origin = { followers: 0 };
  const [placed, path, owners] = [[], [origin], [origin]];
  moves.forEach((move, index) => {
    const slot = timeline.slot(move);
    if (move.isUndo) {
      /* Watched code may erase out of order, which gives up all that came after. */
      const depth = path.findLastIndex((it) => it.slot === slot);
      owners.push(path[depth] ?? path.at(-1));
      if (depth > 0) path.splice(depth).forEach((it) => { it.undoneAt = index + 1; });
      return;
    }
    const placement = { move, slot, at: index + 1, before: path.at(-1), followers: 0 };
    placement.before.followers += 1;
    [placed, path, owners].forEach((list) => list.push(placement));
  });
  origin.branch = { at: 0, depth: 0, forced: 0, size: 0, tip: origin, children: [] };
  for (const placement of placed) {
    const { move, at, before: { branch, followers } } = placement;
    /* Watched code does not say what it could have chosen, but a second try shows a guess. */
    if (move.choices > 1 || followers > 1) {
      placement.branch = { move, at, parent: branch, depth: branch.depth + 1, forced: 0, size: 0, children: [] };
      placement.branch.index = branch.children.push(placement.branch) - 1;
    } else {
      placement.branch = branch;
      branch.forced += 1;
    }
    placement.branch.tip = placement;
  }
  for (const { branch, at } of placed.reverse()) {
    branch.size += 1;
    if (branch.at === at) branch.parent.size += branch.size;
  }
  return { root: origin.branch, branchAt: owners.map((it) => it.branch) };
}

/** The part of a tree to draw: the way to `current` from an ancestor, and as much around it as fits.
    A shoot is { branch, shoots }, or { folded } for siblings that are drawn as one. */
function prune(current, mostLevels, mostRows) {
  /* The top moves two levels at a time, so that the picture holds still for longer. */
  const topDepth = clamp(2 * Math.ceil((current.depth - mostLevels) / 2), 0, current.depth);
  const queue = [];
  let rows = 1;
  const fold = (folded, siblings) => {
    if (!folded.length) return;
    siblings.push({ folded, siblings });
    queue.push(siblings.at(-1));
  };
  const shootOf = (branch) => {
    const shoots = [];
    fold(branch.children, shoots);
    return { branch, shoots };
  };
  let top = shootOf(current);
  while (top.branch.depth > topDepth) {
    const [{ parent, index }, shoots] = [top.branch, []];
    fold(parent.children.slice(0, index), shoots);
    shoots.push(top);
    fold(parent.children.slice(index + 1), shoots);
    rows += shoots.length - 1;
    top = { branch: parent, shoots };
  }
  for (const shoot of queue) {
    const { folded, siblings } = shoot;
    if (folded[0].depth > topDepth + mostLevels || rows + folded.length - 1 > mostRows) continue;
    rows += folded.length - 1;
    siblings.splice(siblings.indexOf(shoot), 1, ...folded.map(shootOf));
  }
  return top;
}
