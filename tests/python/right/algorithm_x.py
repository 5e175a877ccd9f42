def exact_cover(items, options):
    chosen = []

    def search(needed, usable):
        if not needed:
            return True
        item = min(needed, key=lambda it: sum(it in options[at] for at in usable))
        for index in usable:
            if item not in options[index]:
                continue
            taken = set(options[index])
            rest = [at for at in usable if taken.isdisjoint(options[at])]
            chosen.append(index)
            if search(needed - taken, rest):
                return True
            chosen.pop()
        return False

    if search(set(range(items)), list(range(len(options)))):
        return chosen
    return None
