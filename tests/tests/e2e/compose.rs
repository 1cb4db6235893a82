//! The compose files, as `docker-compose` reads them.

use std::process::Command;

use battleship_tests::{root, run};

const SINGLE: &str = "docker-compose.yml";
const CLUSTER: &str = "docker-compose.cluster.yml";

/// Prints a file with its variables filled in. It sees only `DOMAIN`, and those that are added.
fn config(file: &str) -> Command {
    let mut compose = Command::new("docker-compose");
    compose
        // A folder with no `.env` in it.
        .args(["--project-directory", "deploy", "-f", file])
        .args(["--profile", "internet", "config"])
        .current_dir(root())
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("DOMAIN", "games.example.org");
    compose
}

fn assert_has(settings: &str, lines: &[&str]) {
    for line in lines {
        let is_there = settings.lines().any(|it| it.ends_with(line));
        assert!(is_there, "no {line:?} in:\n{settings}");
    }
}

#[test]
#[ignore = "needs docker-compose"]
fn every_compose_file_is_valid_and_the_cluster_has_no_default_password() {
    assert_has(&run(&mut config(SINGLE)), &["DOMAIN: games.example.org"]);
    assert!(!config(CLUSTER).output().unwrap().status.success());
    let cluster = run(config(CLUSTER).env("POSTGRES_PASSWORD", "chosen"));
    assert_has(&cluster, &["node2:"]);
}

#[test]
#[ignore = "needs docker-compose"]
fn only_our_proxies_are_trusted_on_a_subnet_that_docker_never_picks() {
    for (file, subnet, ours) in [
        (SINGLE, "172.16.78", "248/30"),
        (CLUSTER, "172.16.79", "250"),
    ] {
        let settings = run(config(file).env("POSTGRES_PASSWORD", "chosen"));
        assert_has(
            &settings,
            &[
                &format!("subnet: {subnet}.0/24"),
                &format!("ipv4_address: {subnet}.250"),
                &format!("BATTLESHIP_TRUSTED_PROXY: {subnet}.{ours},0.0.0.0"),
                "BATTLESHIP_CREATE_PASSWORD: ''",
            ],
        );
        // Deployments have networks of these names on other subnets, which Compose could reuse.
        for network in ["default", "cluster"] {
            assert!(!settings.contains(&format!(" {network}:")), "{settings}");
        }
    }
}

#[test]
#[ignore = "needs docker-compose"]
fn each_variable_reaches_its_service() {
    for (file, ours) in [(SINGLE, "248/30"), (CLUSTER, "250")] {
        let settings = run(config(file).envs([
            ("POSTGRES_PASSWORD", "chosen"),
            ("SUBNET", "10.9.8"),
            ("TRUSTED_PROXY", "10.9.8.1,192.0.2.0/24"),
            ("CREATE_PASSWORD", "ahoy"),
            ("NO_PUSH", "true"),
            ("URL_PREFIX", "/sea"),
        ]));
        assert_has(
            &settings,
            &[
                "subnet: 10.9.8.0/24",
                "ipv4_address: 10.9.8.250",
                &format!("BATTLESHIP_TRUSTED_PROXY: 10.9.8.{ours},10.9.8.1,192.0.2.0/24"),
                r#"BATTLESHIP_NO_PUSH: "true""#,
                "BATTLESHIP_CREATE_PASSWORD: ahoy",
                "URL_PREFIX: /sea",
            ],
        );
    }
}
