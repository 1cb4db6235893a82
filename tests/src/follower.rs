//! A program that follows a tournament, as an organiser, a player or a projector.

use battleship_protocol::{
    ClientMessage, Code, CreateTournament, ErrorCode, Format, JoinTournament, Order, Request,
    Rules, ServerMessage, TournamentState, WatchTournament,
};

use crate::Peer;

pub struct Follower {
    pub peer: Peer,
    /// The latest.
    pub state: TournamentState,
}

impl Follower {
    pub async fn organise(peer: Peer, format: Format, rules: Rules) -> Result<Self, ErrorCode> {
        let mut create = CreateTournament::new(peer.token, rules);
        create.format = format;
        Self::begin(peer, ClientMessage::CreateTournament(create)).await
    }

    pub async fn join(peer: Peer, code: Code) -> Result<Self, ErrorCode> {
        let join = JoinTournament::new(Some(peer.nick.clone()), peer.token, code);
        Self::begin(peer, ClientMessage::JoinTournament(join)).await
    }

    pub async fn watch(peer: Peer, code: Code) -> Result<Self, ErrorCode> {
        Self::begin(
            peer,
            ClientMessage::WatchTournament(WatchTournament::new(code)),
        )
        .await
    }

    pub async fn begin(mut peer: Peer, message: ClientMessage) -> Result<Self, ErrorCode> {
        let state = ask(&mut peer, message).await?;
        Ok(Self { peer, state })
    }

    pub fn code(&self) -> Code {
        self.state.standings.code
    }

    pub async fn order(&mut self, order: Order) -> Result<&TournamentState, ErrorCode> {
        self.state = ask(&mut self.peer, ClientMessage::Order(order)).await?;
        Ok(&self.state)
    }

    /// Waits until the state is as wanted.
    pub async fn until(&mut self, is_it: impl Fn(&TournamentState) -> bool) -> &TournamentState {
        while !is_it(&self.state) {
            match self.peer.next().await {
                Some(ServerMessage::Tournament(state)) => self.state = *state,
                Some(ServerMessage::Update(_)) => {}
                other => panic!("{} got {other:?} after {:?}", self.peer.nick, self.state),
            }
        }
        &self.state
    }

    /// Waits for the player's next game, and gives its room.
    pub async fn due(&mut self) -> Code {
        self.until(|state| state.game.is_some()).await.game.unwrap()
    }
}

/// A closed connection gives [`ErrorCode::Unknown`].
async fn ask(peer: &mut Peer, message: ClientMessage) -> Result<TournamentState, ErrorCode> {
    let mut request = Request::new(message);
    request.id = Some(0.into());
    peer.send(request.encode()).await;
    loop {
        match peer.next().await.ok_or(ErrorCode::Unknown)? {
            ServerMessage::Tournament(state) if state.id.is_some() => return Ok(*state),
            ServerMessage::Error(refusal) => return Err(refusal.code),
            _ => {}
        }
    }
}
