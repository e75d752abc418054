//! The store's promises. Most are checked on both databases.

/// Runs each `async fn(Database)` on SQLite and on PostgreSQL.
macro_rules! on_both {
    ($($story:ident),+ $(,)?) => {
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread")]
            async fn $story() {
                super::$story(crate::fixtures::Database::sqlite()).await;
            })+
        }
        mod postgres {
            $(#[tokio::test(flavor = "multi_thread")]
            #[ignore = "needs PostgreSQL; scripts/test starts one"]
            async fn $story() {
                super::$story(crate::fixtures::Database::postgres().await).await;
            })+
        }
    };
}

mod backups;
mod fixtures;
mod game_profiles;
mod ladder;
mod opening;
mod operators;
mod records;
mod secrets;
mod transfer;
