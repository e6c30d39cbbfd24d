"""A solution of the specification as a student would write it. The judge is measured on its mutants."""
import math

VIDE, NOIR, BLANC = "-", "X", "O"
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def plateau_initial(n):
    p = [[VIDE] * n for _ in range(n)]
    p[0][0] = p[1][1] = NOIR
    p[0][1] = p[1][0] = BLANC
    return p


def opposant(j):
    return BLANC if j == NOIR else NOIR


def plateau_case(p, x, y):
    return p[x % len(p)][y % len(p)]


def plateau_place(p, x, y, case):
    p[x % len(p)][y % len(p)] = case


def longueur(p, j, x, y, dx, dy):
    for k in range(1, len(p)):
        case = plateau_case(p, x + k * dx, y + k * dy)
        if case == VIDE:
            return 0
        if case == j:
            return k - 1
    return len(p) - 1


def coups(p, j):
    liste = []
    for x in range(len(p)):
        for y in range(len(p)):
            if p[x][y] == VIDE and any(longueur(p, j, x, y, dx, dy) > 0 for dx, dy in DIRECTIONS):
                liste.append((x, y))
    return liste


def plateau_copie(p):
    return [list(ligne) for ligne in p]


def joue_coup(p, j, coup):
    x, y = coup
    q = plateau_copie(p)
    for dx, dy in DIRECTIONS:
        for k in range(longueur(p, j, x, y, dx, dy) + 1):
            plateau_place(q, x + k * dx, y + k * dy, j)
    return q


def mobilite(j, p):
    return len(coups(p, j)) - len(coups(p, opposant(j)))


def materiel(j, p):
    return sum(ligne.count(j) - ligne.count(opposant(j)) for ligne in p)


def evalue(j, p, suivant):
    return mobilite(j, p) + materiel(j, p)


def joue(eval, p, j):
    meilleur, record = None, -math.inf
    for coup in coups(p, j):
        q = joue_coup(p, j, coup)
        valeur = eval(j, q, opposant(j))
        if valeur > record:
            meilleur, record = q, valeur
    return meilleur


def combat(n, eval_noir, eval_blanc):
    p, j, passes = plateau_initial(n), NOIR, 0
    while passes < 2:
        q = joue(eval_noir if j == NOIR else eval_blanc, p, j)
        if q is None:
            passes = passes + 1
        else:
            p, passes = q, 0
        j = opposant(j)
    return p


def gagnant(p):
    return NOIR if materiel(NOIR, p) >= 0 else BLANC


def minmax(eval, prof, j, p, courant):
    if prof == 0:
        return eval(j, p, courant)
    suivant = opposant(courant)
    valeurs = [minmax(eval, prof - 1, j, joue_coup(p, courant, coup), suivant) for coup in coups(p, courant)]
    if valeurs:
        return max(valeurs) if courant == j else min(valeurs)
    return minmax(eval, prof - 1, j, p, suivant) if coups(p, suivant) else eval(j, p, courant)


def alpha_beta(eval, prof, j, p, courant):
    def cherche(prof, p, courant, alpha, beta):
        if prof == 0:
            return eval(j, p, courant)
        liste, suivant = coups(p, courant), opposant(courant)
        if not liste:
            return cherche(prof - 1, p, suivant, alpha, beta) if coups(p, suivant) else eval(j, p, courant)
        if courant == j:
            valeur = -math.inf
            for coup in liste:
                valeur = max(valeur, cherche(prof - 1, joue_coup(p, courant, coup), suivant, alpha, beta))
                if valeur >= beta:
                    break
                alpha = max(alpha, valeur)
        else:
            valeur = math.inf
            for coup in liste:
                valeur = min(valeur, cherche(prof - 1, joue_coup(p, courant, coup), suivant, alpha, beta))
                if valeur <= alpha:
                    break
                beta = min(beta, valeur)
        return valeur

    return cherche(prof, p, courant, -math.inf, math.inf)
