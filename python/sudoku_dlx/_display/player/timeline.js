/** The search as it stands after some number of moves. It steps to any other number. */
class Timeline {
  constructor(data) {
    const distinct = data.moves.map(([isUndo, sentence, choices, placement, option, item, deadItem, codeRow, hidden]) => (
      { isUndo, sentence, choices, placement, option, item, deadItem, codeRow, hidden }
    ));
    this.moves = data.order.map((index) => distinct[index]);
    this.fault = data.fault;
    this.at = this.placements = this.backtracks = this.guesses = 0;
    /* The placements in force, and how often each has been made, by cell or by option. */
    this.size = data.grid ? data.grid.box[0] * data.grid.box[1] : 0;
    this.inForce = new Map();
    this.writes = new Map();
    /* The placement that each undo takes back; none if it erases a given. */
    this.undone = new Map();
    this.depths = [0];
    this.moves.forEach((move, index) => {
      if (move.isUndo) this.undone.set(index, this.inForce.get(this.slot(move)));
      this.seek(index + 1);
      this.depths.push(this.inForce.size);
    });
  }

  get last() {
    return this.moves[this.at - 1];
  }

  /** The judge's first wrong step, while the timeline stands at it. */
  get faultHere() {
    return this.fault?.at === this.at ? this.fault : null;
  }

  slot({ placement, option }) {
    return placement ? placement[0] * this.size + placement[1] : option;
  }

  seek(target) {
    while (this.at < target) this.apply(this.at++, 1);
    while (this.at > target) this.apply(--this.at, -1);
  }

  apply(index, direction) {
    const move = this.moves[index];
    const [slot, placed] = [this.slot(move), move.isUndo ? this.undone.get(index) : move];
    if (placed && direction > 0 !== Boolean(move.isUndo)) this.inForce.set(slot, placed);
    else this.inForce.delete(slot);
    if (move.isUndo) {
      this.backtracks += direction;
      return;
    }
    this.placements += direction;
    if (move.choices > 1) this.guesses += direction;
    this.writes.set(slot, (this.writes.get(slot) ?? 0) + direction);
  }
}
