### Les quatre capitaines. Chacun a sa façon de parler, et une liste contient une réplique par ligne.

captain-says = { $nick } : « { $text } »
captain-beaten = Battu
captain-best = { $shots ->
        [one] Battu en { $shots } tir
       *[other] Battu en { $shots } tirs
    }
captains-beaten = Déjà battus : { $captains }.
captain-with-best = { $shots ->
        [one] { $other } en { $shots } tir
       *[other] { $other } en { $shots } tirs
    }
captain-next = Envie d'un défi ? Adversaire suivant : { $other } ({ $level }).
captain-play-next = Affronter { $other }

easy-captain = Capitaine Bulle
easy-about = Capitaine Bulle apprend encore, et convient très bien aux tout-petits.
easy-greets =
    Plic, ploc ! On joue ?
    Oh, c'est la mer ? Comme c'est grand !
easy-sinks =
    Oups ! C'était moi ?
    Youpi, des bulles !
easy-is-sunk =
    Au revoir, petit bateau !
    Waouh, tu vises bien !
easy-wins =
    J'ai gagné ? Youpi ! Encore !
    C'était rigolo ! À toi de gagner.
easy-loses =
    Tu as réussi ! Bravo !
    Waouh ! Tu m'apprends ?

normal-captain = Capitaine Robot
normal-about = Capitaine Robot cherche au hasard, et insiste dès qu'un tir touche.
normal-greets =
    Bip. Systèmes prêts.
    Radar allumé. Recherche en cours.
normal-sinks =
    Cible effacée. Bip.
    Résultat conforme au calcul.
normal-is-sunk =
    Erreur. Navire introuvable.
    Alerte. Circuits mouillés.
normal-wins =
    Tâche terminée. Belle partie.
    Victoire enregistrée.
normal-loses =
    Calcul impossible.
    Bien joué. Redémarrage.

hard-captain = Capitaine Tempête
hard-about = Capitaine Tempête calcule ses chances, et connaît les cachettes habituelles.
hard-greets =
    Aucune crique ne te cachera !
    Hissez le pavillon, moussaillons !
hard-sinks =
    Par le fond ! Ha ha !
    Un de plus pour les poissons !
hard-is-sunk =
    Nom d'une sardine ! Mon navire !
    Tu me le paieras, matelot !
hard-wins =
    La mer est à moi ! Ha ha !
    Reviens avec le pied marin !
hard-loses =
    Grr ! Prends donc le trésor.
    Gagné à la loyale, matelot.

admiral-captain = Amiral Mémo
admiral-about = Amiral Mémo se souvient de tes cachettes et de tes premiers tirs dans tes dernières parties, mais ne voit jamais la flotte en jeu.
admiral-greets =
    Je n'oublie jamais une flotte.
    Commençons. J'ai mes notes.
admiral-sinks =
    C'est bien ce que je pensais.
    J'en prends bonne note.
admiral-is-sunk =
    Hum. Très instructif.
    Joli tir. C'est noté.
admiral-wins =
    Un plaisir. Essaie donc du nouveau.
    Une page de plus dans mon journal.
admiral-loses =
    Admirable. Je m'en souviendrai.
    Je te salue. À la prochaine.
