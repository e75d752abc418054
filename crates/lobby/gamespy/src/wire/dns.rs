//! DNS, for consoles, which have no hosts file.

use std::net::Ipv4Addr;

use hickory_proto::op::{Message, MessageType, Metadata, OpCode, ResponseCode};
use hickory_proto::rr::{DNSClass, RData, Record, RecordType};

use crate::games::Games;
use crate::names::Addresses;

const TIME_TO_LIVE_SECONDS: u32 = 60;

/// Answers a query for the games' names, and refuses any other. An answer is at most 16 bytes longer
/// than its query, and what is no query gets none.
pub fn answer(datagram: &[u8], games: &Games, addresses: Addresses) -> Option<Vec<u8>> {
    let request = Message::from_vec(datagram).ok()?;
    let Metadata { id, op_code, message_type, .. } = request.metadata;
    let ([query], MessageType::Query) = (request.queries.as_slice(), message_type) else {
        return None;
    };
    let mut response = Message::response(id, op_code);
    response.metadata = Metadata::response_from_request(&request.metadata);
    response.add_query(query.clone());

    let is_ordinary = op_code == OpCode::Query && query.query_class == DNSClass::IN;
    let address: Option<Ipv4Addr> =
        addresses.of(games, &query.name.to_ascii()).filter(|_| is_ordinary);
    response.metadata.authoritative = address.is_some();
    match address {
        Some(address) if query.query_type == RecordType::A => {
            let data = RData::A(address.into());
            response.add_answer(Record::from_rdata(query.name.clone(), TIME_TO_LIVE_SECONDS, data));
        }
        Some(_) => {}
        None => response.metadata.response_code = ResponseCode::Refused,
    }
    response.to_vec().ok().filter(|answer| answer.len() <= datagram.len() + 16)
}
