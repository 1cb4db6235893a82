### Ce que disent le terminal et le navigateur. Traduction écrite par un modèle de langue.

## General

language = Français
title = Bataille navale
yes = oui
no = non
computer = Capitaine Robot
default-nick = Matelot
nobody-yet = personne
percent = { $value } %
seconds = { $count ->
        [one] { $count } seconde
       *[other] { $count } secondes
    }
minutes = { $count ->
        [one] { $count } minute
       *[other] { $count } minutes
    }
hours = { $count ->
        [one] { $count } heure
       *[other] { $count } heures
    }
days = { $count ->
        [one] { $count } jour
       *[other] { $count } jours
    }
time-pair = { $first } et { $second }
does-not-apply = Cela ne fait rien pour l'instant.
span = { $from } à { $to }
alphabet = Anatole Berthe Célestin Désiré Eugène François Gaston Henri Irma Joseph Kléber Louis Marcel Nicolas Oscar Pierre Quintal Raoul Suzanne Thérèse Ursule Victor William Xavier Yvonne Zoé
cancelled = Annulé.

## Ships, by length. 3b is every second ship of three cells.

ship-6 = cuirassé
    .the = le cuirassé
    .your = ton cuirassé
ship-5 = porte-avions
    .the = le porte-avions
    .your = ton porte-avions
ship-4 = croiseur
    .the = le croiseur
    .your = ton croiseur
ship-3 = contre-torpilleur
    .the = le contre-torpilleur
    .your = ton contre-torpilleur
ship-3b = sous-marin
    .the = le sous-marin
    .your = ton sous-marin
ship-2 = torpilleur
    .the = le torpilleur
    .your = ton torpilleur
ship-1 = vedette
    .the = la vedette
    .your = ta vedette

## Choosing the rules

option-preset = Règles
option-size = Grille
option-touching = Les navires peuvent se toucher
option-turn = Rejouer après un tir réussi
option-fleet = Flotte
option-clock = Temps limité pour tirer
size-value = { $size } sur { $size }
preset-french = françaises
preset-italian = italiennes
preset-classic = classiques
preset-russian = russes
preset-custom = les tiennes
extra-shot-after-hit = oui
extra-shot-never = non, un tir par tour
extra-shot-salvo = non, salve
level-easy = facile
level-normal = normal
level-hard = difficile

## Getting into a game

greet-invitation = Envoie cette invitation : { $invitation }
greet-playing = Tu joues contre { $other }.
greet-resumed = Retour dans ta partie contre { $other }.
greet-watching = Tu regardes { $nick } contre { $other }.
invitation-spelled = Le code s'épelle { $code }.
reach-computer = Seul cet ordinateur peut joindre cette adresse.
reach-network = Cette adresse n'est joignable que du même réseau, ton Wi-Fi par exemple.
reach-internet = Tout Internet peut joindre cette adresse, si ton pare-feu le permet.
reach-anyone = Quiconque peut joindre ce serveur peut s'en servir.
listing-invites = { $nick } t'invite à jouer
listing-pair = { $nick } contre { $other }
listing-alone = Pas encore d'adversaire
listing-against = Contre { $other }
joined = { $nick } a rejoint la partie.
rules-title = Règles
rules-grid = Grille de { $size } sur { $size }.
rules-fleet = Navires de { $fleet }.
rules-touching = Les navires peuvent se toucher.
rules-apart = Les navires ne se touchent pas, même en coin.
rules-again-after-hit = Qui touche rejoue.
rules-alternate = Un tir par tour.
rules-salvo = Salve : à chaque tour, un tir par navire que tu as à flot.
rules-time-limit = { $time } par tir.

## Placing

place-next = Place { $ship } : { $length ->
        [one] { $length } case.
       *[other] { $length } cases.
    }
place-done = Tu as placé { $ship }, { $span }.
place-taken-back = Tu as repris { $ship }.
place-all-done = Tous tes navires sont placés.
place-none-yet = Il n'y a aucun navire à reprendre.
place-older-counts = Tant que tu n'en envoies pas une autre, la flotte déjà envoyée compte.
placed-yours = Ta flotte est prête.
placed-theirs = { $nick } a placé sa flotte.
still-placing = { $nick } place ses navires.
horizontal = Horizontal.
vertical = Vertical.
spot-free = { $span }, libre
spot-taken = { $cell } : { $why }
misfit-off-grid = le navire sortirait de la grille
misfit-overlap = le navire chevaucherait { $ship }
misfit-touching = le navire toucherait { $ship }

## The battle

battle-begins = La bataille commence !
turn-yours = À toi de jouer.
turn-theirs = À { $nick } de jouer.
turn-yours-salvo = À toi de jouer : encore { $shots ->
        [one] { $shots } tir.
       *[other] { $shots } tirs.
    }
turn-theirs-salvo = À { $nick } de jouer : encore { $shots ->
        [one] { $shots } tir.
       *[other] { $shots } tirs.
    }
turn-waiting = En attente d'un adversaire.
turn-place = Place ta flotte.
turn-they-place = { $nick } place encore sa flotte.
turn-both-placing = Les joueurs placent leurs flottes.
shot-mine = { $cell } : { $result }
shot-theirs = { $nick } tire en { $cell } : { $result }
shot-timed-out = Le temps était écoulé : ce tir est parti au hasard.
result-miss = À l'eau.
result-hit = Touché !
result-sunk = Coulé !
result-titanic = Coulé ! On a trouvé le nouveau Titanic !
sank-by-you = Tu as coulé { $ship }.
sank-yours = { $nick } a coulé { $ship }.
sank-by-them = { $nick } a coulé { $ship }.
hit-yours = C'était { $ship }.
jokes =
    Ouvre les yeux, moussaillon !
    Voilà comment on gaspille des milliers de dollars !
    Les requins vont se fâcher !
    Un poisson demande à voir le capitaine.
    La mer dit merci pour le plouf.
    Ça a réveillé une pieuvre.
    Les mouettes en rient encore.
    En plein dans la vague !
    Les crabes se cachent sous leur lit.
    Que quelqu'un nettoie la longue-vue !
    Une baleine vient de prendre une douche gratuite.
    Les sirènes donnent six sur dix à ce plongeon.
    La carte était à l'envers ?
    Les sardines l'ont échappé belle.
aimed-at-self = C'est ta propre grille.
wasted-shot = Aucun navire ne peut être en { $cell } : les navires ne se touchent pas.
time-left = Temps restant : { $time }.
question-resign = Abandonner et perdre cette partie ?
question-claim = Terminer la partie et l'emporter par forfait ?
already-fired = Tu as déjà tiré en { $cell }.
clock-warning = Plus que { $seconds ->
        [one] { $seconds } seconde !
       *[other] { $seconds } secondes !
    }
end-you-win = Tu as gagné !
end-they-win = { $nick } a gagné.
end-you-resigned = Tu as abandonné.
end-they-resigned = { $nick } a abandonné.
end-you-absent = Ton absence a duré trop longtemps.
end-they-absent = { $nick } a quitté la partie trop longtemps.
end-you-clock = Tu as dépassé le temps trois fois de suite.
end-they-clock = { $nick } a dépassé le temps trois fois de suite.
score = Score : { $nick } { $wins }, { $other } { $losses }.
new-game = La partie { $number } commence.
rematch-offered = Tu as proposé une revanche à { $nick }.
rematch-seen = { $nick } veut une revanche.
not-with-computer = Cela ne sert que contre une personne.
off-grid = Cette case n'est pas sur la grille, qui va de A1 à { $last }.

## Company, and the link

went-away = { $nick } a perdu la connexion ou quitté le jeu.
came-back = { $nick } est de retour.
is-away = { $nick } n'est pas là.
long-away = { $nick } n'est plus là depuis un moment.
title-away = { $title } (hors ligne)
banner-stalled = Le serveur ne peut rien enregistrer. Nouvel essai...
link-lost = Connexion perdue. Reconnexion...
link-back = Connexion rétablie.
not-connected = Pas envoyé : attends la connexion. Rien n'est perdu.
spectators = { $count ->
        [0] Personne ne regarde.
        [one] { $count } spectateur.
       *[other] { $count } spectateurs.
    }
chat-line = { $nick } dit : « { $text } »

## Looking around

grid-yours = Ta flotte
grid-theirs = Chez { $nick }
sight-untried = inexplorée
sight-water = eau libre
sight-ruled-out = aucun navire possible
sight-miss = à l'eau
sight-hit = touché
sight-sunk = coulé
edge = Bord. { $cell }
read-row = Ligne { $name } : { $cells }.
read-column = Colonne { $name } : { $cells }.
fleet-yours = Ta flotte
fleet-theirs = Flotte de { $nick }
fleet-list = { $title } : { $ships }.
fleet-hidden = { $ship }, { $length ->
        [one] { $length } case
       *[other] { $length } cases
    }
fleet-afloat = { $ship }, { $span }{ $hits ->
        [0] {""}
        [one] , { $hits } impact
       *[other] , { $hits } impacts
    }
fleet-sunk = { $ship }, { $span }, par le fond
situation = { $nick } a coulé { $sunk ->
        [one] { $sunk } navire ennemi
       *[other] { $sunk } navires ennemis
    } et touché { $hits ->
        [one] { $hits } case
       *[other] { $hits } cases
    }. Reste à couler chez { $other } : { $ships ->
        [one] { $ships } navire
       *[other] { $ships } navires
    }, { $parts ->
        [one] { $parts } case
       *[other] { $parts } cases
    }. Tirs réussis : { $accuracy } %. Navires ennemis coulés : { $progress } %.
table-shooter = Tirs de
table-sunk = Navires coulés
table-hits = Impacts
table-left = Reste à couler
table-accuracy = Précision
table-ships-and-parts = { $ships ->
        [one] { $ships } navire
       *[other] { $ships } navires
    }, { $parts ->
        [one] { $parts } case
       *[other] { $parts } cases
    }

## The review

replay-title = Analyse
replay-step = Tir { $number } sur { $count }.
replay-no-further = La partie ne va pas plus loin de ce côté.
nothing-to-review = Personne n'a tiré : il n'y a rien à analyser.
review-best = Ce tir avait { $chance } % de chances, et aucune case ne valait mieux.
review-better = Ce tir avait { $chance } % de chances. Le meilleur était { $best }, à { $odds } %.
review-likeliest = Cases les plus probables : { $cells }.
review-verdict = { $nick } : précision { $accuracy } %, avec { $hits ->
        [one] { $hits } tir réussi
       *[other] { $hits } tirs réussis
    } sur { $shots }. Réussites à attendre de ces tirs : environ { $expected }. Donc { $luck }.
luck-good = de la chance
luck-bad = pas de chance
luck-even = une chance ordinaire
legend-cold = improbable
legend-hot = le plus probable ({ $value } %)
legend-yours = ton tir
legend-best = meilleur tir

## What the server refuses

refused-code = Aucune partie n'a ce code : vérifie l'invitation, ou demandes-en une autre.
refused-seats-taken = Cette partie a déjà deux joueurs.
refused-name = Le serveur refuse ce nom : choisis-en un autre.
refused-protocol = Le serveur ne comprend pas cette version du jeu : mets les deux à jour.
refused-rules = Le serveur refuse ces règles : essaie une flotte plus petite ou une grille plus grande.
refused-spectator = Les spectateurs ne peuvent pas faire cela.
refused-phase = Ce coup n'a pas sa place à ce moment de la partie.
refused-fleet = Le serveur a refusé cette flotte.
refused-turn = Ce n'est pas ton tour.
refused-off-grid = Cette case n'est pas sur la grille.
refused-already-fired = Tu as déjà tiré sur cette case.
refused-replaced = Ta partie a été ouverte ailleurs : continue-la là-bas.
refused-rate = C'était trop d'un coup pour le serveur : attends un peu, puis réessaie.
refused-server-full = Le serveur est plein : réessaie plus tard.
refused-unavailable = Le serveur ne peut rien enregistrer pour l'instant : rien n'est perdu, laisse-lui un moment.
refused-not-absent = Tu ne peux réclamer la victoire qu'après une absence prolongée de ton adversaire.
refused-spectators = Cette partie n'a plus de place pour les spectateurs : réessaie plus tard.
refused-exhausted = Ce salon ne peut plus contenir d'autre partie : crées-en un nouveau.
refused-other = Le serveur n'a pas donné suite : réessaie dans un moment.

## What cannot be played or said

fault-size = La taille de la grille doit être de 8 à 12.
fault-clock = Le temps limite doit être de 5 secondes à un jour.
fault-fleet = Une flotte compte 1 à 12 navires de 1 à 6 cases, par exemple 5,4,3,3,2.
fault-crowded = Aucune façon de loger cette flotte sur cette grille n'a été trouvée : mets moins de navires, agrandis la grille ou laisse-les se toucher.
fault-text-long = C'est trop long : { $limit } caractères au plus.
fault-text-empty = On n'y voit rien : tape au moins un caractère.
fault-text-unprintable = Ce texte contient un caractère de contrôle : retape-le sans.
