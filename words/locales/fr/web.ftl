### Ce que dit le navigateur seul. Traduction écrite par un modèle de langue.

## The link's preview in a chat program

web-preview-invited = Viens jouer à la bataille navale !
web-preview-text = Cache ta flotte et coule celle de l'adversaire. Le jeu s'ouvre dans ton navigateur, sans compte ni installation.

## The home page

web-your-name = Ton nom
web-play-friend = Jouer avec un ami
web-play-computer = Jouer contre l'ordinateur
web-play-together = À deux sur cet appareil
web-first-player = Premier joueur
web-second-player = Second joueur
web-level = Niveau de l'ordinateur
web-quick-game = Partie rapide
web-usual-rules = Règles habituelles
web-preset = Règles { $name }
web-start-from = Modèle
web-turns = Tirs à chaque tour
web-ship-lengths = Longueur des navires
web-done = Valider
web-password = Mot de passe
web-start = Jouer
web-join-by-code = Rejoindre avec un code
web-join = Rejoindre
web-not-a-code = Un code de partie compte six lettres et chiffres. Vérifie-le et réessaie.
web-invitation-only = Ce serveur n'héberge que la partie d'un ami. Ouvre son invitation ou tape son code.
web-your-games = Tes parties
web-cancel-game = Annuler cette partie. { $other }
web-remove-game = Retirer cette partie. { $other }
web-finished-games = Parties terminées
web-record-won = Victoire contre { $other }
web-record-lost = Défaite contre { $other }
web-bad-record = Cette partie enregistrée est abîmée, ou vient d'une version plus récente.
web-more = Plus
web-storage-blocked = Ce navigateur empêche le jeu d'enregistrer quoi que ce soit. Tu peux jouer, mais en fermant cet onglet tu perdras ta place, tes réglages et tes parties terminées.
web-needs-scripts = Pour jouer dans ce navigateur, active JavaScript.
web-outdated = Ce navigateur est trop ancien pour le jeu. Mets-le à jour, ou ouvre ce lien dans un autre. Sur iPhone ou iPad, il faut iOS 15.4 ou plus récent.
web-never-linked = La page s'est chargée, mais n'arrive pas à joindre le jeu. Essaie un autre navigateur ou un autre réseau, ou coupe ton VPN. Sinon, préviens la personne qui gère le serveur que son WebSocket ne s'ouvre pas.

## An invitation's page

web-you-are-invited = On t'invite à une partie
web-join-game = Rejoindre la partie
web-watch = Regarder la partie
web-play-here = Continuer dans cet onglet
web-other-games = Aller à l'accueil
web-no-such-game = Partie introuvable
web-second-seat = C'est ta propre partie, déjà ouverte ailleurs. Rejoins-la ici pour jouer l'autre camp.
web-open-elsewhere = Tu joues déjà cette partie dans une autre fenêtre.
web-moving-here = Ce lien privé transfère ta partie sur cet appareil.
web-link-cut-short = Ce lien est incomplet
web-ask-for-seat = Je suis { $nick }. Demander ma place

## Playing in a terminal

web-in-a-terminal = Jouer dans un terminal
page-intro = Avec le programme battleship, tu peux jouer les mêmes parties dans un terminal.
page-join = Rejoindre une partie
page-watch = La regarder
page-create = Commencer une partie
page-plain = Avec un lecteur d'écran ou une plage braille, ajoute --plain. Pour entendre le jeu sans eux, ajoute --speak.

## Sharing

web-invite = Inviter un ami
web-invitation = Invitation
web-invitation-advice = Envoie le lien à ton ami, ou fais-lui scanner le QR code.
web-qr-code = QR code du lien
web-link = Lien
web-copy = Copier le lien
web-copy-text = Copier
web-copied = Copié !
web-copy-by-hand = Copie ce qui est sélectionné
web-share = Partager
web-share-result = Partager le résultat
web-only-here = Ce lien ne marche que sur cet ordinateur. Pour inviter quelqu'un, cherche l'adresse de l'ordinateur dans ses réglages réseau, par exemple 192.168.1.20, et ouvre le jeu à cette adresse. Si tu utilises un tunnel, ouvre l'adresse du tunnel.
web-to-placing = Placer mes navires
web-transfer = Changer d'appareil
web-transfer-advice = Ouvre ce lien sur ton autre appareil. Garde-le pour toi, car il permet de jouer à ta place.

## Placing

web-hint-ready = Dispose ta flotte.
web-placing-help = Fais glisser un navire. Touche-le deux fois pour le tourner.
web-placing-keys = Pour garder celle-ci, appuie sur Prêt. Sinon, va sur ta grille avec les flèches, prends un navire avec Entrée, et reviens avec Échap. Le point d'interrogation donne les autres touches.
web-shuffle = Mélanger
web-rotate = Pivoter
web-ready = Prêt !
web-place-free = libre
web-ship-chosen = Navire choisi, { $ship }. Touche une case pour le déplacer, ou touche-le encore pour le faire pivoter.
web-ship-lifted = En main, { $ship }. Les flèches déplacent le navire, H et V le font pivoter, Entrée le pose.
web-cover = Passe l'appareil à { $nick }. On ne regarde pas, { $other } !
web-uncover = Voir ma flotte

## The battle

web-own-grid = Ta flotte, { $nick }
web-away = pas là
web-is-placing = en placement…
web-is-ready = prêt
web-wins = ★ { $wins }
web-enlarge = Agrandir cette grille
web-aim = Touche une case pour viser.
web-fire = Feu !
web-hint-fire-anyway = Choisis-la encore pour tirer quand même.
web-hint-claim = Envoie un rappel, ou réclame la victoire dans le menu.
web-clock = Temps restant
web-news = Dernières annonces
web-leave = Retour à tes parties. Celle-ci reste enregistrée
web-claim = Réclamer la victoire
web-resign = Abandonner
web-yes = Oui
web-no = Non
web-rematch = Revanche
web-give-seat = Accepter
web-refuse-seat = Refuser
web-chat = Discussion
web-reactions = Réactions
web-messages = Messages
web-message = Ton message
web-send = Envoyer
web-sending = Envoi...
web-chat-on = Les messages sont affichés.
web-chat-off = Les messages sont masqués.

## The menu

web-menu = Menu
web-close = Fermer
web-mute = Couper le son
web-sound-on = Son activé.
web-sound-off = Son coupé.
web-reports = Rapports parlés
web-links = Liens de la partie
web-report-rules = Règles de la partie
web-report-turn = À qui le tour ?
web-report-situation = Qui mène ?
web-report-own-fleet = Ma flotte
web-report-enemy-fleet = La flotte ennemie
web-report-row = Lire la ligne
web-report-column = Lire la colonne
web-all-news = Historique

## The review

web-review = Analyser
web-key-shots = Les tirs décisifs
web-download = Télécharger la partie
web-shot-before = Tir précédent
web-shot-after = Tir suivant
web-shot-number = Numéro du tir
web-my-next-shot = Mon tir suivant
web-summary = Bilan
web-close-review = Fermer l'analyse
web-heat-legend = Les chiffres donnent les chances d'un navire. Le cercle est ton tir, les pointillés le meilleur.

## Settings

web-settings = Réglages
web-language = Langue
web-sounds = Sons
web-volume = Volume
web-one-tap = Tirer d'un seul toucher
web-jokes = Blagues
web-show-chat = Afficher les messages de l'adversaire
web-pace = Pause de l'ordinateur
web-speak = Lire à voix haute
web-speech-rate = Débit de la voix
web-spell-cells = Épeler les cases avec des prénoms

## How to play

web-how-to-play = Comment jouer
web-help-hide = Chacun cache sa flotte sur sa grille. Tu ne vois pas celle de l'adversaire.
web-help-fire = À ton tour, touche une case de sa grille, puis appuie sur Feu. À la souris, un clic suffit. Un plouf, c'est à l'eau.
web-help-hit = Une flamme, c'est touché. Le reste du navire est juste à côté, en ligne droite.
web-help-win = Touche toutes les cases d'un navire pour le couler. Coule toute la flotte avant l'autre, et tu gagnes.
web-help-shaded = Quand les navires ne peuvent pas se toucher, les cases forcément vides sont assombries.
web-keys = Au clavier
web-keys-placing = Pendant le placement, Entrée prend un navire, les flèches le déplacent, H et V le tournent, Entrée le pose. R mélange, et Échap ramène sur Prêt.
web-keys-battle = Pendant la bataille, vise avec les flèches ou en tapant une case comme B7, puis tire avec Entrée. La touche O change de grille.
web-keys-reports = T dit à qui est le tour, I qui mène. L lit la ligne, C la colonne, F ta flotte, E celle de l'ennemi, U les règles. La touche A répète la dernière annonce. La virgule et le point parcourent les autres.
web-keys-more = S ouvre la discussion, Z la masque, M coupe le son, K montre l'invitation. X abandonne, W réclame la victoire. Après la partie, R propose une revanche et V ouvre l'analyse.

## Tournaments

web-format = Formule
web-minutes = Durée
web-create-tournament = Créer le tournoi
web-join-tournament = Rejoindre le tournoi
web-watch-tournament = Regarder, ou projeter sur un écran
web-scan-to-join = Scanne pour participer
web-or-type-code = Ou ouvre cette adresse, et tape le code
web-onward = Voir le classement
web-sit-out = Faire une pause
web-play-again = Je veux jouer
web-read-standings = Lire le classement
web-watch-pair = Regarder { $other }
web-bracket = Tableau
web-podium = Podium
web-tie-winner = vainqueur
web-organising = Organisation
web-step-back-in = Retour à ta partie
web-start-tournament = Lancer le tournoi
web-projector = Ouvrir la page à projeter
web-add-time = Ajouter 5 minutes
web-end-tournament = Terminer
web-end-now = Terminer tout de suite
web-question-end = Terminer le tournoi ? Les parties en cours iront à leur fin, et compteront.
web-question-end-now = Terminer le tournoi tout de suite ? Aucune partie inachevée ne comptera.
web-open-to-newcomers = Ouvert aux nouveaux
web-allow-chat = Discussion pendant les parties
web-play-too = Jouer aussi
web-download-standings = Télécharger le classement
web-download-games = Télécharger les parties
web-manage = Gérer { $other }
web-rename = Renommer
web-reissue = Donner cette place à un autre appareil
web-question-reissue = Donner la place de { $other } à un autre appareil ? L'ancien la perdra.
web-reissue-advice = Fais scanner ceci à { $other }, et à personne d'autre. Qui l'ouvre prend sa place.
web-private-advice = Ouvre ce lien sur ton autre appareil. Ne le projette pas, car qui le possède peut agir à ta place.
web-private-link = Lien privé
web-remove-player = Retirer du tournoi
web-question-remove = Retirer { $other } ? Si une partie est en cours, son adversaire la gagne.

## Waiting for a friend

web-remind = Envoyer un rappel
web-notify = Me prévenir à mon tour
web-notify-question = Cela peut durer. Veux-tu une notification quand la partie t'attendra ?
web-notify-yes = Me prévenir
web-notify-no = Non merci
web-notify-on = Les notifications sont activées. Tu peux fermer cette page.
web-notify-blocked = Le navigateur n'a pas autorisé les notifications. Tu peux les autoriser dans ses réglages pour ce site.
web-notify-failed = Les notifications n'ont pas pu être activées dans ce navigateur. Tu peux réessayer dans les réglages.
web-notify-install = Pour savoir quand c'est ton tour, ajoute cette page à ton écran d'accueil, par le menu Partager du navigateur. Puis transfères-y tes parties.

## The installed app

web-app-description = Cache ta flotte et coule celle de ton ami.
web-offline = Le jeu est injoignable pour l'instant. Tes parties sont enregistrées. Vérifie ta connexion, ou réessaie plus tard.
web-rescue = Le serveur a changé d'adresse ? Tu peux y emporter tes parties et tes résultats.
web-try-again = Réessayer

## Carrying games over

web-carry = Transférer mes parties
web-carry-away = Les emporter ailleurs
web-carry-advice = Tes parties et tes résultats peuvent aller dans un autre navigateur, ou à la nouvelle adresse du serveur. Garde le fichier ou le lien pour toi, car il permet de jouer à ta place.
web-carry-save = Enregistrer dans un fichier
web-carry-address = Ou créer un lien vers cette adresse
web-carry-make = Créer un lien
web-carry-go = Y aller
web-carry-in = Apporter des parties ici
web-carry-how = Ouvre d'abord le jeu là où tu jouais avant. De là, transfère tes parties par un fichier ou un lien.
web-carry-arrived = Ce lien contient des parties et des résultats. Si ce sont les tiens, apporte-les dans ce navigateur.
web-carry-open = Ouvrir un fichier
web-carry-paste = Ou coller un lien
web-carry-bring = Les apporter
web-carry-offer = Tu as déjà joué dans ton navigateur ? Ces parties et ces résultats ne sont pas encore dans cette application.
web-carry-bring-over = Apporter mes parties
web-carry-done = Tes parties et tes résultats sont maintenant ici.
web-carry-nothing-new = Tout cela était déjà ici.
web-carry-no-room = Ce navigateur n'a pas pu tout enregistrer. Garde le fichier ou le lien, qui contient toujours tout.
web-carry-foreign = Ce n'est ni un fichier ni un lien de parties à transférer.
web-carry-damaged = C'est incomplet ou abîmé. Recommence, ou utilise un fichier plutôt qu'un lien.
web-carry-newer = Cela vient d'une version plus récente du jeu.
web-carry-too-long = C'est trop pour un lien. Enregistre plutôt un fichier.
web-carry-no-links = Ce navigateur est trop ancien pour lire ce lien. Utilise plutôt un fichier.
web-carry-bad-address = Ce n'est pas l'adresse d'un serveur. Copie-la dans la barre d'adresse du navigateur, et colle-la ici.
