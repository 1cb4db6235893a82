### Ciò che dicono sia il terminale sia il browser. Traduzione scritta da un modello linguistico.

## General

language = Italiano
title = Battaglia navale
yes = sì
no = no
default-nick = Marinaio
nobody-yet = nessuno
percent = { $value }%
seconds = { $count ->
        [one] { $count } secondo
       *[other] { $count } secondi
    }
minutes = { $count ->
        [one] { $count } minuto
       *[other] { $count } minuti
    }
hours = { $count ->
        [one] { $count } ora
       *[other] { $count } ore
    }
days = { $count ->
        [one] { $count } giorno
       *[other] { $count } giorni
    }
time-pair = { $first } e { $second }
does-not-apply = Adesso non è possibile.
span = da { $from } { $column ->
        [A] ad
        [H] ad
       *[other] a
    } { $to }
alphabet = Ancona Bologna Como Domodossola Empoli Firenze Genova Hotel Imola Jolly Kappa Livorno Milano Napoli Otranto Padova Quarto Roma Savona Torino Udine Venezia Washington Xilofono York Zara
cancelled = Annullato.

## Ships, by length. 3b is every second ship of three cells.

ship-6 = corazzata
    .the = la corazzata
    .your = la tua corazzata
    .gender = feminine
ship-5 = portaerei
    .the = la portaerei
    .your = la tua portaerei
    .gender = feminine
ship-4 = cacciatorpediniere
    .the = il cacciatorpediniere
    .your = il tuo cacciatorpediniere
    .gender = masculine
ship-3 = incrociatore
    .the = l'incrociatore
    .your = il tuo incrociatore
    .gender = masculine
ship-3b = sottomarino
    .the = il sottomarino
    .your = il tuo sottomarino
    .gender = masculine
ship-2 = torpediniera
    .the = la torpediniera
    .your = la tua torpediniera
    .gender = feminine
ship-1 = motovedetta
    .the = la motovedetta
    .your = la tua motovedetta
    .gender = feminine

## Choosing the rules

option-preset = Regole
option-size = Dimensione della griglia
option-touching = Le navi possono toccarsi
option-turn = Giocare di nuovo dopo aver colpito?
option-fleet = Flotta
option-clock = Tempo massimo per un tiro
size-value = { $size } per { $size }
preset-french = francesi
preset-italian = italiane
preset-classic = classiche
preset-russian = russe
preset-quick = rapide
preset-custom = personalizzate
usual-preset = italian
extra-shot-after-hit = sì
extra-shot-never = no, un tiro a turno
extra-shot-salvo = no, a raffica
level-easy = facile
level-normal = normale
level-hard = difficile
level-admiral = ammiraglio

## Getting into a game

greet-invitation = Invia questo invito: { $invitation }
greet-playing = Giochi contro { $other }.
greet-resumed = Rieccoti nella partita contro { $other }.
greet-watching = Stai guardando { $nick } contro { $other }.
greet-shared = { $nick } e { $other } giocano su questo dispositivo.
invitation-spelled = Il codice, lettera per lettera: { $code }.
reach-computer = Questo indirizzo funziona solo su questo computer.
reach-network = Questo indirizzo funziona solo sulla stessa rete, per esempio il tuo WiFi.
reach-internet = Questo indirizzo è raggiungibile da Internet, se il tuo firewall lo permette.
reach-anyone = Funziona per chiunque abbia accesso a quel server.
listing-invites = { $nick } ti invita a giocare
listing-pair = { $nick } contro { $other }
listing-time-left = Ancora { $time }.
listing-alone = Ancora senza avversario
listing-against = Contro { $other }
listing-seat-asked = Qualcuno chiede il posto di { $nick }.
listing-unsent = Aprila per inviare quello che è in attesa.
listing-moved = Spostata su un altro dispositivo.
listing-expires = Sarà cancellata tra { $time } se nessuno gioca.
listing-gone = Il server non ha più questa partita.
listing-removed = Partita tolta dal tuo elenco.
question-cancel = Vuoi annullare la partita? Il suo invito non funzionerà più.
question-forget = Questa partita non è finita. Vuoi toglierla dal tuo elenco?
joined = { $nick } entra in partita.
rules-title = Regole
rules-grid = Griglia { $size } per { $size }.
rules-fleet = Navi da { $fleet } caselle.
rules-touching = Le navi possono toccarsi.
rules-apart = Le navi non si toccano, neanche in diagonale.
rules-again-after-hit = Chi colpisce tira ancora.
rules-alternate = Un tiro a turno.
rules-salvo = A raffica: a ogni turno, un tiro per ogni tua nave a galla.
rules-time-limit = { $time } per ogni tiro.

## Placing

place-next = Posiziona { $ship }: { $length ->
        [one] { $length } casella.
       *[other] { $length } caselle.
    }
place-done = Hai posizionato { $ship }, { $span }.
place-taken-back = Hai tolto { $ship }.
place-all-done = Tutte le tue navi sono posizionate.
place-none-yet = Non c'è nessuna nave da togliere.
place-too-late = L'ultima modifica alla flotta è arrivata troppo tardi, quindi non vale.
placed-yours = La tua flotta è pronta.
placed-theirs = La flotta di { $nick } è pronta.
placed-late-yours = Tempo scaduto: la tua flotta è stata posizionata per te.
placed-late-theirs = Tempo scaduto: la flotta di { $nick } è stata posizionata d'ufficio.
still-placing = { $nick } sta posizionando le navi.
horizontal = Orizzontale.
vertical = Verticale.
spot-free = { $span }, c'è posto
spot-taken = { $cell }: { $why }
misfit-off-grid = la nave uscirebbe dalla griglia
misfit-overlap = la nave coprirebbe { $ship }
misfit-touching = la nave toccherebbe { $ship }

## The battle

battle-begins = La battaglia comincia!
turn-yours = Tocca a te.
turn-theirs = Tocca a { $nick }.
turn-yours-salvo = Tocca a te: ancora { $shots ->
        [one] { $shots } tiro.
       *[other] { $shots } tiri.
    }
turn-theirs-salvo = Tocca a { $nick }: ancora { $shots ->
        [one] { $shots } tiro.
       *[other] { $shots } tiri.
    }
turn-waiting = In attesa di un avversario.
turn-place = Posiziona la tua flotta.
turn-they-place = In attesa della flotta di { $nick }.
turn-both-placing = I giocatori stanno posizionando le flotte.
shot-mine = { $cell }: { $result }
shot-theirs = { $nick } spara in { $cell }: { $result }
shot-timed-out = Tempo scaduto: il tiro è partito a caso.
result-miss = Acqua.
result-hit = Colpito!
result-sunk = { $gender ->
        [feminine] Affondata!
       *[masculine] Affondato!
    }
result-titanic = Abbiamo trovato il nuovo Titanic!
sank-by-you = Hai affondato { $ship }.
sank-yours = { $nick } ha affondato { $ship }.
sank-by-them = { $nick } ha affondato { $ship }.
hit-yours = { $ship } è { $gender ->
        [feminine] stata colpita
       *[masculine] stato colpito
    }!
salvo-yours = La tua raffica: { $outcome }.
salvo-theirs = Raffica di { $nick }: { $outcome }.
salvo-outcome = { $hits ->
        [0] nessun centro
        [one] { $hits } centro
       *[other] { $hits } centri
    } su { $shots } tiri{ $sunk ->
        [0] {""}
        [one] , { $sunk } nave affondata
       *[other] , { $sunk } navi affondate
    }
jokes =
    Apri gli occhi mozzo!
    È così che si sprecano migliaia di dollari!
    Gli squali stanno per arrabbiarsi!
    Un pesce vuole parlare con il capitano.
    Il mare ringrazia per gli schizzi.
    Si è svegliato un polpo.
    I gabbiani stanno ancora ridendo.
    Centrata in pieno un'onda!
    I granchi si nascondono sotto il letto.
    Qualcuno pulisca il cannocchiale!
    Una balena ha fatto la doccia gratis.
    Le sirene danno un sei a questo tuffo.
    La mappa era al contrario?
    Un bel buco nell'acqua!
    La stella marina non è impressionata.
    Una tartaruga ha dovuto cambiare corsia.
    Ora il mare è un po' più profondo.
    I delfini chiedono il bis.
    Quella palla è andata a vivere con le ostriche.
    La vedetta dà la colpa alla nebbia.
    Un cavalluccio marino è caduto di sella.
    Il plancton ne parlerà per anni.
    Qualcuno spieghi al cannone dov'è la prua.
    I pinguini applaudono per cortesia.
cheers =
    Centro pieno!
    Questo lascia il segno.
    Fumo all'orizzonte!
    Presto, un secchio!
    C'è da rifare la vernice.
    Il cuoco ha rovesciato il sugo.
    Tutti alle pompe!
    Questa non era un'onda!
    Ecco un oblò nuovo di zecca!
    Complimenti al cannoniere!
    Il pappagallo ha perso le penne.
    C'è puzza di bruciato!
    I topi fanno le valigie.
    Corpo di mille balene, che tiro!
aimed-at-self = Questa è la tua griglia.
wasted-shot = In { $cell } non può esserci una nave: le navi non si toccano.
time-left = Tempo rimasto: { $time }.
time-left-to-place = Tempo rimasto per posizionare le navi: { $time }.
clock-warning-long = Ancora solo { $time }!
claim-later = Potrai reclamare la vittoria tra { $time }.
claim-left-to-clock = Il tuo avversario ha ancora tempo. Tre tiri di fila in ritardo fanno perdere la partita.
question-resign = Vuoi arrenderti e perdere la partita?
question-claim = Vuoi chiudere la partita e vincere a tavolino?
already-fired = Hai già sparato in { $cell }.
clock-warning = { $seconds ->
        [one] Manca { $seconds } secondo!
       *[other] Mancano { $seconds } secondi!
    }
end-you-win = Hai vinto!
end-they-win = Ha vinto { $nick }.
end-you-resigned = Hai abbandonato.
end-they-resigned = { $nick } ha abbandonato.
end-you-absent = La tua assenza è durata troppo.
end-they-absent = L'assenza di { $nick } è durata troppo.
end-you-clock = Hai fatto scadere il tempo tre volte di fila.
end-they-clock = { $nick } ha fatto scadere il tempo tre volte di fila.
score = Punteggio: { $nick } { $wins }, { $other } { $losses }.
score-namesakes = Punteggio: tu { $wins }, il tuo avversario { $losses }.
emoji-title = Battaglia navale: { $nick } ha battuto { $other }.
emoji-shots = Tiri a segno di { $nick }: { $hits } su { $shots }.
new-game = Comincia la partita { $number }.
rematch-offered = Hai proposto la rivincita a { $nick }.
rematch-seen = { $nick } vuole la rivincita.
not-with-computer = Contro il computer non si può.
off-grid = Questa casella non è sulla griglia, che va da A1 a { $last }.
need-a-whole-cell = Non era una casella della griglia: non è stata fatta nessuna mossa.

## By ear

heard-shot = { $cell } { $result }.
heard-sinking = { $cell } { $result }, { $ship }.
heard-run = In arrivo, { $outcome }.
heard-titanic = Abbiamo trovato il nuovo Titanic!
heard-situation = Navi a galla, { $nick } { $ships }, { $other } { $theirs }. Centri, { $hits } a { $taken }.
heard-cell = { $cell }

## Company, and the link

went-away = { $nick } ha perso la connessione o ha lasciato il gioco.
came-back = { $nick } è di nuovo qui.
is-away = { $nick } è assente.
long-away = { $nick } è assente da un po'.
rematch-begun = La rivincita è cominciata.
reminder = Tocca a te a battaglia navale!
reminder-advice = Invia questo al tuo avversario, con qualsiasi app di messaggi.
banner-stalled = Il server non riesce a salvare. Nuovo tentativo...
link-lost = Connessione persa. Riconnessione...
link-back = Connessione ristabilita.
moves-lost = Il server ha perso le ultime mosse: la partita riprende da un po' prima.
not-connected = Non inviato: aspetta la connessione.
move-waits = Verrà inviato quando torna la connessione.
missed-own-shot = Il tuo colpo in { $cell } non è partito, perché la partita era andata avanti.
missed-own-move = La tua ultima mossa non è stata fatta, perché la partita era andata avanti.
missed-earlier-game = La tua ultima mossa qui era per una partita precedente, quindi non è stata inviata di nuovo.
spectators = { $count ->
        [0] Nessuno sta guardando.
        [one] { $count } spettatore.
       *[other] { $count } spettatori.
    }
missed-chat = { $count } nuovi messaggi: ecco gli ultimi.
missed-shots = { $nick } ha sparato { $shots ->
        [one] { $shots } colpo
       *[other] { $shots } colpi
    }: { $hits ->
        [0] nessuno a segno
        [one] { $hits } a segno
       *[other] { $hits } a segno
    }, { $sunk ->
        [0] nessuna nave affondata
        [one] { $sunk } nave affondata
       *[other] { $sunk } navi affondate
    }.
missed-last-shot = L'ultimo colpo:
chat-line = { $nick } dice: «{ $text }»

## A seat that was lost

seat-asked = Qualcuno dice di essere { $nick } e di aver perso il posto. Accetti di ridarglielo?
seat-awaited = Hai chiesto il tuo posto. Il tuo avversario deve ancora accettare.
seat-given = Il posto di { $nick } è stato dato a chi lo chiedeva.
seat-refused = La richiesta per il posto di { $nick } è stata rifiutata.
seat-taken-back = { $nick } è di nuovo sul primo dispositivo, e riprende il suo posto.
seat-was-given-away = Mentre non c'eri, qualcuno ha chiesto il tuo posto, e { $nick } gliel'ha dato. Ora è di nuovo tuo.
seat-hides-fleet = Questo posto ti è stato ridato, quindi le tue navi e i vecchi messaggi restano nascosti fino alla fine della partita.
seat-is-in-use = Quella persona è nella partita in questo momento, quindi il suo posto non si può chiedere.
seat-link-dead = Questo link privato non apre nessun posto: la sua partita non c'è più, o è stato copiato male.

## Looking around

grid-yours = La tua flotta
grid-theirs = Le acque di { $nick }
sight-untried = inesplorata
sight-water = mare aperto
sight-ruled-out = nessuna nave possibile
sight-miss = acqua
sight-hit = colpito
sight-sunk = affondata
sight-sunk-ship = { $gender ->
        [feminine] affondata
       *[masculine] affondato
    }
edge = Bordo. { $cell }
read-row = Riga { $name }: { $cells }.
read-column = Colonna { $name }: { $cells }.
fleet-yours = La tua flotta
fleet-theirs = La flotta di { $nick }
fleet-list = { $title }: { $ships }.
fleet-hidden = { $ship }, { $length ->
        [one] { $length } casella
       *[other] { $length } caselle
    }
fleet-afloat = { $ship }, { $span }{ $hits ->
        [0] {""}
        [one] , { $hits } colpo subito
       *[other] , { $hits } colpi subiti
    }
fleet-sunk = { $ship }, { $span }, { $gender ->
        [feminine] affondata
       *[masculine] affondato
    }
situation = { $nick } { $hits ->
        [0] non ha ancora colpito nulla
       *[other] ha colpito { $hits ->
        [one] { $hits } parte
       *[other] { $hits } parti
    } e { $sunk ->
        [0] non ha affondato nessuna nave
        [one] affondato { $sunk } nave nemica
       *[other] affondato { $sunk } navi nemiche
    }
    }. Da affondare nella flotta di { $other }: { $ships ->
        [one] { $ships } nave
       *[other] { $ships } navi
    }, { $parts ->
        [one] { $parts } parte
       *[other] { $parts } parti
    }. Tiri a segno: { $accuracy }%. Navi nemiche affondate: { $progress }%.
table-shooter = Tiri di
table-shots = Tiri
table-sunk = Navi affondate
table-hits = Centri
table-left = Da affondare
table-accuracy = Precisione
table-ships-and-parts = { $ships ->
        [one] { $ships } nave
       *[other] { $ships } navi
    }, { $parts ->
        [one] { $parts } parte
       *[other] { $parts } parti
    }

## The review

replay-title = Analisi
replay-step = Tiro { $number } di { $count }.
replay-no-further = Non ci sono altri tiri in questa direzione.
nothing-to-review = Nessuno ha sparato: non c'è niente da analizzare.
review-best = Probabilità di colpire: { $chance }%. Era il tiro migliore.
review-better = Probabilità di colpire: { $chance }%. Meglio { $best }: { $odds }%.
review-likeliest = Caselle più probabili: { $cells }.
key-shot-lucky = Il tuo colpo più fortunato: { $cell }, al { $chance }%.
key-shot-costly = Il tuo errore più caro: { $cell }, quando un'altra casella aveva il { $chance }%.
key-shot-lead = Con { $cell }, { $nick } ha preso il comando fino alla fine.
key-shot-last = L'ultimo tiro: { $nick } ha sparato in { $cell }.
review-verdict = { $nick }: { $hits ->
        [0] nessun centro
        [one] { $hits } centro
       *[other] { $hits } centri
    } su { $shots }, precisione { $accuracy }%. Centri attesi: { $expected }. { $luck }.
luck-good = Ha avuto fortuna
luck-bad = Ha avuto sfortuna
luck-even = Né fortuna né sfortuna
luck-good-yours = Hai avuto fortuna
luck-bad-yours = Hai avuto sfortuna
legend-cold = improbabile
legend-hot = più probabile ({ $value }%)
legend-yours = il tuo tiro
legend-best = tiro migliore

## The tally

tally-title = I tuoi risultati
tally-empty = Non c'è ancora nessuna partita finita. Giocane una fino in fondo e la troverai qui.
tally-score = { $wins ->
        [one] { $wins } vittoria
       *[other] { $wins } vittorie
    }, { $losses ->
        [one] { $losses } sconfitta
       *[other] { $losses } sconfitte
    }
tally-overall = In tutto: { $score }.
tally-rival = Contro { $other }: { $score }.
tally-streak-won = { $games ->
        [one] Hai vinto l'ultima partita.
       *[other] Hai vinto { $games } partite di fila.
    }
tally-streak-lost = { $games ->
        [one] Hai perso l'ultima partita.
       *[other] Hai perso { $games } partite di fila.
    }
tally-accuracy = Colpi a segno: { $accuracy }%.
tally-best = Vittoria più rapida: { $shots ->
        [one] { $shots } colpo
       *[other] { $shots } colpi
    }, contro { $other }.
tally-new-best = È la tua vittoria più rapida: { $shots ->
        [one] { $shots } colpo
       *[other] { $shots } colpi
    }!
tally-ahead = Ora conduci { $wins } a { $losses } contro { $other }.
tally-level = Ora sei alla pari con { $other }, { $wins } a { $losses }.
tally-behind = Ora { $other } conduce { $losses } a { $wins }.
tally-with-other-games = Contano anche le altre vostre partite.
tally-unknown-rival = un avversario di una versione più recente
tally-unreadable = Alcuni risultati salvati sono rovinati o di una versione più recente. Vengono conservati, ma qui non sono contati.

## What the server refuses

refused-code = Nessuna partita ha questo codice: controlla l'invito, o chiedine uno nuovo.
refused-gone = Il server non ha più questa partita. Forse è stata chiusa, oppure è scaduta.
refused-seats-taken = Questa partita ha già due giocatori.
refused-name = Il server non accetta questo nome: scegline un altro.
refused-protocol = Il server non capisce questa versione del gioco: aggiornali entrambi.
refused-rules = Il server non accetta queste regole: prova una flotta più piccola o una griglia più grande.
refused-spectator = Gli spettatori non possono farlo.
refused-phase = Questa mossa non vale in questo momento della partita.
refused-fleet = Il server non ha accettato questa flotta.
refused-turn = Non è il tuo turno.
refused-off-grid = Questa casella non è sulla griglia.
refused-already-fired = Hai già sparato in questa casella.
refused-replaced = La tua partita è stata aperta altrove: continua da lì.
refused-rate = Troppe richieste insieme: aspetta un momento e riprova.
refused-many-codes = Qualcuno sulla tua rete ha provato troppi codici sbagliati, quindi il tuo non è stato controllato: aspetta un momento e riprova.
refused-many-connections = Troppi dispositivi della tua rete usano questo server: riprova tra un momento, o avvisa chi lo gestisce.
refused-many-rooms = Dalla tua rete sono state create troppe partite: aspetta un momento e riprova.
refused-much-stored = La tua rete ha salvato tutto quello che il server consente per ora. Le partite in corso si possono finire.
refused-server-full = Il server è pieno: riprova più tardi.
refused-unavailable = Per ora il server non riesce a salvare. Non si perde nulla: aspetta un momento.
refused-not-absent = Puoi reclamare la vittoria solo se tocca al tuo avversario, ed è assente da un po'.
refused-spectators = Questa partita non ha più posto per gli spettatori: riprova più tardi.
refused-exhausted = Questa stanza ha raggiunto il numero massimo di partite: creane una nuova.
refused-seat-asked = Qualcun altro sta già chiedendo un posto in questa partita: riprova dopo la risposta.
refused-seat-denied = Quel posto non è tuo: l'avversario ha detto di no, o chi lo aveva prima è tornato.
refused-password = La password è sbagliata: controlla le maiuscole e riprova.
refused-many-passwords = Dalla tua rete sono arrivate troppe password sbagliate: aspetta un minuto e riprova.
ask-password = Per creare una partita su questo server serve una password. Chiedila a chi lo gestisce.
ask-new-password = La password di questo server è cambiata. Chiedi quella nuova a chi lo gestisce.
refused-other = Il server ha rifiutato la richiesta: riprova tra un momento.

## What cannot be played or said

fault-size = Il lato della griglia deve essere da 6 a 12.
fault-clock = Il tempo massimo deve essere da 5 secondi a un giorno.
fault-fleet = Una flotta ha da 1 a 12 navi, ognuna da 1 a 6 caselle, per esempio 5,4,3,3,2.
fault-crowded = Questa flotta non ci sta nella griglia: togli qualche nave, ingrandisci la griglia o lascia che si tocchino.
fault-text-long = È troppo lungo: al massimo { $limit } caratteri.
fault-text-empty = Il testo è vuoto: scrivi almeno un carattere.
fault-text-unprintable = Il testo contiene un carattere di controllo: toglilo.
fault-seat-link = La parte finale di questo link privato manca o è rovinata: copialo di nuovo per intero.
