//! The compose files, as `docker-compose` reads them.

use std::process::Command;

use battleship_tests::{root, run};

#[test]
#[ignore = "needs docker-compose"]
fn every_compose_file_is_valid_and_the_cluster_has_no_default_password() {
    let no_variables = tempfile::NamedTempFile::new().unwrap();
    let config = |file: &str| {
        let mut compose = Command::new("docker-compose");
        compose
            .args([
                "--env-file",
                no_variables.path().to_str().unwrap(),
                "-f",
                file,
                "--profile",
                "internet",
                "config",
            ])
            .current_dir(root());
        compose
            .env("DOMAIN", "games.example.org")
            .env_remove("POSTGRES_PASSWORD");
        compose
    };
    assert!(run(&mut config("docker-compose.yml")).contains("DOMAIN: games.example.org"));
    assert!(
        !config("docker-compose.cluster.yml")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(
        run(config("docker-compose.cluster.yml").env("POSTGRES_PASSWORD", "chosen"))
            .contains("node2:")
    );
}
