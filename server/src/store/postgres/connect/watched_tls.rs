//! tokio-postgres does not say whether a connection took up TLS, so this watches for the handshake.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use tokio_postgres::tls::{MakeTlsConnect, TlsConnect};

#[derive(Clone)]
pub struct WatchedTls<T> {
    inner: T,
    /// Shared with its clones.
    has_begun: Arc<AtomicBool>,
}

impl<T> WatchedTls<T> {
    pub fn new(inner: T) -> Self {
        Self {
            inner,
            has_begun: Arc::default(),
        }
    }

    /// Whether the address that was tried last agreed to a handshake, however that ended.
    pub fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Relaxed)
    }
}

impl<S, T: MakeTlsConnect<S>> MakeTlsConnect<S> for WatchedTls<T> {
    type Stream = T::Stream;
    type TlsConnect = WatchedTls<T::TlsConnect>;
    type Error = T::Error;

    fn make_tls_connect(&mut self, host: &str) -> Result<Self::TlsConnect, T::Error> {
        self.has_begun.store(false, Ordering::Relaxed);
        Ok(WatchedTls {
            inner: self.inner.make_tls_connect(host)?,
            has_begun: self.has_begun.clone(),
        })
    }
}

impl<S, T: TlsConnect<S>> TlsConnect<S> for WatchedTls<T> {
    type Stream = T::Stream;
    type Error = T::Error;
    type Future = T::Future;

    fn connect(self, stream: S) -> T::Future {
        self.has_begun.store(true, Ordering::Relaxed);
        self.inner.connect(stream)
    }
}
