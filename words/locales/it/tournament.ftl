### Tournaments.

## What it is

tournament = Torneo
tournament-arena = Arena
tournament-knockout = Eliminazione diretta
tournament-title = Torneo: { $format }
tournament-arena-rule = Gioca più partite che puoi prima che scada il tempo. Conta chi vince di più, e a parità contano i colpi a segno.
tournament-knockout-rule = Chi vince passa al turno successivo. Chi perde esce dal torneo.
tournament-players = { $count ->
        [one] { $count } giocatore
       *[other] { $count } giocatori
    }
tournament-more = { $count ->
        [one] e un altro
       *[other] e altri { $count }
    }
tournament-time-left = Ancora { $time } per iniziare partite.

## How it stands

tournament-gathering = In attesa del via, con { $players }.
tournament-you-are-in = Ci sei, { $nick }! Aspetta il via.
tournament-games = { $count ->
        [one] { $count } partita in corso.
       *[other] { $count } partite in corso.
    }
tournament-pairing = Le prossime partite stanno per iniziare.
tournament-ending = Niente nuove partite. Si giocano le ultime.
tournament-too-few = Nessuna partita può iniziare: servono due giocatori presenti e pronti.
tournament-server-full = Nessuna partita può iniziare: il server è pieno.
tournament-you-are-due = La tua partita è pronta.
tournament-you-wait = Cerchiamo il tuo prossimo avversario.
tournament-you-go-on = Sei ancora in gara. Aspetta il tuo prossimo avversario.
tournament-you-rest = Sei in pausa.
tournament-you-timed-out = Il tuo tempo è scaduto, quindi sei in pausa.
tournament-you-are-out = Per te finisce qui. Puoi guardare gli altri.
tournament-goes-on = È in corso.
tournament-over = Il torneo è finito.
tournament-champion = { $nick } vince il torneo!
tournament-you-win = Hai vinto il torneo!
tournament-your-rank = La tua posizione: { $rank } su { $count }, con { $score }.
tournament-win-withheld = La tua ultima vittoria non conta, perché il tuo avversario si è arreso troppo presto.
tournament-renamed = Il tuo nome è stato cambiato in { $nick }.
tournament-line = Posizione { $rank }, { $nick }: { $score }.
tournament-open = Scegli un nome per partecipare.

## The standings

tournament-standings = Classifica
tournament-live = Partite in corso
tournament-rank = Pos.
tournament-name = Nome
tournament-wins = Vinte
tournament-losses = Perse
tournament-hits = Colpi a segno
tournament-is-playing = in partita
tournament-is-resting = in pausa
tournament-is-away = assente
tournament-is-out = fuori
tournament-final = Finale
tournament-semi-finals = Semifinali
tournament-quarter-finals = Quarti di finale
tournament-round-of = { $count ->
        [16] Ottavi di finale
        [32] Sedicesimi di finale
       *[other] Turno con { $count } posti
    }
tournament-bye = passa il turno

## The spreadsheets. The separator is the one that this language's spreadsheets expect.

sheet-separator = ;
sheet-game = Partita
sheet-round = Turno
sheet-winner = Vincitore
sheet-loser = Perdente
sheet-ending = Conclusione
sheet-winner-shots = Tiri del vincitore
sheet-winner-hits = Colpi a segno del vincitore
sheet-loser-shots = Tiri del perdente
sheet-loser-hits = Colpi a segno del perdente
sheet-counted = Vale come vittoria
sheet-sunk = flotta affondata
sheet-resigned = ritiro
sheet-timed-out = tempo scaduto

## What the server refuses

refused-is-tournament = Questo è il codice di un torneo.
refused-nameless = Per un torneo serve un nome: scrivi il tuo.
refused-name-taken = Qualcuno ha già questo nome nel torneo: scegline un altro. Se sei tu su un altro dispositivo, chiedi il tuo posto a chi lo organizza.
refused-tournament-full = Questo torneo è al completo. Puoi comunque guardarlo.
refused-tournament-closed = Questo torneo non accetta altri giocatori. Puoi comunque guardarlo.
refused-not-organiser = Può farlo solo chi organizza il torneo.
refused-removed = Il tuo posto in questo torneo è stato tolto, o spostato su un altro dispositivo.
refused-too-few = Per l'eliminazione diretta servono almeno due giocatori.
refused-chat-off = In questo torneo non c'è la chat.
