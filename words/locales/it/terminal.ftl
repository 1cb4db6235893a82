### Ciò che dice solo il terminale. Traduzione scritta da un modello linguistico.

mac-voice = Alice

## Menu

menu-main = Battaglia navale
menu-solo = Gioca contro il computer
menu-host = Ospita una partita su questo computer
menu-join = Entra in una partita
menu-create = Crea una partita sul server di qualcuno
menu-watch = Guarda una partita
menu-custom = Gioca contro il computer con altre regole
menu-records = Rivedi una partita finita
menu-settings = Impostazioni
menu-quit = Esci
menu-resume = Riprendi { $code }: { $nick } contro { $other }
menu-resume-waiting = Riprendi { $code }: { $nick } aspetta un avversario
menu-resume-alone = Riprendi { $code }: { $nick }
menu-game-stays = Il tuo avversario conta su di te, quindi la partita resta nell'elenco. Per chiuderla, aprila e arrenditi.
menu-not-removed = La partita non è stata tolta: è appena cambiata, o il suo server non ha risposto.
menu-resume-solo = Riprendi la partita contro il computer, { $when }
menu-row = { $label }: { $value }
advice-choose = Scegli con le frecce e Invio, oppure con il numero. I mostra i tuoi risultati.
advice-options = Cambia una regola con sinistra e destra. Invio avvia la partita.
advice-settings = Cambia un'impostazione con sinistra e destra: si salva subito.
menu-no-such-choice = Scegli un numero da 1 a { $count }.
record-none = Non c'è ancora nessuna partita finita. Giocane una fino in fondo e la troverai qui.
record-won = { $when }, vinta contro { $other }
record-lost = { $when }, persa contro { $other }
record-unreadable = { $file }, illeggibile
connecting = Connessione...

option-port = Porta
option-opponent = Avversario
opponent-friend = una persona
opponent-computer = computer, { $level }

setting-lang = Lingua
setting-nick = Il tuo nome
setting-level = Livello del computer
setting-mute = Disattiva i suoni
setting-volume = Volume
setting-brief = Annunci brevi
setting-pace-ms = Pausa del computer, in millisecondi
setting-mute-chat = Silenzia la chat
setting-speak = Leggi ad alta voce
setting-speech-rate = Velocità della voce, in parole al minuto
setting-spell-cells = Leggi le caselle come «Bologna 7»
setting-plain = Modalità testo, dal prossimo avvio
setting-ascii = Solo caratteri ASCII

## Richieste e domande

prompt-command = Casella o comando:
prompt-chat = Messaggio:
prompt-nick = Il tuo nome:
prompt-invitation = Invito:
prompt-server = Indirizzo del server:
prompt-fleet = Lunghezze delle navi:
prompt-password = Password per { $server }:
prompt-stars = { $count ->
        [one] asterisco
       *[other] { $count } asterischi
    }
ask-stop-hosting = Se esci il server si ferma, e il tuo avversario dovrà aspettare che tu riprenda. Vuoi uscire?
ask-end-hosting = Se esci il server si ferma, e non ci sarà la rivincita. Vuoi uscire?
ask-leave = Vuoi uscire dalla partita? Resta salvata, ma il tuo avversario dovrà aspettarti.
ask-move-seat = Il tuo posto nella partita { $code } è salvato su { $old }. Vuoi inviare la sua chiave segreta a { $new }? Fallo solo se è lo stesso server.
ask-for-seat = Questa partita ha già due giocatori. Se sei { $nick } e hai perso il posto, { $other } può ridartelo. Vuoi chiederlo?
answer-by-key = S per sì, un altro tasto per no.
answer-by-word = Scrivi sì o no.

## Entrare in una partita

plain-keys = Modalità testo.
plain-offer = Lettore di schermo? Premi F2.
plain-chosen = Modalità testo d'ora in poi. F2 per tornare.
plain-lines = Battaglia navale, modalità testo. Scrivi un comando per riga; aiuto li elenca.
header-invitation = Invia questo invito:  { $invitation }
invitation-title = Invito
invitation-in-a-browser = L'invito si apre nel browser, anche sul telefono.
invitation-in-a-browser-here = L'invito si apre nel browser.
invitation-elsewhere = Dalle altre reti di questo computer, per esempio una VPN: { $links }
invitation-advice = In un terminale si gioca con «battleship join» seguito dall'invito, e si guarda con «battleship watch».
how-to-resume = La partita è salvata. «battleship resume» la riprende.
how-to-resume-host = Il server è fermo e la partita è salvata. «battleship resume» la riprende.

## Che cosa premere. Ogni messaggio segue una frase di play.ftl, o sta da solo.

press-to-send-fleet = Invio conferma questa flotta. R ne propone un'altra.
press-to-switch-grid = Premi O per tornare all'altra.
press-to-fire-anyway = Se vuoi sparare lì lo stesso, riprova.
press-to-claim = Premi W per reclamare la vittoria, oppure aspetta ancora. K ti dà un promemoria da inviare.
press-to-accept-rematch = Premi R per accettare.
press-to-answer-for-seat = Premi Y per accettare, o N per rifiutare.
press-to-say-again = Il tuo messaggio è conservato: premi S per inviarlo di nuovo.
press-to-review = Sinistra e destra scorrono tutti i tiri, su e giù i tuoi. I mostra il bilancio.
press-after-the-game = Premi R per la rivincita, V per analizzare la partita.
cursor-help-placing = Si parte da { $cell }. Le frecce spostano la nave, H e V la ruotano, Invio la posiziona. R estrae una flotta a caso.
cursor-help-battle = Il mirino è in { $cell }. Mira con le frecce, e spara con Invio.
press-for-help = Premi il punto interrogativo per i tasti.

## La battaglia

need-a-cell = Scrivi una casella, per esempio B7.
need-a-row = Colonna { $column }: ora scrivi la riga.

## Presenza e connessione

banner-claim = K dà un promemoria. W reclama la vittoria.
title-away = { $title }, assente
banner-seat-asked = Qualcuno chiede il posto di { $nick }. Y accetta, N rifiuta.
chat-on = Chat attiva.
chat-off = Chat silenziata.
sound-on = Suoni attivati.
sound-off = Suoni disattivati.

## Guardarsi intorno

history-start = Non ci sono annunci precedenti.
history-end = Non ci sono annunci successivi.
legend-ship = nave
legend-ruled-out = nessuna nave
legend-last = ultimo tiro
too-small = Allarga la finestra per vedere le griglie.
victory-shots = A segno: { $hits } su { $shots }

## Tasti

key-arrows = Frecce
key-enter = Invio
key-backspace = Backspace
key-home = Home
key-end = Fine
key-f2 = F2
key-escape = Esc
key-comma = Virgola
key-stop = Punto
key-colon = Due punti
key-question = Punto interrogativo
hint-step = scorri i tiri
hint-next = avanti
help-lines = Scrivi una casella come b7, una posizione come a1 h, il numero di un menu o una di queste parole.
hint-move = muovi
hint-place = posiziona
hint-send = invia
hint-tally = risultati
hint-fire = spara
hint-confirm = conferma
hint-cancel = annulla
help-title = Tasti
help-row = { $key }: { $text }
help-with-word = { $text }, o scrivi { $word }.
help-placing = Sposta la prua con le frecce, o scrivi la sua casella, come a1. Un clic destro ruota la nave.
help-battle = Mira con le frecce, con un clic o scrivendo una casella come b7. Invio o un secondo clic spara. Premi i due punti per scrivere la parola di un tasto.
help-tally = mostra i risultati di tutte le tue partite
help-own-fleet = scrivi una flotta tua
page-close = Premi un tasto per tornare indietro.
page-more = Le frecce fanno scorrere. Un altro tasto torna indietro.
unknown-key = Questo tasto non fa nulla. Premi il punto interrogativo per i tasti.
paste-refused = Qui il testo incollato viene ignorato. Per incollare un comando, premi prima i due punti.
unknown-command = «{ $text }» non è una casella né un comando. Scrivi aiuto per l'elenco.
do-up = vai su
    .word = su
do-down = vai giù
    .word = giù
do-left = vai a sinistra
    .word = sinistra
do-right = vai a destra
    .word = destra
do-first = vai al primo tiro
    .word = inizio
do-last = vai al bilancio
    .word = fine
do-ok = scegli, posiziona o spara
    .word = ok
do-horizontal = metti la nave in orizzontale
    .word = orizzontale
do-vertical = metti la nave in verticale
    .word = verticale
do-random = estrai una flotta a caso
    .word = casuale
do-undo = riprendi una nave
    .word = togli
do-turn = a chi tocca
    .word = turno
do-info = come stanno andando i due giocatori
    .word = info
do-grid = passa dalla tua griglia all'altra; anche con Tab
    .word = griglia
do-row = leggi questa riga
    .word = riga
do-column = leggi questa colonna
    .word = colonna
do-fleet = elenca la tua flotta
    .word = flotta
do-enemy = elenca la flotta nemica
    .word = nemico
do-rules = le regole di questa partita
    .word = regole
do-invite = mostra l'invito
    .word = invito
do-say = scrivi al tuo avversario
    .word = scrivi
do-quiet = silenzia o riattiva la chat
    .word = silenzio
do-claim = reclama la vittoria se l'avversario è assente
    .word = reclama
do-resign = abbandona questa partita
    .word = abbandona
do-rematch = proponi o accetta la rivincita
    .word = rivincita
do-review = analizza questa partita
    .word = analisi
do-allow = dai il posto dell'avversario a chi lo chiede
    .word = accetta
do-refuse = rifiuta quella richiesta
    .word = rifiuta
do-games = vai all'elenco delle tue partite; questa resta salvata
    .word = partite
do-remove = togli questa partita dall'elenco, o annulla il suo invito
    .word = elimina
do-repeat = ripeti l'ultimo annuncio
    .word = ripeti
do-earlier = annuncio precedente
    .word = prima
do-later = annuncio successivo
    .word = dopo
do-mute = attiva o disattiva i suoni
    .word = suoni
do-type = scrivi una casella o un comando
    .word = digita
do-mode = passa dallo schermo intero alla modalità testo, per i lettori di schermo
    .word = modalità
do-help = questo elenco
    .word = aiuto
do-quit = torna indietro o esci; la partita resta salvata
    .word = esci

## Rifiuti del server

refused-full = Questa partita ha già due giocatori: guardala con «battleship watch», o chiedine una nuova.
refused-nick = Il server non accetta questo nome: scegline un altro con --nick.

## Altri problemi

fault-unknown-host = Nessun computer si chiama { $server }: controlla il nome e la tua rete.
fault-unreachable = Impossibile raggiungere { $server }: controlla l'indirizzo, che il server sia acceso e che nessun firewall lo blocchi.
fault-certificate = Il certificato di { $server } non è attendibile: se è autofirmato o viene da un'autorità privata, indica il suo file con --ca-file.
fault-certificate-name = Il certificato di { $server } vale per un altro nome: usa il nome per cui è stato creato.
fault-certificate-dates = Il certificato di { $server } non è valido in questa data: controlla l'orologio di questo computer, o chiedi a chi gestisce il server di rinnovarlo.
fault-no-tls = Nessuna connessione sicura con { $server } è riuscita: se quel server non ha HTTPS, metti ws:// davanti all'indirizzo, con la sua porta.
fault-upgrade-dropped = Un proxy davanti a { $server } toglie le intestazioni WebSocket Upgrade e Connection: chiedi a chi lo gestisce di inoltrarle, in HTTP/1.1.
fault-redirected = { $server } ci manda altrove: prova l'indirizzo con https:// davanti.
fault-no-proxy = Il tuo proxy non risponde, quindi { $server } non è raggiungibile: controlla HTTPS_PROXY e HTTP_PROXY.
fault-proxy-refused = Il tuo proxy rifiuta la connessione a { $server }: controlla utente e password in HTTPS_PROXY o HTTP_PROXY, oppure aggiungi il server a NO_PROXY.
fault-not-battleship = A { $server } non risponde un server di battaglia navale: controlla l'indirizzo e la porta.
fault-impossible-view = Il server ha inviato una situazione impossibile e la connessione è stata chiusa: avvisa chi lo gestisce.
fault-address = Questo non è l'indirizzo di un server: dovrebbe somigliare a 192.168.1.20:7878 o games.example.org.
fault-code = Un invito finisce con un codice di sei lettere e cifre, come http://192.168.1.20:7878/K7MQ2X: controllalo e riprova.
fault-no-server = Il codice da solo non basta: chiedi il link completo, o aggiungi --server.
fault-several-invitations = Qui c'è più di un invito: lascia solo quello giusto.
fault-port-busy = La porta { $port } è occupata: chiudi il programma che la usa, o ospita una nuova partita con --port { $other }.
fault-listen = Impossibile usare la porta { $port } su questo indirizzo: prova «battleship host --port { $other }».
fault-database-in-use = La partita salvata { $file } è aperta in un altro programma: chiudilo e riprova.
fault-database-damaged = La partita salvata { $file } è danneggiata, ed è stata lasciata com'è: rimetti una copia, o comincia un'altra partita.
fault-database-newer = La partita salvata { $file } viene da una versione più recente: aggiorna il gioco per riprenderla.
fault-database = Il server integrato non riesce ad aprire { $file }: controlla che sia un file normale, in una cartella in cui puoi scrivere.
fault-host-silent = Il server integrato non risponde: riavvia il gioco.
fault-host-absent = Questa copia del gioco è stata compilata senza il suo server: entra in una partita, o creane una su un server.
fault-seat-not-moved = Non è stato inviato nulla a { $new }. «battleship resume { $code }» riprende su { $old }; se il server ha cambiato indirizzo, entra di nuovo e rispondi sì.
fault-no-password = Senza password non è stata creata nessuna partita: inviala nella riga successiva, o imposta BATTLESHIP_CREATE_PASSWORD.
fault-password-variable = Il server non accetta la password in BATTLESHIP_CREATE_PASSWORD: correggila, o togli la variabile per scriverla a mano.
fault-passwords = La password non è stata salvata, perché { $file } è danneggiato o viene da una versione più recente: elimina quel file per ripartire da zero.
fault-nothing-to-resume = Non c'è nessuna partita da riprendere, oppure è aperta in un'altra finestra.
fault-ca-file = In { $file } non si legge nessun certificato: indica il file PEM dell'autorità.
fault-file = Impossibile usare { $file }: controlla che sia un file normale.
fault-file-missing = { $file } non esiste: controlla il nome.
fault-file-denied = Manca il permesso di usare { $file }: concedilo, o indica una cartella tua in BATTLESHIP_HOME.
fault-file-full = Impossibile scrivere { $file }: il disco è pieno.
fault-settings = { $file }, riga { $line }: { $flaw }. Finché non è corretto, nessuna impostazione viene salvata.
flaw-syntax = non è una riga come volume = 70 o lang = "it", in UTF-8
flaw-name = questa impostazione non esiste
flaw-value = { $name } non può avere questo valore
fault-seat = La partita salvata { $file } è danneggiata o viene da una versione più recente, ed è stata lasciata com'è.
fault-record = Impossibile rivedere { $file }: { $flaw }.
flaw-large = è troppo grande per essere una partita
flaw-damaged = è danneggiato alla riga { $line }, oppure non è una partita
flaw-newer = viene da una versione più recente del gioco
flaw-fleet = una flotta va contro le regole
flaw-shot = il tiro { $number } va contro le regole
flaw-ending = i tiri non corrispondono al risultato
fault-no-sound-server = Nessun server audio: i suoni usano il lettore di sistema e possono arrivare in ritardo.
fault-no-sound = Impossibile riprodurre i suoni: li sostituisce il bip del terminale. M lo disattiva.
fault-no-speech = Qui non funziona nessuna sintesi vocale: installa espeak-ng.
fault-speech-unheard = La voce non trova gli altoparlanti. Tornerà insieme al suono.
fault-speech-failed = La sintesi vocale non ha funzionato. Riparte a ogni annuncio.
fault-terminal = Il terminale non è utilizzabile: aprine un altro, o prova --plain.
fault-output-closed = Il programma che leggeva l'output del gioco lo ha chiuso.
fault-output-full = Impossibile scrivere l'output del gioco: il disco è pieno.

## Riga di comando

about = La battaglia navale nel terminale, a vista o a orecchio. Senza comando apre un menu.
heading-usage = Uso:
heading-commands = Comandi
heading-arguments = Argomenti
heading-options = Opzioni
command-solo = Gioca contro il computer, senza rete
command-host = Avvia qui un server e invita qualcuno
command-create = Crea una partita su un server
command-join = Entra in una partita con il suo invito
command-resume = Riprendi una partita in corso
command-watch = Guarda una partita con il suo invito
command-replay = Rivedi una partita finita, con l'analisi
command-settings = Cambia le impostazioni
command-completions = Stampa i completamenti per la shell
command-man = Stampa la pagina di manuale
flag-nick = Il tuo nome, che viene ricordato
flag-lang = La lingua
flag-plain = Semplici righe, per lettori di schermo e braille
flag-ascii = Usa solo caratteri ASCII, se le griglie appaiono storte
flag-mute = Nessun suono
flag-speak = Leggi gli annunci ad alta voce
flag-ca-file = Fidati anche dell'autorità o del certificato autofirmato in questo file PEM
flag-help = Mostra questo aiuto
flag-version = Mostra la versione
flag-preset = Un insieme di regole, che le altre opzioni modificano
flag-size = Il lato della griglia
flag-touching = Se le navi possono toccarsi
flag-turn = Quando passa il turno
flag-fleet = La lunghezza di ogni nave
flag-clock = Un tempo massimo per ogni tiro, come 30, 2m, 8h o 1d
flag-level = Il livello del computer
flag-computer = Gioca contro il computer del server
flag-port = La porta su cui ascoltare, se non è 7878
flag-listen = Ascolta solo su questo indirizzo
flag-server = Il server, se non è l'ultimo usato
flag-invitation = Un invito come http://192.168.1.20:7878/K7MQ2X, o solo il suo codice
flag-code = Il codice della partita, se non è l'ultima
flag-record = Il file di una partita. Senza, vengono elencate quelle salvate
flag-shell = bash, elvish, fish, powershell o zsh
value-command = COMANDO
value-name = NOME
value-file = FILE
value-time = DURATA
value-port = PORTA
value-address = INDIRIZZO:PORTA
value-server = SERVER
value-invitation = INVITO
value-code = CODICE
value-shell = SHELL
cli-unknown = { $argument } qui non è riconosciuto: vedi «battleship --help».
cli-missing = Manca qualcosa: { $argument }. Vedi «battleship --help».
cli-value = «{ $value }» non va bene per { $argument }: vedi «battleship --help».
cli-conflict = { $argument } non può stare con { $other }: indicane solo uno.
cli-no-server = Non c'è ancora un server noto: aggiungi --server e il suo indirizzo, o usa «battleship host».
man-files = Le impostazioni sono in ~/.config/battleship e le partite in ~/.local/share/battleship. Se BATTLESHIP_HOME è impostata, è tutto lì. ACCESSIBLE=1 o TERM=dumb attiva la modalità testo, e NO_COLOR toglie i colori. Se un server chiede una password per creare una partita, uno script può fornirla in BATTLESHIP_CREATE_PASSWORD.

## Tournaments

do-standings = la classifica del torneo
    .word = classifica
do-rest = fare una pausa nel torneo, o riprendere
    .word = pausa
help-tournament = Le tue partite iniziano da sole. Nell'attesa, il numero di una partita ti fa guardare quella partita.
press-in-tournament = Premi N per la classifica.
press-to-play-again = Premi Y per tornare a giocare.
press-to-watch = Per guardarne una, premi il suo numero.
hall-no-such-game = Nessuna partita in corso ha questo numero.
menu-resume-tournament = Riprendi il torneo { $code }
how-to-resume-tournament = Il torneo continua. "battleship resume" ti ci riporta.
rest-after-this-game = Farai una pausa dopo questa partita.
rest-cancelled = Continuerai a giocare dopo questa partita.
help-live-games = a che punto è il torneo, e le partite da guardare
hint-watch = guarda
