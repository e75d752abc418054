//! Finds two uses of one TCP port before either opens it, when the system would blame another program.

use std::collections::HashMap;
use std::path::Path;

use anyhow::bail;
use lobby_gamespy::wire::TCP_PORTS;

use crate::settings::Settings;

/// Each of `sessions` is a script, or `None` for the default session, with its port.
pub fn check<'a>(
    settings: &Settings,
    sessions: impl IntoIterator<Item = (Option<&'a Path>, u16)>,
) -> anyhow::Result<()> {
    let option = |name: &str, port| (name.to_owned(), "port", port);
    let mut uses =
        vec![option("http-port", settings.http_port), option("master-port", settings.master_port)];
    uses.extend(settings.database.as_ref().map(|_| option("node-port", settings.node_port)));
    if let Some(gamespy) = &settings.gamespy {
        uses.extend(TCP_PORTS.map(|port| option("gamespy", port)));
        let web_port = gamespy.web_port.filter(|&port| port != settings.http_port);
        uses.extend(web_port.map(|port| option("gamespy-web-port", port)));
    }
    uses.extend(sessions.into_iter().map(|(script, port)| match script {
        Some(script) => (script.display().to_string(), "sv_port", port),
        None => option("game-port", port),
    }));

    let mut users = HashMap::new();
    for (user, setting, port) in uses.iter().filter(|&&(.., port)| port != 0) {
        if let Some(rival) = users.insert(port, user) {
            bail!("{rival} and {user} both use port {port}; give each its own {setting}");
        }
    }
    Ok(())
}
