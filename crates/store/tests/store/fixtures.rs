use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use store::{Store, StoredSession};
use tempfile::TempDir;

pub const AWKWARD: &str = "Zoë 🛹 \"a\"\t'b'\\N\r\n\\.\n\u{fffd}";

/// An empty database of one test's own.
pub struct Database {
    scratch: TempDir,
    pub url: Option<String>,
}

impl Database {
    pub fn sqlite() -> Self {
        Self { scratch: TempDir::new().unwrap(), url: None }
    }

    pub async fn postgres() -> Self {
        let server = std::env::var("REJOIN_TEST_POSTGRES").expect("REJOIN_TEST_POSTGRES is a URL");
        let name = format!("test_{}", store::secrets::new_id());
        execute(&server, &format!("CREATE DATABASE {name}")).await;
        let mut url = server.parse::<sqlx::any::AnyConnectOptions>().unwrap().database_url;
        url.set_path(&name);
        Self { url: Some(url.into()), ..Self::sqlite() }
    }

    pub fn folder(&self) -> PathBuf {
        self.beside("data")
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub async fn try_open(&self) -> store::Result<Store> {
        Store::open(&self.folder(), self.url.as_deref()).await
    }

    pub async fn open(&self) -> Store {
        self.try_open().await.unwrap()
    }

    /// Goes behind the store's back.
    pub async fn execute(&self, statements: &str) {
        let file = format!("sqlite:{}", self.folder().join("rejoin.db").display());
        execute(self.url.as_ref().unwrap_or(&file), statements).await;
    }
}

async fn execute(url: &str, statements: &str) {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(url).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

pub fn session(id: &str) -> StoredSession {
    StoredSession { id: id.into(), setup: format!("setup of {id}"), running: true }
}

pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// Every file under `folder` but the empty ones that serve as locks.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(contents(&path));
        } else if path.extension().is_none_or(|extension| extension != "lock") {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

pub fn message(from: u32, to: u32) -> store::Message {
    store::Message { title: "karts".into(), from, to, text: AWKWARD.into(), sent_at: 7 }
}
