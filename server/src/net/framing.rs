//! Messages as the bytes of WebSocket frames, so that several can share one write.

use tokio_tungstenite::tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Data, OpCode},
};

/// A write takes no further message once it is this long.
const FULL_WRITE: usize = 64 * 1024;

/// Adds text frames to `bytes`, until there are no more or it is full.
pub fn gather<E>(
    next_frame: &mut impl FnMut() -> Result<Option<String>, E>,
    bytes: &mut Vec<u8>,
) -> Result<(), E> {
    while bytes.len() < FULL_WRITE
        && let Some(text) = next_frame()?
    {
        let header = FrameHeader {
            opcode: OpCode::Data(Data::Text),
            ..FrameHeader::default()
        };
        let length = text.len() as u64;
        bytes.reserve(header.len(length) + text.len());
        header
            .format(length, bytes)
            .expect("a vector takes any write");
        bytes.extend_from_slice(text.as_bytes());
    }
    Ok(())
}
