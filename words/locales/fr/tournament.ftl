### Tournaments.

## What it is

tournament = Tournoi
tournament-arena = Arène
tournament-knockout = Élimination directe
tournament-title = Tournoi : { $format }
tournament-arena-rule = Joue autant de parties que possible avant la fin du temps. Le plus de victoires l'emporte, et les tirs réussis départagent.
tournament-knockout-rule = Qui gagne passe au tour suivant. Qui perd quitte le tournoi.
tournament-players = { $count ->
        [one] { $count } joueur
       *[other] { $count } joueurs
    }
tournament-more = et { $count } de plus
tournament-time-left = Encore { $time } pour commencer des parties.

## How it stands

tournament-gathering = En attente du départ, avec { $players }.
tournament-you-are-in = C'est noté, { $nick } ! Attends le départ.
tournament-games = { $count ->
        [one] { $count } partie en cours.
       *[other] { $count } parties en cours.
    }
tournament-pairing = Les prochaines parties vont commencer.
tournament-ending = Plus de nouvelle partie. Les dernières se terminent.
tournament-too-few = Aucune partie ne peut commencer : il faut deux joueurs présents et prêts.
tournament-server-full = Aucune partie ne peut commencer : le serveur est plein.
tournament-you-are-due = Ta partie est prête.
tournament-you-wait = On te cherche un adversaire.
tournament-you-go-on = Tu es toujours en course. Ton prochain adversaire arrive.
tournament-you-rest = Tu fais une pause.
tournament-you-timed-out = Ton temps était écoulé, alors tu fais une pause.
tournament-you-are-out = C'est fini pour toi. Tu peux regarder les autres.
tournament-goes-on = Il est en cours.
tournament-over = Le tournoi est terminé.
tournament-champion = { $nick } remporte le tournoi !
tournament-you-win = Tu remportes le tournoi !
tournament-your-rank = Ton classement : { $rank } sur { $count }, avec { $score }.
tournament-win-withheld = Ta dernière victoire ne compte pas, car ton adversaire a abandonné trop tôt.
tournament-renamed = Ton nom a été changé en { $nick }.
tournament-line = Place { $rank }, { $nick } : { $score }.
tournament-open = Choisis un nom pour participer.

## The standings

tournament-standings = Classement
tournament-live = Parties en cours
tournament-rank = Place
tournament-name = Nom
tournament-wins = Gagnées
tournament-losses = Perdues
tournament-hits = Tirs réussis
tournament-is-playing = en jeu
tournament-is-resting = en pause
tournament-is-away = pas là
tournament-is-out = hors course
tournament-final = Finale
tournament-semi-finals = Demi-finales
tournament-quarter-finals = Quarts de finale
tournament-round-of = { $count ->
        [16] Huitièmes de finale
        [32] Seizièmes de finale
       *[other] Tableau de { $count }
    }
tournament-bye = exempt

## The spreadsheets. The separator is the one that this language's spreadsheets expect.

sheet-separator = ;
sheet-game = Partie
sheet-round = Tour
sheet-winner = Vainqueur
sheet-loser = Perdant
sheet-ending = Fin
sheet-winner-shots = Tirs du vainqueur
sheet-winner-hits = Tirs réussis du vainqueur
sheet-loser-shots = Tirs du perdant
sheet-loser-hits = Tirs réussis du perdant
sheet-counted = Compte comme victoire
sheet-sunk = flotte coulée
sheet-resigned = abandon
sheet-timed-out = temps écoulé

## What the server refuses

refused-is-tournament = Ce code est celui d'un tournoi.
refused-nameless = Pour un tournoi, il faut un nom : écris le tien.
refused-name-taken = Quelqu'un porte déjà ce nom dans ce tournoi : choisis-en un autre. Si c'est toi sur un autre appareil, demande ta place à qui l'organise.
refused-tournament-full = Ce tournoi est complet. Tu peux quand même le regarder.
refused-tournament-closed = Ce tournoi n'accepte plus de joueurs. Tu peux quand même le regarder.
refused-not-organiser = Seule la personne qui organise le tournoi peut le faire.
refused-removed = Ta place dans ce tournoi a été retirée, ou déplacée sur un autre appareil.
refused-too-few = L'élimination directe demande au moins deux joueurs.
refused-chat-off = Il n'y a pas de discussion dans ce tournoi.
