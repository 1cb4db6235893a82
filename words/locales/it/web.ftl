### Ciò che dice solo il browser. Traduzione scritta da un modello linguistico.

page-intro = Questo è un server di battaglia navale. Si gioca in un terminale, con il programma battleship: chiedilo a chi ti ha mandato l'invito, poi esegui uno di questi comandi.
page-join = Entra in una partita
page-watch = Guardala
page-create = Comincia una partita
page-plain = Con un lettore di schermo o un display braille, aggiungi --plain. Per ascoltare il gioco senza, aggiungi --speak.
