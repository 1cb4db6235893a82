use std::{fs, net::IpAddr, path::Path};

use battleship_system::tls::Check;
use proptest::prelude::*;
use tokio_postgres::config::TargetSessionAttrs;

use super::{security::encryption_and_check, *};

type Variables<'a> = &'a [(&'a str, &'a str)];

const AUTHORITY: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../system/src/tls/samples/authority.pem"
);

fn options(url: &str, variables: Variables) -> Result<Options> {
    Options::read(url, |name| {
        let found = variables.iter().find(|(variable, _)| *variable == name);
        found.map(|(_, value)| value.into())
    })
}

fn read(url: &str, variables: Variables) -> Result<Vec<Settings>> {
    let options = options(url, variables)?;
    let hosts = hosts::settings(&options)?;
    for host in &hosts {
        Security::new(&options, None, host)?;
    }
    Ok(hosts)
}

fn refusal(url: &str, variables: Variables) -> String {
    format!("{:#}", read(url, variables).expect_err(url))
}

/// `user password host port database` for each host.
fn logins(url: &str, variables: Variables) -> Vec<String> {
    let describe = |settings: &Settings| {
        let host = match &settings.get_hosts()[0] {
            Host::Tcp(name) => name.clone(),
            #[cfg(unix)]
            Host::Unix(folder) => folder.display().to_string(),
        };
        format!(
            "{} {} {host} {} {}",
            settings.get_user().unwrap(),
            settings.get_password().unwrap_or(b"-").escape_ascii(),
            settings.get_ports()[0],
            settings.get_dbname().unwrap_or("-"),
        )
    };
    read(url, variables).unwrap().iter().map(describe).collect()
}

#[test]
fn each_form_of_url_gives_its_login() {
    for (url, expected) in [
        ("postgres://me:pw@a:1/db", &["me pw a 1 db"][..]),
        ("postgresql://me@a", &["me - a 5432 -"]),
        (
            "postgres://me%40x:%2F%FF+@a/d%20b",
            &["me@x /\\xff+ a 5432 d b"],
        ),
        ("postgres://me:1/2?3#4%:@a/db", &["me 1/2?3#4%: a 5432 db"]),
        (
            "postgres://a/db?user=me@x&password=p@w",
            &["me@x p@w a 5432 db"],
        ),
        (
            "postgres://me@[::1]:1,b/db",
            &["me - ::1 1 db", "me - b 5432 db"],
        ),
        (
            "postgres://me@/?host=a,b&port=1",
            &["me - a 1 -", "me - b 1 -"],
        ),
        (
            "postgres://me@?host=a&port=1&host=b&port=2",
            &["me - a 1 -", "me - b 2 -"],
        ),
        (
            "postgres://me@a:1/db?host=b&dbname=other&",
            &["me - b 1 other"],
        ),
        ("postgres://me@%2Frun%2Fpg/db", &["me - /run/pg 5432 db"]),
        (
            "postgres://me@/db?hostaddr=192.0.2.1",
            &["me - 192.0.2.1 5432 db"],
        ),
    ] {
        assert_eq!(logins(url, &[]), expected, "{url}");
    }
}

#[test]
fn a_variable_gives_only_what_the_url_leaves_out() {
    let variables = [
        ("PGUSER", "you"),
        ("PGPASSWORD", "word"),
        ("PGHOST", "b"),
        ("PGPORT", "2"),
        ("PGDATABASE", "other"),
        ("PGSERVICE", ""),
    ];
    assert_eq!(logins("postgres://", &variables), ["you word b 2 other"]);
    assert_eq!(logins("postgres://me@a", &variables), ["me word a 2 other"]);
    assert_eq!(
        logins("postgres://me:pw@a:1/db", &variables),
        ["me pw a 1 db"]
    );
}

#[test]
fn the_socket_and_the_session_get_their_options() {
    let url = "postgres://me@a?hostaddr=192.0.2.1&keepalives_idle=30&keepalives_interval=10\
        &keepalives_count=5&tcp_user_timeout=900&connect_timeout=2&target_session_attrs=primary\
        &options=-c%20search_path%3Dsea&application_name=sea&load_balance_hosts=random";
    let mut expected = Settings::new();
    expected
        .user("me")
        .host("a")
        .port(5432)
        .hostaddr(IpAddr::from([192, 0, 2, 1]))
        .keepalives_idle(Duration::from_secs(30))
        .keepalives_interval(Duration::from_secs(10))
        .keepalives_retries(5)
        .tcp_user_timeout(Duration::from_millis(900))
        .connect_timeout(Duration::from_secs(2))
        .target_session_attrs(TargetSessionAttrs::ReadWrite)
        .options("-c search_path=sea")
        .application_name("sea")
        .load_balance_hosts(LoadBalanceHosts::Random);
    for url in [url, &url.replace("_count", "_retries")] {
        assert_eq!(read(url, &[]).unwrap(), [expected.clone()]);
    }
}

#[test]
fn each_mode_encrypts_and_checks_as_much_as_it_should() {
    use Encryption::{Always, IfDemanded, IfOffered, Never};
    let root = ("PGSSLROOTCERT", AUTHORITY);
    let flag = Some(Path::new(AUTHORITY));
    for (query, variables, flag, expected) in [
        ("", &[][..], None, (Always, "name")),
        ("sslmode=prefer", &[], None, (IfOffered, "nothing")),
        ("", &[("PGSSLMODE", "prefer")], None, (IfOffered, "nothing")),
        ("", &[("PGSSLMODE", "disable")], None, (Never, "nothing")),
        ("sslmode=disable", &[root], None, (Never, "nothing")),
        ("sslmode=allow", &[], None, (IfDemanded, "nothing")),
        ("sslmode=require", &[], None, (Always, "name")),
        ("sslmode=require", &[root], None, (Always, "name")),
        ("ssl=true", &[], None, (Always, "name")),
        ("requiressl=1", &[], None, (Always, "name")),
        ("sslmode=require&requiressl=0", &[], None, (Always, "name")),
        ("", &[("PGSSLMODE", "require")], None, (Always, "name")),
        (
            "sslmode=",
            &[("PGSSLMODE", "require")],
            None,
            (Always, "name"),
        ),
        ("", &[("PGREQUIRESSL", "1")], None, (Always, "name")),
        (
            "sslmode=require",
            &[("PGSSLMODE", "disable")],
            None,
            (Always, "name"),
        ),
        ("sslmode=prefer", &[root], None, (Always, "name")),
        ("sslrootcert=system", &[], None, (Always, "name")),
        ("sslmode=disable", &[], flag, (Always, "name")),
        ("sslmode=verify-full", &[root], None, (Always, "name")),
        ("sslmode=verify-ca", &[root], None, (Always, "issuer")),
        ("sslmode=verify-ca", &[], flag, (Always, "issuer")),
        ("sslmode=verify-ca", &[], None, (Always, "name")),
        (
            "sslmode=verify-ca&sslrootcert=system",
            &[],
            None,
            (Always, "name"),
        ),
    ] {
        let options = options(&format!("postgres://me@a?{query}"), variables).unwrap();
        let host = &hosts::settings(&options).unwrap()[0];
        let (encryption, check) = encryption_and_check(&options, flag, host).unwrap();
        let checked = match check {
            Check::Nothing => "nothing",
            Check::Issuer(_) => "issuer",
            Check::IssuerAndName(_) => "name",
        };
        assert_eq!((encryption, checked), expected, "{query} {variables:?}");
    }
}

#[test]
fn with_no_sslmode_each_host_is_verified_unless_it_is_on_this_machine() {
    for (rest, expected) in [
        ("/db", &[false][..]),
        ("LocalHost,127.0.0.2,[::1],[::ffff:127.0.0.1]", &[false; 4]),
        ("db.example?hostaddr=127.0.0.1", &[false]),
        ("localhost?hostaddr=192.0.2.1", &[true]),
        ("localhost.example,10.0.0.1,[2001:db8::1]", &[true; 3]),
        ("localhost,postgres", &[false, true]),
        #[cfg(unix)]
        ("%2Frun%2Fpg,postgres", &[false, true]),
    ] {
        let options = options(&format!("postgres://me@{rest}"), &[]).unwrap();
        let is_verified = |host| match encryption_and_check(&options, None, host).unwrap() {
            (Encryption::Always, Check::IssuerAndName(_)) => true,
            (Encryption::IfOffered, Check::Nothing) => false,
            other => panic!("{rest}: {other:?}"),
        };
        let hosts = hosts::settings(&options).unwrap();
        let verified: Vec<bool> = hosts.iter().map(is_verified).collect();
        assert_eq!(verified, expected, "{rest}");
    }
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    for option in [
        "pgbouncer=true",
        "sslcrl=revoked.pem",
        "service=games",
        "gssencmode=require",
        "replication=database",
        "sslmode=no-verify",
        "ssl=1",
        "sslrootcert=missing.pem",
        "sslcert=mine.pem",
        "sslcertmode=require",
        "sslnegotiation=direct&sslmode=prefer",
        "ssl_max_protocol_version=TLSv1.1",
        "target_session_attrs=standby",
        "keepalives_count=many",
        "keepalives_count=128",
        "keepalives_idle=40000",
        "port=70000",
        "port=1,2",
        "hostaddr=sea",
    ] {
        let (name, _) = option.split_once('=').unwrap();
        let refusal = refusal(&format!("postgres://me:pw@a/db?{option}"), &[]);
        assert!(refusal.contains(name), "{option}: {refusal}");
    }
    let after_a_secret = refusal("postgres://a/db?password=pw&pgbouncer=true", &[]);
    assert!(after_a_secret.contains("pgbouncer"), "{after_a_secret}");
    for variable in ["PGSSLMODE", "PGSERVICE", "PGREQUIREAUTH", "PGPORT"] {
        let refusal = refusal("postgres://me@a", &[(variable, "odd")]);
        assert!(refusal.starts_with(variable), "{refusal}");
    }
}

#[test]
fn the_manual_lists_every_option() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/postgresql-url.md");
    let manual = fs::read_to_string(manual).unwrap();
    for keyword in keywords::ALL {
        let name = keyword.name;
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn each_host_gets_its_password_from_a_private_file() {
    // A temporary file is its owner's alone.
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines = "#a:*:*:*:old\na:1:*:me:port\na:*:db:me:x\\:y\\\\\r\n*:*:*:*:any\n";
    fs::write(&file, lines).unwrap();
    let variables = [("PGPASSFILE", file.path().to_str().unwrap())];
    assert_eq!(
        logins("postgres://me@a,b/db", &variables),
        ["me x:y\\\\ a 5432 db", "me any b 5432 db"]
    );
    assert_eq!(logins("postgres://me:pw@b", &variables), ["me pw b 5432 -"]);

    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
        assert_eq!(logins("postgres://me@b", &variables), ["me - b 5432 -"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7878),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    /// Each letter of the password is a `Z`, which no message has.
    #[test]
    fn no_piece_of_a_badly_encoded_password_is_quoted(password in r"[Z@/?&=:%,\[\]#]{0,10}") {
        for url in [
            format!("postgres://me:{password}@a/db"),
            format!("postgres://me:{password}@a/db?sslmode=disable"),
            format!("postgres://a/db?user=me&password={password}"),
        ] {
            // The default mode would load the system's authorities for each of these.
            let shown = match read(&url, &[("PGSSLMODE", "prefer")]) {
                // The database's own errors quote these.
                Ok(hosts) => format!("{:?}", (hosts[0].get_user(), hosts[0].get_dbname())),
                Err(fault) => format!("{fault:#}"),
            };
            prop_assert!(!shown.contains('Z'), "{url}: {shown}");
        }
    }
}
