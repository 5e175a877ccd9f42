class Node:
    def __init__(self, head=None, option=None):
        self.up = self.down = self.left = self.right = self
        self.head, self.option, self.count = head or self, option, 0


class Links:
    def __init__(self, items, options):
        self.heads = [Node() for _ in range(items)]
        for index, option in enumerate(options):
            first = None
            for item in option:
                head = self.heads[item]
                node = Node(head, index)
                node.up, node.down = head.up, head
                head.up.down = node
                head.up = node
                head.count += 1
                first = first or node
                node.left, node.right = first.left, first
                first.left.right = node
                first.left = node

    def cover(self, item):
        head = self.heads[item]
        row = head.down
        while row is not head:
            node = row.right
            while node is not row:
                node.up.down = node.down
                node.down.up = node.up
                node.head.count -= 1
                node = node.right
            row = row.down

    def uncover(self, item):
        head = self.heads[item]
        row = head.up
        while row is not head:
            node = row.left
            while node is not row:
                node.head.count += 1
                node.up.down = node
                node.down.up = node
                node = node.left
            row = row.up

    def options_of(self, item):
        found, node = [], self.heads[item].down
        while node is not self.heads[item]:
            found.append(node.option)
            node = node.down
        return found

    def size(self, item):
        return self.heads[item].count
