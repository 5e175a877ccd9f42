/** Each item's ring of nodes, as the search holds them. Nodes from 0 are the items' heads. */
class Rings {
  constructor({ rows, items }) {
    this.nodes = items.map((_, item) => ({ item, up: item, down: item }));
    this.ofOption = rows.map((entries, option) => entries.map(([item, color]) => {
      const node = this.nodes.push({ item, option, color, up: this.nodes[item].up, down: item }) - 1;
      this.nodes[this.nodes[item].up].down = node;
      this.nodes[item].up = node;
      return node;
    }));
  }

  /** An option's nodes, once round from the one in an item. */
  around(option, item) {
    const nodes = this.ofOption[option];
    const first = Math.max(0, nodes.findIndex((node) => this.nodes[node].item === item));
    return [...nodes.slice(first), ...nodes.slice(0, first)];
  }

  /** The nodes that a placement unlinks, in order. A hidden option stays in the ring that it was
      found through: that of the first item which it cannot share with the option chosen. */
  unlinkedBy({ option, item, hidden }) {
    const covering = this.around(option, item).map((node) => this.nodes[node]);
    return hidden.flatMap((rival) => {
      const theirs = this.ofOption[rival].map((node) => this.nodes[node]);
      const through = covering.find((ours) => (
        theirs.some((it) => it.item === ours.item && !(it.color && it.color === ours.color))
      ));
      return this.around(rival, through?.item).slice(1);
    });
  }

  unlink(node) {
    const { up, down } = this.nodes[node];
    this.nodes[up].down = down;
    this.nodes[down].up = up;
    this.nodes[node].isOut = true;
  }
}
