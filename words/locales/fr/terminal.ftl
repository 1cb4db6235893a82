### Ce que dit le terminal seul. Traduction écrite par un modèle de langue.

mac-voice = Thomas

## Menus

menu-main = Bataille navale
menu-solo = Jouer contre l'ordinateur
menu-host = Héberger une partie sur cet ordinateur
menu-join = Rejoindre une partie
menu-create = Créer une partie sur le serveur de quelqu'un
menu-watch = Regarder une partie
menu-custom = Jouer contre l'ordinateur avec d'autres règles
menu-records = Revoir une partie terminée
menu-settings = Réglages
menu-quit = Quitter
menu-resume = Reprendre { $code } : { $nick } contre { $other }
menu-resume-waiting = Reprendre { $code } : { $nick } attend un adversaire
menu-resume-alone = Reprendre { $code } : { $nick }
menu-game-stays = Ton adversaire compte sur toi : cette partie reste dans la liste. Pour y mettre fin, ouvre-la et abandonne.
menu-not-removed = Cette partie n'a pas été retirée : elle vient de changer, ou son serveur n'a pas répondu.
menu-resume-solo = Reprendre ta partie contre l'ordinateur, { $when }
menu-row = { $label } : { $value }
advice-choose = Choisis avec les flèches et Entrée, ou par le numéro. I montre tes résultats.
advice-options = Change une règle avec gauche et droite. Entrée lance la partie.
advice-settings = Change un réglage avec gauche et droite : il est enregistré aussitôt.
menu-no-such-choice = Choisis un numéro de 1 à { $count }.
record-none = Aucune partie terminée pour l'instant. Finis-en une, et tu la retrouveras ici.
record-won = { $when }, victoire contre { $other }
record-lost = { $when }, défaite contre { $other }
record-unreadable = { $file }, illisible
connecting = Connexion...

option-port = Port
option-opponent = Adversaire
opponent-friend = une personne
opponent-computer = ordinateur, { $level }

setting-lang = Langue
setting-nick = Ton nom
setting-level = Niveau de l'ordinateur
setting-mute = Couper les sons
setting-volume = Volume
setting-brief = Annonces brèves
setting-pace-ms = Pause de l'ordinateur, en millisecondes
setting-mute-chat = Masquer les messages
setting-speak = Lire à voix haute
setting-speech-rate = Débit, en mots par minute
setting-spell-cells = Épeler les cases, comme « Berthe 7 »
setting-plain = Mode texte, au prochain démarrage
setting-ascii = Affichage en ASCII

## Saisies et questions

prompt-command = Case ou commande :
prompt-chat = Message :
prompt-nick = Ton nom :
prompt-invitation = Invitation :
prompt-server = Adresse du serveur :
prompt-fleet = Longueurs des navires :
prompt-password = Mot de passe pour { $server } :
prompt-stars = { $count ->
        [one] étoile
       *[other] { $count } étoiles
    }
ask-stop-hosting = Si tu pars, le serveur s'arrête et ton adversaire devra t'attendre. Partir quand même ?
ask-end-hosting = En quittant, tu arrêtes le serveur : il n'y aura pas de revanche. Quitter ?
ask-leave = Quitter cette partie ? Elle reste enregistrée, mais ton adversaire devra t'attendre.
ask-move-seat = Ta place dans la partie { $code } est enregistrée sur { $old }. Envoyer sa clé secrète à { $new } ? Seulement si c'est le même serveur.
ask-for-seat = Cette partie a déjà deux joueurs. Si tu es { $nick } et que tu as perdu ta place, { $other } peut te la rendre. La demander ?
answer-by-key = O pour oui, une autre touche pour non.
answer-by-word = Tape oui ou non.

## Entrer dans une partie

plain-keys = Mode texte.
plain-offer = Lecteur d'écran ? Appuie sur F2.
plain-chosen = Mode texte désormais. F2 pour revenir.
plain-lines = Bataille navale, mode texte. Tape une commande par ligne ; aide en donne la liste.
header-invitation = Envoie cette invitation :  { $invitation }
invitation-title = Invitation
invitation-in-a-browser = L'invitation s'ouvre dans un navigateur, même sur un téléphone.
invitation-in-a-browser-here = L'invitation s'ouvre dans un navigateur.
invitation-elsewhere = Depuis les autres réseaux de cet ordinateur, un VPN par exemple : { $links }
invitation-advice = Dans un terminal, on joue avec « battleship join » suivi de l'invitation, et on regarde avec « battleship watch ».
how-to-resume = Ta partie est enregistrée. « battleship resume » la reprend.
how-to-resume-host = Le serveur est arrêté et ta partie est enregistrée. « battleship resume » la reprend.

## Sur quoi appuyer. Chaque message suit une phrase de play.ftl, ou se suffit.

press-to-send-fleet = Entrée valide cette flotte. R en propose une autre.
press-to-switch-grid = Appuie sur O pour revenir à l'autre.
press-to-fire-anyway = Recommence pour y tirer quand même.
press-to-claim = Appuie sur W pour réclamer la victoire, ou attends encore. K te donne un rappel à envoyer.
press-to-accept-rematch = Appuie sur R pour accepter.
press-to-answer-for-seat = Appuie sur Y pour accepter, ou sur N pour refuser.
press-to-say-again = Ton message est gardé : appuie sur S pour le renvoyer.
press-to-review = Gauche et droite parcourent tous les tirs, haut et bas les tiens. I donne le bilan.
press-after-the-game = Appuie sur R pour une revanche, sur V pour analyser la partie.
cursor-help-placing = Départ en { $cell }. Les flèches déplacent le navire, H et V le tournent, Entrée le place. R tire une flotte au hasard.
cursor-help-battle = Tu vises { $cell }. Vise avec les flèches, et tire avec Entrée.
press-for-help = Le point d'interrogation donne les touches.

## La bataille

need-a-cell = Tape une case, par exemple B7.
need-a-row = Colonne { $column } : tape maintenant la ligne.

## Présence et connexion

banner-claim = K donne un rappel. W réclame la victoire.
title-away = { $title }, hors ligne
banner-seat-asked = Quelqu'un demande la place de { $nick }. Y accepte, N refuse.
chat-on = Messages affichés.
chat-off = Messages masqués.
sound-on = Son activé.
sound-off = Son coupé.

## Observer

history-start = Il n'y a pas d'annonce plus ancienne.
history-end = Il n'y a pas d'annonce plus récente.
legend-ship = navire
legend-ruled-out = aucun navire
legend-last = dernier tir
too-small = Agrandis la fenêtre pour voir les grilles.
victory-shots = Au but : { $hits } sur { $shots }

## Touches

key-arrows = Flèches
key-enter = Entrée
key-backspace = Retour arrière
key-home = Début
key-end = Fin
key-f2 = F2
key-escape = Échap
key-comma = Virgule
key-stop = Point
key-colon = Deux-points
key-question = Point d'interrogation
hint-step = parcourir les tirs
hint-next = suivant
help-lines = Tape une case comme b7, une place comme a1 h, le numéro d'un menu, ou un de ces mots.
hint-move = déplacer
hint-place = placer
hint-send = envoyer
hint-tally = résultats
hint-fire = tirer
hint-confirm = valider
hint-cancel = annuler
help-title = Touches
help-row = { $key } : { $text }
help-with-word = { $text }, ou tape { $word }.
help-placing = Place l'avant du navire avec les flèches, ou tape sa case, comme a1. Un clic droit le fait pivoter.
help-battle = Vise avec les flèches, d'un clic, ou en tapant une case comme b7. Entrée ou un second clic tire. Appuie sur deux-points pour taper le mot d'une touche.
help-tally = voir tes résultats, toutes parties confondues
help-own-fleet = taper ta propre flotte
page-close = Appuie sur une touche pour revenir.
page-more = Les flèches font défiler. Une autre touche pour revenir.
unknown-key = Cette touche ne fait rien. Le point d'interrogation donne les touches.
paste-refused = Le texte collé est ignoré ici. Pour coller une commande, appuie d'abord sur deux-points.
unknown-command = « { $text } » n'est ni une case ni une commande. Tape aide pour la liste.
do-up = monter
    .word = haut
do-down = descendre
    .word = bas
do-left = aller à gauche
    .word = gauche
do-right = aller à droite
    .word = droite
do-first = aller au premier tir
    .word = début
do-last = aller au bilan
    .word = fin
do-ok = choisir, placer ou tirer
    .word = ok
do-horizontal = mettre le navire à l'horizontale
    .word = horizontal
do-vertical = mettre le navire à la verticale
    .word = vertical
do-random = tirer une flotte au hasard
    .word = hasard
do-undo = reprendre un navire
    .word = retirer
do-turn = à qui de jouer
    .word = tour
do-info = où en sont les deux joueurs
    .word = infos
do-grid = passer de ta grille à l'autre ; Tab aussi
    .word = grille
do-row = lire cette ligne
    .word = ligne
do-column = lire cette colonne
    .word = colonne
do-fleet = détailler ta flotte
    .word = flotte
do-enemy = détailler la flotte ennemie
    .word = ennemi
do-rules = les règles de cette partie
    .word = règles
do-invite = montrer l'invitation
    .word = inviter
do-say = écrire à ton adversaire
    .word = dire
do-quiet = masquer ou afficher les messages
    .word = chut
do-claim = réclamer la victoire en l'absence de l'adversaire
    .word = réclamer
do-resign = abandonner cette partie
    .word = abandonner
do-rematch = proposer ou accepter une revanche
    .word = revanche
do-review = analyser cette partie
    .word = analyse
do-allow = donner la place de l'adversaire à qui la demande
    .word = accepter
do-refuse = refuser cette demande
    .word = refuser
do-games = aller à la liste de tes parties ; celle-ci reste enregistrée
    .word = parties
do-remove = retirer cette partie de la liste, ou annuler son invitation
    .word = supprimer
do-repeat = répéter la dernière annonce
    .word = répéter
do-earlier = annonce précédente
    .word = avant
do-later = annonce suivante
    .word = après
do-mute = couper ou remettre le son
    .word = son
do-type = taper une case ou une commande
    .word = taper
do-mode = passer du plein écran au mode texte, pour lecteur d'écran
    .word = mode
do-help = cette liste
    .word = aide
do-quit = revenir ou partir ; la partie reste enregistrée
    .word = quitter

## Refus du serveur

refused-full = Cette partie a déjà deux joueurs : regarde-la avec « battleship watch », ou demandes-en une autre.
refused-nick = Le serveur refuse ce nom : choisis-en un autre avec --nick.

## Autres problèmes

fault-unknown-host = Aucun ordinateur ne s'appelle { $server } : vérifie l'orthographe et ton réseau.
fault-unreachable = Impossible de joindre { $server } : vérifie l'adresse, que le serveur tourne et qu'aucun pare-feu ne le bloque.
fault-certificate = Le certificat de { $server } n'est pas reconnu : s'il est auto-signé ou vient d'une autorité privée, donne son fichier avec --ca-file.
fault-certificate-name = Le certificat de { $server } est fait pour un autre nom : utilise ce nom-là.
fault-certificate-dates = Le certificat de { $server } n'est pas valable à cette date : vérifie l'horloge de cet ordinateur, ou demande au responsable du serveur de le renouveler.
fault-no-tls = Aucune connexion sécurisée à { $server } n'a abouti : si ce serveur n'a pas HTTPS, mets ws:// devant son adresse, avec son port.
fault-upgrade-dropped = Un proxy devant { $server } retire les en-têtes WebSocket Upgrade et Connection : demande à son responsable de les transmettre, en HTTP/1.1.
fault-redirected = { $server } nous renvoie ailleurs : essaie l'adresse précédée de https://.
fault-no-proxy = Ton proxy ne répond pas, impossible de joindre { $server } : vérifie HTTPS_PROXY et HTTP_PROXY.
fault-proxy-refused = Ton proxy refuse la connexion à { $server } : vérifie l'identifiant et le mot de passe dans HTTPS_PROXY ou HTTP_PROXY, ou ajoute le serveur à NO_PROXY.
fault-not-battleship = Ce qui répond à { $server } n'est pas un serveur de bataille navale : vérifie l'adresse et le port.
fault-impossible-view = Le serveur a envoyé une situation impossible, et la connexion a été fermée : préviens son responsable.
fault-address = Ce n'est pas l'adresse d'un serveur : elle ressemble à 192.168.1.20:7878 ou games.example.org.
fault-code = Une invitation finit par un code de six lettres et chiffres, comme http://192.168.1.20:7878/K7MQ2X : vérifie-la, puis réessaie.
fault-no-server = Le code seul ne suffit pas : demande le lien complet, ou ajoute --server.
fault-several-invitations = Il y a plusieurs invitations dans ce texte : ne garde que la bonne.
fault-port-busy = Le port { $port } est occupé : ferme le programme qui l'utilise, ou héberge une nouvelle partie avec --port { $other }.
fault-listen = Impossible d'écouter sur le port { $port } à cette adresse : essaie « battleship host --port { $other } ».
fault-database-in-use = La partie enregistrée { $file } est ouverte dans un autre programme : ferme-le, puis réessaie.
fault-database-damaged = La partie enregistrée { $file } est abîmée ; elle est laissée telle quelle. Remets une copie, ou commence une autre partie.
fault-database-newer = La partie enregistrée { $file } vient d'une version plus récente : mets le jeu à jour pour la reprendre.
fault-database = Le serveur intégré ne peut pas ouvrir { $file } : vérifie que c'est un fichier ordinaire, dans un dossier où tu peux écrire.
fault-host-silent = Le serveur intégré ne répond pas : relance le jeu.
fault-host-absent = Cette copie du jeu a été compilée sans son serveur : rejoins une partie, ou crées-en une sur un serveur.
fault-seat-not-moved = Rien n'a été envoyé à { $new }. « battleship resume { $code } » reprend sur { $old } ; si le serveur a changé d'adresse, rejoins la partie et réponds oui.
fault-no-password = Aucune partie n'a été créée, faute de mot de passe : envoie-le sur la ligne suivante, ou définis BATTLESHIP_CREATE_PASSWORD.
fault-password-variable = Le serveur refuse le mot de passe de BATTLESHIP_CREATE_PASSWORD : corrige-le, ou retire cette variable pour le taper toi-même.
fault-passwords = Le mot de passe n'a pas été enregistré, car { $file } est abîmé ou vient d'une version plus récente : supprime ce fichier pour repartir de zéro.
fault-nothing-to-resume = Il n'y a aucune partie à reprendre, ou elle est ouverte dans une autre fenêtre.
fault-ca-file = Aucun certificat n'est lisible dans { $file } : donne le fichier PEM de l'autorité.
fault-file = Impossible d'utiliser { $file } : vérifie que c'est un fichier ordinaire.
fault-file-missing = { $file } n'existe pas : vérifie le nom.
fault-file-denied = Accès refusé à { $file } : autorise-le, ou indique un dossier à toi dans BATTLESHIP_HOME.
fault-file-full = Impossible d'écrire { $file } : le disque est plein.
fault-settings = { $file }, ligne { $line } : { $flaw }. Aucun réglage n'est enregistré tant que ce n'est pas corrigé.
flaw-syntax = ce n'est pas une ligne comme volume = 70 ou lang = "fr", en UTF-8
flaw-name = ce réglage n'existe pas
flaw-value = { $name } ne peut pas avoir cette valeur
fault-seat = La partie enregistrée { $file } est abîmée ou vient d'une version plus récente ; elle est laissée telle quelle.
fault-record = Impossible de revoir { $file } : { $flaw }.
flaw-large = ce fichier est trop gros pour être une partie
flaw-damaged = ce fichier est abîmé à la ligne { $line }, ou n'est pas une partie
flaw-newer = ce fichier vient d'une version plus récente du jeu
flaw-fleet = une flotte est contraire aux règles
flaw-shot = le tir { $number } est contraire aux règles
flaw-ending = ses tirs ne correspondent pas à son résultat
fault-no-sound-server = Aucun serveur de son : les sons passent par le lecteur du système et peuvent tarder.
fault-no-sound = Impossible de jouer des sons : le bip du terminal les remplace. M le coupe.
fault-no-speech = Aucune synthèse vocale ne fonctionne ici : installe espeak-ng.
fault-speech-unheard = La voix ne trouve pas de sortie audio. Elle reviendra avec le son.
fault-speech-failed = La synthèse vocale a échoué. Elle est relancée à chaque annonce.
fault-terminal = Le terminal est inutilisable : ouvres-en un autre, ou essaie --plain.
fault-output-closed = Le programme qui lisait la sortie du jeu l'a fermée.
fault-output-full = Impossible d'écrire la sortie du jeu : le disque est plein.

## Ligne de commande

about = La bataille navale dans le terminal, à voir ou à écouter. Sans commande, un menu s'ouvre.
heading-usage = Utilisation :
heading-commands = Commandes
heading-arguments = Arguments
heading-options = Options
command-solo = Jouer contre l'ordinateur, sans réseau
command-host = Lancer un serveur ici, et inviter quelqu'un
command-create = Créer une partie sur un serveur
command-join = Rejoindre une partie par son invitation
command-resume = Reprendre une partie en cours
command-watch = Regarder une partie par son invitation
command-replay = Revoir une partie terminée, avec son analyse
command-settings = Changer les réglages
command-completions = Afficher les complétions du shell
command-man = Afficher la page de manuel
flag-nick = Ton nom, mémorisé pour la suite
flag-lang = La langue
flag-plain = De simples lignes, pour lecteurs d'écran et braille
flag-ascii = N'afficher que de l'ASCII, si les grilles sont de travers
flag-mute = Aucun son
flag-speak = Lire les annonces à voix haute
flag-ca-file = Reconnaître aussi l'autorité ou le certificat auto-signé de ce fichier PEM
flag-help = Afficher cette aide
flag-version = Afficher la version
flag-preset = Un jeu de règles, que les autres options modifient
flag-size = Le côté de la grille
flag-touching = Autoriser ou non les navires à se toucher
flag-turn = Quand le tour change
flag-fleet = La longueur de chaque navire
flag-clock = Un temps limite pour chaque tir, comme 30, 2m, 8h ou 1d
flag-level = Le niveau de l'ordinateur
flag-computer = Jouer contre l'ordinateur du serveur
flag-port = Le port d'écoute, si ce n'est pas 7878
flag-listen = N'écouter que sur cette adresse
flag-server = Le serveur, si ce n'est pas le dernier utilisé
flag-invitation = Une invitation comme http://192.168.1.20:7878/K7MQ2X, ou son seul code
flag-code = Le code de la partie, si ce n'est pas la dernière
flag-record = Le fichier d'une partie. Sans lui, les parties enregistrées sont listées
flag-shell = bash, elvish, fish, powershell ou zsh
value-command = COMMANDE
value-name = NOM
value-file = FICHIER
value-time = DURÉE
value-port = PORT
value-address = ADRESSE:PORT
value-server = SERVEUR
value-invitation = INVITATION
value-code = CODE
value-shell = SHELL
cli-unknown = { $argument } est inconnu ici : vois « battleship --help ».
cli-missing = Il manque quelque chose : { $argument }. Vois « battleship --help ».
cli-value = « { $value } » ne convient pas à { $argument } : vois « battleship --help ».
cli-conflict = { $argument } ne va pas avec { $other } : n'en donne qu'un.
cli-no-server = Aucun serveur n'est encore connu : ajoute --server et son adresse, ou utilise « battleship host ».
man-files = Les réglages sont dans ~/.config/battleship, et les parties dans ~/.local/share/battleship. Si BATTLESHIP_HOME est défini, tout s'y trouve. ACCESSIBLE=1 ou TERM=dumb active le mode texte, et NO_COLOR retire les couleurs. Si un serveur demande un mot de passe pour créer une partie, un script peut le donner dans BATTLESHIP_CREATE_PASSWORD.

## Tournaments

do-standings = le classement du tournoi
    .word = classement
do-rest = faire une pause dans le tournoi, ou reprendre
    .word = pause
help-tournament = Tes parties commencent toutes seules. En attendant, le numéro d'une partie permet de la regarder.
press-in-tournament = Appuie sur N pour le classement.
press-to-play-again = Appuie sur Y pour rejouer.
press-to-watch = Pour en regarder une, appuie sur son numéro.
hall-no-such-game = Aucune partie en cours n'a ce numéro.
menu-resume-tournament = Reprendre le tournoi { $code }
how-to-resume-tournament = Le tournoi continue. « battleship resume » t'y ramène.
rest-after-this-game = Tu feras une pause après cette partie.
rest-cancelled = Tu continueras à jouer après cette partie.
help-live-games = où en est le tournoi, et les parties à regarder
hint-watch = regarder
