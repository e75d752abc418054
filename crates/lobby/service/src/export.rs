//! Giving a player all that is stored about them.

use std::collections::BTreeMap;

use lobby_core::api::ProfileId;
use serde::Serialize;
use store::ladder::Rung;
use store::visits::Visit;
use store::{
    Directory, GameLookup, GameProfile, MAX_PAGE_ROWS, Match, MatchPlayer, Message, Profile,
    RankedMatch, RankedScore,
};
use utoipa::ToSchema;

use crate::error::Result;
use crate::player::PlayerHandle;
use crate::service::Service;

/// All that is stored about a profile. Its times are in seconds since 1970.
#[derive(Debug, Serialize, ToSchema)]
pub struct Export {
    profile_id: ProfileId,
    login: String,
    created_at: i64,
    muted_until: i64,
    titles: Vec<ExportedTitle>,
    followers: Vec<ExportedFollowers>,
    blocked: Vec<ProfileId>,
    matches: Vec<ExportedMatch>,
    /// The name that it owns.
    name: Option<String>,
    /// Its place on each ladder of Babo Violent.
    ratings: Vec<Rung>,
    /// Its line in each match of Babo Violent, public or not, newest first.
    match_lines: Vec<ExportedLine>,
    /// Its visits to games of Babo Violent, for as long as addresses are kept.
    visits: Vec<Visit>,
    /// Only the profile of an unpatched game has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<ExportedGameProfile>,
}

/// All of it but the game password.
#[derive(Debug, Serialize, ToSchema)]
struct ExportedGameProfile {
    partner: i32,
    nick: String,
    /// By namespace.
    unique_nicks: BTreeMap<i64, String>,
    details: BTreeMap<String, String>,
    /// The unanswered requests that it has made or received, with their reasons.
    requests: Vec<Message>,
    /// The messages from it or to it that have not been delivered.
    messages: Vec<Message>,
    records: Vec<ExportedRecord>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ExportedRecord {
    game: String,
    is_public: bool,
    index: i32,
    changed_at: i64,
    hex: String,
}

/// The lists of `GET /v1/followers`, for one title.
#[derive(Debug, Serialize, ToSchema)]
struct ExportedFollowers {
    title: String,
    followers: Vec<ProfileId>,
    requests: Vec<ProfileId>,
    asked: Vec<ProfileId>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ExportedTitle {
    title: String,
    name: String,
    homies: Vec<ProfileId>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ExportedMatch {
    title: String,
    level: String,
    mode: String,
    played_at: i64,
    /// This is `counted`, `held` or `void`.
    standing: &'static str,
    name: String,
    #[serde(flatten)]
    points: BTreeMap<String, u32>,
}

#[derive(Debug, Serialize, ToSchema)]
struct ExportedLine {
    match_id: i64,
    ended_at: i64,
    map: String,
    game_type: String,
    is_public: bool,
    is_void: bool,
    #[serde(flatten)]
    line: MatchPlayer,
}

impl PlayerHandle {
    /// Collects all that is stored about the player's profile.
    pub async fn export(&self) -> Result<Export> {
        self.service.export(self.charge_profile().await?).await
    }
}

impl Service {
    /// Collects all that is stored about a profile.
    pub async fn export(&self, profile: ProfileId) -> Result<Export> {
        let store = &self.store;
        let Profile { id, login, created_at, muted_until, .. } = self.profile(profile).await?;
        let ids = |named: Vec<(ProfileId, _)>| named.into_iter().map(|(id, _)| id).collect();
        let (mut titles, mut followers, mut matches) = (Vec::new(), Vec::new(), Vec::new());
        // A game that never chats has homies in a title, but no name there.
        let served = self.titles.iter().map(|it| (it.rules.id.clone(), String::new()));
        for (title, name) in BTreeMap::from_iter(served.chain(store.profile_names(id).await?)) {
            let homies: Vec<_> = ids(store.homies(id, &title).await?);
            if !name.is_empty() || !homies.is_empty() {
                titles.push(ExportedTitle { title, name, homies });
            }
        }
        for title in store.titles_with_followers(id).await? {
            followers.push(ExportedFollowers {
                followers: ids(store.followers(id, &title).await?),
                requests: ids(store.homie_requests_to(id, &title).await?),
                asked: ids(store.homie_requests_by(id, &title).await?),
                title,
            });
        }
        for (_, played) in store.ranked_matches_of(id).await? {
            let RankedMatch { title, level, mode, played_at, standing, mut scores, .. } = played;
            let Some(RankedScore { name, points, .. }) = scores.pop() else { continue };
            let points = match self.title(&title) {
                Ok(served) => served.rules.ranking.by_name(points),
                // Nothing names the measures of a title that is no longer served, but their columns.
                Err(_) => RankedScore::COLUMNS.map(String::from).into_iter().zip(points).collect(),
            };
            let standing = standing.key();
            matches.push(ExportedMatch { title, level, mode, played_at, standing, name, points });
        }
        let blocked = ids(store.blocked_profiles(id, "").await?);
        Ok(Export {
            profile_id: id,
            login,
            created_at,
            muted_until,
            titles,
            followers,
            blocked,
            matches,
            name: store.player_name(id).await?,
            ratings: store.rungs_of(id).await?,
            match_lines: self.export_match_lines(id).await?,
            visits: store.visits_of(id).await?,
            game: self.export_game_profile(id).await?,
        })
    }

    async fn export_match_lines(&self, id: ProfileId) -> Result<Vec<ExportedLine>> {
        let (mut lines, mut before) = (Vec::new(), None);
        loop {
            let page = self.store.matches_of(id, false, before, MAX_PAGE_ROWS).await?;
            let Some(oldest) = page.last() else { return Ok(lines) };
            before = Some(oldest.id);
            lines.extend(page.into_iter().filter_map(|played| {
                let Match { ended_at, map, game_type, is_public, is_void, players, .. } = played;
                let line = players.into_iter().find(|player| player.profile_id == Some(id))?;
                let match_id = played.id;
                Some(ExportedLine { match_id, ended_at, map, game_type, is_public, is_void, line })
            }));
        }
    }

    async fn export_game_profile(&self, id: ProfileId) -> Result<Option<ExportedGameProfile>> {
        let store = &self.store;
        let found = store.game_profiles(Directory::default(), GameLookup::Id(id), 1).await?.pop();
        let Some(GameProfile { partner, nick, .. }) = found else { return Ok(None) };
        let records =
            store.game_records(id).await?.into_iter().map(|(key, record)| ExportedRecord {
                game: key.game,
                is_public: key.is_public,
                index: key.slot,
                changed_at: record.changed_at,
                hex: hex::encode(record.data),
            });
        Ok(Some(ExportedGameProfile {
            partner,
            nick,
            records: records.collect(),
            unique_nicks: store.unique_nicks(id).await?.into_iter().collect(),
            details: store.profile_details(id).await?.into_iter().collect(),
            requests: store.homie_requests_of(id).await?,
            messages: store.messages_of(id).await?,
        }))
    }
}
