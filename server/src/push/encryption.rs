//! Encrypting a message for one browser, as RFC 8291 says.

use battleship_protocol::SubscriptionKeys;
use data_encoding::BASE64URL_NOPAD;
use ring::{
    aead::{AES_128_GCM, Aad, LessSafeKey, Nonce, UnboundKey},
    agreement::{ECDH_P256, EphemeralPrivateKey, UnparsedPublicKey, agree_ephemeral},
    error::Unspecified,
    hmac,
    rand::{SecureRandom, generate},
};

/// A message is one record, and far shorter than this.
const RECORD_SIZE: u32 = 4096;

/// Ends the plaintext of a message's last record.
const LAST_RECORD: u8 = 2;

pub struct BrowserKeys {
    /// A point of P-256, uncompressed.
    public: [u8; 65],
    secret: [u8; 16],
}

impl BrowserKeys {
    /// `None` if either is malformed. Whether the point is on its curve shows only in [`Self::seal`].
    pub fn read(keys: &SubscriptionKeys) -> Option<Self> {
        Some(Self {
            public: decoded(&keys.p256dh)?,
            secret: decoded(&keys.auth)?,
        })
    }

    /// The body of a request to the push service.
    pub fn seal(&self, message: &[u8], random: &dyn SecureRandom) -> Result<Vec<u8>, Unspecified> {
        let own_key = EphemeralPrivateKey::generate(&ECDH_P256, random)?;
        let own_public = own_key.compute_public_key()?;
        let own_public = own_public.as_ref();
        let salt: [u8; 16] = generate(random)?.expose();

        let browser = UnparsedPublicKey::new(&ECDH_P256, self.public);
        let both_keys = [b"WebPush: info\0", &self.public[..], own_public].concat();
        let mix = |shared: &[u8]| derive::<32>(&self.secret, shared, &both_keys);
        let material = agree_ephemeral(own_key, &browser, mix)?;
        let key = derive::<16>(&salt, &material, b"Content-Encoding: aes128gcm\0");
        let nonce = derive::<12>(&salt, &material, b"Content-Encoding: nonce\0");

        let mut record = [message, &[LAST_RECORD]].concat();
        let key = LessSafeKey::new(UnboundKey::new(&AES_128_GCM, &key)?);
        let nonce = Nonce::assume_unique_for_key(nonce);
        key.seal_in_place_append_tag(nonce, Aad::empty(), &mut record)?;

        let size = RECORD_SIZE.to_be_bytes();
        let key_length = [own_public.len() as u8];
        Ok([&salt[..], &size, &key_length, own_public, &record].concat())
    }

    /// A name for a subject, from which the push service cannot tell the subject.
    pub fn topic(&self, subject: &str) -> String {
        BASE64URL_NOPAD.encode(&derive::<24>(&self.secret, subject.as_bytes(), b"topic"))
    }
}

fn decoded<const N: usize>(text: &str) -> Option<[u8; N]> {
    let bytes = BASE64URL_NOPAD.decode(text.as_bytes()).ok()?;
    bytes.try_into().ok()
}

/// HKDF with SHA-256, for up to 32 bytes.
fn derive<const N: usize>(salt: &[u8], input: &[u8], info: &[u8]) -> [u8; N] {
    let mac = |key: &[u8], data: &[u8]| hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), data);
    let first_block = mac(mac(salt, input).as_ref(), &[info, &[1]].concat());
    std::array::from_fn(|index| first_block.as_ref()[index])
}
