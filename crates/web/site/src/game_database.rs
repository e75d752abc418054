//! `bv2.db`, the file from which the Windows client learns where its game list is.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use bv2_control::Control;
use bv2_wire::master::{DATABASE_PORT_OFFSET, DATABASE_VERSION, VERSION};

use crate::pages::Pages;
use crate::problem::{Problem, Result};
use crate::visitor::Visitor;

/// The game posts account details to this address, which is the player's own discard port.
const NO_ACCOUNT_SERVICE: &str = "http://127.0.0.1:9/";

/// Returns the address to give an original client, which takes nothing but dotted IPv4.
pub(crate) async fn our_ipv4(control: &Control, visitor: &Visitor) -> Option<Ipv4Addr> {
    let (client, asked_for) = (visitor.client, || visitor.authority().ok()?.host().parse().ok());
    let reached = match client.reached {
        // Behind a proxy on this machine, that says nothing about how the visitor reaches us.
        address if address.is_loopback() => {
            client.address.is_loopback().then_some(Ipv4Addr::LOCALHOST)
        }
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    };
    control.host().public_ipv4().await.or_else(asked_for).or(reached)
}

pub(crate) async fn download(
    State(pages): State<Arc<Pages>>,
    visitor: Visitor,
) -> Result<impl IntoResponse> {
    let address = our_ipv4(&pages.control, &visitor).await.ok_or_else(|| {
        Problem::new(
            StatusCode::CONFLICT,
            "this server does not know its IPv4 address; its operator can set --public-address",
        )
    })?;
    let port = u32::from(pages.config.master_port) + DATABASE_PORT_OFFSET;
    // The game reads these columns by position. Only numbers and constants go into the text.
    let statements = format!(
        "CREATE TABLE MasterServers (Score NUMERIC, ID INTEGER PRIMARY KEY, IP TEXT, Location TEXT, Port NUMERIC);
         CREATE TABLE LauncherSettings (Name TEXT, Value TEXT);
         INSERT INTO MasterServers VALUES (1, 1, '{address}', 'rejoin', {port});
         INSERT INTO LauncherSettings VALUES ('Version', '{VERSION}'), ('DBVersion', '{DATABASE_VERSION}'),
             ('AccountURL', '{NO_ACCOUNT_SERVICE}'), ('DidSurvey', '1');"
    );
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"bv2.db\""),
    ];
    Ok((headers, store::sqlite_file(&statements).await?))
}
