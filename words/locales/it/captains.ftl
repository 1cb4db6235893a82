### I quattro capitani. Ognuno parla a modo suo, e un elenco ha una battuta per riga.

captain-says = { $nick }: «{ $text }»
captain-beaten = Battuto
captain-best = { $shots ->
        [one] Battuto in { $shots } colpo
       *[other] Battuto in { $shots } colpi
    }
captains-beaten = Già battuti: { $captains }.
captain-with-best = { $shots ->
        [one] { $other } in { $shots } colpo
       *[other] { $other } in { $shots } colpi
    }
captain-next = Vuoi una nuova sfida? Prossimo avversario: { $other } ({ $level }).
captain-play-next = Sfida { $other }

easy-captain = Capitan Bolla
easy-about = Capitan Bolla sta ancora imparando, ed è perfetto per i più piccoli.
easy-greets =
    Cic, ciac! Giochiamo?
    Oh, quello è il mare? Com'è grande!
easy-sinks =
    Ops! Sono stato io?
    Evviva, le bolle!
easy-is-sunk =
    Ciao ciao, barchetta!
    Uau, che mira!
easy-wins =
    Ho vinto? Evviva! Ancora!
    Che bello! Ora vinci tu.
easy-loses =
    Ce l'hai fatta! Evviva!
    Uau! Mi insegni?

normal-captain = Capitan Robot
normal-about = Capitan Robot cerca a caso, e insiste dopo ogni colpo a segno.
normal-greets =
    Bip. Sistemi pronti.
    Radar acceso. Ricerca avviata.
normal-sinks =
    Bersaglio rimosso. Bip.
    Risultato come da calcolo.
normal-is-sunk =
    Errore. Nave non trovata.
    Attenzione. Circuiti bagnati.
normal-wins =
    Compito eseguito. Bella partita.
    Vittoria salvata su disco.
normal-loses =
    Calcolo impossibile.
    Ben giocato. Riavvio.

hard-captain = Capitan Tempesta
hard-about = Capitan Tempesta calcola le probabilità, e conosce i soliti nascondigli.
hard-greets =
    Nessuna baia ti nasconderà!
    Issate la bandiera, ciurma!
hard-sinks =
    A picco! Ah ah!
    Un'altra per i pesci!
hard-is-sunk =
    Corpo di mille sardine! La mia nave!
    Me la pagherai, mozzo!
hard-wins =
    Il mare è mio! Ah ah!
    Torna quando sai navigare!
hard-loses =
    Grr! Prenditi il tesoro.
    Vittoria meritata, mozzo.

admiral-captain = Ammiraglio Memo
admiral-about = Ammiraglio Memo ricorda i tuoi nascondigli e i tuoi primi colpi nelle ultime partite, ma non vede mai la flotta in gioco.
admiral-greets =
    Non dimentico mai una flotta.
    Cominciamo. Ho i miei appunti.
admiral-sinks =
    Proprio come pensavo.
    Ne prendo nota.
admiral-is-sunk =
    Mah. Molto istruttivo.
    Bel colpo. Annotato.
admiral-wins =
    Un piacere. Prova qualcosa di nuovo.
    Un'altra pagina per il mio diario.
admiral-loses =
    Splendido. Me ne ricorderò.
    I miei omaggi. Alla prossima.
