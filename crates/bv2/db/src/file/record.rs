//! A row's bytes: a header of types, then the values.

use crate::Value;

pub fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        number = number << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(number);
        }
    }
    Some(number << 8 | u64::from(*bytes.split_off_first()?))
}

pub fn varint(number: u64) -> Vec<u8> {
    if number >> 56 != 0 {
        let high = (0..8).rev().map(|group| (number >> (8 + 7 * group)) as u8 | 0x80);
        return high.chain([number as u8]).collect();
    }
    let high = (1..8).rev().map(|group| number >> (7 * group)).filter(|&high| high != 0);
    high.map(|high| high as u8 | 0x80).chain([number as u8 & 0x7f]).collect()
}

/// Gives the first `columns` values at most.
pub fn decode(record: &[u8], columns: usize) -> Option<Vec<Value>> {
    let header_bytes = usize::try_from(take_varint(&mut &*record)?).ok()?;
    let (mut header, mut body) = record.split_at_checked(header_bytes)?;
    take_varint(&mut header)?;
    let mut values = Vec::new();
    while !header.is_empty() && values.len() < columns {
        values.push(match take_varint(&mut header)? {
            0 => Value::Null,
            kind @ 1..=6 => {
                let bytes = body.split_off(..[1, 2, 3, 4, 6, 8][kind as usize - 1])?;
                let sign = i64::from(bytes[0] as i8 >> 7);
                Value::Integer(bytes.iter().fold(sign, |high, &low| high << 8 | i64::from(low)))
            }
            7 => {
                let real = f64::from_be_bytes(body.split_off(..8)?.try_into().ok()?);
                if real.is_nan() { Value::Null } else { Value::Real(real) }
            }
            8 => Value::Integer(0),
            9 => Value::Integer(1),
            10 | 11 => return None,
            kind => {
                let bytes = body.split_off(..usize::try_from((kind - 12) / 2).ok()?)?.to_vec();
                if kind % 2 == 0 { Value::Blob(bytes) } else { Value::Text(bytes) }
            }
        });
    }
    Some(values)
}

pub fn encode<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<u8> {
    let (mut kinds, mut body) = (Vec::new(), Vec::new());
    for value in values {
        let (kind, bytes): (usize, &[u8]) = match value {
            Value::Null => (0, &[]),
            Value::Integer(integer) => (6, &integer.to_be_bytes()),
            Value::Real(real) => (7, &real.to_be_bytes()),
            Value::Blob(bytes) => (12 + 2 * bytes.len(), bytes),
            Value::Text(bytes) => (13 + 2 * bytes.len(), bytes),
        };
        kinds.extend(varint(kind as u64));
        body.extend(bytes);
    }
    // The header's size counts its own bytes, of which our few columns need two at most.
    let header_bytes = kinds.len() + if kinds.len() < 127 { 1 } else { 2 };
    [varint(header_bytes as u64), kinds, body].concat()
}
