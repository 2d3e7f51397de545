"""What else people may write for each word of a rule set, in English and French.

`|` parts the ways to write one thing. `{}` stands for a count.
"""

KEYS = {
    "name": "nom",
    "preset": "base | règles de base | préréglage",
    "options": "variantes",
    "players": "joueurs",
    "team_size": "taille équipe | taille des équipes | équipes de | joueurs par équipe",
    "deal": "donne",
    "cards": "cartes",
    "squares": "cases",
    "entrance": "entrée",
    "packs": "paquets | jeux",
    "jokers": "frimes",
    "deals": "donnes",
}

CARDS = {
    "A": "ace | as | 1",
    "2": "two | deux",
    "3": "three | trois",
    "4": "four | quatre",
    "5": "five | cinq",
    "6": "six",
    "7": "seven | sept",
    "8": "eight | huit",
    "9": "nine | neuf",
    "10": "ten | dix",
    "J": "jack | valet | V | 11",
    "Q": "queen | dame | reine | D | 12",
    "K": "king | roi | R | 13",
    "X": "joker | frime",
}

OPTIONS = {
    "draw": "pioche | la pioche | pige",
    "ace-11": "as à 1 ou 11 | as 11 | l'as vaut 1 ou 11",
    "sweep-7": "7 qui balaie | 7 balaie | le 7 balaie | balaie 7",
    "sweep-king": "roi qui balaie | roi balaie | le roi balaie | balaie roi",
    "push-5": "5 qui pousse | 5 pousse | le 5 pousse | pousse 5",
    "centre": "center | le centre",
    "swap-any": "valet libre | le valet permute tout | le valet échange n'importe quels pions",
    "jokers": "les jokers | frimes",
    "backward-home": "rentrer à reculons | maison à reculons",
    "no-second-lap": "pas de second tour | pas de deuxième tour | sans second tour",
    "jack-11": "valet à 11 | valet 11 | le valet vaut 11",
    "discard-one": "défausse d'une carte | défausser une carte | défausser une seule carte",
    "pieu": "le pieu",
    "free-home": "maison au choix | maison libre | rentrer est un choix",
    "no-self-capture": "couleur épargnée | épargner sa couleur",
    "no-exchange": "sans échange de cartes | sans échange | pas d'échange",
    "skip-10": "10 qui fait passer | 10 fait passer | le 10 fait passer",
    "fast-start": "départ rapide",
    "dealer-each-deal": "donne tournante | donneur à chaque donne | nouveau donneur à chaque donne",
    "swap-from-start": "échange au départ | échange du départ | échanger depuis le départ",
    "no-passing": "sans dépassement | pas de dépassement | défense de dépasser",
    "sweep-foes": "équipe épargnée | balaie les adversaires | balayer les adversaires seulement",
    "free-discard": "défausse libre | défausser à volonté",
}

# These include all that `tock rules` says of an effect, so that it can be copied into a file.
EFFECTS = {
    "start": """starts | start a pawn | starts a pawn | start a pawn from your camp
        | sortie | sortir | sort | départ | sort un pion | sortir un pion
        | sortez un pion de votre camp""",
    "{}": """+{} | forward {} | forwards {} | move {} | {} forward | move a pawn forward by {}
        | avance {} | avance de {} | avancer {} | avancer de {} | avancez un pion de {}""",
    "-{}": """- {} | back {} | backward {} | backwards {} | {} back | move a pawn back by {}
        | recule {} | recule de {} | reculer {} | reculer de {} | reculez un pion de {}""",
    "sweep {}": """sweeps {} | move a pawn forward by {}, sweeping the pawns that it passes
        | balaie {} | balaye {} | balayer {} | balaie {} cases
        | avancez un pion de {} en balayant les pions qu'il dépasse""",
    "split {}": """splits {} | share {} | share {} steps forward among your pawns
        | partage {} | partager {} | répartir {} | {} pas à partager | {} cases à répartir
        | répartissez {} cases entre vos pions""",
    "split {} in 2": """split {} in two | splits {} in two
        | share {} steps forward between two pawns at most
        | partage {} en 2 | partager {} en 2 | répartir {} en 2 | {} cases à répartir en deux
        | répartissez {} cases entre deux pions au plus""",
    "split sweep {}": """splits and sweeps {}
        | share {} steps forward among your pawns, sweeping the pawns that they pass
        | partage et balaie {} | {} pas à partager, en balayant | {} cases à répartir en balayant
        | répartissez {} cases entre vos pions, en balayant ceux qu'ils dépassent""",
    "split sweep {} in 2": """split sweep {} in two | splits and sweeps {} in two
        | share {} steps forward between two pawns at most, sweeping the pawns that they pass
        | partage et balaie {} en 2 | {} cases à répartir en deux en balayant
        | répartissez {} cases entre deux pions au plus, en balayant ceux qu'ils dépassent""",
    "swap": """swaps | swap one of your pawns with a pawn of another colour
        | échange | échanger | permute | permuter | échange deux pions
        | échangez un de vos pions avec un pion d'une autre couleur""",
    "swap any": """swaps any two | swap any two | swap any two pawns of different colours
        | échange libre | permute deux pions | échange n'importe quels pions
        | échangez deux pions de couleurs différentes, n'importe lesquels""",
    "push {}": """pushes {} | push an opponent's pawn forward by {}
        | pousse {} | pousse de {} | pousser {} | pousser de {} | poussez un pion adverse de {}""",
    "push any {}": """pushes any {} | push a pawn of any other colour forward by {}
        | pousse libre {} | pousse tout pion de {} | poussez de {} un pion d'une autre couleur""",
    "centre": """center | to the centre | move a pawn from any corner to the centre
        | au centre | vers le centre | menez un pion d'un coin au centre""",
    "stop": """stops the next player | move nothing, and the next player discards instead of playing
        | arrêt | arrête le suivant
        | ne déplacez rien, et le joueur suivant défausse une carte au lieu de jouer""",
    "any": """any card | wild | play it as any other card
        | toute carte | n'importe quelle carte | jouez-la comme n'importe quelle autre carte""",
    "again": """play again | then draw a card and play again
        | rejoue | rejouer | on rejoue | pigez ensuite une carte et rejouez""",
    "skip": """next player discards | the next player then discards instead of playing
        | fait passer | le suivant défausse
        | le joueur suivant défausse alors une carte au lieu de jouer""",
}


def meanings(table: dict[str, str]) -> dict[str, str]:
    """By each way to write it, the word itself included."""
    return {way.strip(): word for word, ways in table.items() for way in (word, *ways.split("|"))}
