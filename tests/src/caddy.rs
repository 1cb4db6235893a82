//! Real Caddy on loopback, with the Caddyfile that is shipped.

use std::{
    convert::identity,
    fs,
    net::SocketAddr,
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::{Account, Output, ServerProcess, eventually, free_port, root};

pub struct Caddy {
    pub port: u16,
    child: Child,
    folder: TempDir,
}

impl Caddy {
    /// `site` is a scheme and a host. It returns once Caddy has logged `ready`.
    pub async fn launch(
        site: &str,
        nodes: &[SocketAddr],
        edit: impl Fn(String) -> String,
        ready: &str,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = free_port();
        let loopback_only = "{\n admin off\n skip_install_trust\n auto_https disable_redirects\n default_bind 127.0.0.1\n}\n";
        let shipped = fs::read_to_string(root().join("deploy/Caddyfile")).unwrap();
        fs::write(
            folder.path().join("Caddyfile"),
            loopback_only.to_owned() + &edit(shipped),
        )
        .unwrap();
        let mut caddy = Command::new("caddy");
        caddy
            .args(["run", "--config", "Caddyfile"])
            .current_dir(&folder)
            .stderr(Stdio::piped());
        caddy.envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.path())));
        let nodes: Vec<String> = nodes.iter().map(SocketAddr::to_string).collect();
        caddy
            .env("DOMAIN", format!("{site}:{port}"))
            .env("UPSTREAMS", nodes.join(" "));
        let mut child = caddy.spawn().unwrap();
        let mut log = Output::follow(child.stderr.take().unwrap());
        let this = Self {
            port,
            child,
            folder,
        };
        let is_ready = |log: &[u8]| String::from_utf8_lossy(log).contains(ready).then_some(());
        assert!(log.find(is_ready).await.is_some(), "{}", log.text());
        this
    }

    /// It answers to any host's name.
    pub async fn without_tls(nodes: &[SocketAddr]) -> Self {
        Self::launch("http://", nodes, identity, "serving initial").await
    }

    /// For `localhost`, Caddy issues the certificate from its own local authority.
    pub async fn start(node: &ServerProcess, edit: impl Fn(String) -> String) -> Self {
        let ready = "certificate obtained successfully";
        let this = Self::launch("https://localhost", &[node.address], edit, ready).await;
        // The certificate is served a moment after it is obtained.
        let probe = ["watch", &format!("wss://localhost:{}/222222", this.port)];
        eventually("TLS", async || {
            Account::new("Cy")
                .error(&probe)
                .await
                .contains("certificate")
                .then_some(())
        })
        .await;
        this
    }

    pub fn address(&self) -> SocketAddr {
        ([127, 0, 0, 1], self.port).into()
    }

    /// The terminal's flag for trusting its authority.
    pub fn trust(&self) -> String {
        format!(
            "--ca-file={}",
            self.folder
                .path()
                .join("caddy/pki/authorities/local/root.crt")
                .display()
        )
    }
}

impl Drop for Caddy {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
