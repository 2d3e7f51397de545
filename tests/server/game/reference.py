"""The rules of movement a second time, naively, to check the engine against.

It shares no code with the engine: pawns walk a square at a time over a dictionary of names, and
every order of a split is tried.
"""

from itertools import permutations


class Reference:
    def __init__(self, rules):
        self.rules = rules
        self.on = set(rules.settings)
        self.sides = "abcdefgh"[: rules.sides]
        self.start, self.corner = rules.squares, rules.squares // 2 - 2
        self.entrance = self.start - rules.entrance
        self.track = [f"{side}{n}" for side in self.sides for n in range(1, self.start + 1)]
        homes = [f"{side}h{depth}" for side in self.sides for depth in range(1, 5)]
        self.order = {square: n for n, square in enumerate([*self.track, "centre", *homes])}

    def moves(self, position, seat, rank):
        """Every legal spelling of the card's parts, with the position that it leaves."""
        pawns, moves = self.read(position), {}
        effects = [effect.split() for effect in self.rules.cards[rank]]
        if ["any"] in effects:
            effects += [effect.split() for card in self.rules.cards.values() for effect in card]
        if any("centre" in effects for effects in self.rules.cards.values()):
            effects.append(["leave"])
        for effect in effects:
            for spelling, after in self.play(pawns, seat, effect):
                assert moves.setdefault(spelling, after) == after, f"{spelling} has two results"
        return {spelling: self.write(after) for spelling, after in moves.items()}

    def read(self, position):
        """By square: the pawn's side, and the mark written after the square."""
        pawns = {}
        for side, field in zip(self.sides, position.split("/"), strict=True):
            for name in field.split(",") if field not in "-x" else ():
                square = name.split(":")[0].rstrip("*")
                pawns[square] = (side, name.removeprefix(square))
        return pawns

    def write(self, pawns):
        fields = {side: [] for side in self.sides}
        for square in sorted(pawns, key=self.order.get):
            fields[pawns[square][0]].append(square + pawns[square][1])
        return "/".join(
            ",".join(names) or ("-" if side in self.rules.seats else "x")
            for side, names in fields.items()
        )

    def is_home(self, pawns, side):
        return all(f"{side}h{depth}" in pawns for depth in range(1, 5))

    def yours(self, pawns, seat):
        if not self.is_home(pawns, seat):
            return [seat]
        return [mate for mate in self.rules.team_of(seat) if not self.is_home(pawns, mate)]

    def protected(self, pawns, square):
        if square not in pawns:
            return False
        side, mark = pawns[square]
        on_start = mark == "*" if "pieu" in self.on else square == f"{side}{self.start}"
        return on_start or square.startswith(f"{side}h")

    def exposed(self, pawns):
        return [s for s in pawns if s in self.track and not self.protected(pawns, s)]

    def play(self, pawns, seat, effect):
        yours = self.yours(pawns, seat)
        own = [square for square in pawns if pawns[square][0] in yours]
        match effect:
            case ["start"]:
                for side in yours:
                    if sum(owner == side for owner, _ in pawns.values()) < 4:
                        mark = "*" if "pieu" in self.on else ""
                        yield from self.go(
                            pawns | {"camp": (side, "")}, "camp", [f"{side}{self.start}"], mark
                        )
            case ["swap", *anyone]:
                squares = set(self.exposed(pawns))
                if "swap-from-start" in self.on:
                    squares |= set(own) & set(self.track)
                for one, other in permutations(squares, 2):
                    first, second = pawns[one][0], pawns[other][0]
                    if first != second and (anyone or one in own or other in own):
                        yield f"{one}={other}", pawns | {one: (second, ""), other: (first, "")}
            case ["stop"]:
                yield "stop", pawns
            case ["push", *anyone, count]:
                for square in self.exposed(pawns):
                    if pawns[square][0] not in ([seat] if anyone else self.rules.team_of(seat)):
                        yield from self.go(pawns, square, self.along(square, int(count), 1))
            case ["centre"]:
                for square in own:
                    if square[1:] == str(self.corner):
                        yield from self.go(pawns, square, ["centre"], f":{square[0]}")
            case ["leave"]:
                for side in self.sides:
                    if "centre" in own and pawns["centre"][1] != f":{side}":
                        yield from self.go(pawns, "centre", [f"{side}{self.corner}"])
            case ["split", *whole, "in", "2"]:
                for parts, after in self.play(pawns, seat, ["split", *whole]):
                    if len(parts.split()) <= 2:
                        yield parts, after
            case ["split", *sweeps, count]:
                for side in yours:
                    yield from self.split(pawns, side, int(count), bool(sweeps), set())
            case [count] if count.startswith("-"):
                for square in own:
                    yield from self.backward(pawns, square, -int(count))
            case [*sweeps, count] if count.isdigit():
                for square in own:
                    yield from self.forward(pawns, square, int(count), bool(sweeps))

    def along(self, square, count, way):
        place = self.track.index(square)
        return [self.track[(place + way * n) % len(self.track)] for n in range(1, count + 1)]

    def into_home(self, pawns, square, count, way):
        """The path that turns in, if the count ends in the home over free squares."""
        side, path = pawns[square][0], []
        inward = {f"{side}{self.entrance}": f"{side}h1"} | {
            f"{side}h{n}": f"{side}h{n + 1}" for n in (1, 2, 3)
        }
        if pawns[square][1] == "*":
            inward.pop(square, None)
        for _ in range(count):
            if square in inward:
                square = inward[square]
                if square in pawns:
                    return None
            elif square in self.track:
                [square] = self.along(square, 1, way)
            else:
                return None
            path.append(square)
        return None if square in self.track else path

    def forward(self, pawns, square, count, sweeps):
        if home := self.into_home(pawns, square, count, 1):
            yield from self.go(pawns, square, home, sweeps=sweeps)
        if square in self.track and (not home or "free-home" in self.on):
            path = self.along(square, count, 1)
            if "no-second-lap" not in self.on or not self.laps(pawns, square, path):
                yield from self.go(pawns, square, path, sweeps=sweeps)

    def laps(self, pawns, square, path):
        side, mark = pawns[square]
        left = path[:-1] if mark == "*" else [square, *path[:-1]]
        beyond = [f"{side}{n}" for n in range(self.entrance + 1, self.start + 1)]
        return f"{side}{self.entrance}" in left or any(step in beyond for step in path)

    def backward(self, pawns, square, count):
        if square in self.track:
            yield from self.go(pawns, square, self.along(square, count, -1))
            if "backward-home" in self.on and (home := self.into_home(pawns, square, count, -1)):
                yield from self.go(pawns, square, home)

    def split(self, pawns, side, left, sweeps, moved):
        for square in [s for s in pawns if pawns[s][0] == side and s not in moved]:
            for count in range(1, left + 1):
                for part, after in self.forward(pawns, square, count, sweeps):
                    if count == left:
                        yield part, after
                        continue
                    for mover in self.yours(after, side):
                        done = moved | {part.split("-")[1]} if mover == side else set()
                        for rest, end in self.split(after, mover, left - count, sweeps, done):
                            yield f"{part} {rest}", end

    def go(self, pawns, source, path, mark="", sweeps=False):
        """The move along this path, unless something forbids it."""
        side = pawns[source][0]
        met = [square for square in path if square in pawns]
        spared = self.rules.team_of(side) if "sweep-foes" in self.on else ()
        taken = [s for s in met if s == path[-1] or (sweeps and pawns[s][0] not in spared)]
        if "no-passing" in self.on and met != taken:
            return
        if any(self.protected(pawns, square) for square in path):
            return
        if "no-self-capture" in self.on and any(pawns[square][0] == side for square in taken):
            return
        after = {square: pawn for square, pawn in pawns.items() if square not in (source, *taken)}
        yield f"{source}-{path[-1]}", after | {path[-1]: (side, mark)}
