//! The Windows client in Wine's console, which knows no escape sequences: so, in plain mode.

use std::{fs::File, io::Write};

use battleship_protocol::Event;
use battleship_tests::{ENTER, ServerProcess, Terminal};

use super::{ADA, launcher, windows_account};

/// Modifiers, as the console gives them.
const LEFT_ALT: u16 = 0b0010;
const CONTROL: u16 = 0b1000;
const ALTGR: u16 = 0b1001;

/// Virtual keys.
const ALT_KEY: u16 = 0x12;
const NUMPAD_0: u16 = 0x60;

/// Writes the records of a Windows keyboard for `typist.c`.
struct Typist(File);

impl Typist {
    fn write(&mut self, records: &[(bool, u16, char, u16)]) {
        let numbers = |&(is_down, key, typed, modifiers): &(bool, u16, char, u16)| {
            format!("{} {key} {} {modifiers} ", u8::from(is_down), typed as u16)
        };
        let line = records.iter().map(numbers).collect::<String>() + "\n";
        self.0.write_all(line.as_bytes()).unwrap();
    }

    fn press(&mut self, key: u8, typed: char, modifiers: u16) {
        self.write(&[true, false].map(|is_down| (is_down, key.into(), typed, modifiers)));
    }

    fn alt_code(&mut self, digits: [u16; 3], typed: char) {
        self.write(&[(true, ALT_KEY, '\0', LEFT_ALT)]);
        for digit in digits {
            self.write(&[true, false].map(|is_down| (is_down, NUMPAD_0 + digit, '\0', LEFT_ALT)));
        }
        self.write(&[(false, ALT_KEY, typed, 0)]);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn altgr_and_alt_codes_type_a_paste_is_not_keys_and_control_c_quits() {
    let server = ServerProcess::start(&[]).await;
    let mut bob = server.peer("Bob").await;
    let code = bob.create(crate::tiny(), None).await.unwrap();

    let mut account = windows_account(ADA);
    account.program = launcher("typist");
    let mut typist = Typist(File::create(account.home().join("records")).unwrap());
    let game = format!("battleship.exe --plain join {}/{code}", server.address);
    let mut ada = Terminal::start(&account.command(&["records", &game]), 200, 50);
    ada.see("Place your").await;

    // As keys, this would quit.
    ada.press("qy\r");
    ada.see("Pasted text is not taken for keys.").await;
    typist.press(b'C', '\0', ALTGR);
    typist.press(b'S', 's', 0);
    ada.see("Say,").await;
    typist.press(b'C', 'ć', ALTGR);
    ada.see("Say, ć").await;
    typist.alt_code([1, 3, 0], 'é');
    ada.see("Say, ćé").await;
    ada.press("one\rtwo");
    ada.see("Say, ćéone two").await;
    ada.press(ENTER);
    bob.event(|event| matches!(event, Event::Chat(line) if line.text.as_str() == "ćéone two"))
        .await;

    typist.press(b'C', '\x03', CONTROL);
    ada.see("Your game is saved.").await;
    ada.finish().await;
}
