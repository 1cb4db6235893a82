### Ciò che dice solo il browser. Traduzione scritta da un modello linguistico.

## The link's preview in a chat program

web-preview-invited = Vieni a giocare a battaglia navale!
web-preview-text = Nascondi la tua flotta e affonda quella avversaria. Si apre nel browser, senza account e senza installare nulla.

## The home page

web-your-name = Il tuo nome
web-play-friend = Gioca con un amico
web-play-computer = Gioca contro il computer
web-play-together = In due su questo dispositivo
web-first-player = Primo giocatore
web-second-player = Secondo giocatore
web-level = Livello del computer
web-quick-game = Partita rapida
web-usual-rules = Regole solite
web-preset = Regole { $name }
web-start-from = Modello
web-turns = Giocare di nuovo dopo aver colpito?
web-ship-lengths = Lunghezza delle navi
web-done = Fatto
web-password = Password
web-start = Gioca
web-join-by-code = Entra con un codice
web-join = Entra
web-not-a-code = Il codice di una partita ha sei lettere e cifre. Controllalo e riprova.
web-invitation-only = Questo server ospita solo la partita di un amico. Apri il suo invito o scrivi il codice.
web-your-games = Le tue partite
web-cancel-game = Annulla questa partita. { $other }
web-remove-game = Togli questa partita. { $other }
web-finished-games = Partite finite
web-record-won = Vittoria contro { $other }
web-record-lost = Sconfitta contro { $other }
web-bad-record = Questa partita salvata è danneggiata, o viene da una versione più recente.
web-more = Altro
web-storage-blocked = Questo browser non lascia salvare nulla. Puoi giocare, ma se chiudi la scheda perdi il tuo posto, le impostazioni e le partite finite.
web-needs-scripts = Per giocare in questo browser, attiva JavaScript.
web-outdated = Questo browser è troppo vecchio per il gioco. Aggiornalo, o apri questo link in un altro. Su iPhone o iPad serve iOS 15.4 o successivo.
web-never-linked = La pagina si è caricata, ma non riesce a raggiungere il gioco. Prova un altro browser o un'altra rete, o spegni la VPN. Se non basta, avvisa chi gestisce il server che il suo WebSocket non si apre.

## An invitation's page

web-you-are-invited = Hai un invito a giocare
web-join-game = Entra nella partita
web-watch = Guarda la partita
web-play-here = Continua in questa scheda
web-other-games = Vai alla pagina iniziale
web-no-such-game = Partita non trovata
web-second-seat = È la tua partita, già aperta altrove. Entra da qui per giocare dall'altra parte.
web-open-elsewhere = Stai già giocando questa partita in un'altra finestra.
web-moving-here = Questo link privato sposta la tua partita su questo dispositivo.
web-link-cut-short = Questo link è incompleto
web-ask-for-seat = Sono { $nick }. Chiedi il mio posto

## Playing in a terminal

web-in-a-terminal = Gioca in un terminale
page-intro = Con il programma battleship puoi giocare le stesse partite in un terminale.
page-join = Entra in una partita
page-watch = Guardala
page-create = Comincia una partita
page-plain = Con un lettore di schermo o un display braille, aggiungi --plain. Per ascoltare il gioco senza, aggiungi --speak.

## Sharing

web-invite = Invita un amico
web-invitation = Invito
web-invitation-advice = Invia il link al tuo amico, o fagli inquadrare il codice QR.
web-qr-code = Codice QR del link
web-link = Link
web-copy = Copia il link
web-copy-text = Copia
web-copied = Copiato!
web-copy-by-hand = Copia tu il testo selezionato
web-share = Condividi
web-share-result = Condividi il risultato
web-only-here = Questo link funziona solo su questo computer. Per invitare qualcuno, cerca l'indirizzo del computer nelle impostazioni di rete, per esempio 192.168.1.20, e apri il gioco a quell'indirizzo. Se usi un tunnel, apri l'indirizzo del tunnel.
web-to-placing = Posiziona le navi
web-transfer = Cambia dispositivo
web-transfer-advice = Apri questo link sull'altro dispositivo. Tienilo per te, perché chi ce l'ha può giocare al posto tuo.

## Placing

web-hint-ready = Posiziona la tua flotta.
web-placing-help = Trascina una nave. Toccala due volte per girarla.
web-placing-keys = Per tenere questa, premi Pronto. Oppure vai alla tua griglia con le frecce, prendi una nave con Invio, e torna con Esc. Il punto interrogativo dà gli altri tasti.
web-shuffle = Mescola
web-rotate = Ruota
web-ready = Pronto!
web-place-free = libera
web-ship-chosen = Hai scelto, { $ship }. Tocca una casella per spostare la nave, o toccala di nuovo per girarla.
web-ship-lifted = In mano, { $ship }. Le frecce spostano la nave, H e V la girano, Invio la posa.
web-cover = Passa il dispositivo a { $nick }. Non sbirciare, { $other }!
web-uncover = Mostra la mia flotta

## The battle

web-own-grid = La tua flotta, { $nick }
web-away = assente
web-is-placing = posiziona…
web-is-ready = pronto
web-wins = ★ { $wins }
web-enlarge = Ingrandisci questa griglia
web-aim = Tocca una casella per mirare.
web-fire = Fuoco!
web-hint-fire-anyway = Sceglila di nuovo per sparare lo stesso.
web-hint-claim = Invia un promemoria, o reclama la vittoria dal menu.
web-clock = Tempo rimasto
web-news = Ultimi annunci
web-leave = Torna alle tue partite. Questa resta salvata
web-claim = Reclama la vittoria
web-resign = Arrenditi
web-yes = Sì
web-no = No
web-rematch = Rivincita
web-give-seat = Accetta
web-refuse-seat = Rifiuta
web-chat = Chat
web-reactions = Reazioni
web-messages = Messaggi
web-message = Il tuo messaggio
web-send = Invia
web-sending = Invio...
web-chat-on = I messaggi sono visibili.
web-chat-off = I messaggi sono nascosti.

## The menu

web-menu = Menu
web-close = Chiudi
web-mute = Disattiva i suoni
web-sound-on = Suoni attivati.
web-sound-off = Suoni disattivati.
web-reports = Resoconti a voce
web-links = Link della partita
web-report-rules = Regole della partita
web-report-turn = A chi tocca?
web-report-situation = Chi è in testa?
web-report-own-fleet = La mia flotta
web-report-enemy-fleet = La flotta nemica
web-report-row = Leggi la riga
web-report-column = Leggi la colonna
web-all-news = Cronologia

## The review

web-review = Analizza
web-key-shots = I tiri decisivi
web-download = Scarica la partita
web-shot-before = Tiro precedente
web-shot-after = Tiro successivo
web-shot-number = Numero del tiro
web-my-next-shot = Il mio prossimo tiro
web-summary = Bilancio
web-close-review = Chiudi l'analisi
web-heat-legend = Le cifre dicono quanto era probabile una nave. Il cerchio è il tuo tiro, il tratteggio il migliore.

## Settings

web-settings = Impostazioni
web-language = Lingua
web-sounds = Suoni
web-volume = Volume
web-one-tap = Spara con un solo tocco
web-jokes = Battute
web-show-chat = Mostra i messaggi dell'avversario
web-pace = Pausa del computer
web-speak = Leggi ad alta voce
web-speech-rate = Velocità della voce
web-spell-cells = Leggi B7 come Bologna 7

## How to play

web-how-to-play = Come si gioca
web-help-hide = Ognuno nasconde la flotta sulla propria griglia. Quella avversaria non si vede.
web-help-fire = Al tuo turno tocca una casella della sua griglia e premi Fuoco. Con il mouse basta un clic. Uno spruzzo vuol dire acqua.
web-help-hit = Una fiamma vuol dire colpito. Il resto della nave è lì accanto, in linea retta.
web-help-win = Colpisci tutte le caselle di una nave per affondarla. Vince chi affonda per primo tutta la flotta.
web-help-shaded = Se le navi non possono toccarsi, le caselle sicuramente vuote diventano scure.
web-keys = Con la tastiera
web-keys-placing = Per sistemare le navi, Invio ne prende una, le frecce la spostano, H e V la girano, Invio la posa. R mescola, ed Esc riporta su Pronto.
web-keys-battle = In battaglia, mira con le frecce o scrivendo una casella come B7, poi spara con Invio. Il tasto O cambia griglia.
web-keys-reports = T dice a chi tocca, il tasto I chi è in testa. L legge la riga, C la colonna, F la tua flotta, il tasto E quella nemica, U le regole. Il tasto A ripete l'ultimo annuncio. La virgola e il punto scorrono gli altri.
web-keys-more = S apre la chat, Z la nasconde, M disattiva i suoni, K mostra l'invito. X serve ad arrendersi, W a reclamare la vittoria. A fine partita, R chiede la rivincita e V apre l'analisi.

## Tournaments

web-format = Formula
web-minutes = Durata
web-create-tournament = Crea il torneo
web-join-tournament = Partecipa al torneo
web-watch-tournament = Guarda, o mostralo su un proiettore
web-scan-to-join = Inquadra per partecipare
web-or-type-code = Oppure apri questo indirizzo e scrivi il codice
web-onward = Vai alla classifica
web-sit-out = Fai una pausa
web-play-again = Voglio giocare
web-read-standings = Leggi la classifica
web-watch-pair = Guarda { $other }
web-bracket = Tabellone
web-podium = Podio
web-tie-winner = vince
web-organising = Organizzazione
web-step-back-in = Torna alla tua partita
web-start-tournament = Dai il via
web-projector = Apri la pagina da proiettare
web-add-time = Aggiungi 5 minuti
web-end-tournament = Termina
web-end-now = Termina subito
web-question-end = Terminare il torneo? Le partite in corso arrivano alla fine, e contano.
web-question-end-now = Terminare subito il torneo? Nessuna partita non finita conterà.
web-open-to-newcomers = Aperto a nuovi giocatori
web-allow-chat = Chat nelle partite
web-play-too = Gioca anche tu
web-download-standings = Scarica la classifica
web-download-games = Scarica le partite
web-manage = Gestisci { $other }
web-rename = Rinomina
web-reissue = Dai questo posto a un altro dispositivo
web-question-reissue = Dare il posto di { $other } a un altro dispositivo? Quello di prima lo perderà.
web-reissue-advice = Fallo inquadrare solo a { $other }. Chi lo apre prende il suo posto.
web-private-advice = Apri questo link sull'altro dispositivo. Non proiettarlo, perché chi lo ha può agire al posto tuo.
web-private-link = Link privato
web-remove-player = Togli dal torneo
web-question-remove = Togliere { $other }? Se sta giocando, vince il suo avversario.

## Waiting for a friend

web-remind = Invia un promemoria
web-notify = Avvisami quando tocca a me
web-notify-question = Può volerci un po'. Vuoi una notifica quando la partita ti aspetta?
web-notify-yes = Avvisami
web-notify-no = No, grazie
web-notify-on = Le notifiche sono attive. Puoi chiudere questa pagina.
web-notify-blocked = Il browser non ha consentito le notifiche. Puoi consentirle nelle sue impostazioni per questo sito.
web-notify-failed = Non è stato possibile attivare le notifiche in questo browser. Puoi riprovare nelle impostazioni.
web-notify-install = Per sapere quando tocca a te, aggiungi questa pagina alla schermata Home dal menu Condividi del browser. Poi trasferisci lì le tue partite.

## The installed app

web-app-description = Nascondi la tua flotta e affonda quella del tuo amico.
web-offline = Il gioco non è raggiungibile in questo momento. Le tue partite sono salvate. Controlla la connessione, o riprova più tardi.
web-rescue = Il server ha cambiato indirizzo? Puoi portarci le tue partite e i tuoi risultati.
web-try-again = Riprova

## Carrying games over

web-carry = Trasferisci le mie partite
web-carry-away = Portale altrove
web-carry-advice = Le tue partite e i tuoi risultati possono andare in un altro browser, o al nuovo indirizzo del server. Tieni per te il file o il link, perché chi lo ha può giocare al tuo posto.
web-carry-save = Salva in un file
web-carry-address = Oppure crea un link a questo indirizzo
web-carry-make = Crea un link
web-carry-go = Vai lì
web-carry-in = Porta qui delle partite
web-carry-how = Prima apri il gioco dove giocavi finora. Da lì trasferisci le tue partite con un file o un link.
web-carry-arrived = Questo link contiene partite e risultati. Se sono i tuoi, portali in questo browser.
web-carry-open = Apri un file
web-carry-paste = Oppure incolla un link
web-carry-bring = Porta qui
web-carry-offer = Hai già giocato nel browser? Quelle partite e quei risultati non sono ancora in questa app.
web-carry-bring-over = Porta qui le mie partite
web-carry-done = Le tue partite e i tuoi risultati ora sono qui.
web-carry-nothing-new = Era già tutto qui.
web-carry-no-room = Questo browser non è riuscito a salvare tutto. Conserva il file o il link, che contiene ancora tutto.
web-carry-foreign = Questo non è un file né un link di partite da trasferire.
web-carry-damaged = È incompleto o danneggiato. Crealo di nuovo, o usa un file invece di un link.
web-carry-newer = È stato creato da una versione più recente del gioco.
web-carry-too-long = È troppo per un link. Salva invece un file.
web-carry-no-links = Questo browser è troppo vecchio per leggere quel link. Usa invece un file.
web-carry-bad-address = Questo non è l'indirizzo di un server. Copialo dalla barra degli indirizzi del browser, e incollalo qui.
