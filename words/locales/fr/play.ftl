### Ce que disent le terminal et le navigateur. Traduction écrite par un modèle de langue.

## General

language = Français
title = Bataille navale
yes = oui
no = non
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
does-not-apply = Impossible pour l'instant.
span = de { $from } à { $to }
alphabet = Anatole Berthe Célestin Désiré Eugène François Gaston Henri Irma Joseph Kléber Louis Marcel Nicolas Oscar Pierre Quintal Raoul Suzanne Thérèse Ursule Victor William Xavier Yvonne Zoé
cancelled = Annulé.

## Ships, by length. 3b is every second ship of three cells.

ship-6 = cuirassé
    .the = le cuirassé
    .your = ton cuirassé
    .gender = masculine
ship-5 = porte-avions
    .the = le porte-avions
    .your = ton porte-avions
    .gender = masculine
ship-4 = croiseur
    .the = le croiseur
    .your = ton croiseur
    .gender = masculine
ship-3 = contre-torpilleur
    .the = le contre-torpilleur
    .your = ton contre-torpilleur
    .gender = masculine
ship-3b = sous-marin
    .the = le sous-marin
    .your = ton sous-marin
    .gender = masculine
ship-2 = torpilleur
    .the = le torpilleur
    .your = ton torpilleur
    .gender = masculine
ship-1 = vedette
    .the = la vedette
    .your = ta vedette
    .gender = feminine

## Choosing the rules

option-preset = Règles
option-size = Grille
option-touching = Les navires peuvent se toucher
option-turn = Rejouer après un tir réussi
option-fleet = Flotte
option-clock = Temps par tir
size-value = { $size } sur { $size }
preset-french = françaises
preset-italian = italiennes
preset-classic = classiques
preset-russian = russes
preset-quick = rapides
preset-custom = personnalisées
usual-preset = french
extra-shot-after-hit = oui
extra-shot-never = non, un tir par tour
extra-shot-salvo = non, salve
level-easy = facile
level-normal = normal
level-hard = difficile
level-admiral = amiral

## Getting into a game

greet-invitation = Envoie cette invitation : { $invitation }
greet-playing = Tu joues contre { $other }.
greet-resumed = Tu reprends ta partie contre { $other }.
greet-watching = Tu regardes la partie entre { $nick } et { $other }.
greet-shared = { $nick } et { $other } jouent sur cet appareil.
invitation-spelled = Le code s'épelle { $code }.
reach-computer = Cette adresse ne fonctionne que sur cet ordinateur.
reach-network = Cette adresse ne fonctionne que sur le même réseau, ton Wi-Fi par exemple.
reach-internet = Cette adresse est accessible depuis Internet, si ton pare-feu le permet.
reach-anyone = Elle fonctionne pour tous ceux qui ont accès à ce serveur.
listing-invites = { $nick } t'invite à jouer
listing-pair = { $nick } contre { $other }
listing-time-left = Encore { $time }.
listing-alone = Pas encore d'adversaire
listing-against = Contre { $other }
listing-seat-asked = Quelqu'un demande la place de { $nick }.
listing-unsent = Ouvre-la pour envoyer ce qui attend.
listing-moved = Transférée sur un autre appareil.
listing-expires = Elle sera supprimée dans { $time } si personne ne joue.
listing-gone = Le serveur n'a plus cette partie.
listing-removed = Partie retirée de ta liste.
question-cancel = Annuler cette partie ? Son invitation ne marchera plus.
question-forget = Cette partie n'est pas finie. La retirer de ta liste ?
joined = { $nick } a rejoint la partie.
rules-title = Règles
rules-grid = Grille de { $size } sur { $size }.
rules-fleet = Navires de { $fleet } cases.
rules-touching = Les navires peuvent se toucher.
rules-apart = Les navires ne se touchent pas, même en diagonale.
rules-again-after-hit = Qui touche rejoue.
rules-alternate = Un tir par tour.
rules-salvo = Salve : à chaque tour, un tir par navire encore à flot.
rules-time-limit = { $time } par tir.

## Placing

place-next = Place { $ship } : { $length ->
        [one] { $length } case.
       *[other] { $length } cases.
    }
place-done = Tu as placé { $ship }, { $span }.
place-taken-back = Tu as retiré { $ship }.
place-all-done = Tous tes navires sont placés.
place-none-yet = Il n'y a aucun navire à retirer.
place-too-late = Ta dernière modification de la flotte est arrivée trop tard : elle ne compte pas.
placed-yours = Ta flotte est prête.
placed-theirs = { $nick } a placé sa flotte.
placed-late-yours = Temps écoulé : ta flotte a été placée pour toi.
placed-late-theirs = Temps écoulé : la flotte de { $nick } a été placée d'office.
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
shot-timed-out = Temps écoulé : le tir est parti au hasard.
result-miss = À l'eau.
result-hit = Touché !
result-sunk = { $gender ->
        [feminine] Coulée !
       *[masculine] Coulé !
    }
result-titanic = { $gender ->
        [feminine] Coulée !
       *[masculine] Coulé !
    } On a trouvé le nouveau Titanic !
sank-by-you = Tu as coulé { $ship }.
sank-yours = { $nick } a coulé { $ship }.
sank-by-them = { $nick } a coulé { $ship }.
hit-yours = { $ship } est { $gender ->
        [feminine] touchée
       *[masculine] touché
    } !
salvo-yours = Ta salve : { $outcome }.
salvo-theirs = Salve de { $nick } : { $outcome }.
salvo-outcome = { $hits ->
        [0] aucun tir au but
        [one] { $hits } tir au but
       *[other] { $hits } tirs au but
    } sur { $shots }{ $sunk ->
        [0] {""}
        [one] , { $sunk } navire coulé
       *[other] , { $sunk } navires coulés
    }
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
    L'étoile de mer n'est pas impressionnée.
    Une tortue a dû changer de file.
    La mer est un peu plus profonde, maintenant.
    Les dauphins en redemandent.
    Ce boulet est parti vivre chez les huîtres.
    La vigie accuse le brouillard.
    Un hippocampe en est tombé de sa selle.
    Le plancton en parlera pendant des années.
    Que quelqu'un montre l'avant au canon.
    Les pingouins applaudissent poliment.
cheers =
    En plein dans le mille !
    Ça va laisser une trace.
    Fumée à l'horizon !
    Vite, un seau !
    La peinture est à refaire.
    Le cuistot en a renversé sa soupe.
    Tout le monde aux pompes !
    Ça, ce n'était pas une vague !
    Et un hublot de plus !
    Chapeau, le canonnier !
    Le perroquet en perd ses plumes.
    Ça sent le roussi !
    Les rats font leurs valises.
    Mille sabords, quel tir !
aimed-at-self = C'est ta propre grille.
wasted-shot = Il ne peut pas y avoir de navire en { $cell } : ils ne se touchent jamais.
time-left = Temps restant : { $time }.
time-left-to-place = Temps restant pour placer les navires : { $time }.
clock-warning-long = Plus que { $time } !
claim-later = Tu pourras réclamer la victoire dans { $time }.
claim-left-to-clock = Ton adversaire a encore du temps. Trois tirs de suite en retard font perdre la partie.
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
end-they-absent = L'absence de { $nick } a duré trop longtemps.
end-you-clock = Tu as dépassé le temps trois fois de suite.
end-they-clock = { $nick } a dépassé le temps trois fois de suite.
score = Score : { $nick } { $wins }, { $other } { $losses }.
score-namesakes = Score : toi { $wins }, ton adversaire { $losses }.
emoji-title = Bataille navale : { $nick } a battu { $other }.
emoji-shots = Tirs réussis de { $nick } : { $hits } sur { $shots }.
new-game = La partie { $number } commence.
rematch-offered = Tu as proposé une revanche à { $nick }.
rematch-seen = { $nick } veut une revanche.
not-with-computer = Impossible contre l'ordinateur.
off-grid = Cette case n'est pas sur la grille, qui va de A1 à { $last }.
need-a-whole-cell = Ce n'était pas une case de la grille : rien n'a été joué.

## By ear

heard-shot = { $cell } { $result }.
heard-sinking = { $cell } { $result }, { $ship }.
heard-run = En face, { $outcome }.
heard-titanic = On a trouvé le nouveau Titanic !
heard-situation = Navires à flot, { $nick } { $ships }, { $other } { $theirs }. Tirs au but, { $hits } à { $taken }.
heard-cell = { $cell }

## Company, and the link

went-away = { $nick } a perdu la connexion ou quitté le jeu.
came-back = { $nick } est de retour.
is-away = { $nick } n'est pas là.
long-away = { $nick } n'est plus là depuis un moment.
rematch-begun = La revanche a commencé.
reminder = À toi de jouer à la bataille navale !
reminder-advice = Envoie ceci à ton adversaire, par n'importe quelle messagerie.
banner-stalled = Le serveur ne peut rien enregistrer. Nouvel essai...
link-lost = Connexion perdue. Reconnexion...
link-back = Connexion rétablie.
moves-lost = Le serveur a perdu les derniers coups : la partie reprend juste avant.
not-connected = Envoi impossible : attends le retour de la connexion.
move-waits = L'envoi se fera au retour de la connexion.
missed-own-shot = Ton tir en { $cell } n'est pas parti, car la partie avait avancé.
missed-own-move = Ta dernière action n'a pas eu lieu, car la partie avait avancé.
missed-earlier-game = Ta dernière action ici concernait une partie précédente : elle n'a pas été renvoyée.
spectators = { $count ->
        [0] Personne ne regarde.
        [one] { $count } spectateur.
       *[other] { $count } spectateurs.
    }
missed-chat = { $count } nouveaux messages, dont voici les derniers.
missed-shots = { $nick } a tiré { $shots } fois : { $hits ->
        [0] aucun tir au but
        [one] { $hits } tir au but
       *[other] { $hits } tirs au but
    }, { $sunk ->
        [0] aucun navire coulé
        [one] { $sunk } navire coulé
       *[other] { $sunk } navires coulés
    }.
missed-last-shot = Le dernier tir :
chat-line = { $nick } dit : « { $text } »

## A seat that was lost

seat-asked = Quelqu'un dit être { $nick } et avoir perdu sa place. Acceptes-tu de la lui rendre ?
seat-awaited = Tu as demandé ta place. Ton adversaire doit encore accepter.
seat-given = La place de { $nick } a été donnée à la personne qui la demandait.
seat-refused = La demande pour la place de { $nick } a été refusée.
seat-taken-back = { $nick } est de retour sur son premier appareil, et reprend sa place.
seat-was-given-away = En ton absence, quelqu'un a demandé ta place, et { $nick } la lui a donnée. Elle est de nouveau à toi.
seat-hides-fleet = Cette place t'a été rendue : tes navires et les anciens messages restent donc cachés jusqu'à la fin de la partie.
seat-is-in-use = Cette personne est dans la partie en ce moment : sa place ne peut pas être demandée.
seat-link-dead = Ce lien privé n'ouvre aucune place : sa partie n'existe plus, ou il a été mal copié.

## Looking around

grid-yours = Ta flotte
grid-theirs = Chez { $nick }
sight-untried = inexplorée
sight-water = eau libre
sight-ruled-out = aucun navire possible
sight-miss = à l'eau
sight-hit = touché
sight-sunk = coulé
sight-sunk-ship = { $gender ->
        [feminine] coulée
       *[masculine] coulé
    }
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
fleet-sunk = { $ship }, { $span }, { $gender ->
        [feminine] coulée
       *[masculine] coulé
    }
situation = { $nick } { $hits ->
        [0] n'a encore rien touché
       *[other] a touché { $hits ->
        [one] { $hits } case
       *[other] { $hits } cases
    } et { $sunk ->
        [0] n'a coulé aucun navire
        [one] coulé { $sunk } navire ennemi
       *[other] coulé { $sunk } navires ennemis
    }
    }. Reste à couler chez { $other } : { $ships ->
        [one] { $ships } navire
       *[other] { $ships } navires
    }, { $parts ->
        [one] { $parts } case
       *[other] { $parts } cases
    }. Tirs réussis : { $accuracy } %. Navires ennemis coulés : { $progress } %.
table-shooter = Tirs de
table-shots = Tirs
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
replay-no-further = Il n'y a plus de tir dans ce sens.
nothing-to-review = Personne n'a tiré : il n'y a rien à analyser.
review-best = Ce tir avait { $chance } % de chances de toucher : c'était le meilleur.
review-better = Ce tir avait { $chance } % de chances de toucher, contre { $odds } % en { $best }.
review-likeliest = Cases les plus probables : { $cells }.
key-shot-lucky = Ton plus beau coup de chance : { $cell }, à { $chance } %.
key-shot-costly = Ton tir le plus regrettable : { $cell }, alors qu'une case avait { $chance } %.
key-shot-lead = En { $cell }, { $nick } a pris la tête pour de bon.
key-shot-last = Le dernier tir : { $nick } a tiré en { $cell }.
review-verdict = { $nick } : { $hits ->
        [0] aucun tir réussi
        [one] { $hits } tir réussi
       *[other] { $hits } tirs réussis
    } sur { $shots }, soit { $accuracy } %. On pouvait en attendre { $expected } : { $luck }.
luck-good = la chance était de son côté
luck-bad = la chance n'était pas de son côté
luck-even = ni chance ni malchance
luck-good-yours = tu as eu de la chance
luck-bad-yours = tu n'as pas eu de chance
legend-cold = improbable
legend-hot = le plus probable ({ $value } %)
legend-yours = ton tir
legend-best = meilleur tir

## The tally

tally-title = Tes résultats
tally-empty = Aucune partie n'est encore terminée. Joues-en une jusqu'au bout, et elle comptera ici.
tally-score = { $wins ->
        [one] { $wins } victoire
       *[other] { $wins } victoires
    }, { $losses ->
        [one] { $losses } défaite
       *[other] { $losses } défaites
    }
tally-overall = En tout : { $score }.
tally-rival = Contre { $other } : { $score }.
tally-streak-won = { $games ->
        [one] Tu as gagné ta dernière partie.
       *[other] Tu as gagné { $games } parties de suite.
    }
tally-streak-lost = { $games ->
        [one] Tu as perdu ta dernière partie.
       *[other] Tu as perdu { $games } parties de suite.
    }
tally-accuracy = Tirs au but : { $accuracy } %.
tally-best = Victoire la plus rapide : { $shots ->
        [one] { $shots } tir
       *[other] { $shots } tirs
    }, contre { $other }.
tally-new-best = C'est ta victoire la plus rapide : { $shots ->
        [one] { $shots } tir
       *[other] { $shots } tirs
    } !
tally-ahead = Tu mènes maintenant { $wins } à { $losses } contre { $other }.
tally-level = Te voilà à égalité avec { $other }, { $wins } à { $losses }.
tally-behind = { $other } mène maintenant { $losses } à { $wins }.
tally-with-other-games = Vos autres parties ensemble comptent aussi.
tally-unknown-rival = un adversaire d'une version plus récente
tally-unreadable = Certains résultats enregistrés sont abîmés ou viennent d'une version plus récente. Ils sont gardés, mais pas comptés ici.

## What the server refuses

refused-code = Aucune partie n'a ce code : vérifie l'invitation, ou demandes-en une autre.
refused-gone = Le serveur n'a plus cette partie. Elle a peut-être été fermée, ou elle a expiré.
refused-seats-taken = Cette partie a déjà deux joueurs.
refused-name = Le serveur refuse ce nom : choisis-en un autre.
refused-protocol = Le serveur ne comprend pas cette version du jeu : mets les deux à jour.
refused-rules = Le serveur refuse ces règles : essaie une flotte plus petite ou une grille plus grande.
refused-spectator = Seuls les joueurs peuvent le faire.
refused-phase = Ce n'est pas le moment de jouer ce coup.
refused-fleet = Le serveur a refusé cette flotte.
refused-turn = Ce n'est pas ton tour.
refused-off-grid = Cette case n'est pas sur la grille.
refused-already-fired = Tu as déjà tiré sur cette case.
refused-replaced = Ta partie a été ouverte ailleurs : elle continue là-bas.
refused-rate = Trop de demandes à la fois : attends un peu, puis réessaie.
refused-many-codes = Quelqu'un sur ton réseau a essayé trop de mauvais codes, alors le tien n'a pas été vérifié : attends un peu, puis réessaie.
refused-many-connections = Trop d'appareils de ton réseau utilisent ce serveur : réessaie dans un moment, ou préviens qui s'en occupe.
refused-many-rooms = Trop de parties ont été créées depuis ton réseau : attends un peu, puis réessaie.
refused-much-stored = Ton réseau a enregistré tout ce que ce serveur permet pour l'instant. Les parties en cours peuvent être terminées.
refused-server-full = Le serveur est plein : réessaie plus tard.
refused-unavailable = Le serveur ne peut rien enregistrer pour l'instant. Rien n'est perdu : patiente un peu.
refused-not-absent = Tu ne peux réclamer la victoire que si ton adversaire doit jouer et n'est plus là depuis un moment.
refused-spectators = Cette partie n'a plus de place pour les spectateurs : réessaie plus tard.
refused-exhausted = Ce salon a atteint son nombre maximal de parties : crées-en un autre.
refused-seat-asked = Quelqu'un d'autre demande déjà une place dans cette partie : réessaie après la réponse.
refused-seat-denied = Cette place n'est pas à toi : l'adversaire a dit non, ou la personne qui l'avait est revenue.
refused-password = Ce mot de passe est incorrect. Vérifie les majuscules, puis réessaie.
refused-many-passwords = Trop de mots de passe incorrects sont venus de ton réseau. Attends une minute, puis réessaie.
ask-password = Ce serveur demande un mot de passe pour créer une partie. Son responsable peut te le donner.
ask-new-password = Le mot de passe de ce serveur a changé. Son responsable peut te donner le nouveau.
refused-other = Le serveur a refusé : réessaie dans un moment.

## What cannot be played or said

fault-size = La grille doit faire de 6 à 12 cases de côté.
fault-clock = Le temps limite doit être de 5 secondes à un jour.
fault-fleet = Une flotte compte 1 à 12 navires de 1 à 6 cases, par exemple 5,4,3,3,2.
fault-crowded = Cette flotte ne tient pas sur cette grille : retire des navires, agrandis la grille ou laisse-les se toucher.
fault-text-long = C'est trop long : { $limit } caractères au plus.
fault-text-empty = Ce texte est vide : tape au moins un caractère.
fault-text-unprintable = Ce texte contient un caractère de contrôle : retire-le.
fault-seat-link = La fin de ce lien privé manque ou est abîmée : recopie-le en entier.
