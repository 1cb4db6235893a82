//! Undoes what editors do to a text file.

/// The file in UTF-8, with a line feed after each line. Bytes that are no text stay as they are.
pub fn as_utf_8_lines(bytes: &[u8]) -> Vec<u8> {
    let decoded = from_utf_16(bytes);
    let bytes = decoded.as_ref().map_or(bytes, String::as_bytes);
    let mut tidied = Vec::new();
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
            b'\r' => tidied.push(b'\n'),
            _ => tidied.push(byte),
        }
    }
    tidied
}

/// It is known by its byte order mark, or by the zero in its first character.
fn from_utf_16(bytes: &[u8]) -> Option<String> {
    let read_unit = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    let units: Vec<u16> = pairs.iter().copied().map(read_unit).collect();
    String::from_utf16(&units).ok()
}
