"""A small solution of the specification, for the Python adapter's tests."""
import math

VIDE, NOIR, BLANC = 0, 1, -1
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def plateau_initial(n):
    return [[VIDE if x > 1 or y > 1 else NOIR if x == y else BLANC for y in range(n)] for x in range(n)]


def opposant(j):
    return -j


def plateau_case(p, x, y):
    return p[x % len(p)][y % len(p)]


def plateau_place(p, x, y, cell):
    p[x % len(p)][y % len(p)] = cell


def flips(p, j, x, y):
    n, flipped = len(p), []
    for dx, dy in DIRECTIONS:
        k = 1
        while p[(x + k * dx) % n][(y + k * dy) % n] == -j:
            k += 1
        if k == n or plateau_case(p, x + k * dx, y + k * dy) == j:
            flipped += [((x + step * dx) % n, (y + step * dy) % n) for step in range(1, k)]
    return flipped


def coups(p, j):
    return [(x, y) for y in range(len(p)) for x in range(len(p)) if p[x][y] == VIDE and flips(p, j, x, y)]


def plateau_copie(p):
    return [row[:] for row in p]


def joue_coup(p, j, move):
    after = plateau_copie(p)
    for x, y in [move, *flips(p, j, *move)]:
        after[x][y] = j
    return after


def mobilite(j, p):
    return len(coups(p, j)) - len(coups(p, -j))


def materiel(j, p):
    return j * sum(map(sum, p))


def evalue(j, p, _):
    return mobilite(j, p) + materiel(j, p)


def joue(evaluate, p, j):
    return max((joue_coup(p, j, move) for move in coups(p, j)), key=lambda after: evaluate(j, after, -j), default=None)


def combat(n, eval_noir, eval_blanc):
    p, j, passes = plateau_initial(n), NOIR, 0
    while passes < 2:
        after = joue(eval_noir if j == NOIR else eval_blanc, p, j)
        p, j, passes = after or p, -j, 0 if after else passes + 1
        print(p)
    return p


def gagnant(p):
    return NOIR if materiel(NOIR, p) >= 0 else BLANC


def children(p, j):
    return [joue_coup(p, j, move) for move in coups(p, j)] or ([p] if coups(p, -j) else [])


def minmax(evaluate, prof, j, p, courant):
    def negamax(prof, p, courant):
        boards = children(p, courant) if prof else []
        return max(-negamax(prof - 1, child, -courant) for child in boards) if boards else evaluate(courant, p, courant)
    return j * courant * negamax(prof, p, courant)


def alpha_beta(evaluate, prof, j, p, courant):
    def search(prof, p, courant, alpha, beta):
        boards = children(p, courant) if prof else []
        if not boards:
            return evaluate(courant, p, courant)
        for child in boards:
            alpha = max(alpha, -search(prof - 1, child, -courant, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha
    return j * courant * search(prof, p, courant, -math.inf, math.inf)
