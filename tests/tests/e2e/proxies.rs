//! Behind real Caddy, with the Caddyfile that is shipped.

use std::{
    fs,
    process::{Child, Command, Stdio},
};

use battleship_tests::{Account, Output, ServerProcess, eventually, free_port, root};
use tempfile::TempDir;

use crate::links::Pair;

struct Caddy {
    port: u16,
    child: Child,
    folder: TempDir,
}

impl Caddy {
    /// For `localhost`, Caddy issues the certificate from its own local authority.
    async fn start(upstream: &ServerProcess, edit: impl Fn(String) -> String) -> Self {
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
        caddy
            .env("DOMAIN", format!("localhost:{port}"))
            .env("UPSTREAMS", upstream.address.to_string());
        let mut child = caddy.spawn().unwrap();
        let mut log = Output::follow(child.stderr.take().unwrap());
        let this = Self {
            port,
            child,
            folder,
        };
        let is_ready = |log: &[u8]| {
            String::from_utf8_lossy(log)
                .contains("certificate obtained successfully")
                .then_some(())
        };
        assert!(log.find(is_ready).await.is_some(), "{}", log.text());
        // The certificate is served a moment after it is obtained.
        let probe = ["watch", &format!("wss://localhost:{port}/222222")];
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

    fn trust(&self) -> String {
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

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn a_game_is_played_over_wss_under_a_prefix_and_an_untrusted_certificate_is_refused() {
    let server = ServerProcess::start(&["--trusted-proxy=127.0.0.1"]).await;
    let caddy = Caddy::start(&server, |shipped| shipped).await;
    let urls = [
        format!("wss://localhost:{}", caddy.port),
        format!("https://localhost:{}/games/sea", caddy.port),
    ];
    let error = Account::new("Ada")
        .error(&["create", "--server", &urls[0]])
        .await;
    assert!(
        error.contains("is not trusted") && error.contains("--ca-file"),
        "{error}"
    );
    Pair::begin(urls, &[&caddy.trust()]).await.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Caddy"]
async fn a_proxy_that_drops_the_upgrade_headers_is_named_as_the_cause() {
    let server = ServerProcess::start(&[]).await;
    let caddy = Caddy::start(&server, |shipped| {
        shipped.replace("lb_policy", "header_up -Upgrade\n lb_policy")
    })
    .await;
    let error = Account::new("Ada")
        .error(&[
            "create",
            "--server",
            &format!("wss://localhost:{}", caddy.port),
            &caddy.trust(),
        ])
        .await;
    assert!(
        error.contains("drops the WebSocket Upgrade and Connection headers"),
        "{error}"
    );
}
