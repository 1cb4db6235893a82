### Ce que dit le navigateur seul. Traduction écrite par un modèle de langue.

page-intro = Ceci est un serveur de bataille navale. On y joue dans un terminal, avec le programme battleship : demande-le à qui t'invite, puis lance une de ces commandes.
page-join = Rejoindre une partie
page-watch = La regarder
page-create = Commencer une partie
page-plain = Avec un lecteur d'écran ou une plage braille, ajoute --plain. Pour entendre le jeu sans eux, ajoute --speak.
